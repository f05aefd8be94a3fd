// What one bounded depth-first pass may visit, and what it finds.
#pragma once

#include <forage/cost.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <atomic>
#include <climits>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <limits>
#include <numeric>
#include <type_traits>
#include <vector>

namespace forage::detail {

/// Shares a pass out without moving any state between threads. Every worker walks the top of the tree, and so numbers
/// the subtrees at one depth alike; it enters only those whose numbers it draws from a common counter.
struct SubtreeClaims {
    unsigned depth = UINT_MAX;
    std::atomic<std::uint64_t>* counter = nullptr;  ///< With none, the subtrees are only counted.
    std::atomic<std::uint64_t>* position = nullptr; ///< Where this worker is, for the others to see.
    std::uint64_t seen = 0;
    std::uint64_t drawn = 0;

    /// Says whether to enter the next subtree at `depth`.
    bool claim() {
        if (drawn < ++seen && counter != nullptr) {
            drawn = ++*counter;
        }
        if (drawn == seen) {
            *position = drawn;
        }
        return drawn == seen;
    }
};

/// A pass is bounded by cost plus heuristic (IDA*), or else by the number of steps.
template <class P, bool ByCost>
struct Cutoff {
    using Cost = CostOf<P>;
    using Measure = std::conditional_t<ByCost && std::floating_point<Cost>,
                                       std::conditional_t<std::same_as<Cost, float>, double, Cost>, std::uint64_t>;

    /// This is just below infinity, which `least_beyond` keeps for "nothing was cut off".
    static constexpr Measure largest = std::numeric_limits<Measure>::max() - (std::is_integral_v<Measure> ? 1 : 0);

    Measure bound = largest;
    Measure least_beyond = infinity<Measure>;

    [[gnu::always_inline]] static Measure after(Measure so_far, Cost step) {
        return ByCost ? plus(so_far, step) : so_far + 1;
    }

    /// Says whether to visit a state at `so_far` whose heuristic is `h`.
    [[gnu::always_inline]] bool admits(Measure so_far, Cost h) {
        const Measure total = ByCost ? plus(so_far, h) : so_far;
        if (total <= bound && h != infinity<Cost>) {
            return true;
        }
        if (total < least_beyond && h != infinity<Cost>) [[unlikely]] {
            least_beyond = total;
        }
        return false;
    }

private:
    // The sum saturates where the sum may not fit.
    [[gnu::always_inline]] static Measure plus(Measure so_far, Cost more) {
        if constexpr (sizeof(Cost) < sizeof(Measure)) {
            return so_far + static_cast<Measure>(more);
        } else {
            return so_far + std::min(static_cast<Measure>(more), largest - so_far);
        }
    }
};

/// It is written from the goal back to the start, as a walk returns. It is empty until there is a goal.
template <class P>
struct FoundPath {
    std::vector<StateOf<P>> states{};
    std::vector<CostOf<P>> steps{};

    std::vector<StateOf<P>> take_states() {
        return {std::move_iterator(states.rbegin()), std::move_iterator(states.rend())};
    }

    CostOf<P> cost() const {
        const auto add = [](CostOf<P> so_far, CostOf<P> step) { return checked_sum(so_far, step); };
        return std::accumulate(steps.rbegin(), steps.rend(), CostOf<P>{}, add);
    }
};

template <class P, bool ByCost>
struct Pass {
    Cutoff<P, ByCost> cutoff{};
    SubtreeClaims claims{};
    FoundPath<P> found{};

    bool has_goal() const { return !found.states.empty(); }
};

} // namespace forage::detail
