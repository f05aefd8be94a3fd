#pragma once

#include <forage/common/globe.hpp>
#include <forage/tour/instance.hpp>

#include <cmath>

namespace forage::tour::detail {

struct Position {
    double x = 0, y = 0, z = 0;
};

inline double squared_distance(Position from, Position to) {
    const Position way{to.x - from.x, to.y - from.y, to.z - from.z};
    return (way.x * way.x) + (way.y * way.y) + (way.z * way.z);
}

inline double straight_distance(Position from, Position to) { return std::sqrt(squared_distance(from, to)); }

/// Turns a longitude and a latitude into a position on a sphere of radius 1, from which distances are quick to find.
inline Position on_sphere(Point degrees) {
    const double east = degrees.x * common::radians_a_degree;
    const double north = degrees.y * common::radians_a_degree;
    return {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north)};
}

inline double kilometres_on_sphere(Position from, Position to) {
    return 2 * common::earth_radius_metres / 1000 * std::asin(std::min(straight_distance(from, to) / 2, 1.0));
}

/// Makes each leg cost the distance between its ends. Only a table that fits in a cache is worth filling.
void measure_legs(Instance& instance, std::vector<Position> positions, auto distance) {
    constexpr std::size_t most_in_table = 500;
    const std::size_t count = positions.size();
    instance.distance = [positions = std::move(positions), distance](std::size_t from, std::size_t to) {
        return distance(positions[from], positions[to]);
    };
    instance.costs.assign(count <= most_in_table ? count : 0, {});
    for (std::size_t from = 0; from < instance.costs.size(); ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            instance.costs[from].push_back(instance.distance(from, to));
        }
    }
}

/// Turns places of longitude and latitude into a map that keeps its shape around the first stop.
inline void flatten_places(Instance& instance) {
    const Point home = instance.stops[0].place.value_or(Point{});
    for (Stop& stop : instance.stops) {
        const Point place = stop.place.value_or(home);
        stop.place = {std::remainder(place.x - home.x, 360) * std::cos(home.y * common::radians_a_degree), place.y};
    }
}

} // namespace forage::tour::detail
