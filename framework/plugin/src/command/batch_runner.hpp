#pragma once

#include "batch/batch_pool.hpp"
#include "ranks/shared_batch.hpp"
#include "session.hpp"

namespace forage::plugin::detail {

/// The runner gathers entries into chunks of bounded size. It answers a lone entry itself, with all threads and ranks,
/// and so it does a batch that can have only one thread. Any other goes to a pool.
class BatchRunner {
public:
    /// `measure` is that of `ProgressLine`. A rank other than 0 serves from here, and then throws.
    BatchRunner(Session& session, const SolverFactory& make_solver, std::string input_name = {}, bool is_batch = false,
                std::function<std::uint64_t()> measure = {});

    /// Answers all entries of an input, or those before what it throws.
    void run(Source& input, const Splitter& split);

    void run(std::uint64_t count);

    /// `Entries` calls these.
    void add(std::string_view text, std::uint64_t line, bool is_error);
    [[nodiscard]] const std::string& input_name() const { return setup_.input_name; }

private:
    void drain(const std::function<bool()>& has_more_input = {});
    void submit_chunk();
    void open_pool(std::uint64_t first_index);

    Session* session_;
    Ranks* ranks_; ///< only if they are to help
    const SolverFactory* make_solver_;
    std::shared_ptr<ProgressLine> progress_;
    WorkerSetup setup_;
    Solver solver_;
    Worker worker_;
    Resources whole_;
    std::optional<BatchPool> pool_;
    std::optional<Dealer> dealer_;
    Chunk chunk_;
    bool has_threads_ = false;
    bool has_failed_ = false; ///< Nothing is answered after an exception.
};

} // namespace forage::plugin::detail
