#pragma once

#include <forage/detail/graph_search/layer_walk.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstdint>

namespace forage {

/// Visits every state that can be reached, in breadth-first order, and tells its fewest steps from a start.
///
/// It needs a StateSpace whose states are numbered, and ignores goals. It calls `on_state(state, steps)` once per
/// state; that returns nothing, or false to stop. It returns a Traversal, whose `goals` counts the calls. It throws
/// what Problem lists.
///
/// It takes O(*m*) time. It holds one bit per number and about one layer of states, so it suits spaces too large for
/// distances(). Threads share wide layers.
///
///     std::vector<int> table(100);
///     auto ring = forage::make_problem([](int n) { return std::array{(n + 7) % 100}; }, 0).numbered(100);
///     forage::depths(ring, [&](int n, auto steps) { table[n] = static_cast<int>(steps); });
template <StateSpace P, class OnState, class Observer = NoObserver>
    requires detail::IsDense<P>
inline Traversal depths(const P& problem, OnState&& on_state, const Options& options = {}, Observer&& observer = {}) {
    return {detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& reported) {
        return detail::LayerWalk(problem, budget, observer).run(on_state, reported);
    })};
}

} // namespace forage
