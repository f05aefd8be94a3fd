// The two directions of optimisation. A state's promise is the best that a whole path through it could cost.
#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/detail/state/successors.hpp>

#include <concepts>
#include <limits>

namespace forage::detail {

/// A sum that would overflow stays at the end of the range.
template <class Cost>
[[gnu::always_inline]] inline Cost saturated_sum(const Cost& first, const Cost& second) {
    if constexpr (Duration<Cost>) {
        return Cost{saturated_sum(first.count(), second.count())};
    } else if constexpr (std::integral<Cost>) {
        Cost sum{};
        const Cost end = second > 0 ? std::numeric_limits<Cost>::max() : std::numeric_limits<Cost>::min();
        return __builtin_add_overflow(first, second, &sum) ? end : sum;
    } else {
        return static_cast<Cost>(first + second);
    }
}

template <class P>
struct Minimum {
    using Cost = CostOf<P>;
    static constexpr bool takes_losses = false;

    static bool is_better(const Cost& one, const Cost& other) { return static_cast<bool>(one < other); }

    /// Returns false for a dead end.
    [[gnu::always_inline]] static bool promise(const P& problem, const StateOf<P>& state, const Cost& so_far,
                                               Cost& promised) {
        const Cost rest = estimate(problem, state);
        promised = saturated_sum(so_far, rest);
        return !is_dead_end(rest);
    }

    /// These are the bounds before anything is known, and when there is no path.
    static Cost loosest_bound() { return {}; }
    static Cost bound_of_nothing() {
        if constexpr (Quantity<Cost>) {
            return infinity<Cost>;
        } else {
            return {};
        }
    }
};

template <class P>
struct Maximum {
    using Cost = CostOf<P>;
    static constexpr bool takes_losses = true;

    static bool is_better(Cost one, Cost other) { return one > other; }

    /// A heuristic of infinity knows nothing, and one of minus infinity marks a dead end.
    [[gnu::always_inline]] static bool promise([[maybe_unused]] const P& problem,
                                               [[maybe_unused]] const StateOf<P>& state, [[maybe_unused]] Cost so_far,
                                               Cost& promised) {
        promised = infinity<Cost>;
        if constexpr (HasConstHeuristic<P>) {
            const auto rest = problem.heuristic(state);
            if constexpr (std::floating_point<decltype(rest)>) {
                if (rest == -infinity<std::remove_const_t<decltype(rest)>>) {
                    return false;
                }
            }
            if (!is_dead_end(rest) && !exceeds<Cost>(rest)) {
                promised = saturated_sum(so_far, checked_step<Cost, true>(rest));
            }
        }
        return true;
    }

    static Cost loosest_bound() { return infinity<Cost>; }
    static Cost bound_of_nothing() {
        return std::floating_point<Cost> ? static_cast<Cost>(-infinity<Cost>) : std::numeric_limits<Cost>::lowest();
    }
};

/// Of two labels with the same promise, the one that has more of it in hand is the safer, and ranks first.
template <class Objective>
struct Rank {
    typename Objective::Cost promise;
    typename Objective::Cost cost;
    StateId id;

    bool operator<(const Rank& other) const {
        if (!(promise == other.promise)) {
            return Objective::is_better(promise, other.promise);
        }
        return cost == other.cost ? id < other.id : static_cast<bool>(other.cost < cost);
    }
};

} // namespace forage::detail
