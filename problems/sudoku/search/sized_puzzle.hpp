#pragma once

#include <forage/sudoku/model/geometry.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace forage::sudoku::detail {

/// These rules work on one mask of candidates per square: singles first, then locked candidates.
template <std::size_t BoxSize>
struct SizedDeduction {
    static constexpr std::size_t side = BoxSize * BoxSize;
    static constexpr unsigned all_values = (1U << side) - 1;
    using Candidates = std::array<std::uint16_t, side * side>;

    enum class Effect : std::uint8_t { none, progress, contradiction };

    static constexpr bool is_settled(unsigned values) { return (values & (values - 1)) == 0; }

    static constexpr const auto& units_of(std::size_t square) { return geometry_of(BoxSize).units_of(square); }

    /// A contradiction leaves all zeros.
    static void deduce(Candidates& candidates) {
        Effect effect = Effect::progress;
        while (effect == Effect::progress) {
            effect = apply_singles(candidates);
            if (effect == Effect::none && (apply_locked(candidates, side, 1) || apply_locked(candidates, 1, side))) {
                effect = Effect::progress;
            }
        }
        if (effect == Effect::contradiction) {
            candidates.fill(0);
        }
    }

    static Effect apply_singles(Candidates& candidates) {
        std::array<Tally, 3 * side> possible{};
        std::array<Tally, 3 * side> placed{};
        for (std::size_t square = 0; square < candidates.size(); ++square) {
            const unsigned values = candidates[square];
            for (const std::size_t unit : units_of(square)) {
                possible[unit].add(values);
                placed[unit].add(is_settled(values) ? values : 0);
            }
        }
        bool is_broken = false;
        for (std::size_t unit = 0; unit < 3 * side; ++unit) {
            is_broken |= possible[unit].once != all_values || placed[unit].twice != 0;
        }
        unsigned removed = 0;
        for (std::size_t square = 0; square < candidates.size(); ++square) {
            const auto [row, column, box] = units_of(square);
            const unsigned values = candidates[square];
            const unsigned taken = is_settled(values) ? 0 : placed[row].once | placed[column].once | placed[box].once;
            const unsigned only_here = values & ~(possible[row].twice & possible[column].twice & possible[box].twice);
            const unsigned kept = (only_here != 0 ? only_here : values) & ~taken;
            is_broken |= kept == 0 || !is_settled(only_here);
            removed |= values ^ kept;
            candidates[square] = static_cast<std::uint16_t>(kept);
        }
        return is_broken ? Effect::contradiction : removed != 0 ? Effect::progress : Effect::none;
    }

    /// Pointing and claiming follow rows or columns, as the strides say. A segment is what a line shares with a box.
    static bool apply_locked(Candidates& candidates, std::size_t line_stride, std::size_t square_stride) {
        unsigned removed = 0;
        for (std::size_t first_line = 0; first_line < side; first_line += BoxSize) {
            const auto for_each_square = [&](const auto& visit) {
                for (std::size_t line = 0; line < BoxSize; ++line) {
                    for (std::size_t along = 0; along < side; ++along) {
                        visit(line, along / BoxSize,
                              candidates[((first_line + line) * line_stride) + (along * square_stride)]);
                    }
                }
            };
            Segments segments{};
            for_each_square([&](std::size_t line, std::size_t box, unsigned values) { segments[line][box] |= values; });
            const Segments barred = barred_from(segments);
            for_each_square([&](std::size_t line, std::size_t box, std::uint16_t& values) {
                removed |= values & barred[line][box];
                values = static_cast<std::uint16_t>(values & ~barred[line][box]);
            });
        }
        return removed != 0;
    }

private:
    using Segments = std::array<std::array<unsigned, BoxSize>, BoxSize>;

    /// A value that a line or a box has in one segment only is barred from the other segments of both.
    static Segments barred_from(const Segments& segments) {
        std::array<Tally, BoxSize> lines{};
        std::array<Tally, BoxSize> boxes{};
        for (std::size_t index = 0; index < side; ++index) {
            lines[index / BoxSize].add(segments[index / BoxSize][index % BoxSize]);
            boxes[index % BoxSize].add(segments[index / BoxSize][index % BoxSize]);
        }
        Segments barred{};
        for (std::size_t index = 0; index < side; ++index) {
            const std::size_t line = index / BoxSize;
            const std::size_t box = index % BoxSize;
            const unsigned locked = segments[line][box] & ~(lines[line].twice & boxes[box].twice);
            for (std::size_t other = 0; other < BoxSize; ++other) {
                barred[line][other] |= other == box ? 0 : locked;
                barred[other][box] |= other == line ? 0 : locked;
            }
        }
        return barred;
    }
};

