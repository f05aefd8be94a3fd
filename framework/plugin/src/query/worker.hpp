#pragma once

#include "output/comparison.hpp"
#include "output/progress_line.hpp"

#include <forage/plugin/query.hpp>

namespace forage::plugin::detail {

/// The values of the common options.
struct Settings {
    bool json = false; ///< also for `--csv`, which is made from it
    bool csv = false;
    bool stats = false;
    bool terminal = false;
    bool color = false;
    std::string encoding{};
    std::string algorithm{};
    Tuning tuning{};
    Options limits{};                    ///< with the threads
    std::vector<std::string> compared{}; ///< the algorithms of `--compare`, if given
    std::string explored{};              ///< the file of `--explored`, if given
    std::string replay{};                ///< the file of `--replay`, if given
    std::string problem{};               ///< the plugin's name
};

/// What all workers of one `Invocation::answer` call have in common.
struct WorkerSetup {
    const Settings* settings = nullptr;
    std::string input_name{};
    bool is_batch = false;            ///< then an invalid entry, too, has a line of output for people
    ProgressLine* progress = nullptr; ///< only on a terminal
};

/// What a worker's queries may use.
struct Resources {
    unsigned threads = 1;
    std::optional<std::size_t> memory{};
    bool is_share = false; ///< then a query that runs out of memory gets no answer, and is to be tried again alone
    SearchRanks* ranks = nullptr; ///< only if searches are to be spread
};

/// All that the settings allow. Without `--max-memory`, this measures what is free now.
Resources whole_machine(const Settings& settings, SearchRanks* ranks = nullptr);

/// A worker answers queries one after another, and frames each answer. It owns all that one thread needs.
class Worker {
public:
    enum class Ending : std::uint8_t { answered, ends_batch, outgrew_share };

    Worker(WorkerSetup setup, Deliver deliver);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void use(const Resources& resources);

    /// Answers one entry, whatever the solver throws. After Ctrl-C the answer is `cancelled`.
    Ending answer(const Solver& solve, const Entry& entry);

    void flush();

    /// Cancels this and all later searches. Any thread may call it.
    void stop() { context_.stop.request_stop(); } // NOLINT(readability-make-member-function-const)

private:
    bool answer_once(const Solver& solve, const Entry& entry);
    void compare(const Solver& solve, const Entry& entry);
    void write_recordings();
    [[nodiscard]] bool is_comparing() const { return !setup_.settings->compared.empty(); }
    [[nodiscard]] std::string at_entry(std::string_view message) const;
    void count(Verdict verdict);
    void begin();
    bool finish();
    void finish_text();
    void finish_invalid(std::string_view error);
    void flush_if_due();

    WorkerSetup setup_;
    Deliver deliver_;
    Workspace workspace_;
    QueryContext context_;
    Query query_{context_};
    Answers ready_;
    Verdict entry_verdict_ = Verdict::solved;
    std::int64_t last_flush_milliseconds_ = 0;
    std::vector<Trial> trials_;   ///< of the entry being compared
    std::vector<SearchLog> logs_; ///< one for each algorithm, while the first entry is being recorded
    bool has_share_ = false;
    bool may_withdraw_ = false; ///< no answer to this entry is finished, so it can be tried again
};

} // namespace forage::plugin::detail
