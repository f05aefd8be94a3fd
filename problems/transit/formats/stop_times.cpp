#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

constexpr std::string_view stop_times_file = "stop_times.txt";
constexpr std::int32_t untimed = -2;

/// A call, and how far along its trip it lies.
struct CallRow : Call {
    std::int64_t sequence = 0;
    double distance = NAN;
};

/// Times the calls between the first and the last, by distance if all have one, and otherwise evenly.
void space_calls(std::span<CallRow> calls) {
    const double length = calls.back().distance - calls[0].distance;
    const auto may_go_back = [](const CallRow& one, const CallRow& next) { return !(one.distance <= next.distance); };
    const bool has_distances =
        length > 0 && std::isfinite(length) && std::ranges::adjacent_find(calls, may_go_back) == calls.end();
    const double seconds = calls.back().arrival - calls[0].departure;
    for (std::size_t at = 1; at + 1 < calls.size(); ++at) {
        const double share = has_distances ? (calls[at].distance - calls[0].distance) / length
                                           : static_cast<double>(at) / static_cast<double>(calls.size() - 1);
        // A whole second must not be rounded down for an error in the last bit.
        calls[at].arrival = calls[at].departure =
            calls[0].departure + static_cast<std::int32_t>((seconds * share) + 1e-7);
    }
}

/// Returns why the trip cannot be used, or nothing.
std::string_view complete_times(std::span<CallRow> calls) {
    constexpr std::int32_t day = 24 * 3600;
    if (calls.size() < 2) {
        return "left out for fewer than two calls";
    }
    if (calls.front().arrival == untimed || calls.back().arrival == untimed) {
        return "left out for a first or last call without a time";
    }
    std::int32_t before = 0;
    for (std::size_t at = 0, timed = 0; at < calls.size(); ++at) {
        if (calls[at].arrival == untimed) {
            continue;
        }
        for (std::int32_t* const time : {&calls[at].arrival, &calls[at].departure}) {
            while (*time < before - (day / 2)) {
                *time += day; // 00:10 after 23:50 is on the next day.
            }
            if (std::exchange(before, *time) > *time || *time > latest_time) {
                return "left out for times that go backwards";
            }
        }
        if (at > timed + 1) {
            space_calls(calls.subspan(timed, at - timed + 1));
        }
        timed = at;
    }
    return {};
}

enum StopTimesColumn : std::size_t {
    trip_column,
    stop_column,
    sequence_column,
    arrival_column,
    departure_column,
    pickup_column,
    drop_off_column,
    headsign_column,
    distance_column,
    opens_column,
    closes_column
};

/// Returns nothing for a call that costs its trip.
std::optional<CallRow> read_call(Reading& reading, const Rows& rows, std::uint32_t trip, StopNumber stop) {
    const std::string_view arrives = rows[arrival_column];
    const std::string_view departs = rows[departure_column];
    const std::string_view on = rows.whole(pickup_column);
    const std::string_view off = rows.whole(drop_off_column);
    Call call{stop, untimed, untimed, on != "1", off != "1", on == "2", off == "2"};
    if (!arrives.empty() || !departs.empty()) {
        call.arrival = parse_service_time(arrives.empty() ? departs : arrives);
        call.departure = departs.empty() || departs == arrives ? call.arrival : parse_service_time(departs);
    }
    if (const std::string_view words = rows[headsign_column]; !words.empty()) {
        call.headsign = reading.headsigns.enter(words, reading.feed.headsigns);
        if (std::string& headsign = reading.feed.headsigns[call.headsign]; headsign.empty()) {
            headsign = words;
        }
    }
    const auto sequence = text::parse_integer(rows.whole(sequence_column));
    if (!sequence || call.arrival == unusable_time || call.departure == unusable_time) {
        reading.leave_out(trip, stop_times_file,
                          sequence ? "left out for a time that is not H:MM:SS, or is past 30 days"
                                   : "left out for an unusable stop_sequence");
        return std::nullopt;
    }
    const std::string_view distance = rows[distance_column];
    return CallRow{call, *sequence, distance.empty() ? NAN : text::parse_real(distance).value_or(NAN)};
}

