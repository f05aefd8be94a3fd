// Visits every step of a state space, breadth-first, whether it leads to a new state or not.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/store/state_store.hpp>
#include <forage/observer.hpp>

namespace forage::detail {

/// Returns the state's id, which is the next one if it is new.
StateId enter_state(auto& store, const auto& state) {
    const StateId id = store.find_or_add(state);
    if (id == no_state) {
        throw Abandoned{};
    }
    store.report_size();
    return id;
}

/// Counts and shows one expansion, and calls `on_step(next, cost)` for its steps. The state must be a copy, if that
/// adds to its store.
template <class P>
void take_steps(const P& problem, const StateOf<P>& state, Budget& budget, auto& observer, const auto& on_step) {
    if (!budget.allow_expansion()) {
        throw Abandoned{};
    }
    notify_expand(observer, state);
    for_each_successor(problem, state, [&](const StateOf<P>& next, const CostOf<P>& cost) {
        ++budget.generated;
        notify_generate(observer, state, next, cost);
        on_step(next, cost);
    });
}

/// States are numbered as they are first seen. It calls `on_step(from, to, next, cost)` for each step, and with
/// `no_state` for each start. A state has steps only if `goes_on(id, state)`.
template <class Index, class P>
void walk_steps(const P& problem, Budget& budget, auto& observer, const auto& goes_on, const auto& on_step) {
    StateStore<P, NoCost, Index> store(problem, budget);
    StateId from = no_state;
    const auto enter = [&](const StateOf<P>& next, const CostOf<P>& cost) {
        on_step(from, enter_state(store, next), next, cost);
    };
    for_each_start(problem, enter);
    for (from = 0; from < store.size(); ++from) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the store grows meanwhile
        const StateOf<P> state = store.state(from);
        if (goes_on(from, state)) {
            take_steps(problem, state, budget, observer, enter);
        }
    }
    store.reserve_more(0); // The last states get their audit.
}

} // namespace forage::detail
