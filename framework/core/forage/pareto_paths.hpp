#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstdint>
#include <stdexcept>

namespace forage {

namespace detail {

/// A resource that fell would make the search drop paths that it needs.
template <class P, class Observer>
struct RisingResource {
    const P& problem;
    Observer& observer;

    [[gnu::always_inline]] void on_expand(const StateOf<P>& state) const { notify_expand(observer, state); }

    [[gnu::always_inline]] void on_generate(const StateOf<P>& from, const StateOf<P>& to, const CostOf<P>& step) const {
        auto least = magnitude(problem.resource(from));
        if constexpr (std::floating_point<decltype(least)>) { // An estimate that is added in may round differently.
            least -= (least < 0 ? -least : least) * 64 * std::numeric_limits<decltype(least)>::epsilon();
        }
        if (magnitude(problem.resource(to)) < least && is_step_allowed(problem, from, to)) {
            fail<std::domain_error>("forage: pareto_paths needs a resource that never falls along a step");
        }
        notify_generate(observer, from, to, step);
    }
};

/// Returns true when `report(path, cost)` returned false.
template <class P, class Observer>
bool report_pareto_paths(const P& problem, Budget& budget, Observer& observer, const auto& report) {
    RisingResource<P, Observer> checked{problem, observer};
    BestFirstToGoal<P, BestOptimalOrder<P>, decltype(checked)> search(problem, budget, checked);
    auto& store = search.store();
    // A goal waits until the search has passed its cost, since another of that cost may need less of the resource.
    StateId waiting = no_state;
    const auto is_due = [&] { return waiting != no_state && widened(store[waiting].cost) < search.batch.priority(); };
    while (true) {
        const StateId id = search.run([&](const StateOf<P>& state, const auto&... /*cost_and_id*/) {
            return is_due() || problem.is_goal(state);
        });
        if (budget.stopped() || (id == no_state && waiting == no_state)) {
            return false;
        }
        if (id == no_state || is_due()) {
            const StateId goal = std::exchange(waiting, no_state);
            if (!report(store.path_to(goal), store[goal].cost)) {
                return true;
            }
        } else {
            waiting = id;
            store.index().prune_from(resource_of(problem, store.state(id)));
            search.pass_over(id);
        }
    }
}

} // namespace detail

/// Reports one path for each best trade-off between its cost and the resource at its goal, cheapest first.
///
/// It needs a Problem with a `dominance_key` and a `resource`, and uses its heuristic if it has one. The resource must
/// never fall along a step, or the search throws `std::domain_error`. It may include an estimate of what is still
/// needed, which lets the search end much sooner. A path ends at its first goal. It calls `on_path`, returns and throws
/// as k_shortest_paths() does.
///
/// It is one search, which stores each way to a key that no way expanded before it dominates.
///
///     auto front = forage::pareto_paths(trip, [](const auto& path, int) { walk(path); });
template <Problem P, class OnPath, class Observer = NoObserver>
Enumeration pareto_paths(const P& problem, OnPath&& on_path, const Options& options = {}, Observer&& observer = {}) {
    static_assert(detail::HasResource<P>, "forage: pareto_paths needs `int resource(const State&) const` and a "
                                          "dominance_key, or a call of with_resource(key, resource)");
    return detail::enumerate(options, [&]([[maybe_unused]] detail::Budget& budget, std::uint64_t& count) {
        if constexpr (detail::HasResource<P>) {
            return detail::report_pareto_paths(problem, budget, observer, detail::counting(on_path, count));
        } else {
            return false;
        }
    });
}

} // namespace forage