/// Puts a trip's calls in order, and times them. Of those that share a number, the last counts.
void settle_calls(Reading& reading, std::uint32_t trip, std::vector<CallRow>& calls, bool is_on_demand) {
    if (std::ranges::adjacent_find(calls, std::greater_equal{}, &CallRow::sequence) != calls.end()) {
        std::ranges::reverse(calls);
        std::ranges::stable_sort(calls, {}, &CallRow::sequence);
        for (auto repeats = std::ranges::unique(calls, {}, &CallRow::sequence).size(); repeats > 0; --repeats) {
            reading.flaw(stop_times_file, "call", "replaced by a later one of the same trip and stop_sequence",
                         reading.feed.trips[trip].id);
            calls.pop_back();
        }
    }
    if (calls.size() < 2 && is_on_demand) {
        reading.is_left_out[trip] = true;
    } else if (const std::string_view flaw = complete_times(calls); !flaw.empty()) {
        reading.leave_out(trip, stop_times_file, flaw);
    }
}

/// Moves the calls into the feed, drops the trips that are left out, and numbers the others anew.
void keep_sound_trips(Reading& reading, std::vector<std::vector<CallRow>>& calls) {
    Feed& feed = reading.feed;
    reading.trips = {};
    for (std::size_t listed = 0; Trip & trip : std::exchange(feed.trips, {})) {
        const std::vector<CallRow> own = std::move(calls[listed]);
        if (!reading.is_left_out[listed++]) {
            trip.first_call = static_cast<std::uint32_t>(feed.calls.size());
            trip.call_count = static_cast<std::uint32_t>(own.size());
            feed.calls.insert(feed.calls.end(), own.begin(), own.end());
            const std::uint32_t number = reading.trips.enter(trip.id, feed.trips);
            feed.trips[number] = std::move(trip);
        }
    }
}

} // namespace

// Most of a feed is these rows, and a call for each cell would cost more than reading it.
[[gnu::flatten]] void read_stop_times(Reading& reading) {
    Rows rows = reading.rows(stop_times_file, {"trip_id", "stop_id", "stop_sequence"},
                             {"arrival_time", "departure_time", "pickup_type", "drop_off_type", "stop_headsign",
                              "shape_dist_traveled", "start_pickup_drop_off_window", "end_pickup_drop_off_window"});
    if (!rows.has_column(arrival_column) && !rows.has_column(departure_column)) {
        throw rows.error("the header has no column 'arrival_time' or 'departure_time'");
    }
    Feed& feed = reading.feed;
    std::vector<std::vector<CallRow>> calls(feed.trips.size());
    std::vector<bool> is_on_demand(feed.trips.size());
    // Trips mostly repeat each other, so the stop that came after this one last time is tried first.
    std::vector<std::optional<StopNumber>> followers(feed.stops.size() + 1);
    std::optional<StopNumber> stop;
    std::size_t count = 0;
    for (std::optional<std::uint32_t> trip; rows.next(); ++count) {
        if (const std::string_view id = rows[trip_column]; !trip || feed.trips[*trip].id != id) {
            const std::size_t likely_count = trip ? std::min<std::size_t>(calls[*trip].size(), 100) : 0;
            if (trip = reading.trips.find(id); trip && calls[*trip].empty()) {
                calls[*trip].reserve(likely_count);
            }
        }
        auto& follower = followers[stop.value_or(feed.stops.size())];
        if (const std::string_view id = rows[stop_column]; !follower || feed.stops[*follower].id != id) {
            follower = reading.stops.find(id);
        }
        stop = follower;
        if (!trip) {
            rows.flaw("skipped for an unknown trip", "call");
        } else if (!rows[opens_column].empty() || !rows[closes_column].empty()) {
            is_on_demand[*trip] = true;
            rows.flaw("skipped for being on demand, which is not planned", "call");
        } else if (!stop || feed.stops[*stop].is_station) {
            rows.flaw("skipped for an unknown stop or platform", "call");
        } else if (const auto call = read_call(reading, rows, *trip, *stop)) {
            calls[*trip].push_back(*call);
        }
    }
    feed.calls.reserve(count);
    for (std::uint32_t trip = 0; trip < feed.trips.size(); ++trip) {
        settle_calls(reading, trip, calls[trip], is_on_demand[trip]);
    }
    keep_sound_trips(reading, calls);
}

} // namespace forage::transit::detail
