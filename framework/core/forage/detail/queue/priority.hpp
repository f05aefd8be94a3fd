// The orders in which the best-first loop can take states. g is the cost so far, and h the heuristic.
#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace forage::detail {

/// A cost as a priority: a number that is wide enough for the sum of two, or else the cost itself.
template <class Cost>
[[gnu::always_inline]] constexpr auto widened(const Cost& cost) {
    if constexpr (std::integral<Magnitude<Cost>>) {
        return static_cast<std::uint64_t>(magnitude(cost));
    } else if constexpr (Quantity<Cost>) {
        return static_cast<std::common_type_t<Magnitude<Cost>, double>>(magnitude(cost));
    } else {
        return cost;
    }
}

template <class Cost>
using WideCost = decltype(widened(std::declval<const Cost&>()));

template <class Cost>
[[gnu::always_inline]] constexpr WideCost<Cost> wide_sum(const Cost& first, const Cost& second) {
    const auto sum = static_cast<WideCost<Cost>>(widened(first) + widened(second));
    if constexpr (std::unsigned_integral<Magnitude<Cost>> && sizeof(Cost) == sizeof(std::uint64_t)) {
        return sum < widened(first) ? UINT64_MAX : sum;
    } else {
        return sum;
    }
}

/// A priority as `Progress::bound` shows it.
template <class Priority>
std::optional<double> as_number(const Priority& priority) {
    if constexpr (std::is_arithmetic_v<Priority>) {
        return static_cast<double>(priority);
    } else {
        return std::nullopt;
    }
}

/// Dijkstra's algorithm.
struct ByCost {
    static constexpr bool uses_heuristic = false;
    static constexpr bool seeks_least_cost = true;

    template <class Cost>
    WideCost<Cost> operator()(Cost g, Cost /*h*/) const {
        return widened(g);
    }
};

/// A*.
struct ByCostAndEstimate {
    static constexpr bool uses_heuristic = true;
    static constexpr bool seeks_least_cost = true;

    template <class Cost>
    WideCost<Cost> operator()(Cost g, Cost h) const {
        return wide_sum(g, h);
    }
};

/// Weighted A*. Rounding an integer priority down keeps the guarantee, and the buckets.
struct ByWeightedEstimate {
    static constexpr bool uses_heuristic = true;
    static constexpr bool seeks_least_cost = true;

    explicit ByWeightedEstimate(double factor) : weight(factor) {
        if (!(weight >= 1) || weight == infinity<double>) {
            fail<std::invalid_argument>("forage: the weight of a heuristic must be a finite number of at least 1");
        }
    }

    template <class Cost>
    WideCost<Cost> operator()(Cost g, Cost h) const {
        const auto extra = (weight - 1) * static_cast<std::common_type_t<Cost, double>>(h);
        if constexpr (std::integral<Cost>) {
            return wide_sum<std::uint64_t>(wide_sum(g, h), static_cast<std::uint64_t>(std::min(extra, 0x1p63)));
        } else {
            return wide_sum(g, h) + extra;
        }
    }

    double weight;
};

/// Greedy search.
struct ByEstimate {
    static constexpr bool uses_heuristic = true;
    static constexpr bool seeks_least_cost = false;

    template <class Cost>
    WideCost<Cost> operator()(Cost /*g*/, Cost h) const {
        return widened(h);
    }
};

/// It remembers the first state seen with the least heuristic.
template <class Cost>
class MostPromising {
public:
    StateId id() const { return id_; }

    void consider(StateId candidate, const Cost& estimate) {
        if (id_ == no_state ? !is_dead_end(estimate) : estimate < least_) {
            id_ = candidate;
            least_ = estimate;
        }
    }

private:
    StateId id_ = no_state;
    Cost least_{};
};

/// A small search comes nearer too often for a branch, so a narrow heuristic and an id are compared as one number.
template <std::integral Cost>
    requires(sizeof(Cost) <= sizeof(StateId))
class MostPromising<Cost> {
public:
    StateId id() const { return least_ == none ? no_state : static_cast<StateId>(least_); }
    void consider(StateId candidate, Cost estimate) { least_ = std::min(least_, widened(estimate) << 32U | candidate); }

private:
    static constexpr std::uint64_t none = widened(infinity<Cost>) << 32U;
    std::uint64_t least_ = none;
};

} // namespace forage::detail
