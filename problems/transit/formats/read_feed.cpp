// Reads agency.txt, routes.txt and trips.txt, and puts the whole feed together.

#include <forage/transit/formats.hpp>
#include <forage/transit/formats/reading.hpp>

#include <stdexcept>

namespace forage::transit {
namespace detail {
namespace {

void read_agency(Reading& reading) {
    Rows rows = reading.rows("agency.txt", {"agency_timezone"});
    rows.require();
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
    rows.require();
    std::vector<std::string>& routes = reading.feed.routes;
    while (rows.next()) {
        const std::string_view name = rows[rows[short_name].empty() ? long_name : short_name];
        reading.routes.define(rows, routes) = name.empty() ? rows[id] : name;
    }
}

void read_trips(Reading& reading) {
    enum : std::size_t { id, route_id, service_id, headsign };
    Rows rows = reading.rows("trips.txt", {"trip_id", "route_id", "service_id"}, {"trip_headsign"});
    rows.require();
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
        reading.trips.define(rows,
                             feed.trips) = {.id = std::string{rows[id]},
                                            .headsign = std::string{rows[headsign]},
                                            .route = route,
                                            .service = reading.services.find(rows[service_id]).value_or(no_service)};
    }
    reading.is_left_out.resize(feed.trips.size());
    for (std::uint32_t trip = 0; trip < feed.trips.size(); ++trip) {
        if (feed.trips[trip].service == no_service) {
            reading.leave_out(trip, "trips.txt", "left out for a service_id that no calendar has");
        }
    }
}

void drop_flawed_trips(Reading& reading) {
    std::vector<Trip> kept;
    for (std::size_t number = 0; Trip & trip : reading.feed.trips) {
        const bool is_kept = !reading.is_left_out[number++];
        reading.kept_trips.push_back(is_kept ? std::optional{static_cast<std::uint32_t>(kept.size())} : std::nullopt);
        if (is_kept) {
            kept.push_back(std::move(trip));
        }
    }
    reading.feed.trips = std::move(kept);
}

} // namespace

Feed read_feed(const FeedFiles& files) {
    Reading reading{.files = &files};
    for (const auto read : {read_agency, read_stops, read_pathways, read_routes, read_calendars, read_trips,
                            read_stop_times, read_frequencies, drop_flawed_trips, read_transfers}) {
        read(reading);
    }
    reading.flaws.append_to(reading.feed.warnings);
    return std::move(reading.feed);
}

} // namespace detail

Feed read_feed(const std::string& path, const std::string& encoding) {
    detail::FeedFiles files = detail::find_feed_files(path);
    files.encoding = encoding;
    try {
        return detail::read_feed(files);
    } catch (const text::InputError& error) {
        for (const auto& [name, file] : files.by_name) {
            file.check_damage(error);
        }
        throw;
    }
}

} // namespace forage::transit
