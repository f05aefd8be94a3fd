// One bounded depth-first pass, on one thread or several. Of the goals that several find, it keeps the one that a
// single thread would have come to first: a find stops the workers to its right, and lets those to its left finish.
#pragma once

#include <forage/detail/run/search_threads.hpp>
#include <forage/detail/tree_search/in_place_walk.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

namespace forage::detail {

/// Runs a pass on one thread, from every start, by whichever walk the problem allows. Returns false when it ended
/// early, at a goal or because the budget ran out.
template <class P, bool ByCost, class Observer>
bool walk_pass(const P& problem, Budget& budget, Observer& observer, Pass<P, ByCost>& pass) {
    PathWalk copies(problem, budget, observer, pass);
    bool is_over = false;
    for_each_start(problem, [&](const StateOf<P>& start, CostOf<P> /*unused*/) {
        if (is_over || !pass.cutoff.admits({}, ByCost ? estimate(problem, start) : CostOf<P>{})) {
            return;
        }
        // An observer and `is_allowed` are shown two states at once, which moves in place cannot give.
        if constexpr (HasConstMovesApplyAndUndo<P> && !HasStepCheck<P> && !AlwaysObserves<Observer>) {
            if (!is_observing(observer)) {
                is_over = InPlaceWalk(problem, budget, copies, pass, start).walk();
                return;
            }
        }
        is_over = copies.walk(start, {}, 0);
    });
    return !is_over;
}

/// Runs passes alone until one lasts long enough, and then starts that one again on all threads.
template <class P, bool ByCost, class Observer>
class PassRunner {
public:
    PassRunner(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer),
          may_share_(may_use_threads(budget.options().threads, observer)) {
        if (may_share_) {
            budget.start_slice(Budget::unlimited, solo_time);
        }
    }

    /// Works as `walk_pass` does; it pauses after `most_expansions`.
    bool run(Pass<P, ByCost>& pass, std::uint64_t most_expansions) {
        if (!is_shared_) {
            budget_.pause_after(most_expansions);
            const bool is_whole = walk_pass(problem_, budget_, observer_, pass);
            is_shared_ = may_share_ && budget_.is_paused() && budget_.remaining_expansions() > 0;
            if (!is_shared_) {
                return is_whole;
            }
        }
        budget_.start_slice(most_expansions);
        return run_together(pass);
    }

private:
    static constexpr std::uint64_t no_more_subtrees = std::uint64_t{1} << 62U;
    static constexpr std::uint64_t subtrees_per_thread = 200;
    static constexpr unsigned deepest_split = 200;

    bool run_together(Pass<P, ByCost>& pass) {
        const unsigned depth = choose_depth(pass.cutoff);
        if (budget_.stopped() || budget_.is_paused()) {
            return false;
        }
        SearchThreads threads(budget_);
        std::vector<std::atomic<std::uint64_t>> positions(threads.size());
        std::atomic<std::uint64_t> counter{0};
        std::mutex mutex;
        std::uint64_t found_at = Budget::unlimited;
        const Cutoff<P, ByCost> cutoff = pass.cutoff;
        threads.run([&](std::size_t worker, Budget& own) {
            Pass<P, ByCost> part{cutoff, {depth, &counter, &positions[worker]}};
            NoObserver no_observer;
            walk_pass(problem_, own, no_observer, part);
            const std::lock_guard lock(mutex);
            pass.cutoff.least_beyond = std::min(pass.cutoff.least_beyond, part.cutoff.least_beyond);
            if (part.has_goal() && part.claims.seen < found_at) {
                found_at = part.claims.seen;
                pass.found = std::move(part.found);
                counter = no_more_subtrees;
                for (std::size_t other = 0; other < threads.size(); ++other) {
                    if (positions[other] > found_at) {
                        threads.stop(other);
                    }
                }
            }
        });
        return !pass.has_goal() && !budget_.stopped() && !budget_.is_paused();
    }

    /// The least depth with enough subtrees to even out their sizes, or else the one with the most.
    unsigned choose_depth(Cutoff<P, ByCost> cutoff) {
        unsigned best = 1;
        std::uint64_t most = 0;
        for (unsigned depth = 1; depth <= deepest_split; depth += 1 + (depth / 16)) {
            Pass<P, ByCost> probe{cutoff, {depth}};
            const bool is_whole = walk_pass(problem_, budget_, observer_, probe);
            if (probe.claims.seen > most) {
                most = probe.claims.seen;
                best = depth;
            }
            if (!is_whole || probe.claims.seen == 0 || most >= subtrees_per_thread * budget_.options().threads) {
                break;
            }
        }
        return best;
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    bool may_share_;
    bool is_shared_ = false;
};

} // namespace forage::detail
