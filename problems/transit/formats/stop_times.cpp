// This file is most of a feed. Its calls go straight to their place in the feed, and move only if they are out of
// order.

#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

constexpr std::string_view stop_times_file = "stop_times.txt";
constexpr std::int32_t untimed = -2;

/// How far along its trip a call lies.
struct Position {
    std::int64_t sequence = 0;
    double distance = NAN;
};

/// Times the calls between the first and the last, by distance if all have one, and otherwise evenly.
void space_calls(std::span<Call> calls, std::span<const Position> positions) {
    const double length = positions.back().distance - positions[0].distance;
    const auto may_go_back = [](Position one, Position next) { return !(one.distance <= next.distance); };
    const bool has_distances =
        length > 0 && std::isfinite(length) && std::ranges::adjacent_find(positions, may_go_back) == positions.end();
    const double seconds = calls.back().arrival - calls[0].departure;
    for (std::size_t at = 1; at + 1 < calls.size(); ++at) {
        const double share = has_distances ? (positions[at].distance - positions[0].distance) / length
                                           : static_cast<double>(at) / static_cast<double>(calls.size() - 1);
        // A whole second must not be rounded down for an error in the last bit.
        calls[at].arrival = calls[at].departure =
            calls[0].departure + static_cast<std::int32_t>((seconds * share) + 1e-7);
    }
}

/// Returns why the trip cannot be used, or nothing.
std::string_view complete_times(std::span<Call> calls, std::span<const Position> positions) {
    constexpr std::int32_t day = 24 * 3600;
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
            space_calls(calls.subspan(timed, at - timed + 1), positions.subspan(timed, at - timed + 1));
        }
        timed = at;
    }
    return {};
}

class StopTimesReader {
public:
    explicit StopTimesReader(Reading& reading)
        : reading_{reading}, trips_{reading.feed.trips}, calls_{reading.feed.calls},
          rows_{reading.rows(stop_times_file, {"trip_id", "stop_id", "stop_sequence"},
                             {"arrival_time", "departure_time", "pickup_type", "drop_off_type", "stop_headsign",
                              "shape_dist_traveled", "start_pickup_drop_off_window", "end_pickup_drop_off_window"})},
          is_on_demand_(trips_.size()) {}

    void read() {
        rows_.require();
        if (!rows_.has_column(arrival_time) && !rows_.has_column(departure_time)) {
            throw rows_.error("the header has no column 'arrival_time' or 'departure_time'");
        }
        read_rows();
        if (is_scattered_) {
            gather();
        }
        for (std::uint32_t trip = 0; trip < trips_.size(); ++trip) {
            settle(trip);
        }
    }

private:
    enum : std::size_t {
        trip_id,
        stop_id,
        sequence,
        arrival_time,
        departure_time,
        pickup,
        drop_off,
        headsign,
        distance,
        opens,
        closes
    };

    /// Rows of one trip that follow each other in the file.
    struct Stretch {
        std::uint32_t trip = 0;
        std::uint32_t count = 0;
    };

    void read_rows() {
        // Growing would copy the calls again and again. The size is only the zip's word, so it is trusted so far.
        const std::size_t expected =
            std::min<std::uint64_t>(reading_.files->by_name.find(stop_times_file)->second.size / 24, 1U << 23U);
        calls_.reserve(expected);
        positions_.reserve(expected);
        std::optional<std::uint32_t> trip;
        while (rows_.next()) {
            if (const std::string_view id = rows_[trip_id]; !trip || trips_[*trip].id != id) {
                trip = reading_.trips.find(id);
            }
            if (!trip) {
                rows_.flaw("skipped for an unknown trip", "call");
            } else if (!rows_[opens].empty() || !rows_[closes].empty()) {
                is_on_demand_[*trip] = true;
                rows_.flaw("skipped for being on demand, which is not planned", "call");
            } else if (const auto stop = reading_.stops.find(rows_[stop_id]);
                       stop && !reading_.feed.stops[*stop].is_station) {
                read_call(*trip, *stop);
            } else {
                rows_.flaw("skipped for an unknown stop or platform", "call");
            }
        }
    }

