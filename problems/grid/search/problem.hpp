#pragma once

// A route is sought in two ways: a step at a time, for any algorithm, and from jump point to jump point, for A*.

#include <forage/grid/search/jumps.hpp>
#include <forage/grid/search/steps.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

namespace forage::grid::detail {

/// A place is a cell, and as a hint the direction in which it was entered.
class Place {
public:
    explicit Place(Cell cell, Direction heading = no_direction) : bits_(cell << 4U | heading) {}

    [[nodiscard]] Cell cell() const { return bits_ >> 4U; }
    [[nodiscard]] Direction heading() const { return bits_ & 15U; }
    friend bool operator==(Place first, Place second) { return first.cell() == second.cell(); }

private:
    static_assert(Map::max_cells <= 1U << 28U);
    std::uint32_t bits_;
};

/// Holds what the two problems share.
class RouteProblem {
public:
    using State = Place;
    using Cost = std::int64_t;

    RouteProblem(const Steps& steps, Position from, Position to)
        : steps_(&steps), start_(steps.cell(from)), goal_(steps.cell(to)), to_(to),
          cost_of_diagonal_(steps.moves() == Moves::eight ? diagonal_cost : 2 * straight_cost) {}

    [[nodiscard]] Place start() const { return start_; }
    [[nodiscard]] Place goal() const { return goal_; }
    [[nodiscard]] bool is_goal(Place place) const { return place == goal_; }
    [[nodiscard]] Cost heuristic(Place place) const { return open_cost(way_to_goal(place), cost_of_diagonal_); }
    [[nodiscard]] std::size_t state_count() const { return steps_->size(); }
    [[nodiscard]] static std::size_t index(Place place) { return place.cell(); }
    [[nodiscard]] static double shown_cost(Cost cost) { return static_cast<double>(cost) / straight_cost; }

    [[nodiscard]] Position map_position(Place place) const { return steps_->position(place.cell()); }

    [[nodiscard]] std::string describe(Place place) const {
        const Position at = steps_->position(place.cell());
        return std::to_string(at.row) + "," + std::to_string(at.col);
    }

protected:
    [[nodiscard]] const Steps& steps() const { return *steps_; }
    [[nodiscard]] Position way_to_goal(Place place) const { return to_ - steps_->position(place.cell()); }

private:
    const Steps* steps_;
    Place start_;
    Place goal_;
    Position to_;
    Cost cost_of_diagonal_;
};

/// Entry [heading][allowed steps] has the steps that are no detours.
inline constexpr auto onward_steps = [] {
    auto table = corner_turns;
    for (Direction heading = 0; heading < 8; ++heading) {
        const unsigned sides = heading % 2 == 0 ? 0 : 1U << turned(heading, 1) | 1U << turned(heading, 7);
        for (unsigned allowed = 0; allowed < 256; ++allowed) {
            table[heading][allowed] =
                static_cast<std::uint8_t>(allowed & (1U << heading | sides | table[heading][allowed]));
        }
    }
    return table;
}();

class StepProblem : public RouteProblem {
public:
    /// A detour is a step to a cell that the previous cell reaches more cheaply, or as cheaply by taking its diagonal
    /// step first. A search that expands each cell at its least cost gains nothing from one, as in jump point search.
    enum class Detours : std::uint8_t { kept, skipped };

    StepProblem(const Steps& steps, Position from, Position to, Detours detours)
        : RouteProblem(steps, from, to), detours_(detours) {}

    [[gnu::always_inline]] void successors(Place place, auto&& emit) const {
        unsigned ways = steps().allowed(place.cell());
        if (detours_ == Detours::skipped && place.heading() != no_direction) {
            ways = onward_steps[place.heading()][ways];
        }
        for (unsigned left = ways; left != 0; left &= left - 1) {
            const auto heading = static_cast<Direction>(std::countr_zero(left));
            emit(Place{steps().moved(place.cell(), heading), heading},
                 heading % 2 == 0 ? straight_cost : diagonal_cost);
        }
    }

    void predecessors(Place place, auto&& emit) const { successors(Place{place.cell()}, emit); }

private:
    Detours detours_;
};

/// Each move is some diagonal steps and then some straight ones; the cell between the two is never stored.
class JumpPointProblem : public RouteProblem {
public:
    using Jumps = std::variant<std::monostate, JumpScanner, JumpTable>;

    JumpPointProblem(const Steps& steps, const Jumps& jumps, Position from, Position to)
        : RouteProblem(steps, from, to), table_(std::get_if<JumpTable>(&jumps)),
          scanner_(std::get_if<JumpScanner>(&jumps)) {}

    void successors(Place place, auto&& emit) const {
        if (table_ != nullptr) {
            jump_from(*table_, place, emit);
        } else {
            jump_from(*scanner_, place, emit);
        }
    }

private:
    /// The route to the goal would take this path if no wall were in the way.
    struct OctilePath {
        Direction diagonal;
        Direction straight;
        Cell diagonal_length;
        Cell straight_length;
    };

    [[nodiscard]] OctilePath octile_path(Place place) const {
        const Position way = way_to_goal(place);
        const auto rows = static_cast<Cell>(std::abs(way.row));
        const auto cols = static_cast<Cell>(std::abs(way.col));
        const Direction vertical = way.row < 0 ? north : south;
        const Direction horizontal = way.col < 0 ? west : east;
        return {.diagonal = way.row < 0 && way.col < 0 ? turned(west, 1) : (vertical + horizontal) / 2,
                .straight = rows > cols ? vertical : horizontal,
                .diagonal_length = std::min(rows, cols),
                .straight_length = std::max(rows, cols) - std::min(rows, cols)};
    }

    void jump_from(const auto& jumps, Place place, auto& emit) const {
        const Cell from = place.cell();
        const unsigned allowed = steps().allowed(from);
        const Direction heading = place.heading();
        const unsigned ways =
            allowed & (heading == no_direction ? ~0U : 1U << heading | corner_turns[heading][allowed]);
        const OctilePath line = octile_path(place);

        const auto jump_straight = [&](Cell cell, Direction direction, Cost so_far) __attribute__((always_inline)) {
            if (const Jump jump = jumps.straight(steps(), cell, direction); jump.finds_point) {
                emit(Place{steps().moved(cell, direction, jump.length), direction},
                     so_far + (jump.length * straight_cost));
            }
        };
        for (unsigned left = ways & 0x55U; left != 0; left &= left - 1) {
            jump_straight(from, static_cast<Direction>(std::countr_zero(left)), 0);
        }

        Cell reach_towards_goal = 0;
        for (unsigned left = ways & 0xaaU; left != 0; left &= left - 1) {
            const auto direction = static_cast<Direction>(std::countr_zero(left));
            Cell reach = 0;
            for (Cell cell = from;;) {
                const Jump jump = jumps.diagonal(steps(), cell, direction);
                reach += jump.length;
                if (!jump.finds_point) {
                    break;
                }
                cell = steps().moved(cell, direction, jump.length);
                jump_straight(cell, turned(direction, 1), reach * diagonal_cost);
                jump_straight(cell, turned(direction, 7), reach * diagonal_cost);
            }
            reach_towards_goal = direction == line.diagonal ? reach : reach_towards_goal;
        }

        if (reach_towards_goal >= line.diagonal_length) {
            const Cell bend = steps().moved(from, line.diagonal, line.diagonal_length);
            if (jumps.straight(steps(), bend, line.straight).length >= line.straight_length) {
                emit(goal(), heuristic(place));
            }
        }
    }

    const JumpTable* table_;
    const JumpScanner* scanner_;
};

} // namespace forage::grid::detail
