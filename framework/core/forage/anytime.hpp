#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <utility>

namespace forage {

/// A bounded result has a path that need not be the cheapest, and a proof of how much dearer it can be.
template <class State, class Cost>
struct [[nodiscard]] BoundedResult : Result<State, Cost> {
    /// `cost` is at most this many times the least; 1 means that it is the least.
    double suboptimality = infinity<double>;
};

/// Finds a path quickly, and then better ones until it has proved one the cheapest.
///
/// It needs an InformedProblem whose `Cost` is a number, and whose heuristic never overestimates. It calls
/// `on_better(result)` whenever the path or its bound has improved; that returns nothing, or false to stop. It returns
/// the best BoundedResult. Once there is a path the status is `solved`, even if a limit, named in `limit`, then ends
/// the search. It throws what Problem lists.
///
/// It runs weighted_astar() up to seven times, with weights from 5 down to 1, and holds the states of one run at a
/// time. The limits hold for all runs together.
///
///     auto best = forage::anytime(maze, [](const auto& better) { return better.suboptimality > 1.1; });
template <InformedProblem P, class OnBetter, class Observer = NoObserver>
BoundedResult<StateOf<P>, CostOf<P>> anytime(const P& problem, OnBetter&& on_better, const Options& options = {},
                                             Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    detail::Budget budget(options);
    BoundedResult<StateOf<P>, CostOf<P>> best;
    // Each round is a weighted A* that opens only what could beat the best path. If it finds none, then that path is
    // within the round's weight as well.
    for (const double weight : {5.0, 3.0, 2.0, 1.5, 1.25, 1.1, 1.0}) {
        if (best.suboptimality <= weight) {
            continue;
        }
        detail::BestFirstToGoal<P, detail::ByWeightedEstimate, std::remove_reference_t<Observer>> search(
            problem, budget, observer, detail::ByWeightedEstimate{weight});
        if (best) {
            search.prune_from(static_cast<detail::WideCost<CostOf<P>>>(best.cost));
        }
        ResultOf<P> found = detail::run_to_goal(search);
        if (found || !best) {
            static_cast<ResultOf<P>&>(best) = std::move(found);
        }
        if (!best || budget.stopped()) {
            break;
        }
        CostOf<P> at_least = best.cost;
        detail::for_each_start(problem, [&](const StateOf<P>& start, auto /*unused*/) {
            at_least = std::min(at_least, detail::estimate(problem, start));
        });
        const bool is_below_weight = static_cast<double>(best.cost) < weight * static_cast<double>(at_least);
        best.suboptimality = at_least == best.cost ? 1
                             : is_below_weight     ? static_cast<double>(best.cost) / static_cast<double>(at_least)
                                                   : weight;
        best.stats = budget.stats();
        if (!detail::wants_more(on_better, std::as_const(best))) {
            break;
        }
    }
    best.limit = budget.outcome(false).limit;
    best.stats = budget.stats();
    return best;
}

} // namespace forage
