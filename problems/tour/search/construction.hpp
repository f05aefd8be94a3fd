#pragma once

#include <forage/tour/model/rules.hpp>
#include <forage/tour/search/allowance.hpp>

#include <array>

namespace forage::tour::detail {

/// A stop that could come next, with the cost of the leg to it and the time when its service would start.
struct Prospect {
    double opens, closes, cost, start;
};

using Urgency = std::array<double, 3>;

inline Round in_given_order(const Instance& instance) {
    Round round{0};
    for (std::size_t stop = 1; stop < instance.stops.size(); ++stop) {
        if (stop != instance.end) {
            round.push_back(stop);
        }
    }
    if (ends_at_a_stop(instance)) {
        round.push_back(instance.end);
    }
    round.push_back(0);
    return round;
}

/// Always goes on to the stop with the least `urgency`. If time runs out, the rest stay as they are.
Round greedy_round(const Instance& instance, Allowance& allowance, const auto& urgency) {
    Round round = in_given_order(instance);
    const std::size_t end = round.size() - (ends_at_a_stop(instance) ? 2 : 1);
    double clock = instance.stops[0].opens;
    // The first few are quick, so that even a spent limit leaves a small instance its answer.
    for (std::size_t place = 1; place < end && (place < max_stops_to_prove || allowance.may_go_on()); ++place) {
        const std::size_t from = round[place - 1];
        Urgency least{unlimited, unlimited, unlimited};
        std::size_t chosen = place;
        double next_clock = clock;
        for (std::size_t other = place; other < end; ++other) {
            const Stop& stop = instance.stops[round[other]];
            const double cost = instance.cost(from, round[other]);
            const double start = std::max(clock + leg_time(instance, from, cost), stop.opens);
            if (const Urgency its = urgency(Prospect{stop.opens, stop.closes, cost, start});
                cost != no_leg && its < least) {
                least = its;
                chosen = other;
                next_clock = start;
            }
        }
        std::swap(round[place], round[chosen]);
        clock = next_clock;
    }
    return round;
}

/// Returns the best of a few greedy rounds and the stops' own order. It may be late, or need a missing leg.
[[nodiscard]] inline Round first_round(const Instance& instance, Allowance& allowance) {
    Round best = in_given_order(instance);
    const auto try_greedy = [&](const auto& urgency) {
        if (Round round = greedy_round(instance, allowance, urgency); rate(instance, round) < rate(instance, best)) {
            best = std::move(round);
        }
    };
    try_greedy([](const Prospect& next) { return Urgency{next.cost}; });
    if (hours_matter(instance) && !rate(instance, best).is_feasible()) {
        try_greedy([](const Prospect& next) { return Urgency{next.closes, next.opens, next.cost}; });
        try_greedy([](const Prospect& next) { return Urgency{next.closes, next.start, next.cost}; });
        try_greedy([](const Prospect& next) { return Urgency{next.start, next.closes, next.cost}; });
        try_greedy([](const Prospect& next) { return Urgency{next.opens + next.closes, next.opens, next.cost}; });
    }
    return best;
}

} // namespace forage::tour::detail
