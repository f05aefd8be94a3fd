#pragma once

#include <forage/detail/graph_search/shared_best_first.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path of least cost by Dijkstra's algorithm.
///
/// It needs a Problem, with any CostType, and uses no heuristic. It returns a Result. It throws what Problem lists.
///
/// It expands every state that is cheaper to reach than the goal, in O(*m* log *m*) time at worst, and in nearly linear
/// time for small integer costs. It stores each state once, and queues it again when a cheaper way turns up. Threads
/// share the states of equal cost, while there are many. If the problem has a `dominance_key`, dominated states are
/// dropped, as StateSpace describes. It asks `is_allowed` only when the end of a step is next to be expanded. With
/// that, or a `resource`, it stays on one thread.
///
///     auto route = forage::dijkstra(maze);
///     if (route) std::cout << "The cheapest way costs " << route.cost;
template <Problem P, class Observer = NoObserver>
inline ResultOf<P> dijkstra(const P& problem, const Options& options, Observer&& observer = {}) {
    return detail::best_first(problem, detail::ByCost{}, options, observer);
}

/// This form has no limits, and compiles more quickly.
template <Problem P, class Observer = detail::OnOneThread>
inline ResultOf<P> dijkstra(const P& problem) {
    return forage::dijkstra(problem, Options{}, Observer{});
}

} // namespace forage
