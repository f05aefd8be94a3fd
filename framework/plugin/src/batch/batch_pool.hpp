#pragma once

#include "chunk.hpp"

#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <thread>

namespace forage::plugin::detail {

/// The pool's threads answer slices of about a millisecond, and the calling thread delivers the answers in order.
///
/// Under forage-mpi each rank has a pool. Rank 0's lets the others take slices, and theirs report to it.
class BatchPool {
public:
    /// How a pool is joined to those of other ranks.
    struct Link {
        std::size_t ranks = 1;
        std::size_t neighbours = 1;                  ///< The ranks on this machine share its memory.
        std::function<void()> exchange{};            ///< On rank 0, the calling thread runs this while it waits.
        std::function<void(const Report&)> report{}; ///< On the others, this takes the answers.
    };

    /// The entries before `first_index` are answered already.
    BatchPool(WorkerSetup setup, const SolverFactory& make_solver, Deliver deliver, Link link,
              std::uint64_t first_index = 0);
    BatchPool(const BatchPool&) = delete;
    BatchPool& operator=(const BatchPool&) = delete;
    ~BatchPool();

    /// Starts threads until there are `count`, as far as the settings and the system allow. It returns false if there
    /// is none, and the pool is then of no use.
    bool start_threads(std::size_t count = SIZE_MAX);

    /// Takes the next entries, and returns when there is room for more.
    void submit(Chunk chunk);

    /// Delivers all answers but those of `chunks_left`, unless `has_more_input` comes true first.
    void drain(std::size_t chunks_left, const std::function<bool()>& has_more_input);

    /// Takes up to `size` waiting entries for another rank.
    std::optional<Slice> take(std::uint64_t size);

    void accept(Report report);

    /// The entries from `begin` to before `end`, which one chunk holds and which are not delivered yet.
    [[nodiscard]] Slice slice_of(std::uint64_t begin, std::uint64_t end) const;

private:
    using Lock = std::unique_lock<std::mutex>;

    /// What one thread works with.
    struct Slot {
        Slot(BatchPool& pool, Solver its_solver);

        Solver solver;
        Worker worker;
        Slice slice; ///< begins at the entry being answered
        std::uint64_t reported = 0;
        std::uint64_t pace = 1;
        std::thread thread;
    };

    void deliver_ready();
    void serve(Slot& slot);
    void answer_slice(Slot& slot);
    void report(Slot& slot, Answers answers);
    Slice take_first(std::uint64_t size);
    [[nodiscard]] bool has_work() const;
    [[nodiscard]] std::size_t workers() const { return most_threads_ * link_.ranks; }

    WorkerSetup setup_;
    const SolverFactory* make_solver_;
    Deliver deliver_;
    Link link_;
    Resources share_;
    Resources all_memory_;
    std::list<Slot> slots_;
    std::deque<std::shared_ptr<const Chunk>> chunks_; ///< those that are not wholly delivered

    std::mutex mutex_; ///< guards all below
    std::condition_variable work_came_;
    std::condition_variable answers_came_;
    std::size_t most_threads_;
    std::map<std::uint64_t, Slice> waiting_;
    std::multimap<std::uint64_t, Report> held_;
    std::size_t held_bytes_ = 0;
    std::uint64_t delivered_; ///< All entries before this one are.
    std::size_t running_ = 0;
    std::exception_ptr lost_; ///< why a thread could not report
    bool is_exclusive_ = false;
    bool is_closing_ = false;
};

} // namespace forage::plugin::detail
