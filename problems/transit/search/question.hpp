#pragma once

#include <forage/transit/journey.hpp>
#include <forage/transit/search/network.hpp>

#include <fmt/core.h>

#include <bitset>
#include <cmath>

namespace forage::transit::detail {

/// A journey's first or last walk joins its `end` to a stop. At the end itself, it takes no time.
struct Walk {
    StopNumber stop = 0;
    StopNumber end = no_stop;
    std::int32_t seconds = never;
};

/// The walks at one end of a journey: the quickest for each stop.
class Access {
public:
    /// `hops` are the walks from each stop, or into it. Throws `std::invalid_argument` for a site that cannot be.
    Access(const Feed& feed, const Walking& walking, const PackedLists<Hop>& hops, const Site& site)
        : place(site.place) {
        for (const StopNumber& stop : site) {
            if (stop >= feed.stops.size()) {
                throw std::invalid_argument(fmt::format("the feed has no stop number {}", stop));
            }
            for (const StopNumber platform : platforms_of(feed, stop)) {
                for (const Hop& hop : hops[platform]) {
                    walks.push_back({hop.to, platform, hop.seconds});
                }
            }
        }
        if (place) {
            if (const bool is_on_earth = std::abs(place->latitude) <= 90 && std::abs(place->longitude) <= 360;
                !is_on_earth) {
                throw std::invalid_argument(
                    fmt::format("{},{} is no latitude and longitude", place->latitude, place->longitude));
            }
            for (const Hop& hop : walking.around(*place)) {
                walks.push_back({hop.to, no_stop, hop.seconds});
            }
        }
        std::ranges::sort(walks, {},
                          [](const Walk& walk) { return std::tuple{walk.stop, walk.seconds, walk.stop != walk.end}; });
        walks.erase(std::ranges::unique(walks, {}, &Walk::stop).begin(), walks.end());
        for (const Walk& walk : walks) {
            may_have_.set(walk.stop % may_have_.size());
        }
    }

    [[nodiscard]] const Walk* at(StopNumber stop) const {
        if (!may_have_[stop % may_have_.size()]) [[likely]] {
            return nullptr;
        }
        const auto found = std::ranges::lower_bound(walks, stop, {}, &Walk::stop);
        return found != walks.end() && found->stop == stop ? &*found : nullptr;
    }

    std::optional<Place> place;
    std::vector<Walk> walks;

private:
    std::bitset<1024> may_have_;
};

/// Returns the quickest single walk from one end to the other, with the origin as its `stop`. It may take `never`.
inline Walk direct_walk(const Access& first, const Access& last, double most_metres) {
    Walk best;
    if (first.place && last.place) {
        if (const double metres = metres_between(*first.place, *last.place); metres <= most_metres) {
            best = {no_stop, no_stop, seconds_to_walk(metres)};
        }
    }
    for (const Walk& in : last.walks) {
        const Walk* const out = first.at(in.stop);
        // Nobody makes two walks in a row. Of equal walks, the one that goes nowhere is best.
        if (out != nullptr && (out->stop == out->end || in.stop == in.end) &&
            (out->seconds + in.seconds < best.seconds || (out->end == in.end && in.end != no_stop))) {
            best = {out->end, in.end, out->seconds + in.seconds};
        }
    }
    return best;
}

/// One request, in a network's stops and times.
struct Question {
    Question(const Feed& whole_feed, const Network& for_date, std::span<const Bearings> its_bearings,
             const Request& request)
        : feed(whole_feed), network(for_date), bearings(its_bearings),
          first(feed, network.changes.walking, network.changes.walks_from, request.from),
          last(feed, network.changes.walking, network.changes.walks_into, request.to),
          direct(direct_walk(first, last, network.changes.walking.metres)),
          departure(static_cast<std::int32_t>((request.time - network.timetable.zero).count() -
                                              (request.is_arrival ? request.within.count() : 0))),
          deadline(departure + static_cast<std::int32_t>(request.within.count())) {}

    const Feed& feed;
    const Network& network;
    std::span<const Bearings> bearings;
    Access first, last;
    Walk direct;
    std::int32_t departure;
    std::int32_t deadline;
};

} // namespace forage::transit::detail
