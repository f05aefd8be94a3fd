#pragma once

// What people see of a problem's costs, steps and states.

#include <forage/detail/state/replay.hpp>
#include <forage/plugin/json_writer.hpp>
#include <forage/plugin/scenery.hpp>

namespace forage::plugin::detail {

/// A cost in the units that people see.
template <class P>
long double shown_cost(const P& problem, CostOf<P> cost) {
    if constexpr (requires { problem.shown_cost(cost); }) {
        return problem.shown_cost(cost);
    } else if constexpr (forage::detail::Quantity<CostOf<P>>) {
        return static_cast<long double>(forage::detail::magnitude(cost));
    } else {
        return 0; // Only `shown_cost` can turn such a cost into one number.
    }
}

/// Returns the cost of the best step between two states, and its action as JSON if it names one that JSON can hold.
template <class P>
[[gnu::cold, gnu::noinline]] Waypoint step_between(const P& problem, const StateOf<P>& from, const StateOf<P>& to,
                                                   bool is_maximizing) {
    Waypoint shown;
    if constexpr (forage::detail::StateHasEquality<P>) {
        const auto name = [&]<class Action>(const auto& /*next*/, const Action& action) {
            shown.action = std::is_same_v<Action, forage::detail::NoAction> ? "" : JsonWriter::try_format(action);
        };
        const auto cost = forage::detail::cheapest_step(problem, from, to, name, is_maximizing);
        shown.cost = static_cast<double>(shown_cost(problem, cost.value_or(CostOf<P>{})));
    }
    return shown;
}

/// A state that has no text is labelled with its `number`.
template <class P>
[[gnu::cold, gnu::noinline]] Waypoint shown_state([[maybe_unused]] const P& problem, const StateOf<P>& state,
                                                  [[maybe_unused]] std::size_t number,
                                                  [[maybe_unused]] bool with_heuristic) {
    Waypoint shown;
    if constexpr (requires { problem.describe(state); }) {
        shown.label = std::string{problem.describe(state)};
    } else if constexpr (std::convertible_to<decltype(state), std::string_view>) {
        shown.label = std::string_view{state};
    } else {
        const std::string json = JsonWriter::try_format(state);
        shown.label = json.empty() ? std::to_string(number) : json;
    }
    if constexpr (InformedProblem<P>) {
        if (with_heuristic) {
            const auto estimate = forage::detail::estimate(problem, state);
            if (!forage::detail::is_dead_end(estimate)) {
                shown.heuristic = static_cast<double>(shown_cost(problem, estimate));
            }
        }
    }
    if constexpr (requires { problem.map_position(state); }) {
        const auto [row, col] = problem.map_position(state);
        shown.position = std::array{static_cast<long double>(row), static_cast<long double>(col)};
    }
    return shown;
}

} // namespace forage::plugin::detail
