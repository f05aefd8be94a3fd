#include <forage/sudoku/formats.hpp>
#include <forage/sudoku/formats/scanner.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace forage::sudoku {
namespace {

using detail::LineKind;
using detail::Row;

[[noreturn]] void refuse(const Row& row, std::string_view cause) { throw text::InputError{{}, row.number, cause}; }

/// The rows are the lines that hold squares, without titles. With no such line, a title is what is at fault.
std::vector<Row> find_rows(std::string_view whole) {
    std::vector<Row> rows;
    std::optional<Row> title;
    for (std::size_t number = 1; !whole.empty(); ++number) {
        const std::string_view line = text::take_until('\n', whole);
        if (detail::starts_progress_section(line)) {
            break;
        }
        const auto givens = detail::saved_givens(line, number);
        if (givens) {
            rows.clear();
        }
        Row row = detail::scan_line(givens.value_or(line), number);
        if (row.kind == LineKind::title) {
            title = std::move(row);
        } else if (row.kind == LineKind::row || row.kind == LineKind::board) {
            if (row.fault) {
                throw text::InputError{*row.fault};
            }
            if (rows.size() == detail::longest_block) {
                refuse(row, fmt::format("no puzzle has over {} lines", detail::longest_block));
            }
            rows.push_back(std::move(row));
        }
    }
    if (rows.empty()) {
        throw title ? text::InputError{{}, title->number, text::excerpt(title->text) + " is not a puzzle"}
                    : text::InputError{"there is no puzzle"};
    }
    detail::drop_borders(rows);
    return rows;
}

/// A spreadsheet may have empty columns beside its grid.
void drop_spare_columns(std::vector<Row>& rows, std::size_t side) {
    const std::size_t width = rows.front().squares.size();
    std::size_t first = width;
    std::size_t last = 0;
    for (const Row& row : rows) {
        if (row.squares.size() != width) {
            return;
        }
        first = std::min(first, row.squares.find_first_not_of(' '));
        last = std::max(last + 1, row.squares.find_last_not_of(' ') + 1) - 1;
    }
    const std::size_t leftmost = std::max(last + 1, side) - side;
    if (width >= side && leftmost == std::min(first, width - side)) {
        for (Row& row : rows) {
            row.squares = row.squares.substr(leftmost, side);
        }
    } else if (width > side && last < first + side && rows.size() == side) {
        refuse(rows.front(),
               fmt::format("this grid has {} columns, with empty ones at both sides: remove those that are "
                           "not among its {}, or write 0 in an empty square of its first and last",
                           width, side));
    }
}

std::size_t side_of_grid(std::vector<Row>& rows) {
    const std::size_t side = detail::usual_side(rows);
    drop_spare_columns(rows, side);
    const auto width_of = [](const Row& row) { return row.squares.size(); };
    if (rows.size() != side && std::ranges::count(rows, rows.size(), width_of) == std::ssize(rows)) {
        refuse(rows.front(), fmt::format("this grid is {0}x{0}, but a puzzle is 4x4, 9x9 or 16x16{1}", rows.size(),
                                         rows.size() == side + 1 ? ": remove any labels" : ""));
    }
    for (const Row& row : rows) {
        if (width_of(row) != side) {
            refuse(row, fmt::format("a row has {} squares, but this line has {}: write . for each empty square, and no "
                                    "labels",
                                    side, width_of(row)));
        }
    }
    if (rows.size() != side) {
        refuse(
            rows.front(),
            fmt::format("a grid has {} rows, but this one has {}{}", side, rows.size(),
                        rows.size() > side ? ": remove any header or spare row, and part grids by empty lines" : ""));
    }
    if (std::ranges::all_of(rows, &Row::fits_small_board)) {
        refuse(rows.front(),
               "these lines could be one 16x16 puzzle or sixteen 4x4 puzzles: write a 16x16 puzzle on one "
               "line, or 4x4 puzzles as grids");
    }
    return side;
}

std::size_t side_of_line(const Row& row) {
    const std::size_t count = row.squares.size();
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
    if (count != 16 && count != 81 && count != 256) {
        refuse(row, fmt::format("a puzzle has 81 squares (or 16, or 256), but this line has {}{}", count,
                                side > 4 && side * side == count ? fmt::format(", as for {0}x{0}", side) : ""));
    }
    return side;
}

Symbols find_large_symbols(std::string_view squares) {
    const auto count = [&](char first, char last) {
        return std::ranges::count_if(squares, [&](char symbol) { return symbol >= first && symbol <= last; });
    };
    if (count('H', 'P') > count('1', '9')) {
        return Symbols::letters;
    }
    const auto zeros = count('0', '0');
    const bool has_other_blanks = count(' ', '.') != 0;
    if (zeros != 0 && has_other_blanks && count('G', 'G') != 0) {
        throw text::InputError{"the puzzle has 0, G (16) and empty squares, so its values are neither 0-F nor 1-G"};
    }
    const bool zero_is_a_value = zeros != 0 && (has_other_blanks || (zeros <= 16 && count('G', 'G') == 0));
    return zero_is_a_value ? Symbols::from_zero : Symbols::from_one;
}

SpeltBoard to_spelt_board(std::span<const Row> rows, std::size_t side) {
    std::string squares;
    for (const Row& row : rows) {
        squares += row.squares;
    }
    const Symbols symbols = side == 16 ? find_large_symbols(squares) : Symbols::from_one;
    std::array<std::uint8_t, 256> value_of{};
    for (std::uint8_t value = 1; value <= static_cast<std::uint8_t>(side); ++value) {
        value_of[static_cast<unsigned char>(detail::symbol_of(value, symbols))] = value;
    }
    std::vector<std::uint8_t> values(squares.size());
    for (std::size_t index = 0; index < squares.size(); ++index) {
        values[index] = value_of[static_cast<unsigned char>(squares[index])];
        if (values[index] == 0 && squares[index] > '0') {
            const Position square{static_cast<std::int64_t>(index / side), static_cast<std::int64_t>(index % side)};
            refuse(rows[std::min(index / side, rows.size() - 1)],
                   fmt::format("square {} holds '{}': write {}-{}, or . for an empty one", square_name(square),
                               squares[index], detail::symbol_of(1, symbols),
                               detail::symbol_of(static_cast<std::uint8_t>(side), symbols)));
        }
    }
    return {.board = Board{values}, .symbols = symbols};
}

} // namespace

SpeltBoard read_spelt_board(std::string_view text) {
    if (std::array<std::uint8_t, 81> values; detail::read_bare_line(text, values)) {
        return {.board = Board{values}};
    }
    if (const auto givens = detail::read_open_sudoku_cells(text)) {
        return {.board = *givens};
    }
    std::vector<Row> rows = find_rows(text);
    const std::size_t side = rows.size() == 1 ? side_of_line(rows.front()) : side_of_grid(rows);
    return to_spelt_board(rows, side);
}

Board read_board(std::string_view text) { return read_spelt_board(text).board; }

} // namespace forage::sudoku
