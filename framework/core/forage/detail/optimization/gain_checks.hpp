// Tests a path against what `maximize` assumes. Either mistake would otherwise give a wrong answer, or none.
#pragma once

#include <forage/detail/optimization/label_table.hpp>
#include <forage/detail/optimization/objective.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <stdexcept>

namespace forage::detail {

/// Returns `share` of the largest floating-point cost along a path. Integers have no rounding error.
template <class P, class Cost = CostOf<P>>
Cost rounding_error([[maybe_unused]] const Plan<P>& plan, [[maybe_unused]] double share) {
    if constexpr (std::floating_point<Cost>) {
        const auto [least, most] = std::ranges::minmax(plan.costs);
        return std::max(-least, most) * static_cast<Cost>(share);
    } else {
        return 0;
    }
}

template <class P>
void refuse_low_heuristic(const P& problem, const Plan<P>& plan) {
    using Cost = CostOf<P>;
    const Cost error = rounding_error(plan, std::cbrt(static_cast<double>(std::numeric_limits<Cost>::epsilon())));
    for (std::size_t place = 0; place + 1 < plan.states.size(); ++place) {
        Cost promise{};
        if (!Maximum<P>::promise(problem, plan.states[place], plan.costs[place], promise) ||
            promise < plan.costs.back() - error) {
            fail<std::domain_error>("forage: a path gains more than the heuristic allowed; for maximize, a heuristic "
                                    "must never be below what can still be gained");
        }
    }
}

/// Returns how much a cycle of the path may have gained by rounding alone, or 0 if it has no cycle.
template <class P>
CostOf<P> refuse_gaining_cycle(const P& problem, const Plan<P>& plan, MemoryAccount& memory) {
    using Cost = CostOf<P>;
    const Cost error = rounding_error(plan, 64 * static_cast<double>(std::numeric_limits<Cost>::epsilon()));
    const Cost least_gain = std::floating_point<Cost> ? error + std::numeric_limits<Cost>::min() : 1;
    bool has_cycle = false;
    LabelTable<P, Maximum<P>> later(problem, memory);
    for (std::size_t place = plan.states.size(); place-- > 0;) {
        const StateOf<P>& state = plan.states[place];
        const Arrival<Cost> arrival{plan.costs[place], {}, {}, decltype(later)::hash_of(problem, state)};
        if (!later.admit(arrival, state)) {
            has_cycle = true;
            if (later.has_as_good(state, arrival.hash, saturated_sum(arrival.cost, least_gain))) {
                fail<std::domain_error>("forage: a cycle of steps gains, so maximize has no best path");
            }
        }
    }
    return has_cycle ? error : 0;
}

} // namespace forage::detail
