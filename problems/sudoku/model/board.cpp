#include <forage/sudoku/board.hpp>
#include <forage/sudoku/model/geometry.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::sudoku {
namespace {

int box_size_for_side(int side) {
    if (side != 4 && side != 9 && side != 16) {
        throw std::invalid_argument{fmt::format("a board has a side of 4, 9 or 16, not {}", side)};
    }
    return side == 4 ? 2 : side == 9 ? 3 : 4;
}

int side_for_squares(std::size_t squares) {
    if (squares != 16 && squares != 81 && squares != 256) {
        throw std::invalid_argument{fmt::format("a board has 16, 81 or 256 squares, not {}", squares)};
    }
    return squares == 16 ? 4 : squares == 81 ? 9 : 16;
}

} // namespace

std::string detail::describe_conflict(const Conflict& conflict, Symbols symbols) {
    const auto& [first, second, value] = conflict;
    const char* const unit = first.row == second.row ? "row" : first.col == second.col ? "column" : "box";
    // These puzzles are written with letters or with two-digit numbers.
    const std::string number = symbols == Symbols::from_one && value > 9 ? fmt::format(" ({})", value) : "";
    return fmt::format("squares {} and {} both hold {}{}, in the same {}", square_name(first), square_name(second),
                       symbol_of(static_cast<std::uint8_t>(value), symbols), number, unit);
}

std::string detail::draw_rows(const Board& board, Symbols symbols, const Spacing& spacing) {
    std::string rows;
    for (int drawn = 0; const std::uint8_t value : board.values()) {
        if (drawn % board.size() != 0) {
            rows += drawn % board.box_size() == 0 ? spacing.between_boxes : spacing.between_squares;
        } else if (drawn != 0) {
            rows += drawn / board.size() % board.box_size() == 0 ? spacing.between_bands : "\n";
        }
        const char symbol = symbol_of(value, symbols);
        rows += value == 0 ? spacing.empty_square : std::string_view{&symbol, 1};
        ++drawn;
    }
    return rows;
}

Board::Board(int size) : box_size_{box_size_for_side(size)} {}

Board::Board(std::span<const std::uint8_t> values) : Board{side_for_squares(values.size())} {
    std::uint8_t largest = 0;
    for (const std::uint8_t value : values) {
        largest = std::max(largest, value);
    }
    if (largest > size()) {
        throw std::invalid_argument{fmt::format("a {0}x{0} board has no value {1}", size(), largest)};
    }
    std::ranges::copy(values, values_.begin());
}

void Board::set(Position square, int value) {
    if (value < 0 || value > size()) {
        throw std::out_of_range{fmt::format("a {0}x{0} board has no value {1}", size(), value)};
    }
    values_[index_of(square)] = static_cast<std::uint8_t>(value);
}

std::size_t Board::index_of(Position square) const {
    if (square.row < 0 || square.row >= size() || square.col < 0 || square.col >= size()) {
        throw std::out_of_range{fmt::format("a {0}x{0} board has no square {1},{2}", size(), square.row, square.col)};
    }
    return static_cast<std::size_t>((square.row * size()) + square.col);
}

Values legal_values(const Board& board, Position square) {
    (void)board.at(square); // It checks the square.
    const detail::Geometry& grid = detail::geometry_of(board.box_size());
    const auto own = static_cast<std::size_t>((square.row * board.size()) + square.col);
    const auto values = board.values();
    unsigned taken = 1;
    for (const std::size_t unit : grid.units_of(own)) {
        for (const std::size_t other : grid.squares_of(unit)) {
            taken |= other == own ? 0 : 1U << values[other];
        }
    }
    return ((2U << grid.side) - 1) & ~taken;
}

std::string square_name(Position square) {
    return fmt::format("{}{}", static_cast<char>('A' + square.col), square.row + 1);
}

std::optional<Conflict> find_conflict(const Board& board) {
    const auto values = board.values();
    const detail::Geometry& grid = detail::geometry_of(board.box_size());
    for (std::size_t second = 0; second < values.size(); ++second) {
        for (std::size_t first = 0; first < second && values[second] != 0; ++first) {
            if (values[first] == values[second] && grid.sees(first, second)) {
                return Conflict{grid.position_of(first), grid.position_of(second), values[second]};
            }
        }
    }
    return std::nullopt;
}

ConflictError::ConflictError(const Conflict& conflict)
    : std::invalid_argument{detail::describe_conflict(conflict, Symbols::from_one)}, conflict_{conflict} {}

void detail::require_no_conflict(const Board& board) {
    if (const auto conflict = find_conflict(board)) {
        throw ConflictError{*conflict};
    }
}

} // namespace forage::sudoku
