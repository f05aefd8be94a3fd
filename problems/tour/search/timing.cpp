#include <forage/tour/search/timing.hpp>

#include <algorithm>

namespace forage::tour::detail {
namespace {

/// A detour never passes stop 0.
void allow_detours(Matrix& times) {
    for (std::size_t via = 1; via < times.size(); ++via) {
        const std::vector<double> onward = times[via];
        for (std::vector<double>& row : times) {
            const double there = row[via];
            for (std::size_t to = 0; to < row.size(); ++to) {
                row[to] = std::min(row[to], there + onward[to]);
            }
        }
    }
}

/// A stop comes first if it would be closed after the other, and that order narrows both windows.
void order_stops(Timing& timing) {
    for (std::size_t late = 1; late < timing.count; ++late) {
        for (std::size_t early = 1; early < timing.count; ++early) {
            if (early != late && timing.earliest[late] + timing.quickest[late][early] > timing.latest[early]) {
                const double between = timing.quickest[early][late];
                timing.before[late].set(early);
                timing.earliest[late] = std::max(timing.earliest[late], timing.earliest[early] + between);
                timing.latest[early] = std::min(timing.latest[early], timing.latest[late] - between);
            }
        }
    }
}

/// Tells whether a third stop fits neither before nor after a leg.
bool strands_a_stop(const Timing& timing, std::size_t from, std::size_t to) {
    const double leave_by = std::min(timing.latest[from], timing.latest[to] - timing.travel[from][to]);
    const double reached = std::max(timing.earliest[to], timing.earliest[from] + timing.travel[from][to]);
    for (std::size_t third = 1; third < timing.count; ++third) {
        const bool fits_after = to != 0 && reached + timing.quickest[to][third] <= timing.latest[third];
        if (!fits_after && third != from && third != to &&
            (from == 0 || timing.earliest[third] + timing.quickest[third][from] > leave_by)) {
            return true;
        }
    }
    return false;
}

} // namespace

Timing::Timing(const Instance& instance)
    : count{instance.stops.size()}, travel(count, std::vector<double>(count)), quickest{travel}, before(count),
      costs{travel} {
    constexpr double ages = 1e100; // A missing leg takes a finite time, so that no difference is undefined.
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            costs[from][to] = from == to ? 0 : cost_in_round(instance, from, to);
            travel[from][to] = from == to ? 0 : std::min(leg_time(instance, from, costs[from][to]), ages);
        }
    }
    const double finish_by = closing_in_round(instance, 0);
    const bool has_deadline = std::ranges::min(instance.stops, {}, &Stop::closes).closes != unlimited;
    if (has_deadline) {
        quickest = travel;
        allow_detours(quickest);
    }
    for (std::size_t stop = 0; stop < count; ++stop) {
        earliest.push_back(std::max(instance.stops[stop].opens, instance.stops[0].opens + quickest[0][stop]));
        latest.push_back(std::min(closing_in_round(instance, stop), finish_by - quickest[stop][0]) + grace);
    }
    constexpr int rounds = 3; // Later ones seldom narrow anything.
    for (int round = 0; round < rounds; ++round) {
        order_stops(*this);
    }
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            if (from == to || earliest[from] + travel[from][to] > latest[to] ||
                (has_deadline && strands_a_stop(*this, from, to))) {
                costs[from][to] = unlimited;
            }
        }
    }
}

} // namespace forage::tour::detail
