#pragma once

#include <forage/bus/chase.hpp>
#include <forage/search_series.hpp>

namespace forage::bus::detail {

/// `Chase::heuristic` follows the buses from a state's own time up to the horizon, which is slow when they are far off
/// or get away. No state can board before the start could, so this one looks only at a window from that time on.
class WindowedChase : public Chase {
public:
    /// If `limits` stop the look for the start's first chance, the problem is of no use.
    WindowedChase(const Chase& chase, SearchSeries& limits)
        : Chase{chase}, window_{map ? static_cast<Time>(map->terrain().rows() + map->terrain().cols()) : 32} {
        for (Time first = 0; !opening_ && limits.may_go_on(); first += window_) {
            opening_ = first_chance(start(), first, window_end(first));
            if (window_end(first) == last_time()) {
                break;
            }
        }
    }

    [[nodiscard]] Time heuristic(const Moment& walker) const {
        if (!opening_) {
            return infinity<Time>;
        }
        const Time first = std::max(walker.time, *opening_);
        const Time last = window_end(first);
        if (const auto boarding = first_chance(walker, first, last)) {
            return *boarding - walker.time;
        }
        return last == last_time() ? infinity<Time> : last + 1 - walker.time;
    }

private:
    [[nodiscard]] Time window_end(Time first) const { return first + std::min(window_, last_time() - first); }

    Time window_;
    std::optional<Time> opening_;
};

} // namespace forage::bus::detail
