#include <forage/transit/search/question.hpp>

#include <fmt/core.h>

#include <cmath>

namespace forage::transit::detail {

Access::Access(const Feed& feed, const Walking& walking, const Lists<Hop>& hops, const Site& site) : place(site.place) {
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

Walk direct_walk(const Access& first, const Access& last, double most_metres) {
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

Question::Question(const Feed& whole_feed, const Network& for_date, std::span<const Bearings> its_bearings,
                   const Request& request)
    : feed(whole_feed), network(for_date), bearings(its_bearings),
      first(feed, network.changes.walking, network.changes.walks_from, request.from),
      last(feed, network.changes.walking, network.changes.walks_into, request.to),
      direct(direct_walk(first, last, network.changes.walking.metres)),
      departure(static_cast<std::int32_t>((request.time - network.timetable.zero).count() -
                                          (request.is_arrival ? request.within.count() : 0))),
      deadline(departure + static_cast<std::int32_t>(request.within.count())) {}

} // namespace forage::transit::detail
