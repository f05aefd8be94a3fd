#pragma once

// This header is private to the problems that measure on the Earth, which they take for a sphere.

#include <algorithm>
#include <cmath>
#include <numbers>

namespace forage::common {

inline constexpr double earth_radius_metres = 6'371'000;
inline constexpr double radians_a_degree = std::numbers::pi / 180;

struct Vector {
    double x = 0, y = 0, z = 0;
};

[[nodiscard]] inline double squared_distance(Vector from, Vector to) {
    const Vector way{to.x - from.x, to.y - from.y, to.z - from.z};
    return (way.x * way.x) + (way.y * way.y) + (way.z * way.z);
}

[[nodiscard]] inline double straight_distance(Vector from, Vector to) { return std::sqrt(squared_distance(from, to)); }

/// Turns degrees into metres from the Earth's centre, where the poles and the date line need no care.
[[nodiscard]] inline Vector on_globe(double latitude, double longitude) {
    const double north = latitude * radians_a_degree;
    const double east = longitude * radians_a_degree;
    const double ring = earth_radius_metres * std::cos(north);
    return {ring * std::cos(east), ring * std::sin(east), earth_radius_metres * std::sin(north)};
}

[[nodiscard]] inline double metres_on_globe(Vector from, Vector to) {
    return 2 * earth_radius_metres * std::asin(std::min(straight_distance(from, to) / (2 * earth_radius_metres), 1.0));
}

/// Turns degrees into metres east and north on a flat map, which keeps its shape around its origin.
[[nodiscard]] inline Vector on_map(double latitude, double longitude, double origin_latitude, double origin_longitude) {
    constexpr double metres_a_degree = earth_radius_metres * radians_a_degree;
    // The remainder keeps a town on the 180th meridian in one piece.
    const double east =
        std::remainder(longitude - origin_longitude, 360) * std::cos(origin_latitude * radians_a_degree);
    return {east * metres_a_degree, (latitude - origin_latitude) * metres_a_degree};
}

} // namespace forage::common
