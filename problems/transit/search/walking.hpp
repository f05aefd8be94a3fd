#pragma once

#include <forage/common/globe.hpp>
#include <forage/transit/journey.hpp>
#include <forage/transit/search/lists.hpp>

#include <map>

namespace forage::transit::detail {

/// Each stop gets the quickest chains of pathways to the others, sorted by stop.
inline Lists<Hop> chains_of_pathways(const Feed& feed) {
    Lists<Hop> ways(feed.locations.size());
    for (const auto [from, to, seconds] : feed.pathways) {
        ways[from].push_back({to, seconds});
    }
    std::map<StopNumber, std::vector<std::uint32_t>> exits;
    for (std::uint32_t at = 0; at < ways.size(); ++at) {
        if (const auto stop = feed.locations[at]; stop && !ways[at].empty()) {
            exits[*stop].push_back(at);
        }
    }
    const PackedLists<Hop> packed{ways};
    Lists<Hop> chains(feed.stops.size());
    for (const auto& [stop, origins] : exits) {
        std::vector<Hop>& reached = chains[stop];
        spread(packed, origins, 60 * longest_journey.count(), [&](std::uint32_t at, std::int32_t seconds) {
            if (const auto other = feed.locations[at]) {
                reached.push_back({*other, seconds});
            }
        });
        keep_quickest(reached);
    }
    return chains;
}

/// Knows which stops lie near, and how long a walk takes.
class Walking {
public:
    Walking(const Feed& feed, double most_metres)
        : metres(most_metres), feed_(feed), along_pathways_(chains_of_pathways(feed)) {
        for (StopNumber stop = 0; stop < feed.stops.size(); ++stop) {
            const Place place = feed.stops[stop].place.value_or(Place{});
            positions_.push_back(common::on_globe(place.latitude, place.longitude));
            if (feed.stops[stop].place && !feed.stops[stop].is_station && metres > 0) {
                south_to_north_.emplace_back(positions_[stop], stop);
            }
        }
        std::ranges::sort(south_to_north_, {}, northing);
    }

    /// Returns the straight walks from a place to the stops in range.
    [[nodiscard]] std::vector<Hop> around(Place place) const {
        std::vector<Hop> walks;
        const common::Vector here = common::on_globe(place.latitude, place.longitude);
        // A straight line through the Earth is shorter than the walk, and far quicker to measure.
        auto other = std::ranges::lower_bound(south_to_north_, here.z - metres, {}, northing);
        for (; other != south_to_north_.end() && northing(*other) <= here.z + metres; ++other) {
            if (const auto& [there, stop] = *other; squared_distance(here, there) <= metres * metres) {
                if (const double walk = metres_on_globe(here, there); walk <= metres) {
                    walks.push_back({stop, seconds_to_walk(walk)});
                }
            }
        }
        return walks;
    }

    /// Times a walk of any length, along pathways where there are some.
    [[nodiscard]] std::int32_t seconds(StopNumber from, StopNumber to) const {
        constexpr std::int32_t within_station = 120;
        if (from == to) {
            return 0;
        }
        const auto& chains = along_pathways_[from];
        if (const auto chain = std::ranges::lower_bound(chains, to, {}, &Hop::to);
            chain != chains.end() && chain->to == to) {
            return chain->seconds;
        }
        const Stop& start = feed_.stops[from];
        const Stop& end = feed_.stops[to];
        if (!start.place || !end.place) {
            return within_station;
        }
        const std::int32_t straight = seconds_to_walk(metres_on_globe(positions_[from], positions_[to]));
        return start.station && start.station == end.station ? std::max(straight, within_station) : straight;
    }

    const double metres;

private:
    static double northing(const std::pair<common::Vector, StopNumber>& stop) { return stop.first.z; }

    const Feed& feed_;
    std::vector<common::Vector> positions_;
    std::vector<std::pair<common::Vector, StopNumber>> south_to_north_;
    Lists<Hop> along_pathways_;
};

} // namespace forage::transit::detail
