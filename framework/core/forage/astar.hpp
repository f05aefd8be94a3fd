#pragma once

#include <forage/detail/graph_search/shared_best_first.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path of least cost by A*, which lets a heuristic lead it to the goal.
///
/// It needs an InformedProblem, with any CostType, whose heuristic never overestimates. It returns a Result. When it is
/// cut short, `partial_path` leads to the state that seemed nearest a goal. It throws what Problem lists.
///
/// It expands the states whose cost so far plus heuristic is below the least cost, and some for which the two are
/// equal. For those it takes time and memory, and uses threads and dominance, as dijkstra() does. An inconsistent
/// heuristic is safe, but makes it expand some states again. If memory runs out, try idastar() or weighted_astar().
///
///     auto line = forage::make_problem([](int n) { return std::array{n - 1, n + 1}; }, 0,
///                                      [](int n) { return n == 9; });
///     auto route = forage::astar(line.with_heuristic([](int n) { return std::abs(9 - n); }));
template <InformedProblem P, class Observer = NoObserver>
inline ResultOf<P> astar(const P& problem, const Options& options, Observer&& observer = {}) {
    return detail::best_first(problem, detail::ByCostAndEstimate{}, options, observer);
}

/// This form has no limits, and compiles more quickly.
template <InformedProblem P, class Observer = detail::OnOneThread>
inline ResultOf<P> astar(const P& problem) {
    return forage::astar(problem, Options{}, Observer{});
}

} // namespace forage
