#pragma once

#include "batch/batch_pool.hpp"
#include "ranks/shared_batch.hpp"
#include "session.hpp"

#include <forage/plugin/batch.hpp>

#include <string>

namespace forage::plugin::detail {

/// The runner gathers entries into chunks of bounded size, and has them answered in order.
class BatchRunner {
public:
    BatchRunner(Session& session, WorkerSetup setup, const SolverFactory& make_solver);

    /// Answers all entries of an input, or those before what it throws.
    void run(text::LineReader& lines, const Splitter& split);

    void run(std::uint64_t count);

    /// Answers and prints all that has been gathered, unless `has_more_input` comes true first.
    void drain(const std::function<bool()>& has_more_input = {});

    /// `Entries` calls these.
    void add(std::string_view text, std::uint64_t line, bool is_error);
    [[nodiscard]] const std::string& input_name() const { return input_name_; }

private:
    void submit_chunk(bool is_whole_batch);
    void share_among_ranks();

    Session* session_;
    std::string input_name_;
    BatchPool pool_;
    std::optional<Dealer> dealer_;
    Chunk chunk_;
};

} // namespace forage::plugin::detail