/// This problem is a 4x4 (`BoxSize` 2) or 16x16 (`BoxSize` 4) board. As in `Puzzle`, a step is a guess
/// or its denial with all that follows from it, and the goals are the solutions, each once.
template <std::size_t BoxSize>
class SizedPuzzle {
public:
    /// Each square, in reading order, has a bit for each value that it may hold. A contradiction clears them all.
    using State = std::array<std::uint16_t, BoxSize * BoxSize * BoxSize * BoxSize>;
    static constexpr bool is_tree = true;

    /// It throws `ConflictError` if the givens break a rule, and `std::invalid_argument` for a board of another size.
    explicit SizedPuzzle(const Board& givens) {
        if (givens.values().size() != start_.size()) {
            throw std::invalid_argument{"the board is not of this puzzle's size"};
        }
        require_no_conflict(givens);
        std::ranges::transform(givens.values(), start_.begin(), [](unsigned value) {
            return static_cast<std::uint16_t>(value == 0 ? Rules::all_values : 1U << (value - 1));
        });
        Rules::deduce(start_);
    }

    [[nodiscard]] State start() const { return start_; }

    [[nodiscard]] static bool is_goal(const State& state) {
        return state[0] != 0 && std::ranges::all_of(state, Rules::is_settled);
    }

    /// The successors are the sides of one guess that meet no contradiction.
    static void successors(const State& state, auto&& emit) {
        for (const State& side : split(state)) {
            if (side[0] != 0) {
                emit(side);
            }
        }
    }

    /// The board has the squares that a state has settled; the others are empty.
    [[nodiscard]] static Board to_board(const State& state) {
        std::array<std::uint8_t, std::tuple_size_v<State>> values{};
        std::ranges::transform(state, values.begin(), [](unsigned bits) {
            return static_cast<std::uint8_t>(Rules::is_settled(bits) ? std::bit_width(bits) : 0);
        });
        return Board{values};
    }

private:
    using Rules = SizedDeduction<BoxSize>;

    /// The best guess has the fewest alternatives: a square's values, or a value's places in a unit.
    static std::array<State, 2> split(const State& state) {
        std::array<std::array<std::uint8_t, Rules::side>, 3 * Rules::side> places{};
        for (std::size_t square = 0; square < state.size(); ++square) {
            for (const std::size_t unit : Rules::units_of(square)) {
                for (std::size_t value = 0; value < Rules::side; ++value) {
                    places[unit][value] += static_cast<std::uint8_t>(state[square] >> value & 1U);
                }
            }
        }
        std::size_t best_square = 0;
        unsigned best_value = 0;
        int fewest = std::numeric_limits<int>::max();
        for (std::size_t square = 0; square < state.size(); ++square) {
            const auto [row, column, box] = Rules::units_of(square);
            const int in_square = std::popcount(state[square]);
            for (unsigned rest = in_square > 1 ? state[square] : 0U; rest != 0; rest &= rest - 1) {
                const auto value = static_cast<std::size_t>(std::countr_zero(rest));
                const std::array<int, 4> counts{in_square, places[row][value], places[column][value],
                                                places[box][value]};
                // Among equals, the tighter all four are, the more either side of the guess settles.
                const int alternatives =
                    (64 * std::ranges::min(counts)) + counts[0] + counts[1] + counts[2] + counts[3];
                if (alternatives < fewest) {
                    fewest = alternatives;
                    best_square = square;
                    best_value = 1U << value;
                }
            }
        }
        if (best_value == 0) {
            return {};
        }
        std::array sides{state, state};
        sides[0][best_square] &= static_cast<std::uint16_t>(~best_value);
        sides[1][best_square] = static_cast<std::uint16_t>(best_value);
        std::ranges::for_each(sides, Rules::deduce);
        return sides;
    }

    State start_{};
};

} // namespace forage::sudoku::detail
