#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

/// Returns nothing if the feed lacks the trip or the route.
std::optional<Transfer::Rides> read_rides(const Reading& reading, std::string_view trip, std::string_view route) {
    if (trip.empty() && route.empty()) {
        return Transfer::Rides{};
    }
    const Transfer::Rides rides = trip.empty() ? Transfer::Rides{.route = reading.routes.find(route)}
                                               : Transfer::Rides{.trip = reading.trips.find(trip)};
    return rides.trip || rides.route ? std::optional{rides} : std::nullopt;
}

} // namespace

void read_transfers(Reading& reading) {
    enum : std::size_t { type, from, to, least, from_route, to_route, from_trip, to_trip };
    enum : std::int64_t { timed = 1, forbidden = 3, in_seat = 4, not_in_seat = 5 };
    Rows rows = reading.rows("transfers.txt", {"transfer_type"},
                             {"from_stop_id", "to_stop_id", "min_transfer_time", "from_route_id", "to_route_id",
                              "from_trip_id", "to_trip_id"});
    const auto number_in = [&](std::size_t column) {
        return rows[column].empty() ? 0 : text::parse_whole(rows[column]).value_or(-1);
    };
    while (rows.next()) {
        const std::int64_t kind = number_in(type);
        if (kind == not_in_seat) {
            continue;
        }
        const auto arriving = read_rides(reading, rows[from_trip], rows[from_route]);
        const auto leaving = read_rides(reading, rows[to_trip], rows[to_route]);
        const auto start = reading.stops.find(rows[from]);
        const auto end = reading.stops.find(rows[to]);
        const std::int64_t seconds = kind == timed || kind == forbidden ? 0 : number_in(least);
        if (!arriving || !leaving) {
            rows.flaw("skipped for an unknown trip or route, or a trip that was left out");
        } else if (kind == in_seat && arriving->trip && leaving->trip) {
            reading.feed.trips[*arriving->trip].continuations.push_back(*leaving->trip);
        } else if (kind < 0 || kind > forbidden || seconds < 0) {
            rows.flaw("skipped for an unusable transfer_type or min_transfer_time");
        } else if (!start || !end) {
            rows.flaw("skipped for an unknown stop");
        } else {
            Transfer& rule =
                reading.feed.transfers.emplace_back(Transfer{*start, *end, kind == forbidden, {}, *arriving, *leaving});
            if (kind == timed || !rows[least].empty()) {
                rule.seconds = static_cast<std::int32_t>(std::min<std::int64_t>(seconds, latest_time));
            }
        }
    }
}

} // namespace forage::transit::detail
