#include <forage/transit/search/landmarks.hpp>

#include <forage/distances.hpp>

namespace forage::transit::detail {
namespace {

struct HopSpace {
    using State = std::uint32_t;
    const PackedLists<Hop>& hops;
    std::span<const State> origins;

    void starts(auto&& emit) const { std::ranges::for_each(origins, std::ref(emit)); }
    [[nodiscard]] std::size_t state_count() const { return hops.size(); }

    void successors(State from, auto&& emit) const {
        for (const Hop& hop : hops[from]) {
            emit(hop.to, hop.seconds);
        }
    }
};

std::vector<std::int16_t> seconds_from(const PackedLists<Hop>& hops, std::uint32_t origin) {
    std::vector<std::int16_t> seconds(hops.size(), Bearings::out_of_sight);
    spread(hops, {&origin, 1}, Bearings::out_of_sight,
           [&](std::uint32_t stop, std::int32_t least) { seconds[stop] = static_cast<std::int16_t>(least); });
    return seconds;
}

} // namespace

void spread(const PackedLists<Hop>& hops, std::span<const std::uint32_t> origins, std::int32_t most,
            const std::function<void(std::uint32_t, std::int32_t)>& on_reached) {
    const Traversal walk = distances(HopSpace{hops, origins}, [&](std::uint32_t number, int seconds) {
        if (seconds <= most) {
            on_reached(number, seconds);
        }
        return seconds <= most;
    });
    if (walk.status == Status::limit_reached) {
        throw std::bad_alloc();
    }
}

std::vector<Bearings> take_bearings(const PackedLists<Hop>& hops, std::uint32_t centre) {
    constexpr std::size_t landmarks = 16;
    const PackedLists<Hop> backwards = hops.reversed();
    std::vector<Bearings> bearings(hops.size());
    std::vector<std::int16_t> nearest = seconds_from(hops, centre);
    std::ranges::replace(nearest, Bearings::out_of_sight, 0); // A landmark on an island would help nobody else.
    for (std::size_t landmark = 0; landmark < landmarks; ++landmark) {
        const auto farthest = static_cast<std::uint32_t>(std::ranges::max_element(nearest) - nearest.begin());
        const auto from = seconds_from(hops, farthest);
        const auto to = seconds_from(backwards, farthest);
        for (std::size_t stop = 0; stop < hops.size(); ++stop) {
            bearings[stop].seconds[landmark] = from[stop];
            bearings[stop].seconds[landmarks + landmark] = static_cast<std::int16_t>(-to[stop]);
            nearest[stop] = std::min({nearest[stop], from[stop], to[stop]});
        }
    }
    return bearings;
}

} // namespace forage::transit::detail
