#pragma once

// A timetable as GTFS gives it, with numbers in place of its ids.

#include <forage/transit/time_zone.hpp>

#include <boost/container/flat_map.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace forage::transit {

/// A stop's number is its place in `Feed::stops`.
using StopNumber = std::uint32_t;

/// A point on the Earth, in degrees north and east.
struct Place {
    double latitude = 0;
    double longitude = 0;
};

/// Returns the haversine distance, on a sphere with a radius of 6,371 km.
[[nodiscard]] double metres_between(Place one, Place other);

/// Returns the time to walk so far at 1.25 m/s, rounded up.
[[nodiscard]] std::int32_t seconds_to_walk(double metres);

/// A station, or a stop or platform at which vehicles call.
struct Stop {
    std::string id{};
    std::string name{};
    std::optional<Place> place{};
    bool is_station = false;
    std::optional<StopNumber> station{}; ///< Only a platform has one.
    std::vector<StopNumber> platforms{}; ///< Only a station has them.
    std::optional<TimeZone> zone{};      ///< Its own clocks show this zone. Its calls' times are still the feed's.
};

/// A trip's halt at a stop. Its times are seconds after the start of the trip's day of service, and never go backwards
/// along a trip.
struct Call {
    StopNumber stop = 0;
    std::int32_t arrival = 0;
    std::int32_t departure = 0;
    bool may_board : 1 = true;
    bool may_alight : 1 = true;
    bool must_book_boarding : 1 = false;
    bool must_book_alighting : 1 = false;
    std::uint32_t headsign : 28 = 0; ///< It is a place in `Feed::headsigns`. An empty one leaves the trip's.
};

/// A trip leaves its first stop at `start`, and again after each `headway`, before `end`. All are in seconds.
struct Frequency {
    std::int32_t start = 0;
    std::int32_t end = 0;
    std::int32_t headway = 1;
};

/// One vehicle's way along a route, on each day of its service.
struct Trip {
    std::string id{};
    std::string headsign{};
    std::uint32_t route = 0;      ///< It is a place in `Feed::routes`.
    std::uint32_t service = 0;    ///< It is a place in `Feed::services`.
    std::uint32_t first_call = 0; ///< It is a place in `Feed::calls`.
    std::uint32_t call_count = 0;
    std::vector<Frequency> frequencies{};       ///< Without any, it runs once, at the times of its calls.
    std::vector<std::uint32_t> continuations{}; ///< At its end, one may stay aboard for the next run of these trips.
};

/// The days on which some trips run.
struct Service {
    unsigned weekdays = 0;                               ///< Bit 0 stands for Monday.
    Date first{};                                        ///< The weekdays hold from this day on.
    Date last{};                                         ///< They hold up to and including this day.
    boost::container::flat_map<Date, bool> exceptions{}; ///< These say whether it runs, whatever the weekday.

    [[nodiscard]] bool runs_on(Date day) const;
};

/// A rule for changing between two rides, in one direction. Either end may be a station.
struct Transfer {
    /// The rule holds for this trip, else for this route, else for any ride.
    struct Rides {
        std::optional<std::uint32_t> trip{};
        std::optional<std::uint32_t> route{};
    };

    StopNumber from = 0;
    StopNumber to = 0;
    bool is_forbidden = false;
    std::optional<std::int32_t> seconds{}; ///< When left out, the change takes the walking time.
    Rides arriving{};
    Rides leaving{};
};

/// A way on foot in one direction, between two places in `Feed::locations`.
struct Pathway {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::int32_t seconds = 0;
};

/// A whole timetable.
struct Feed {
    TimeZone zone{};
    std::vector<Stop> stops{};
    std::vector<std::string> routes{}; ///< Each is a short name, or else a long one.
    std::vector<Service> services{};
    std::vector<Trip> trips{};
    std::vector<Call> calls{};           ///< The calls of a trip lie together, in order.
    std::vector<Transfer> transfers{};   ///< Of two that are equally specific, the later holds.
    Date first_day{};                    ///< The calendars start on this day.
    Date last_day{};                     ///< The calendars end on this day.
    std::vector<std::string> warnings{}; ///< They tell people which flaws the reader passed over.
    std::vector<std::string> headsigns{""};
    std::vector<Pathway> pathways{};
    /// A platform and its boarding areas have its number here. Halls and entrances have none.
    std::vector<std::optional<StopNumber>> locations{};

    [[nodiscard]] std::span<const Call> calls_of(const Trip& trip) const {
        return std::span{calls}.subspan(trip.first_call, trip.call_count);
    }
};

} // namespace forage::transit
