#pragma once

#include <forage/common/position.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace forage::sudoku {

/// A board is a square grid of values from 1 to its size, with 0 for an empty square. It may break the rules.
class Board {
public:
    static constexpr int max_size = 16;

    /// The default board is 9x9 and empty.
    Board() = default;

    /// The board is empty. A side other than 4, 9 or 16 throws `std::invalid_argument`.
    explicit Board(int size);

    /// A board takes 16, 81 or 256 values in reading order. Values that make none throw `std::invalid_argument`.
    explicit Board(std::span<const std::uint8_t> values);

    /// The size is the number of squares in a row, and the largest value.
    [[nodiscard]] int size() const { return box_size_ * box_size_; }

    [[nodiscard]] int box_size() const { return box_size_; }

    /// An empty square holds 0. A square outside the board throws `std::out_of_range`.
    [[nodiscard]] int at(Position square) const { return values_[index_of(square)]; }

    /// The value 0 empties the square. A square or value that does not exist throws `std::out_of_range`.
    void set(Position square, int value);

    /// The values are in reading order.
    [[nodiscard]] std::span<const std::uint8_t> values() const {
        const auto side = static_cast<std::size_t>(size());
        return {values_.data(), side * side};
    }

    [[nodiscard]] bool is_full() const { return std::ranges::count(values(), 0) == 0; }

    bool operator==(const Board&) const = default;

private:
    [[nodiscard]] std::size_t index_of(Position square) const;

    std::array<std::uint8_t, std::size_t{max_size} * max_size> values_{};
    int box_size_ = 3;
};

/// A set of values has bit v for the value v.
using Values = std::bitset<Board::max_size + 1>;

/// A value is legal if no other square of the row, column or box holds it. It throws as `Board::at` does.
[[nodiscard]] Values legal_values(const Board& board, Position square);

/// A name is a column letter and a row number: `A1` is the top left, and `C1` is two to its right.
[[nodiscard]] std::string square_name(Position square);

/// A conflict is two squares that hold the same value in one row, column or box.
struct Conflict {
    Position first;  ///< This one comes earlier in reading order.
    Position second; ///< This one comes later.
    int value = 0;   ///< Both squares hold this.

    bool operator==(const Conflict&) const = default;
};

/// If the board breaks a rule, the result is the conflict whose second square comes first in reading order.
[[nodiscard]] std::optional<Conflict> find_conflict(const Board& board);

/// Givens that break a rule throw this error. `what()` names both squares.
class ConflictError : public std::invalid_argument {
public:
    explicit ConflictError(const Conflict& conflict);

    [[nodiscard]] const Conflict& conflict() const { return conflict_; }

private:
    Conflict conflict_;
};

/// A board's values are spelt in one of these ways, with one character each.
enum class Symbols : std::uint8_t {
    from_one,  ///< 1-9 and then A-G
    from_zero, ///< 0-9 and then A-F
    letters,   ///< A-P
};

namespace detail {

/// A value from 1 to 16 has one character, and 0 is `.`.
constexpr char symbol_of(std::uint8_t value, Symbols symbols) {
    int digit = symbols == Symbols::from_zero ? value - 1 : value;
    digit += symbols == Symbols::letters ? 9 : 0;
    const int symbol = digit + (digit <= 9 ? '0' : 'A' - 10);
    return value == 0 ? '.' : static_cast<char>(symbol);
}

struct Spacing {
    std::string_view between_squares{};
    std::string_view between_boxes = between_squares;
    std::string_view between_bands = "\n";
    std::string_view empty_square = ".";
};

/// The drawing has a line for each row, and no end to the last.
[[nodiscard]] std::string draw_rows(const Board& board, Symbols symbols, const Spacing& spacing = {});

void require_no_conflict(const Board& board);

/// The message names both squares, and their value as the puzzle spells it.
[[nodiscard]] std::string describe_conflict(const Conflict& conflict, Symbols symbols);

} // namespace detail
} // namespace forage::sudoku
