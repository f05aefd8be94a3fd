#include <forage/transit/feed.hpp>

#include <forage/common/globe.hpp>

namespace forage::transit {

double metres_between(Place one, Place other) {
    return metres_on_globe(common::on_globe(one.latitude, one.longitude),
                           common::on_globe(other.latitude, other.longitude));
}

std::int32_t seconds_to_walk(double metres) { return static_cast<std::int32_t>(std::ceil(metres / 1.25)); }

bool Service::runs_on(Date day) const {
    const unsigned weekday = std::chrono::weekday{day}.iso_encoding() - 1;
    const auto exception = exceptions.find(day);
    return exception != exceptions.end() ? exception->second
                                         : first <= day && day <= last && (weekdays >> weekday & 1U) != 0;
}

} // namespace forage::transit
