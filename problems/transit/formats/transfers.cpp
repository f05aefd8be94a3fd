#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

/// Returns nothing if the feed lacks the trip or the route. The reader has told of a trip that it left out.
std::optional<Transfer::Rides> read_rides(Reading& reading, Rows& rows, std::string_view trip, std::string_view route) {
    if (trip.empty() && route.empty()) {
        return Transfer::Rides{};
    }
    const auto number = trip.empty() ? reading.routes.find(route) : reading.trips.find(trip);
    if (!number) {
        rows.flaw("skipped for an unknown trip or route");
        return std::nullopt;
    }
    if (trip.empty()) {
        return Transfer::Rides{.route = number};
    }
    return reading.kept_trips[*number] ? std::optional{Transfer::Rides{.trip = reading.kept_trips[*number]}}
                                       : std::nullopt;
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
        const auto arriving = read_rides(reading, rows, rows[from_trip], rows[from_route]);
        const auto leaving = arriving ? read_rides(reading, rows, rows[to_trip], rows[to_route]) : std::nullopt;
        if (!arriving || !leaving || kind == not_in_seat) {
            continue;
        }
        const auto start = reading.stops.find(rows[from]);
        const auto end = reading.stops.find(rows[to]);
        const std::int64_t seconds = kind == timed || kind == forbidden ? 0 : number_in(least);
        if (kind == in_seat && arriving->trip && leaving->trip) {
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
