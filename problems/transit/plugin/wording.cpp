#include <forage/transit/plugin/wording.hpp>

#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <array>

namespace forage::transit::detail {

std::string clock_words(const Feed& feed, Time time) { return feed.zone.format(time).substr(11, 5); }

std::string day_words(Date day) {
    constexpr std::array weekdays{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    constexpr std::array months{"January", "February", "March",     "April",   "May",      "June",
                                "July",    "August",   "September", "October", "November", "December"};
    const std::chrono::year_month_day date{day};
    return fmt::format("{} {} {} {}", weekdays.at(std::chrono::weekday{day}.c_encoding()),
                       static_cast<unsigned>(date.day()), months.at(static_cast<unsigned>(date.month()) - 1),
                       static_cast<int>(date.year()));
}

std::string moment_words(const Feed& feed, Time time) {
    return day_words(feed.zone.date_of(time)) + ", " + clock_words(feed, time);
}

std::string duration_words(std::chrono::seconds duration) {
    if (duration.count() > 0 && duration.count() < 60) {
        return fmt::format("{} s", duration.count());
    }
    const auto minutes = (duration.count() + 30) / 60;
    if (minutes < 60) {
        return fmt::format("{} min", minutes);
    }
    return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                             : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string interval_words(Time start, Time end) {
    using std::chrono::floor;
    using std::chrono::minutes;
    const std::chrono::seconds shown = floor<minutes>(end) - floor<minutes>(start);
    return duration_words(end - start < minutes{1} ? end - start : shown);
}

std::string count_words(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string stop_words(const Feed& feed, StopNumber stop) {
    const Stop& own = feed.stops[stop];
    const std::string station = own.station ? feed.stops[*own.station].name : "";
    if (own.name.empty()) {
        return text::printable(station.empty() ? own.id : station);
    }
    const bool says_as_much =
        own.name.find(station) != std::string::npos || station.find(own.name) != std::string::npos;
    return text::printable(says_as_much ? own.name : station + ", " + own.name);
}

std::string site_words(const Feed& feed, const Site& site) {
    return site.place ? fmt::format("{},{}", site.place->latitude, site.place->longitude)
                      : stop_words(feed, site.front());
}

Site start_of(const Request& request, const Leg& leg) { return leg.from == no_stop ? request.from : Site{leg.from}; }
Site end_of(const Request& request, const Leg& leg) { return leg.to == no_stop ? request.to : Site{leg.to}; }

std::optional<Place> place_of(const Feed& feed, const Site& site) {
    if (site.place) {
        return site.place;
    }
    const Stop& own = feed.stops[site.front()];
    return own.place || !own.station ? own.place : feed.stops[*own.station].place;
}

std::string leg_words(const Feed& feed, const Request& request, const Leg& leg) {
    if (leg.trip) {
        const Trip& trip = feed.trips[*leg.trip];
        const std::string& route = feed.routes[trip.route];
        const std::string& headsign =
            leg.calls[0].headsign != 0 ? feed.headsigns[leg.calls[0].headsign] : trip.headsign;
        return fmt::format("{} {}{}towards {}", leg.stays_aboard ? "stay aboard for" : "ride", text::printable(route),
                           route.empty() ? "" : " ",
                           headsign.empty() ? stop_words(feed, feed.calls_of(trip).back().stop)
                                            : text::printable(headsign));
    }
    if (leg.from != no_stop && leg.to != no_stop && feed.stops[leg.from].station &&
        feed.stops[leg.from].station == feed.stops[leg.to].station) {
        return "change platforms";
    }
    const auto from = place_of(feed, start_of(request, leg));
    const auto to = place_of(feed, end_of(request, leg));
    const double metres = from && to ? metres_between(*from, *to) : 0;
    return metres < 1 ? "walk" : fmt::format("walk {:.0f} m", metres);
}

std::string summary_words(const Feed& feed, const Journey& journey) {
    return fmt::format("{} to {}: {}, {}", moment_words(feed, journey.departure), clock_words(feed, journey.arrival),
                       interval_words(journey.departure, journey.arrival),
                       journey.rides() == 0 ? "on foot" : count_words(journey.rides(), "ride"));
}

} // namespace forage::transit::detail
