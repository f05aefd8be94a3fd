#pragma once

#include "chunk_solver.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace forage::plugin::detail {

/// The pool answers chunks and prints in order. The calling thread answers until that has taken a while; from
/// then on it only reads and prints, and threads take slices of about a millisecond.
///
/// Under forage-mpi each rank has a pool. Rank 0's lets the others take slices, and theirs report to it.
class BatchPool {
public:
    /// How a pool is joined to those of other ranks.
    struct Link {
        std::size_t ranks = 1;
        std::size_t neighbours = 1;       ///< The ranks on this machine share its memory.
        std::function<void()> exchange{}; ///< On rank 0, the calling thread runs this while it waits.
        ChunkSolver::Report report{};     ///< On the others, this takes the answers in place of the printer.
    };

    BatchPool(WorkerSetup setup, const SolverFactory& make_solver, Deliver deliver);
    BatchPool(const BatchPool&) = delete;
    BatchPool& operator=(const BatchPool&) = delete;
    ~BatchPool();

    /// Takes the next entries, and returns when there is room for more. `is_whole_batch` gives them all threads.
    void submit(Chunk chunk, bool is_whole_batch);

    /// Prints all answers, unless `has_more_input` comes true first. After an exception it does nothing.
    void drain(const std::function<bool()>& has_more_input) { advance(0, has_more_input); }

    /// Starts the threads, and tells whether the system allows any. Call it while no work is waiting.
    bool join(Link link);

    /// Takes up to `size` waiting entries for another rank.
    std::optional<Slice> take(std::uint64_t size);

    /// Takes answers, and entries that are still to be answered.
    void accept(AnswerBlock block, Slice rest);

    /// The entries from `begin` to before `end`, which one chunk holds and which are not printed yet.
    [[nodiscard]] Slice slice_of(std::uint64_t begin, std::uint64_t end) const;

    /// About how many entries a thread answers in a millisecond.
    [[nodiscard]] std::uint64_t pace() const { return pace_; }

private:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    struct WorkerSlot {
        std::unique_ptr<ChunkSolver> solver;
        std::uint64_t slice_size = 1;
        std::thread thread;
    };

    // Only the calling thread runs these.
    void advance(std::size_t chunks_left, const std::function<bool()>& has_more_input);
    void answer_here(Lock& lock);
    bool is_work_waiting();
    void print_ready();
    void start_threads(std::size_t count);

    // Any thread runs these.
    void serve(WorkerSlot& slot);
    Clock::duration answer_next(WorkerSlot& slot, Lock& lock);
    Slice take_first(std::uint64_t size);
    [[nodiscard]] bool has_shared_work() const;
    [[nodiscard]] std::size_t workers() const { return most_threads_ * link_.ranks; }

    WorkerSetup setup_;
    const SolverFactory* make_solver_;
    Worker::Resources whole_;
    Worker::Resources share_;
    std::size_t most_threads_;
    WorkerSlot own_slot_;
    std::deque<WorkerSlot> slots_;
    std::deque<std::shared_ptr<const Chunk>> chunks_; ///< those that are not wholly printed
    Link link_;
    std::atomic<std::uint64_t> pace_ = 1;
    Clock::duration time_here_{};
    bool has_failed_ = false;

    std::mutex mutex_; ///< guards all below
    std::condition_variable work_came_;
    std::condition_variable answers_came_;
    std::map<std::uint64_t, Slice> waiting_;
    OrderedPrinter printer_;
    std::size_t running_ = 0;
    std::exception_ptr lost_; ///< why a thread could not report
    bool is_exclusive_ = false;
    bool is_closing_ = false;
};

} // namespace forage::plugin::detail
