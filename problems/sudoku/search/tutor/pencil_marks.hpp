#pragma once

#include <forage/sudoku/model/geometry.hpp>

#include <bitset>

namespace forage::sudoku::detail {

struct Mark {
    std::uint8_t square = 0;
    std::uint8_t digit = 0;

    bool operator==(const Mark&) const = default;
};

constexpr Mark mark_at(std::size_t square, std::size_t digit) {
    return {static_cast<std::uint8_t>(square), static_cast<std::uint8_t>(digit)};
}

/// Pencil marks are the digits that each empty square may still hold.
class PencilMarks {
public:
    /// It throws `ConflictError` if the board breaks a rule.
    explicit PencilMarks(const Board& board)
        : geometry_{&geometry_of(board.box_size())}, empty_squares_{geometry_->square_count} {
        const auto allowed_in = [this](std::size_t square) {
            const auto [row, column, box] = geometry_->units_of(square);
            return static_cast<Set>(missing_[row] & missing_[column] & missing_[box]);
        };
        missing_.fill(static_cast<Set>(bit_at(geometry_->side) - 1));
        const auto values = board.values();
        for (std::size_t square = 0; square < values.size(); ++square) {
            if (values[square] == 0) {
                continue;
            }
            const Mark given = mark_at(square, values[square] - 1U);
            if ((allowed_in(square) & bit_at(given.digit)) == 0) {
                throw ConflictError{find_conflict(board).value_or(Conflict{})};
            }
            note_filled(given);
        }
        for (std::size_t square = 0; square < values.size(); ++square) {
            digits_[square] = values[square] == 0 ? allowed_in(square) : Set{0};
        }
        for_each_mark([this](Mark mark) {
            for (std::size_t kind = 0; kind < 3; ++kind) {
                places_[geometry_->units_of(mark.square)[kind]][mark.digit] |=
                    static_cast<Set>(bit_at(geometry_->places_of(mark.square)[kind]));
            }
        });
    }

    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }

    /// A filled square has no marks.
    [[nodiscard]] Bits at(std::size_t square) const { return digits_[square]; }
    [[nodiscard]] bool has(Mark mark) const { return (at(mark.square) & bit_at(mark.digit)) != 0; }

    [[nodiscard]] Bits places(std::size_t unit, std::size_t digit) const { return places_[unit][digit]; }

    void for_each_place(std::size_t unit, std::size_t digit, auto&& visit) const {
        for (Bits left = places(unit, digit); left != 0; left = rest_of(left)) {
            visit(std::size_t{geometry_->squares_of(unit)[first_of(left)]});
        }
    }

    /// The result has the digits that no square of a unit is filled with yet.
    [[nodiscard]] Bits missing(std::size_t unit) const { return missing_[unit]; }

    /// The result has the digits with several places in a unit.
    [[nodiscard]] Bits repeated(std::size_t unit) const {
        Bits seen = 0;
        Bits again = 0;
        for (const std::size_t square : geometry_->squares_of(unit)) {
            again |= seen & at(square);
            seen |= at(square);
        }
        return again;
    }

    [[nodiscard]] bool is_filled(std::size_t square) const { return filled_[square]; }
    [[nodiscard]] bool is_full() const { return empty_squares_ == 0; }

    /// Two marks clash if they cannot both be true.
    [[nodiscard]] bool clash(Mark one, Mark other) const {
        return one.digit == other.digit ? geometry_->sees(one.square, other.square) : one.square == other.square;
    }

    /// `visit` gets each mark that clashes with this one, once.
    void for_each_clash(Mark mark, auto&& visit) const {
        for (Bits others = at(mark.square) & ~bit_at(mark.digit); others != 0; others = rest_of(others)) {
            visit(mark_at(mark.square, first_of(others)));
        }
        Bits done = 0;
        for (const std::size_t unit : geometry_->units_of(mark.square)) {
            for_each_place(unit, mark.digit, [&](std::size_t square) {
                if (square != mark.square && (geometry_->unit_set_of(square) & done) == 0) {
                    visit(mark_at(square, mark.digit));
                }
            });
            done |= bit_at(unit);
        }
    }

    /// `visit` gets every mark, in reading order.
    void for_each_mark(auto&& visit) const {
        for (std::size_t square = 0; square < geometry_->square_count; ++square) {
            for (Bits left = at(square); left != 0; left = rest_of(left)) {
                visit(mark_at(square, first_of(left)));
            }
        }
    }

    void place(Mark mark) {
        for_each_clash(mark, [this](Mark other) { remove(other); });
        remove(mark);
        note_filled(mark);
    }

    void remove(Mark mark) {
        digits_[mark.square] &= static_cast<Set>(~bit_at(mark.digit));
        for (std::size_t kind = 0; kind < 3; ++kind) {
            places_[geometry_->units_of(mark.square)[kind]][mark.digit] &=
                static_cast<Set>(~bit_at(geometry_->places_of(mark.square)[kind]));
        }
    }

private:
    using Set = std::uint16_t;

    void note_filled(Mark mark) {
        for (const std::size_t unit : geometry_->units_of(mark.square)) {
            missing_[unit] &= static_cast<Set>(~bit_at(mark.digit));
        }
        filled_[mark.square] = true;
        --empty_squares_;
    }

    const Geometry* geometry_;
    std::array<Set, most_squares> digits_{};
    std::array<std::array<Set, most_digits>, most_units> places_{};
    std::array<Set, most_units> missing_{};
    std::bitset<most_squares> filled_;
    std::size_t empty_squares_;
};

} // namespace forage::sudoku::detail
