#pragma once

#include <forage/bus/chase.hpp>
#include <forage/search_series.hpp>

#include <utility>

namespace forage::bus::detail {

/// `Chase::heuristic` follows the buses from a state's own time up to the horizon, which is slow when they are far off
/// or get away. No state can board before the start could, so this one looks only at a window from that time on.
class WindowedChase : public Chase {
public:
    /// If `limits` stop the look for the start's first chance, the problem is of no use.
    WindowedChase(const Chase& chase, SearchSeries& limits)
        : Chase{chase}, window_{map ? static_cast<Time>(map->terrain().rows() + map->terrain().cols()) : 32} {
        for (Time before = -1; before != opening_ && limits.may_go_on();) {
            before = std::exchange(opening_, estimate(start(), opening_, window_));
        }
    }

    [[nodiscard]] Time heuristic(const Moment& walker) const {
        return estimate(walker, std::max(walker.time, opening_), window_);
    }

private:
    Time window_;
    Time opening_ = 0;
};

} // namespace forage::bus::detail
