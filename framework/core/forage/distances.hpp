#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstdint>
#include <type_traits>

namespace forage {

/// A callback of `distances` may return this, to prune by what it has learned while the problem stays pure.
enum class NextStep : std::uint8_t {
    expand, ///< The search goes on as usual.
    skip,   ///< No path goes on from this state.
    stop,   ///< The search ends.
};

/// Visits every state that can be reached, nearest first, and tells its least cost from a start.
///
/// It needs a StateSpace, and ignores goals. It calls `on_state(state, cost)` once per state; that returns nothing,
/// false to stop, or a NextStep. It returns a Traversal, whose `goals` counts the calls. It throws what Problem lists.
///
/// It takes the time and memory of a dijkstra() that never reaches its goal. To keep the costs and paths, use
/// reach_all().
template <StateSpace P, class OnState, class Observer = NoObserver>
inline Traversal distances(const P& problem, OnState&& on_state, const Options& options = {},
                           Observer&& observer = {}) {
    return {detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& reported) {
        detail::BestFirst search(problem, budget, observer, detail::ByCost{});
        NextStep next = NextStep::expand;
        const auto interrupts = [&](const StateOf<P>& state, const CostOf<P>& cost, detail::StateId /*id*/) {
            ++reported;
            if constexpr (std::is_same_v<decltype(on_state(state, cost)), NextStep>) {
                return (next = on_state(state, cost)) != NextStep::expand;
            } else {
                return !detail::wants_more(on_state, state, cost);
            }
        };
        while (true) {
            const detail::StateId id = search.run(interrupts);
            if (id == detail::no_state || next != NextStep::skip) {
                return id != detail::no_state;
            }
            search.pass_over(id);
        }
    })};
}

} // namespace forage
