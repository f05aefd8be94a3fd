#pragma once

// Lower bounds on the time between two stops, by the triangle inequality (Goldberg and Harrelson).

#include <forage/transit/search/lists.hpp>

#include <algorithm>
#include <array>

namespace forage::transit::detail {

/// A stop's least seconds from each of 16 landmarks, and then the negative of those to them.
struct alignas(64) Bearings {
    /// Longer times are cut to these, so that a difference fits in 16 bits.
    static constexpr std::int16_t out_of_sight = 30'000, longest_walk = 2'000;

    std::array<std::int16_t, 32> seconds{};

    /// Returns the bearings of a goal that lies a walk beyond this stop.
    [[nodiscard]] Bearings after(std::int32_t walk) const {
        Bearings beyond = *this;
        for (std::int16_t& time : beyond.seconds) {
            time = static_cast<std::int16_t>(time + std::min<std::int32_t>(walk, longest_walk));
        }
        return beyond;
    }

    /// Afterwards it gives bounds for whichever of the two goals is nearer.
    void include(const Bearings& other) {
        std::ranges::transform(seconds, other.seconds, seconds.begin(), std::ranges::min);
    }

    [[nodiscard]] int least_seconds_to(const Bearings& goal) const {
        std::int16_t least = 0;
        for (std::size_t landmark = 0; landmark < seconds.size(); ++landmark) {
            least = std::max(least, static_cast<std::int16_t>(goal.seconds[landmark] - seconds[landmark]));
        }
        return least;
    }
};

/// Each landmark is the stop that lies farthest from those before it, beginning with `centre`.
std::vector<Bearings> take_bearings(const PackedLists<Hop>& hops, std::uint32_t centre);

} // namespace forage::transit::detail
