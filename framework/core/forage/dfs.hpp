#pragma once

#include <forage/detail/graph_search/depth_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/detail/tree_search/bounded_pass.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

/// Finds some path by depth-first search, which tries successors in the order that they are given.
///
/// It needs a Problem. It returns a Result whose path may be far longer than the shortest, and it may never return from
/// an infinite branch. It throws what Problem lists.
///
/// It takes O(*m*) time and O(*n*) memory, and does not recurse without bound. In a tree it keeps only the current path
/// and the siblings along it. Threads share a tree, and the path is the same on any number of them.
template <Problem P, class Observer = NoObserver>
ResultOf<P> dfs(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    detail::Budget budget(options);
    if constexpr (detail::IsTree<P> && detail::Number<CostOf<P>>) {
        if (detail::may_use_threads(options.threads, observer)) {
            return detail::find_path<P>(budget, [&](ResultOf<P>& result) {
                detail::Pass<P, false> pass;
                detail::PassRunner<P, false, std::remove_reference_t<Observer>>(problem, budget, observer)
                    .run(pass, detail::Budget::unlimited);
                result.path = pass.found.take_states();
                result.cost = pass.found.cost();
                return pass.has_goal();
            });
        }
    }
    detail::DepthFirst search(problem, budget, observer);
    return detail::run_to_goal(search);
}

} // namespace forage
