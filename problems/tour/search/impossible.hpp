#pragma once

#include <forage/distances.hpp>
#include <forage/search_series.hpp>
#include <forage/tour/model/rules.hpp>
#include <forage/tour/result.hpp>

namespace forage::tour::detail {

/// A way leads from stop 0, or back from the end, through any stops but these two. It never waits.
struct Ways {
    using State = std::size_t;
    using Cost = double;

    const Instance* instance;
    bool is_backward;

    [[nodiscard]] State start() const { return is_backward && ends_at_a_stop(*instance) ? instance->end : 0; }

    [[nodiscard]] double time(State stop, State next) const {
        const auto [from, to] = is_backward ? std::pair{next, stop} : std::pair{stop, next};
        return leg_time(*instance, from, cost_in_round(*instance, from, to));
    }

    void successors(State stop, auto&& emit) const {
        for (State next = 1; next < instance->stops.size(); ++next) {
            if (const double taken = next == stop ? no_leg : time(stop, next); taken != no_leg) {
                emit(next, taken);
            }
        }
    }
};

inline std::optional<ImpossibleStop> first_impossible(const Instance& instance, const std::vector<double>& there,
                                                      const std::vector<double>& onward) {
    using enum ImpossibleStop::Cause;
    const std::size_t end = Ways{&instance, true}.start();
    const auto judge = [&](std::size_t stop) -> std::optional<ImpossibleStop> {
        const double arrival = instance.stops[0].opens + there[stop];
        const double finish = std::max(arrival, instance.stops[stop].opens) + onward[stop];
        if (finish == unlimited) {
            return ImpossibleStop{stop, arrival == unlimited ? no_way_there : no_way_on};
        }
        if (arrival > instance.stops[stop].closes + grace) {
            return ImpossibleStop{stop, closed_on_arrival, arrival};
        }
        if (finish > closing_in_round(instance, end) + grace) {
            return ImpossibleStop{stop, no_time_to_finish, finish};
        }
        return std::nullopt;
    };
    // An end that cannot be reached in time would put the blame on every other stop.
    std::optional<ImpossibleStop> found = end != 0 ? judge(end) : std::nullopt;
    for (std::size_t stop = 1; stop < instance.stops.size() && !found; ++stop) {
        found = judge(stop);
    }
    return found;
}

/// Looks for a stop that even the quickest ways there and to the end cannot serve.
[[nodiscard]] inline std::optional<ImpossibleStop> find_impossible_stop(const Instance& instance, Options limits) {
    const std::size_t count = instance.stops.size();
    const std::array<Ways, 2> ways{{{&instance, false}, {&instance, true}}};
    std::array<std::vector<double>, 2> times;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t stop = 0; stop < count; ++stop) {
            times[side].push_back(stop == ways[side].start() ? 0 : ways[side].time(ways[side].start(), stop));
        }
    }
    if (!first_impossible(instance, times[0], times[1])) {
        return std::nullopt;
    }
    // A detour may be quicker than the direct leg.
    limits.max_expansions.reset();
    for (std::size_t side = 0; side < 2; ++side) {
        const auto found =
            distances(ways[side], [&](std::size_t stop, double time) { times[side][stop] = time; }, limits);
        if (!found.complete) {
            return std::nullopt;
        }
        limits = remaining_limits(limits, found.stats);
    }
    return first_impossible(instance, times[0], times[1]);
}

} // namespace forage::tour::detail
