#pragma once

#include <forage/detail/tree_search/deepening.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path of least cost by IDA*, in very little memory.
///
/// It needs an InformedProblem whose `Cost` is a number, and whose heuristic never overestimates. It returns a Result.
/// It throws what Problem lists.
///
/// It repeats a depth-first search under a rising bound, and keeps only the current path and the siblings along it. So
/// it visits a state once for each path to it, which suits puzzles, but takes exponential time on grids and road maps.
/// Threads share subtrees.
///
/// It copies no states if the problem also has a type `Move` and these members, for the same steps as `successors`:
///
/// - `moves(state, last, h, emit)` calls `emit(move, cost, h_after)` for each move. `h` is the state's heuristic, and
///   `h_after` is the next state's. `last` points to the move that led here, or is null at the start; leave out the
///   move that takes it back.
/// - `apply(state, move)` makes a move, and `undo(state, move)` takes it back.
///
/// A problem with `is_allowed` is searched by `successors`, since that test needs both states.
template <InformedProblem P, class Observer = NoObserver>
ResultOf<P> idastar(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    return detail::deepen<true>(problem, options, observer);
}

} // namespace forage
