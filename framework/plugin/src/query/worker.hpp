#pragma once

#include "options/settings.hpp"
#include "output/answers.hpp"
#include "output/comparison.hpp"
#include "output/progress_line.hpp"

#include <forage/plugin/batch.hpp>
#include <forage/plugin/detail/query_context.hpp>
#include <forage/plugin/query.hpp>

#include <string>

namespace forage::plugin::detail {

/// How a query ended, for people: "limit reached: memory".
std::string describe_status(const Findings& found);

/// Appends the context's answer to `output` as a line of JSON, or throws and appends nothing.
void append_json_answer(std::string& output, QueryContext& context, bool names_algorithm, bool has_stats);

/// What all workers of one `Invocation::answer` call have in common.
struct WorkerSetup {
    const Settings* settings = nullptr;
    std::string input_name{};
    bool is_batch = false;            ///< then an invalid entry, too, has a line of output for people
    ProgressLine* progress = nullptr; ///< only on a terminal
    SearchRanks* ranks = nullptr;     ///< only in forage-mpi
};

/// A worker answers queries one after another, and frames each answer. It owns all that one thread needs.
class Worker {
public:
    struct Resources {
        unsigned threads = 1;
        std::optional<std::size_t> memory;
        bool is_share = false; ///< then a query that runs out of memory gets no answer, and is to be tried again alone
    };

    enum class Ending : std::uint8_t { answered, cancelled, outgrew_share };

    Worker(WorkerSetup setup, Deliver deliver);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Answers one entry, whatever the solver throws. After Ctrl-C the answer is `cancelled`.
    Ending answer(const Solver& solve, const Entry& entry);

    /// Sets what the following queries may use; at first that is all that the settings allow.
    void use(const Resources& resources);

    /// Cancels this and all later searches. Any thread may call it.
    void stop() { context_.stop.request_stop(); } // NOLINT(readability-make-member-function-const)

    void refuse(std::string_view error);

    void flush();

private:
    Ending answer_or_compare(const Solver& solve, const Entry& entry);
    Ending answer_once(const Solver& solve, const Entry& entry);
    Ending compare(const Solver& solve, const Entry& entry);
    Ending answer_and_record(const Solver& solve, const Entry& entry);
    void write_recordings(const ExploredGraph& graph);
    [[nodiscard]] bool is_comparing() const { return !setup_.settings->compared.empty(); }
    [[nodiscard]] std::string at_entry(std::string_view message) const;
    void begin();
    void finish();
    void finish_text();
    void finish_invalid(std::string_view error);
    void flush_if_due();

    WorkerSetup setup_;
    Deliver deliver_;
    Workspace workspace_;
    QueryContext context_;
    Query query_{context_};
    std::string output_; ///< finished answers
    std::uint64_t entry_line_ = 0;
    std::int64_t last_flush_milliseconds_;
    Tally tally_;
    std::vector<Trial> trials_;   ///< of the entry being compared
    std::vector<SearchLog> logs_; ///< one for each algorithm, while the first entry is being recorded
    bool is_invalid_ = false;
    bool has_share_ = false;
    bool may_withdraw_ = false; ///< no answer to this entry is finished, so it can be tried again
};

} // namespace forage::plugin::detail
