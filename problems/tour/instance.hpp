#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace forage::tour {

inline constexpr std::size_t max_stops = 5000;

/// A larger instance gets a good tour and a bound, but no search for a proof.
inline constexpr std::size_t max_stops_to_prove = 256;

/// This is the cost of a leg that does not exist.
inline constexpr double no_leg = std::numeric_limits<double>::infinity();

/// As `Instance::end`, this lets a tour end wherever is cheapest.
inline constexpr std::size_t anywhere = std::numeric_limits<std::size_t>::max();

struct Point {
    double x = 0; ///< It grows to the east.
    double y = 0; ///< It grows to the north.
};

/// A stop must be reached by the time it closes. One who comes before it opens waits.
struct Stop {
    std::string name{};
    double opens = 0;
    double closes = std::numeric_limits<double>::infinity();
    double service = 0;           ///< This time is spent at the stop once it is open.
    std::optional<Point> place{}; ///< It serves to draw the stop and to guide the search, and sets no cost.
};

/// A tour of an instance starts at the first stop when that opens, and visits each other stop once.
struct Instance {
    std::vector<Stop> stops{};
    std::vector<std::vector<double>> costs{}; ///< A leg costs `costs[from][to]`. The diagonal is ignored.
    double speed = 1;                         ///< A leg takes its cost divided by this.
    /// With 0 the tour comes back before the first stop closes. Otherwise it ends at this stop, or `anywhere`.
    std::size_t end = 0;
    /// It stands in for empty `costs`, which saves their memory. It is the same both ways, and threads may call it.
    std::function<double(std::size_t from, std::size_t to)> distance{};

    [[nodiscard]] double cost(std::size_t from, std::size_t to) const {
        return costs.empty() ? distance(from, to) : costs[from][to];
    }
};

/// A visit is one line of a tour's itinerary.
struct Visit {
    std::size_t stop = 0; ///< It is a place in `Instance::stops`.
    double cost = 0;      ///< This is the cost of all legs so far.
    double arrival = 0;
    double wait = 0;      ///< This much time passes until the stop opens.
    bool is_late = false; ///< The stop had closed before the arrival.
};

/// Follows stops in the given order. Throws `std::out_of_range` for a stop that the instance lacks.
[[nodiscard]] std::vector<Visit> itinerary(const Instance& instance, std::span<const std::size_t> order);

} // namespace forage::tour
