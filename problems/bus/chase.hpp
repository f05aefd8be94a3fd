#pragma once

#include <forage/bus/schedule.hpp>
#include <forage/bus/timetable.hpp>
#include <forage/common/map.hpp>
#include <forage/cost.hpp>
#include <forage/result.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace forage::bus {

/// A walker chases buses over a grid. A state is a time and a position, and a step is one of nine moves.
///
///     auto walk = forage::bfs(Chase{.from = {0, 0}, .schedules = {[](Time t) { return Position{1, t - 3}; }}});
struct Chase {
    using State = Moment;
    using Cost = Time;

    static constexpr Time default_horizon = 1'000'000;

    Position from{};                   ///< The walker is here at time 0.
    std::vector<Schedule> schedules{}; ///< Each bus has one, and any bus will do.
    Timetable timetable{};             ///< It gives more chances to board.
    std::optional<Map> map{};          ///< Without one, the grid is infinite and open.
    Time horizon = default_horizon;    ///< No state is later than this.

    /// Throws std::invalid_argument if `from` is not a free cell of the map, or the horizon is negative.
    [[nodiscard]] Moment start() const;

    [[nodiscard]] bool is_goal(const Moment& walker) const {
        bool is_caught = timetable.serves(walker);
        for (const Schedule& bus : schedules) { // Every bus is asked, so that their order cannot hide an error.
            is_caught |= bus(walker.time) == walker.position;
        }
        return is_caught;
    }

    void successors(const Moment& walker, auto&& emit) const {
        if (walker.time >= last_time()) {
            return;
        }
        emit(Moment{walker.time + 1, walker.position});
        for (const Position offset : neighbour_offsets) {
            if (can_step(walker.position, offset)) {
                emit(Moment{walker.time + 1, walker.position + offset});
            }
        }
    }

    /// The walk would take this long if there were no walls.
    [[nodiscard]] Time heuristic(const Moment& walker) const { return estimate(walker, walker.time, horizon); }

    /// Returns the steps until the walker could board at time `first` or later, if there were no walls. It follows the
    /// buses for `window` steps from then, and assumes that one comes just after.
    [[nodiscard]] Time estimate(const Moment& walker, Time first, Time window) const;
    /// Returns the steps between two cells if there are no walls, held at the largest time.
    [[nodiscard]] static Time open_steps(Position one, Position other);
    /// After this time, no bus can be boarded.
    [[nodiscard]] Time last_time() const {
        return schedules.empty() ? std::min(horizon, timetable.last_time()) : horizon;
    }
    /// Tells whether the walker may move by one of `neighbour_offsets`.
    [[nodiscard]] bool can_step(Position at, Position offset) const {
        Position to; // The open grid ends where its numbers do.
        return map ? map->can_step(at, offset)
                   : !__builtin_add_overflow(at.row, offset.row, &to.row) &&
                         !__builtin_add_overflow(at.col, offset.col, &to.col);
    }

    // The replay shows a state as "t=2 at 1,-1", at its place on the map.
    [[nodiscard]] static std::string describe(const Moment& walker);
    [[nodiscard]] static Position map_position(const Moment& walker) { return walker.position; }
};

/// In a walk to a bus, `path[t]` is the position at time t, and `cost` the time of boarding.
using Walk = Result<Position, Time>;

/// Returns the walk that a search found. Running out of states while buses still run becomes `Limit::horizon`.
[[nodiscard]] Walk to_walk(const Chase& chase, const Result<Moment, Time>& result);

} // namespace forage::bus
