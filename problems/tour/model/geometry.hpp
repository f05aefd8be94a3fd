#pragma once

#include <forage/common/globe.hpp>
#include <forage/tour/instance.hpp>

namespace forage::tour::detail {

using common::Vector;

/// Makes each leg cost the distance between its ends. Only a table that fits in a cache is worth filling.
void measure_legs(Instance& instance, std::vector<Vector> positions, auto distance) {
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
        const Vector at = common::on_map(place.y, place.x, home.y, home.x);
        stop.place = {at.x, at.y};
    }
}

} // namespace forage::tour::detail
