// Reads agency.txt, routes.txt and trips.txt, and puts the whole feed together.

#include <forage/transit/formats.hpp>
#include <forage/transit/formats/reading.hpp>

#include <fmt/core.h>

namespace forage::transit {
namespace detail {
namespace {

void read_agency(Reading& reading) {
    Rows rows = reading.rows("agency.txt", {"agency_timezone"});
    if (!rows.next()) {
        throw rows.error("there is no agency, and so no time zone");
    }
    const std::string zone{rows[0]};
    try {
        reading.feed.zone = TimeZone{zone};
    } catch (const std::invalid_argument& unknown) {
        throw rows.error(unknown.what());
    }
    while (rows.next()) {
        if (rows[0] != zone) {
            rows.flaw("read in the first agency's time zone, despite naming another");
        }
    }
}

void read_routes(Reading& reading) {
    enum : std::size_t { id, short_name, long_name };
    Rows rows = reading.rows("routes.txt", {"route_id"}, {"route_short_name", "route_long_name"});
    std::vector<std::string>& routes = reading.feed.routes;
    while (rows.next()) {
        const std::string_view name = rows[rows[short_name].empty() ? long_name : short_name];
        reading.routes.define(rows, routes) = name.empty() ? rows[id] : name;
    }
}

void read_trips(Reading& reading) {
    enum : std::size_t { id, route_id, service_id, headsign };
    Rows rows = reading.rows("trips.txt", {"trip_id", "route_id", "service_id"}, {"trip_headsign"});
    Feed& feed = reading.feed;
    const auto no_service = static_cast<std::uint32_t>(feed.services.size());
    const std::size_t listed_routes = feed.routes.size();
    while (rows.next()) {
        if (rows[id].empty()) {
            rows.flaw("skipped for an empty trip_id");
            continue;
        }
        const std::uint32_t route = reading.routes.enter(rows[route_id], feed.routes);
        if (route >= listed_routes) {
            feed.routes[route] = rows[route_id];
            rows.flaw("kept with an unknown route, which goes by its id", "trip");
        }
        const std::uint32_t service = reading.services.find(rows[service_id]).value_or(no_service);
        reading.trips.define(rows, feed.trips) = {std::string{rows[id]}, std::string{rows[headsign]}, route, service};
    }
    reading.is_left_out.resize(feed.trips.size());
    for (std::uint32_t trip = 0; trip < feed.trips.size(); ++trip) {
        if (feed.trips[trip].service == no_service) {
            reading.leave_out(trip, "trips.txt", "left out for a service_id that no calendar has");
        }
    }
}

} // namespace

Feed read_feed(const FeedFiles& files) {
    Reading reading{.files = &files};
    for (const auto read : {read_agency, read_stops, read_pathways, read_routes, read_calendars, read_trips,
                            read_frequencies, read_stop_times, read_transfers}) {
        read(reading);
    }
    for (const auto& [file, thing, fate, first, count] : reading.flaws) {
        reading.feed.warnings.push_back(fmt::format("{}: {} {}{} {} ({}{})", file, count, thing, count == 1 ? "" : "s",
                                                    fate, count == 1 ? "" : "the first: ", first));
    }
    return std::move(reading.feed);
}

} // namespace detail

Feed read_feed(const std::string& path, const std::string& encoding) {
    const detail::FeedFiles files = detail::find_feed_files(path, encoding);
    try {
        return detail::read_feed(files);
    } catch (const text::InputError&) {
        // Damage can look like any error, long before the CRC at a file's end shows what it is.
        std::ranges::for_each(files.by_name, [](const auto& file) { file.second.check_damage(); });
        throw;
    }
}

} // namespace forage::transit
