#include <forage/transit/feed.hpp>

#include <forage/common/globe.hpp>

#include <algorithm>

namespace forage::transit {

double metres_between(Place one, Place other) {
    return common::earth_radius_metres *
           common::central_angle(one.latitude, one.longitude, other.latitude, other.longitude);
}

std::int32_t seconds_to_walk(double metres) { return static_cast<std::int32_t>(std::ceil(metres / 1.25)); }

bool Service::runs_on(Date day) const {
    const unsigned weekday = std::chrono::weekday{day}.iso_encoding() - 1;
    const bool is_regular = first <= day && day <= last && (weekdays >> weekday & 1U) != 0;
    return is_regular ? !std::ranges::binary_search(removed, day) : std::ranges::binary_search(added, day);
}

} // namespace forage::transit
