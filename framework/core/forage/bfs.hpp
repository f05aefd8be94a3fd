#pragma once

#include <forage/detail/graph_search/shared_breadth_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds a path of the fewest steps, whatever they cost, by breadth-first search.
///
/// It needs a Problem. It returns a Result whose `cost` is that of the path found, which need not be the least. It
/// throws what Problem lists.
///
/// It stores each state that it meets once, so it takes O(*m*) time and O(*n*) memory. Threads share wide layers. If
/// the problem has a `dominance_key`, dominated states are dropped, as StateSpace describes.
///
///     auto route = forage::bfs(maze);
///     if (route) std::cout << route.path.size() - 1 << " steps";
template <Problem P, class Observer = NoObserver>
inline ResultOf<P> bfs(const P& problem, const Options& options, Observer&& observer = {}) {
    return detail::with_budget(options, [&](detail::Budget& budget) {
        using Watcher = std::remove_reference_t<Observer>;
        std::conditional_t<detail::AlwaysObserves<Watcher>, detail::BreadthFirst<P, Watcher>,
                           detail::SharedBreadthFirst<P, Watcher>>
            search(problem, budget, observer);
        return detail::run_to_goal(search);
    });
}

/// This form has no limits, and compiles more quickly.
template <Problem P, class Observer = detail::OnOneThread>
inline ResultOf<P> bfs(const P& problem) {
    return forage::bfs(problem, Options{}, Observer{});
}

} // namespace forage
