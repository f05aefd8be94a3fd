#pragma once

#include <forage/detail/graph_search/cheapest_path_walk.hpp>
#include <forage/detail/graph_search/next_cheapest_paths.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>
#include <forage/workspace.hpp>

#include <cstdint>

namespace forage {

/// Reports every path of least cost.
///
/// It needs a Problem, and uses its heuristic if it has one. It calls `on_path(path, cost)` for each path; that returns
/// nothing, or false to stop. A path repeats no state and ends at its first goal, and two steps between the same states
/// make no second path. It returns an Enumeration, whose `goals` counts the paths. It throws what Problem lists.
///
/// It holds the states and steps of one search, in O(*n* + *m*) memory. The time between two paths is polynomial, but
/// there can be exponentially many. best_paths() counts them without listing them, but takes two steps between the same
/// states for two paths.
template <Problem P, class OnPath, class Observer = NoObserver>
Enumeration all_shortest_paths(const P& problem, OnPath&& on_path, const Options& options = {},
                               Observer&& observer = {}) {
    return detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& count) {
        return detail::CheapestPathWalk(problem, budget, observer).report_all(detail::counting(on_path, count));
    });
}

/// Reports the `k` cheapest paths, cheapest first, or all if there are fewer.
///
/// It needs a Problem whose `Cost` is a number. It calls `on_path`, returns and throws as all_shortest_paths() does.
///
/// It runs up to one search per state of each path that it reports. It holds the states that they meet, and the paths
/// that may come next.
///
///     auto found = forage::k_shortest_paths(maze, 3, [](const auto& path, auto) { walk(path); });
template <Problem P, class OnPath, class Observer = NoObserver>
    requires detail::StateHasEquality<P>
Enumeration k_shortest_paths(const P& problem, std::uint64_t k, OnPath&& on_path, Options options = {},
                             Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    if (k == 0) {
        return {{.status = Status::solved}};
    }
    Workspace own_workspace; // It runs many small searches.
    options.workspace = options.workspace != nullptr ? options.workspace : &own_workspace;
    return detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& count) {
        return detail::NextCheapestPaths(problem, budget, observer).report_first(k, detail::counting(on_path, count));
    });
}

} // namespace forage
