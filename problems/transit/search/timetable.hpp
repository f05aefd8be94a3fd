#pragma once

// The vehicles that run during some days, arranged in lines. The runs of a line make the same calls under the same
// rules, and none overtakes another, so only the first one that a traveller can catch matters.

#include <forage/transit/search/changes.hpp>

namespace forage::transit::detail {

/// What the timetables of all dates have in common.
struct Patterns {
    Patterns(const Feed& feed, const Changes& changes);

    Lists<std::uint32_t> trips;    ///< Each list's trips call at the same berths under the same rules.
    std::vector<bool> is_linked;   ///< One may stay aboard into such a trip, or out of it.
    std::chrono::seconds latest{}; ///< No vehicle runs longer after the start of its day of service.
};

/// A trip on one day, at one of its starting times. `shift` turns its calls' times into the timetable's.
struct Run {
    std::int32_t start;
    std::int32_t shift;
    std::uint32_t trip;
    std::uint32_t call_count;
    const Call* calls;

    [[nodiscard]] std::int32_t arrival(std::uint32_t index) const { return calls[index].arrival + shift; }
    [[nodiscard]] std::int32_t departure(std::uint32_t index) const { return calls[index].departure + shift; }
};

/// Its times are seconds after `zero`.
struct Timetable {
    /// A line's calls follow each other in `calls`.
    struct LineCall {
        StopNumber stop = 0;
        Berth alighting = 0;
        Berth boarding = 0;
        std::uint32_t first_run = 0;
        std::uint32_t run_count = 0;
        std::uint32_t index = 0;  ///< It counts the line's calls from 0.
        std::int32_t soonest = 0; ///< No run arrives here in less time from its start.
        bool may_board = false;   ///< It is false at a line's last call.
        bool may_alight = false;  ///< It is false at its first.
        bool is_last = false;
    };

    /// It holds every run that is under way at some time from `begin` to `end`. It throws `std::length_error` if they
    /// make too many calls, and `std::bad_alloc` if a network of them could take over `most_bytes`.
    Timetable(const Feed& feed, const Patterns& patterns, const Changes& changes, Time begin, Time end,
              std::size_t most_bytes);

    [[nodiscard]] std::span<const Run> runs_at(const LineCall& call) const {
        return std::span{runs}.subspan(call.first_run, call.run_count);
    }

    Time zero;
    std::int32_t span; ///< The timetable ends this long after `zero`.
    std::vector<LineCall> calls;
    std::vector<Run> runs;               ///< At each call, a line's arrive strictly in order.
    PackedLists<std::uint32_t> calls_at; ///< Each alighting berth has its places in `calls`.
    /// Where one may stay aboard, a last call lists the first calls that follow, and they list it. Their lines have
    /// one run each.
    PackedLists<std::uint32_t> linked_calls;
};

} // namespace forage::transit::detail
