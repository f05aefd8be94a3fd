#include <forage/bus/chase.hpp>

#include <fmt/core.h>

#include <stdexcept>

namespace forage::bus {

Time Chase::open_steps(Position one, Position other) {
    const auto gap = [](std::int64_t first, std::int64_t second) {
        Time difference = 0;
        const bool is_too_far = __builtin_sub_overflow(std::max(first, second), std::min(first, second), &difference);
        return is_too_far ? INT64_MAX : difference;
    };
    return std::max(gap(one.row, other.row), gap(one.col, other.col));
}

Moment Chase::start() const {
    if (map) {
        map->require_free(from, "start");
    }
    if (horizon < 0) {
        throw std::invalid_argument("the horizon cannot be negative");
    }
    return {0, from};
}

Time Chase::estimate(const Moment& walker, Time first, Time window) const {
    const Time last = first + std::min(window, last_time() - first);
    for (Time early = last - first; early >= 0; --early) { // Counting down cannot overflow.
        const Time time = last - early;
        const auto is_in_reach = [&](Position bus) {
            return open_steps(walker.position, bus) <= time - walker.time && (!map || map->is_free(bus));
        };
        try {
            if (std::ranges::any_of(schedules, is_in_reach, [time](const Schedule& bus) { return bus(time); }) ||
                std::ranges::any_of(timetable.places_at(time), is_in_reach)) {
                return time - walker.time;
            }
        } catch (const std::exception&) {
            // A schedule's error counts only if the search gets that far, and `is_goal` throws it then.
            return time - walker.time;
        }
    }
    return last == last_time() ? infinity<Time> : last + 1 - walker.time;
}

std::string Chase::describe(const Moment& walker) {
    return fmt::format("t={} at {},{}", walker.time, walker.position.row, walker.position.col);
}

Walk to_walk(const Chase& chase, const Result<Moment, Time>& result) {
    Walk walk{static_cast<const Outcome&>(result), {}, result.cost};
    walk.path.reserve(result.path.size());
    for (const Moment& moment : result.path) {
        walk.path.push_back(moment.position);
    }
    const bool buses_still_run = !chase.schedules.empty() || chase.timetable.last_time() > chase.horizon;
    if (walk.status == Status::no_solution && buses_still_run) {
        walk.status = Status::limit_reached;
        walk.limit = Limit::horizon;
    }
    return walk;
}

} // namespace forage::bus
