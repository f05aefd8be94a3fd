// The least cost of every state that can be reached, and a path to each: a flood fill, or a unit's range of movement.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/path_map.hpp>
#include <forage/problem.hpp>

#include <optional>

namespace forage {

namespace detail {

template <class P, class Observer>
PathMap<StateOf<P>, CostOf<P>> reach(const P& problem, const std::optional<CostOf<P>>& most_cost,
                                     const Options& options, Observer& observer) {
    using Map = PathMap<StateOf<P>, CostOf<P>>;
    Budget budget(options);
    Map map;
    BestFirst search(problem, budget, observer, ByCost{});
    Buffer<StateId> settled(budget.memory);
    budget.guard([&] {
        search.run([&](const StateOf<P>& state, const CostOf<P>& cost, StateId id) {
            if (most_cost && *most_cost < cost) {
                return true;
            }
            budget.memory.charge(sizeof(*map.begin()) + (6 * sizeof(StateId)) + owned_by_state(problem, state));
            settled.emplace_back(id);
            return false;
        });
    });
    budget.guard([&] { map = Map(problem, search.store(), settled); });
    static_cast<Outcome&>(map) = budget.outcome(!budget.stopped());
    return map;
}

} // namespace detail

/// Finds the least cost of every state that can be reached from a start, and a path to each.
///
/// It needs a StateSpace with finitely many states, and ignores goals. It returns a PathMap, which is `solved` when it
/// is complete. After a limit the map holds only the states whose cost is final. It throws what Problem lists.
///
/// It takes the time and memory of a dijkstra() that never reaches its goal, and O(*n*) more for the map.
///
///     auto map = forage::reach_all(maze);
///     if (map.cost_to(door)) walk(map.path_to(door));
template <StateSpace P, class Observer = NoObserver>
    requires detail::StateHasEquality<P>
PathMap<StateOf<P>, CostOf<P>> reach_all(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::reach(problem, std::nullopt, options, observer);
}

/// Finds every state that costs at most `most_cost` to reach, and a path to each.
///
/// It needs, returns and throws what reach_all() does, but the space may be infinite. It takes time and memory only for
/// those states and their successors.
///
///     for (const auto& [state, cost] : forage::reach_within(maze, 5)) highlight(state);
template <StateSpace P, class Observer = NoObserver>
    requires detail::StateHasEquality<P>
PathMap<StateOf<P>, CostOf<P>> reach_within(const P& problem, const CostOf<P>& most_cost, const Options& options = {},
                                            Observer&& observer = {}) {
    return detail::reach(problem, most_cost, options, observer);
}

} // namespace forage
