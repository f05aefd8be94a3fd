// Counts a tree's goals on several threads. Each takes a state from a common stack, and walks its subtree. When that
// stack runs dry, they put back what they have left.
#pragma once

#include <forage/detail/run/search_threads.hpp>
#include <forage/detail/tree_search/tree_walk.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

namespace forage::detail {

template <class P>
class ParallelCount {
    using State = StateOf<P>;

public:
    ParallelCount(const P& problem, Budget& budget, std::uint64_t limit)
        : problem_(problem), budget_(budget), limit_(limit) {}

    /// Returns true when it stopped at the limit.
    bool count(std::uint64_t& goals) {
        NoObserver no_observer;
        TreeWalk walk(problem_, budget_, no_observer);
        walk.push_starts();
        budget_.start_slice(Budget::unlimited, solo_time);
        count_slice(walk);
        if (budget_.is_paused() && total_ < limit_) {
            budget_.start_slice(Budget::unlimited);
            walk.hand_over(spare_);
            SearchThreads threads(budget_);
            threads.run([&](std::size_t /*worker*/, Budget& own) { work(threads, own); });
        }
        goals = std::min(total_.load(), limit_);
        return goals == limit_;
    }

private:
    static constexpr std::chrono::microseconds slice{100};

    void count_slice(TreeWalk<P, NoObserver>& walk) {
        const std::uint64_t wanted = limit_ - std::min(total_.load(), limit_);
        std::uint64_t found = 0;
        walk.run([&](const State& state) { return problem_.is_goal(state) && ++found >= wanted; });
        total_ += found;
    }

    void work(SearchThreads& threads, Budget& own) {
        NoObserver no_observer;
        TreeWalk walk(problem_, own, no_observer);
        const auto may_go_on = [this] { return !spare_.empty() || busy_ == 0; };
        std::unique_lock lock(mutex_);
        while (!own.stopped() && changed_.wait(lock, own.options().stop, may_go_on) && !spare_.empty()) {
            walk.push(std::move(spare_.back()));
            spare_.pop_back();
            is_dry_ = spare_.empty();
            ++busy_;
            lock.unlock();
            do {
                own.start_slice(Budget::unlimited, slice);
                count_slice(walk);
                if (total_ >= limit_) {
                    threads.stop_all();
                }
            } while (!walk.empty() && !own.stopped() && !is_dry_);
            lock.lock();
            --busy_;
            walk.hand_over(spare_);
            changed_.notify_all();
        }
    }

    const P& problem_;
    Budget& budget_;
    std::uint64_t limit_;
    std::atomic<std::uint64_t> total_{0};
    std::atomic<bool> is_dry_{false};

    std::mutex mutex_; // Guards all that follows.
    std::condition_variable_any changed_;
    std::vector<State> spare_;
    std::size_t busy_ = 0;
};

} // namespace forage::detail
