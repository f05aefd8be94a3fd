#pragma once

#include <forage/detail/graph_search/bidirectional_search.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path of least cost to `goal()` by searching from both ends.
///
/// It needs a ReversibleProblem, with any CostType, and uses no heuristic. It returns a Result. It throws what Problem
/// lists.
///
/// It grows whichever end has the smaller frontier, and takes the time and memory of dijkstra() for the states that
/// both ends meet. Each end goes about half the way, so those are far fewer where the states multiply with depth. If
/// the problem gives no step a cost, it stops at the first contact.
template <ReversibleProblem P, class Observer = NoObserver>
ResultOf<P> bidirectional(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::with_budget(options, [&](detail::Budget& budget) {
        return detail::find_path<P>(budget, [&](ResultOf<P>& result) {
            return detail::BidirectionalSearch(problem, budget, observer).find(result);
        });
    });
}

} // namespace forage
