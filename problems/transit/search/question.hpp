#pragma once

#include <forage/transit/journey.hpp>
#include <forage/transit/search/network.hpp>

#include <bitset>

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
    Access(const Feed& feed, const Walking& walking, const Lists<Hop>& hops, const Site& site);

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
Walk direct_walk(const Access& first, const Access& last, double most_metres);

/// One request, in a network's stops and times.
struct Question {
    Question(const Feed& whole_feed, const Network& for_date, std::span<const Bearings> its_bearings,
             const Request& request);

    const Feed& feed;
    const Network& network;
    std::span<const Bearings> bearings;
    Access first, last;
    Walk direct;
    std::int32_t departure;
    std::int32_t deadline;
};

} // namespace forage::transit::detail
