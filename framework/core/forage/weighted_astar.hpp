#pragma once

#include <forage/detail/graph_search/shared_best_first.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path that costs at most `suboptimality` times the least, usually for far less work than A*.
///
/// It needs an InformedProblem whose `Cost` is a number, and whose heuristic never overestimates. It returns a Result,
/// and fills `partial_path` as astar() does. It throws `std::invalid_argument` unless `suboptimality` is finite and at
/// least 1, and otherwise what Problem lists.
///
/// It is A* with the heuristic multiplied by `suboptimality`, and takes as much time and memory per state. It
/// drops dominated states as astar() does.
///
///     auto route = forage::weighted_astar(maze, 1.5); // It costs at most half as much again as the cheapest.
template <InformedProblem P, class Observer = NoObserver>
inline ResultOf<P> weighted_astar(const P& problem, double suboptimality, const Options& options = {},
                                  Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    return detail::best_first(problem, detail::ByWeightedEstimate{suboptimality}, options, observer);
}

} // namespace forage
