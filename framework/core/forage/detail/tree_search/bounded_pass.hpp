// One bounded depth-first pass, on one thread or several. Of the goals that several find, it keeps the one that a
// single thread would have come to first: a find stops the workers to its right, and lets those to its left finish.
#pragma once

#include <forage/detail/run/search_threads.hpp>
#include <forage/detail/tree_search/cutoff.hpp>
#include <forage/detail/tree_search/in_place_walk.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace forage::detail {

/// It runs on one thread, from every start, by whichever walk the problem allows.
template <class P, bool ByCost, class Observer>
class BoundedPass {
    using State = StateOf<P>;

public:
    BoundedPass(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer), copies_(problem, budget, observer) {}

    /// Returns false when the pass ended early: at a goal, which is then in `found`, or because the budget ran out.
    bool run(Cutoff<P, ByCost>& cutoff, SubtreeClaims& claims, std::optional<CostedPath<P>>& found) {
        bool is_over = false;
        for_each_start(problem_, [&](const State& start, CostOf<P> /*unused*/) {
            if (!is_over && cutoff.admits({}, ByCost ? estimate(problem_, start) : CostOf<P>{})) {
                is_over = walk(start, cutoff, claims, found);
            }
        });
        return !is_over;
    }

private:
    bool walk(const State& start, Cutoff<P, ByCost>& cutoff, SubtreeClaims& claims,
              std::optional<CostedPath<P>>& found) {
        // An observer and `is_allowed` are shown two states at once, which moves in place cannot give.
        if constexpr (HasConstMovesApplyAndUndo<P> && !HasStepCheck<P> && !AlwaysObserves<Observer>) {
            if (!is_observing(observer_)) {
                InPlaceWalk in_place(problem_, budget_, copies_, start, cutoff, claims);
                const bool is_over = in_place.walk();
                cutoff = in_place.cutoff();
                if (in_place.has_goal()) {
                    in_place.append_path(found.emplace());
                }
                return is_over;
            }
        }
        const bool is_over = copies_.walk(start, {}, 0, cutoff, claims);
        if (copies_.has_goal()) {
            copies_.append_path(found.emplace(), true);
        }
        return is_over;
    }

    const P& problem_;
    Budget& budget_;
    const Observer& observer_;
    PathWalk<P, ByCost, Observer> copies_;
};

template <class P, bool ByCost>
class ParallelPass {
public:
    ParallelPass(const P& problem, Budget& budget) : problem_(problem), budget_(budget) {}

    /// Works as `BoundedPass::run` does.
    bool run(Cutoff<P, ByCost>& cutoff, std::optional<CostedPath<P>>& found) {
        const unsigned depth = choose_depth(cutoff);
        if (budget_.stopped() || budget_.is_paused()) {
            return false;
        }
        SearchThreads threads(budget_);
        std::vector<std::atomic<std::uint64_t>> positions(threads.size());
        std::atomic<std::uint64_t> counter{0};
        std::mutex mutex;
        std::uint64_t found_at = Budget::unlimited;
        const Cutoff<P, ByCost> initial = cutoff;
        threads.run([&](std::size_t worker, Budget& own) {
            Cutoff<P, ByCost> own_cutoff = initial;
            SubtreeClaims claims(depth, &counter, &positions[worker]);
            std::optional<CostedPath<P>> path;
            NoObserver no_observer;
            BoundedPass<P, ByCost, NoObserver>(problem_, own, no_observer).run(own_cutoff, claims, path);
            const std::lock_guard lock(mutex);
            cutoff.least_beyond = std::min(cutoff.least_beyond, own_cutoff.least_beyond);
            if (path && claims.seen() < found_at) {
                found_at = claims.seen();
                found = std::move(path);
                counter = no_more_subtrees;
                for (std::size_t other = 0; other < threads.size(); ++other) {
                    if (positions[other] > found_at) {
                        threads.stop(other);
                    }
                }
            }
        });
        return !found && !budget_.stopped() && !budget_.is_paused();
    }

private:
    static constexpr std::uint64_t no_more_subtrees = std::uint64_t{1} << 62U;
    static constexpr std::uint64_t subtrees_per_thread = 200;
    static constexpr unsigned deepest_split = 200;

    /// The least depth with enough subtrees to even out their sizes, or else the one with the most.
    unsigned choose_depth(Cutoff<P, ByCost> cutoff) {
        NoObserver no_observer;
        BoundedPass<P, ByCost, NoObserver> probe(problem_, budget_, no_observer);
        unsigned best = 1;
        std::uint64_t most = 0;
        for (unsigned depth = 1; depth <= deepest_split; depth += 1 + (depth / 16)) {
            SubtreeClaims counting(depth);
            std::optional<CostedPath<P>> ignored;
            const bool is_whole = probe.run(cutoff, counting, ignored);
            if (counting.seen() > most) {
                most = counting.seen();
                best = depth;
            }
            if (!is_whole || counting.seen() == 0 || most >= subtrees_per_thread * budget_.options().threads) {
                break;
            }
        }
        return best;
    }

    const P& problem_;
    Budget& budget_;
};

/// Runs passes alone until one lasts long enough, and then starts that one again on all threads.
template <class P, bool ByCost, class Observer>
class AdaptivePass {
public:
    AdaptivePass(const P& problem, Budget& budget, Observer& observer)
        : budget_(budget), alone_(problem, budget, observer), together_(problem, budget),
          may_share_(may_use_threads(budget.options().threads, observer)) {
        if (may_share_) {
            budget.resume(solo_time);
        }
    }

    /// Works as `BoundedPass::run` does; it pauses after `most_expansions`.
    bool run(Cutoff<P, ByCost>& cutoff, std::uint64_t most_expansions, std::optional<CostedPath<P>>& found) {
        if (!is_shared_) {
            budget_.pause_after(most_expansions);
            SubtreeClaims everything;
            const bool is_whole = alone_.run(cutoff, everything, found);
            is_shared_ = may_share_ && budget_.is_paused() && budget_.remaining_expansions() > 0;
            if (!is_shared_) {
                return is_whole;
            }
            budget_.end_pauses();
        }
        budget_.pause_after(most_expansions);
        return together_.run(cutoff, found);
    }

private:
    Budget& budget_;
    BoundedPass<P, ByCost, Observer> alone_;
    ParallelPass<P, ByCost> together_;
    bool may_share_;
    bool is_shared_ = false;
};

} // namespace forage::detail