    void read_call(std::uint32_t trip, StopNumber stop) {
        const std::string_view arrives = rows_[arrival_time];
        const std::string_view departs = rows_[departure_time];
        const std::string_view on = rows_.whole(pickup);
        const std::string_view off = rows_.whole(drop_off);
        Call call{stop, untimed, untimed, on != "1", off != "1", on == "2", off == "2", read_headsign()};
        if (!arrives.empty() || !departs.empty()) {
            call.arrival = parse_service_time(arrives.empty() ? departs : arrives);
            call.departure = departs.empty() ? call.arrival : parse_service_time(departs);
        }
        const auto number = text::parse_integer(rows_.whole(sequence));
        if (!number) {
            reading_.leave_out(trip, stop_times_file, "left out for an unusable stop_sequence");
            return;
        }
        if (call.arrival == unusable_time || call.departure == unusable_time) {
            reading_.leave_out(trip, stop_times_file, "left out for a time that is not H:MM:SS, or is past 30 days");
            return;
        }
        if (stretches_.empty() || stretches_.back().trip != trip) {
            is_scattered_ = is_scattered_ || trips_[trip].call_count != 0;
            trips_[trip].first_call = static_cast<std::uint32_t>(calls_.size());
            stretches_.push_back({trip});
        }
        ++stretches_.back().count;
        ++trips_[trip].call_count;
        calls_.push_back(call);
        positions_.push_back(
            {*number, rows_[distance].empty() ? NAN : text::parse_real(rows_[distance]).value_or(NAN)});
    }

    std::uint32_t read_headsign() {
        std::vector<std::string>& headsigns = reading_.feed.headsigns;
        const std::string_view words = rows_[headsign];
        if (!words.empty() && words != headsigns[last_headsign_]) {
            last_headsign_ = headsigns_.enter(words, headsigns);
            headsigns[last_headsign_] = words;
        }
        return words.empty() ? 0 : last_headsign_;
    }

    /// Brings each trip's rows together, in the file's order.
    void gather() {
        std::vector<std::uint32_t> ends;
        for (std::uint32_t trip = 0, end = 0; trip < trips_.size(); end += trips_[trip++].call_count) {
            ends.push_back(trips_[trip].first_call = end);
        }
        std::vector<Call> calls(calls_.size());
        std::vector<Position> positions(calls_.size());
        std::size_t row = 0;
        for (const auto [trip, count] : stretches_) {
            for (const std::size_t end = row + count; row < end; ++row) {
                calls[ends[trip]] = calls_[row];
                positions[ends[trip]++] = positions_[row];
            }
        }
        calls_ = std::move(calls);
        positions_ = std::move(positions);
    }

    /// Of the calls that share a sequence number, the last counts.
    void sort_calls(Trip& trip) {
        std::map<std::int64_t, std::pair<Call, Position>> sorted;
        for (std::uint32_t row = trip.first_call; row < trip.first_call + trip.call_count; ++row) {
            if (!sorted.insert_or_assign(positions_[row].sequence, std::pair{calls_[row], positions_[row]}).second) {
                reading_.flaws.add(stop_times_file, "call",
                                   "replaced by a later one of the same trip and stop_sequence", trip.id);
            }
        }
        trip.call_count = static_cast<std::uint32_t>(sorted.size());
        for (std::uint32_t row = trip.first_call; const auto& [number, call] : sorted) {
            std::tie(calls_[row], positions_[row]) = call;
            ++row;
        }
    }

    void settle(std::uint32_t number) {
        Trip& trip = trips_[number];
        const auto positions = std::span{positions_}.subspan(trip.first_call, trip.call_count);
        if (std::ranges::adjacent_find(positions, std::greater_equal{}, &Position::sequence) != positions.end()) {
            sort_calls(trip);
        }
        const auto calls = std::span{calls_}.subspan(trip.first_call, trip.call_count);
        if (calls.size() < 2 && is_on_demand_[number]) {
            reading_.is_left_out[number] = true;
        } else if (calls.size() < 2) {
            reading_.leave_out(number, stop_times_file, "left out for fewer than two calls");
        } else if (const std::string_view flaw = complete_times(calls, positions); !flaw.empty()) {
            reading_.leave_out(number, stop_times_file, flaw);
        }
    }

    Reading& reading_;
    std::vector<Trip>& trips_;
    std::vector<Call>& calls_;
    Rows rows_;
    std::vector<bool> is_on_demand_;
    std::vector<Position> positions_;
    std::vector<Stretch> stretches_;
    bool is_scattered_ = false;
    Ids headsigns_;
    std::uint32_t last_headsign_ = 0;
};

} // namespace

void read_stop_times(Reading& reading) { StopTimesReader{reading}.read(); }

} // namespace forage::transit::detail
