// Follows a path through `successors` again, for what a search does not keep: costs, actions, and the emitted states.
#pragma once

#include <forage/detail/state/packing.hpp>
#include <forage/detail/state/successors.hpp>

#include <cstring>
#include <optional>
#include <utility>
#include <vector>

namespace forage::detail {

/// Says whether two equal states can be seen to differ in a field that `==` ignores.
template <class P>
bool are_twins([[maybe_unused]] const StateOf<P>& one, [[maybe_unused]] const StateOf<P>& other) {
    if constexpr (!HasNoTwins<P> && std::has_unique_object_representations_v<StateOf<P>>) {
        return std::memcmp(static_cast<const void*>(&one), static_cast<const void*>(&other), sizeof one) != 0;
    } else if constexpr (!HasNoTwins<P> && HasPackableStates<P>) {
        return packed(one) != packed(other);
#if __has_builtin(__builtin_clear_padding)
    } else if constexpr (!HasNoTwins<P> && std::is_trivially_copyable_v<StateOf<P>>) {
        StateOf<P> copies[] = {one, other};
        __builtin_clear_padding(&copies);
        return std::memcmp(&copies[0], &copies[1], sizeof one) != 0;
#endif
    } else {
        return false;
    }
}

template <class P, class OnCheaper>
struct CheapestStep {
    static constexpr bool takes_losses = true;
    const StateOf<P>& to;
    const OnCheaper& on_cheaper;
    bool is_maximizing;
    bool takes_any_twin = false; ///< Otherwise a step to the very state beats one to its twin.
    CostOf<P> least{};
    bool is_found = false;
    bool is_to_twin = true;

    void operator()(const StateOf<P>& next, const CostOf<P>& cost) { with_action(next, cost, NoAction{}); }

    template <class Action>
    void with_action(const StateOf<P>& next, const CostOf<P>& cost, Action&& action) {
        if (!(next == to)) {
            return;
        }
        const bool is_twin = takes_any_twin || are_twins<P>(next, to);
        if (!is_found || (is_twin == is_to_twin ? (is_maximizing ? least < cost : cost < least) : is_to_twin)) {
            is_to_twin = is_twin;
            least = cost;
            is_found = true;
            on_cheaper(next, std::forward<Action>(action));
        }
    }
};

/// The cost of the cheapest step from one state to the other, if there is one. It calls `on_cheaper(next, action)` for
/// each such step that is cheaper than those before it. A path that is maximised takes the dearest instead.
template <class P, class OnCheaper>
std::optional<CostOf<P>> cheapest_step(const P& problem, const StateOf<P>& from, const StateOf<P>& to,
                                       const OnCheaper& on_cheaper, bool is_maximizing = false) {
    CheapestStep<P, OnCheaper> sink{to, on_cheaper, is_maximizing};
    for_each_successor(problem, from, sink);
    return sink.is_found ? std::optional{sink.least} : std::nullopt;
}

template <class P>
std::optional<CostOf<P>> step_cost(const P& problem, const StateOf<P>& from, const StateOf<P>& to) {
    return cheapest_step(problem, from, to, [](const auto& /*next*/, const auto& /*action*/) {});
}

[[noreturn]] inline void refuse_missing_step() {
    fail<std::logic_error>("forage: a step of the path is not among the successors; are the problem's functions pure, "
                           "do its predecessors mirror them, and does == compare all that they read?");
}

/// Works out the cost for a search that keeps none while it runs.
template <class P>
CostOf<P> path_cost(const P& problem, const std::vector<StateOf<P>>& path) {
    CostOf<P> total{};
    for (std::size_t step = 1; step < path.size(); ++step) {
        const auto cost = step_cost(problem, path[step - 1], path[step]);
        if (!cost) {
            refuse_missing_step();
        }
        total = checked_sum(total, *cost);
    }
    return total;
}

/// Replaces each state of a path that was pieced together by the equal one that its predecessor emits, since the two
/// may be twins. It calls `on_step(cost)` for each step.
template <class P>
void replay(const P& problem, std::vector<StateOf<P>>& path, const auto& on_step) {
    std::vector<StateOf<P>> emitted;
    emitted.reserve(path.size());
    emitted.push_back(path.front());
    for (std::size_t step = 1; step < path.size(); ++step) {
        const auto keep = [&](const auto& next, const auto& /*action*/) {
            if (emitted.size() > step) {
                emitted.pop_back();
            }
            emitted.push_back(next);
        };
        CheapestStep<P, decltype(keep)> cheapest{path[step], keep, false, true};
        for_each_successor(problem, emitted.back(), cheapest);
        if (!cheapest.is_found) {
            refuse_missing_step();
        }
        on_step(cheapest.least);
    }
    path.swap(emitted);
}

template <class P>
[[gnu::noinline]] CostOf<P> replayed_cost(const P& problem, std::vector<StateOf<P>>& path) {
    CostOf<P> total{};
    replay(problem, path, [&](const CostOf<P>& step) { total = checked_sum(total, step); });
    return total;
}

} // namespace forage::detail
