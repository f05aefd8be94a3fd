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
    explicit PencilMarks(const Board& board) : geometry_{&geometry_of(board.box_size())} {
        const auto all = static_cast<Set>(bit_at(geometry_->side) - 1);
        digits_.fill(all);
        missing_.fill(all);
        for (auto& unit : places_) {
            unit.fill(all);
        }
        for (std::size_t square = 0; square < geometry_->square_count; ++square) {
            if (const std::size_t value = board.values()[square]; value != 0) {
                if (!has(mark_at(square, value - 1))) {
                    require_no_conflict(board);
                }
                place(mark_at(square, value - 1));
            }
        }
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

    [[nodiscard]] Tally tally(std::size_t unit) const {
        Tally digits;
        for (const std::size_t square : geometry_->squares_of(unit)) {
            digits.add(digits_[square]);
        }
        return digits;
    }

    [[nodiscard]] bool is_filled(std::size_t square) const { return filled_[square]; }
    [[nodiscard]] bool is_full() const { return filled_.count() == geometry_->square_count; }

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
        for (const std::size_t unit : geometry_->units_of(mark.square)) {
            missing_[unit] &= static_cast<Set>(~bit_at(mark.digit));
        }
        filled_[mark.square] = true;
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

    const Geometry* geometry_;
    std::array<Set, most_squares> digits_{};
    std::array<std::array<Set, most_digits>, most_units> places_{};
    std::array<Set, most_units> missing_{};
    std::bitset<most_squares> filled_;
};

} // namespace forage::sudoku::detail
