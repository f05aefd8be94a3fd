#pragma once

#include <forage/tour/instance.hpp>

#include <algorithm>

namespace forage::tour::detail {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// An arrival this long after closing time is still in time, so that rounding never decides.
inline constexpr double grace = 1e-6;

/// With costs up to this size, sums of whole numbers stay exact.
inline constexpr double largest_number = 1e13;

/// The searches see every tour as a round from stop 0 to stop 0. The last leg of one that does not come back is free.
using Round = std::vector<std::size_t>;

[[nodiscard]] inline bool ends_at_a_stop(const Instance& instance) {
    return instance.end != 0 && instance.end != anywhere;
}

[[nodiscard]] inline double cost_in_round(const Instance& instance, std::size_t from, std::size_t to) {
    if (instance.end == 0 || (to != 0 && from != instance.end)) {
        return instance.cost(from, to);
    }
    return to == 0 && (from == instance.end || instance.end == anywhere) ? 0 : no_leg;
}

[[nodiscard]] inline double closing_in_round(const Instance& instance, std::size_t stop) {
    return stop == 0 && instance.end != 0 ? unlimited : instance.stops[stop].closes;
}

/// Returns the time from the start of service at a stop to the end of a leg from it.
[[nodiscard]] inline double leg_time(const Instance& instance, std::size_t from, double cost) {
    return instance.stops[from].service + (cost / instance.speed);
}

/// Of two rounds, the one with the lesser rating is better.
struct Rating {
    std::size_t missing_legs = 0;
    double lateness = 0; ///< It is counted as if each late arrival had been at closing time.
    double cost = 0;

    [[nodiscard]] bool is_feasible() const { return missing_legs == 0 && lateness == 0; }
    auto operator<=>(const Rating&) const = default;
};

[[nodiscard]] Rating rate(const Instance& instance, const Round& round);

/// Tells whether a round could be late though a dearer one is not.
[[nodiscard]] bool hours_matter(const Instance& instance);

/// Throws `std::invalid_argument` for an instance that cannot be searched.
void validate(const Instance& instance);

} // namespace forage::tour::detail
