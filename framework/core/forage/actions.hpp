#pragma once

#include <forage/detail/state/replay.hpp>
#include <forage/problem.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage {

namespace detail {

template <class GivenAction, class P>
auto actions_along(const P& problem, const std::vector<StateOf<P>>& path, bool is_maximum) {
    using Action = std::conditional_t<std::is_void_v<GivenAction>, ActionOf<P>, GivenAction>;
    constexpr bool has_type = !std::is_same_v<Action, NoAction>;
    static_assert(has_type,
                  "forage: name the type of an action: declare `using Action = ...;`, or call actions<char>(...)");
    std::vector<Action> named;
    for (std::size_t step = 1; step < path.size(); ++step) {
        std::optional<Action> action;
        const auto keep = [&]<class Given>(const StateOf<P>& /*next*/, Given&& given) {
            action.reset();
            if constexpr (has_type && !std::is_same_v<Given, NoAction>) {
                static_assert(!std::is_same_v<Action, std::string_view> || !std::is_same_v<Given, std::string>,
                              "forage: a view of a temporary string would dangle: call actions<std::string>(...)");
                action.emplace(std::forward<Given>(given));
            }
        };
        if (!cheapest_step(problem, path[step - 1], path[step], keep, is_maximum)) {
            fail<std::invalid_argument>("forage: a state of the path is no successor of the one before it");
        }
        if (!action) {
            fail<std::invalid_argument>("forage: a step of the path names no action; emit(next, cost, action)");
        }
        named.push_back(std::move(*action));
    }
    return named;
}

} // namespace detail

/// Returns the action that each step of a search's path named in `emit(next, cost, action)`.
///
/// It needs the StateSpace that was searched, and any result that has a `path`. It returns a vector with one action per
/// step, whose type is `P::Action`, or the one given as `actions<char>(...)`. Where several steps join the same two
/// states, it names the one that the search took: the first of the cheapest, or for maximize() of those that gain most.
/// It throws `std::invalid_argument` if the path is not made of steps, or if one of them names no action.
///
/// It asks for the successors of each state of the path once more, so a search pays nothing for actions.
///
///     auto sums = forage::make_problem(
///         [](int n, auto&& emit) {
///             emit(n + 1, 1, '+');
///             emit(n * 2, 1, '*');
///         },
///         1, [](int n) { return n == 100; });
///     for (char action : forage::actions<char>(sums, forage::bfs(sums))) std::cout << action;
template <class GivenAction = void, StateSpace P, class Found>
    requires detail::StateHasEquality<P> && requires(const Found& result) { result.path; }
[[nodiscard]] auto actions(const P& problem, const Found& result) {
    if constexpr (requires { result.is_maximum; }) {
        return detail::actions_along<GivenAction>(problem, result.path, result.is_maximum);
    } else {
        return detail::actions_along<GivenAction>(problem, result.path, false);
    }
}

/// A bare path has no search, so this form names the cheapest steps.
template <class GivenAction = void, StateSpace P>
    requires detail::StateHasEquality<P>
[[nodiscard]] auto actions(const P& problem, const std::vector<StateOf<P>>& path) {
    return detail::actions_along<GivenAction>(problem, path, false);
}

} // namespace forage
