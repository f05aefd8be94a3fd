#pragma once

// What any stretch of a round costs, and how late it makes one, without walking it.

#include <forage/tour/model/rules.hpp>

#include <bit>

namespace forage::tour::detail {

/// A stretch of legs and the stops that they lead to. One who is late goes on as if in time, so that a stretch sums up
/// in a few numbers (Nagata, Bräysy and Dullaert; Vidal, Crainic, Gendreau and Prins).
struct Stretch {
    double earliest = -unlimited; ///< To set out before this time only means a wait.
    double latest = unlimited;    ///< To set out after this time adds to the lateness.
    double duration = 0;
    double lateness = 0;
    double cost = 0;

    [[nodiscard]] Stretch then(const Stretch& next) const {
        const double wait = std::max(next.earliest - duration - latest, 0.0);
        const double late = std::max(earliest + duration - next.latest, 0.0);
        return {std::max(next.earliest - duration, earliest) - wait, std::min(next.latest - duration, latest) + late,
                duration + next.duration + wait - late, lateness + next.lateness + late, cost + next.cost};
    }
};

struct Courier {
    double clock = 0;
    double lateness = 0;

    void travel(const Stretch& stretch) {
        lateness += stretch.lateness + std::max(clock - stretch.latest, 0.0);
        clock = std::min(std::max(clock, stretch.earliest), stretch.latest) + stretch.duration;
    }
};

/// A segment tree over the legs of a round. A change costs its own length, and not that of the round.
class Schedule {
public:
    explicit Schedule(std::size_t legs) : leaves_{std::bit_ceil(legs)}, nodes_(2 * leaves_) {}

    [[nodiscard]] const Stretch& operator[](std::size_t leg) const { return nodes_[leaves_ + leg]; }

    /// Sets the legs from `first` up to `end` to `stretch_of(leg)`.
    void set(std::size_t first, std::size_t end, const auto& stretch_of) {
        for (std::size_t leg = first; leg < end; ++leg) {
            nodes_[leaves_ + leg] = stretch_of(leg);
        }
        for (std::size_t low = (leaves_ + first) / 2, high = (leaves_ + end - 1) / 2; low > 0; low /= 2, high /= 2) {
            for (std::size_t node = low; node <= high; ++node) {
                nodes_[node] = nodes_[2 * node].then(nodes_[(2 * node) + 1]);
            }
        }
    }

    /// Calls `visit` with a few stretches that make up the legs from `first` up to `end`, in order.
    void for_each(std::size_t first, std::size_t end, auto&& visit) const {
        while (first < end) {
            const int level = std::countr_zero(first | std::bit_floor(end - first));
            visit(nodes_[(leaves_ + first) >> level]);
            first += std::size_t{1} << level;
        }
    }

private:
    std::size_t leaves_;
    std::vector<Stretch> nodes_;
};

} // namespace forage::tour::detail
