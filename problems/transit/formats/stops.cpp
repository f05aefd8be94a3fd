// Reads stops.txt and pathways.txt.

#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

/// These are the values of `location_type`.
enum LocationType : unsigned { platform_type = 0, station_type = 1, boarding_area_type = 4, unknown_type = 5 };

struct Location {
    Stop stop{};
    std::string parent{};
    unsigned type = unknown_type;
};

std::optional<TimeZone> read_zone(Rows& rows, std::string_view name) {
    try {
        return name.empty() ? std::nullopt : std::optional{TimeZone{std::string{name}}};
    } catch (const std::invalid_argument&) {
        rows.flaw("kept without its unknown stop_timezone", "stop");
        return std::nullopt;
    }
}

std::vector<Location> read_locations(Reading& reading) {
    enum : std::size_t { id, name, latitude, longitude, type, parent, zone };
    Rows rows = reading.rows("stops.txt", {"stop_id"},
                             {"stop_name", "stop_lat", "stop_lon", "location_type", "parent_station", "stop_timezone"});
    std::vector<Location> all;
    while (rows.next()) {
        const unsigned kind = rows[type].empty() ? 0 : text::parse_whole<unsigned>(rows[type]).value_or(unknown_type);
        if (rows[id].empty() || kind >= unknown_type) {
            rows.flaw("skipped for an unusable stop_id or location_type");
            continue;
        }
        auto place = parse_place(rows[latitude], rows[longitude]);
        if (place && place->latitude == 0 && place->longitude == 0) {
            place.reset(); // Agencies write that for a place that they do not know.
        }
        if (kind == platform_type && !place) {
            rows.flaw("kept without a usable stop_lat and stop_lon", "stop");
        }
        reading.locations.define(rows, all) = {.stop = {.id = std::string{rows[id]},
                                                        .name = std::string{rows[name]},
                                                        .place = place,
                                                        .is_station = kind == station_type,
                                                        .zone = read_zone(rows, rows[zone])},
                                               .parent = std::string{rows[parent]},
                                               .type = kind};
    }
    return all;
}

void join_station(Reading& reading, StopNumber platform, const std::string& parent) {
    std::vector<Stop>& stops = reading.feed.stops;
    const bool is_listed = reading.stops.find(parent).has_value();
    const StopNumber station = reading.stops.enter(parent, stops);
    if (!is_listed) {
        // Its platforms still belong together, and transfers may name it.
        stops[station] = {
            .id = parent, .name = stops[platform].name, .place = stops[platform].place, .is_station = true};
        reading.flaw("stops.txt", "station", "known only as a parent_station", parent);
    }
    if (stops[station].is_station) {
        stops[platform].station = station;
        stops[platform].zone = stops[station].zone;
        stops[station].platforms.push_back(platform);
    } else {
        reading.flaw("stops.txt", "stop", "kept apart from a parent_station that is no station", stops[platform].id);
    }
}

} // namespace

void read_stops(Reading& reading) {
    const std::vector<Location> locations = read_locations(reading);
    std::vector<Stop>& stops = reading.feed.stops;
    for (const Location& location : locations) {
        if (location.type <= station_type) {
            const StopNumber number = reading.stops.enter(location.stop.id, stops);
            stops[number] = location.stop;
        }
    }
    for (const auto& [stop, parent, type] : locations) {
        const auto number = type == platform_type        ? reading.stops.find(stop.id)
                            : type == boarding_area_type ? reading.stops.find(parent)
                                                         : std::nullopt;
        reading.feed.locations.push_back(number);
        if (number && type == platform_type && !parent.empty()) {
            join_station(reading, *number, parent);
        }
    }
}

void read_pathways(Reading& reading) {
    enum : std::size_t { from, to, is_bidirectional, time, length };
    Rows rows =
        reading.rows("pathways.txt", {"from_stop_id", "to_stop_id", "is_bidirectional"}, {"traversal_time", "length"});
    while (rows.next()) {
        const auto start = reading.locations.find(rows[from]);
        const auto end = reading.locations.find(rows[to]);
        const std::string_view ways = rows.whole(is_bidirectional);
        const bool is_timed = !rows[time].empty();
        const double amount = text::parse_real(rows[is_timed ? time : length]).value_or(-1);
        const bool is_measured = is_timed || !rows[length].empty();
        if (!start || !end) {
            rows.flaw("skipped for an unknown stop");
        } else if ((ways != "0" && ways != "1") || (is_measured && (amount < 0 || amount > latest_time))) {
            rows.flaw("skipped for an unusable is_bidirectional, traversal_time or length");
        } else {
            const std::int32_t seconds = is_timed      ? static_cast<std::int32_t>(std::ceil(amount))
                                         : is_measured ? seconds_to_walk(amount)
                                                       : 60;
            reading.feed.pathways.push_back({*start, *end, seconds});
            if (ways == "1") {
                reading.feed.pathways.push_back({*end, *start, seconds});
            }
        }
    }
}

} // namespace forage::transit::detail
