#pragma once

#include <forage/detail/graph_search/shared_best_first.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds some path by greedy best-first search, which always expands the state that seems nearest a goal.
///
/// It needs an InformedProblem. It returns a Result whose path may cost any amount more than the least, and fills
/// `partial_path` as astar() does. It throws what Problem lists.
///
/// It takes O(*m* log *m*) time and O(*n*) memory. With a good heuristic it meets far fewer states than astar(). It
/// drops a dominated state whatever it cost to reach.
template <InformedProblem P, class Observer = NoObserver>
inline ResultOf<P> greedy(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::best_first(problem, detail::ByEstimate{}, options, observer);
}

} // namespace forage
