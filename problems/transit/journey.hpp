#pragma once

// What a traveller asks, and what the planner answers.

#include <forage/result.hpp>
#include <forage/transit/feed.hpp>

#include <algorithm>

namespace forage::transit {

/// A search looks at most this far ahead, or back.
inline constexpr std::chrono::minutes longest_journey{7 * 24 * 60};

/// One end of a journey: any of several stops, or a place from which one walks. A station stands for its platforms.
struct Site : std::vector<StopNumber> {
    using vector::vector;
    Site(std::vector<StopNumber> stops) : vector(std::move(stops)) {}
    Site(Place point) : place(point) {}

    std::optional<Place> place{};
};

/// Asks for a journey.
struct Request {
    Site from{};
    Site to{};
    Time time{};                                        ///< This is the earliest departure, unless `is_arrival` is set.
    bool is_arrival = false;                            ///< `time` is the latest arrival.
    std::chrono::seconds within = std::chrono::days{1}; ///< The search looks this far from `time`.
};

/// A walk from the request's place, or to it, has this for that end.
inline constexpr StopNumber no_stop = UINT32_MAX;

/// A ride, or a walk between two different points.
struct Leg {
    StopNumber from = 0;
    StopNumber to = 0;
    Time departure{};
    Time arrival{};
    std::optional<std::uint32_t> trip{}; ///< It is a place in `Feed::trips`. A walk has none.
    std::span<const Call> calls{};       ///< They run from boarding to alighting, and lie in the feed.
    bool stays_aboard = false;           ///< The vehicle of the leg before goes on as this trip.
};

/// A journey arrives earliest, and has the fewest rides of those that do.
struct Journey : Outcome {
    Time departure{};
    Time arrival{};
    std::vector<Leg> legs{};

    [[nodiscard]] std::size_t rides() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(legs, [](const Leg& leg) { return leg.trip.has_value(); }));
    }
};

/// The earliest time at a stop.
struct Arrival {
    StopNumber stop = 0;
    Time time{};
};

/// The stops that can be reached. It is `solved` when it is complete.
struct Reach : Outcome {
    std::vector<Arrival> arrivals{}; ///< The earliest comes first.
};

/// Asks for the earliest arrival from each origin at each destination, for travellers who are ready at `time`.
struct MatrixRequest {
    std::vector<Site> origins{};
    std::vector<Site> destinations{};
    Time time{};
    std::chrono::seconds within = std::chrono::days{1};
};

/// One origin's row of a matrix. It is `solved` when it is complete.
struct TravelTimes : Outcome {
    /// They count from the request's time. A destination that is out of reach has none.
    std::vector<std::optional<std::chrono::seconds>> seconds{};
};

} // namespace forage::transit
