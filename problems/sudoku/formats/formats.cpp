#include <forage/sudoku/formats/scanner.hpp>

#include <fmt/core.h>

#include <cmath>

namespace forage::sudoku {
namespace {

using detail::LineKind;
using detail::Row;

template <class... T>
[[noreturn]] void refuse(const Row& row, fmt::format_string<T...> cause, T&&... values) {
    throw text::InputError{{}, row.number, fmt::format(cause, std::forward<T>(values)...)};
}

/// The rows are the lines that hold squares. With no such line, a title is what is at fault.
std::vector<Row> find_rows(std::string_view whole) {
    std::vector<Row> rows;
    text::InputError lack{"there is no puzzle"};
    for (std::size_t number = 1; !whole.empty(); ++number) {
        const std::string_view line = text::take_until('\n', whole);
        const auto givens = detail::saved_givens(line, number);
        if (givens) {
            rows.clear();
        }
        Row row = detail::scan_line(givens.value_or(line), number);
        if (row.kind == LineKind::title) {
            lack = {{}, number, text::excerpt(row.text) + " is not a puzzle"};
        } else if (row.kind == LineKind::row || row.kind == LineKind::board) {
            if (row.fault) {
                throw text::InputError{*row.fault};
            }
            if (rows.size() == detail::longest_block) {
                refuse(row, "no puzzle has over {} lines", detail::longest_block);
            }
            rows.push_back(std::move(row));
        }
    }
    if (rows.empty()) {
        throw text::InputError{lack};
    }
    detail::drop_borders(rows);
    return rows;
}

/// A spreadsheet may have empty columns beside its grid, whose first is returned.
std::size_t first_column(std::span<const Row> rows, std::size_t side) {
    const std::size_t width = rows.front().squares.size();
    std::size_t latest = width - side;
    std::size_t end = side;
    for (const Row& row : rows) {
        latest = std::min(latest, row.squares.find_first_not_of(' '));
        end = std::max(end, row.squares.find_last_not_of(' ') + 1);
    }
    if (end - side != latest) {
        refuse(rows.front(),
               "this grid has {} columns: remove any labels and those that are not among its {}, or write 0 in an "
               "empty square of its first and last",
               width, side);
    }
    return latest;
}

std::string squares_of_grid(std::span<const Row> rows) {
    const std::size_t side = detail::usual_side(rows);
    const auto width_of = [](const Row& row) { return row.squares.size(); };
    const auto [narrowest, widest] = std::ranges::minmax(rows, {}, width_of);
    const bool is_even = width_of(narrowest) == width_of(widest) && widest.kind == LineKind::row;
    if (is_even && rows.size() == width_of(widest) && rows.size() != side) {
        refuse(rows.front(), "this grid is {0}x{0}, but a puzzle is 4x4, 9x9 or 16x16{1}", rows.size(),
               rows.size() == side + 1 ? ": remove any labels" : "");
    }
    for (const Row& row : rows) {
        if (width_of(row) < side || (width_of(row) > side && !is_even)) {
            refuse(row, "a row has {} squares, but this line has {}: write . for each empty square, and no labels",
                   side, width_of(row));
        }
    }
    if (rows.size() != side) {
        refuse(rows.front(), "a grid has {} rows, but this one has {}{}", side, rows.size(),
               rows.size() > side ? ": remove any header or spare row, and part grids by empty lines" : "");
    }
    if (std::ranges::all_of(rows, &Row::fits_small_board)) {
        refuse(rows.front(), "these lines could be one 16x16 puzzle or sixteen 4x4 puzzles: write a 16x16 puzzle on "
                             "one line, or 4x4 puzzles as grids");
    }
    std::string squares;
    for (const std::size_t first = first_column(rows, side); const Row& row : rows) {
        squares.append(row.squares, first, side);
    }
    return squares;
}

Symbols find_large_symbols(std::string_view squares) {
    const auto count = [&](char first, char last) {
        return std::ranges::count_if(squares, [&](char symbol) { return symbol >= first && symbol <= last; });
    };
    if (count('H', 'P') > count('1', '9')) {
        return Symbols::letters;
    }
    const auto zeros = count('0', '0');
    const bool has_other_blanks = count('\1', '.') != 0;
    if (zeros != 0 && has_other_blanks && count('G', 'G') != 0) {
        throw text::InputError{"the puzzle has 0, G (16) and empty squares, so its values are neither 0-F nor 1-G"};
    }
    const bool zero_is_a_value = zeros != 0 && (has_other_blanks || (zeros <= 16 && count('G', 'G') == 0));
    return zero_is_a_value ? Symbols::from_zero : Symbols::from_one;
}

SpeltBoard read_rows(std::span<const Row> rows, bool keeps_entries) {
    const std::string squares = rows.size() == 1 ? rows.front().squares : squares_of_grid(rows);
    const auto side = static_cast<std::uint8_t>(std::sqrt(static_cast<double>(squares.size())));
    if (squares.size() != 16 && squares.size() != 81 && squares.size() != 256) {
        const bool is_square = side > 4 && std::size_t{side} * side == squares.size();
        refuse(rows.front(), "a puzzle has 81 squares (or 16, or 256), but this line has {}{}", squares.size(),
               is_square ? fmt::format(", as for {0}x{0}", side) : "");
    }
    const Symbols symbols = side == 16 ? find_large_symbols(squares) : Symbols::from_one;
    std::array<std::uint8_t, 256> value_of{};
    for (std::uint8_t value = 1; value <= side; ++value) {
        value_of[static_cast<unsigned char>(detail::symbol_of(value, symbols))] = value;
        value_of[value] = keeps_entries ? value : 0;
    }
    if (std::ranges::count(squares, 1) > side) {
        value_of[1] = 0; // No board has so many entries of 1: that is a program's -1 for an empty square.
    }
    std::vector<std::uint8_t> values(squares.size());
    for (std::size_t index = 0; index < squares.size(); ++index) {
        values[index] = value_of[static_cast<unsigned char>(squares[index])];
        if (values[index] == 0 && squares[index] > '0') {
            const Position square{static_cast<std::int64_t>(index / side), static_cast<std::int64_t>(index % side)};
            refuse(rows[std::min(index / side, rows.size() - 1)],
                   "square {} holds '{}': write {}-{}, or . for an empty one", square_name(square), squares[index],
                   detail::symbol_of(1, symbols), detail::symbol_of(side, symbols));
        }
    }
    return {.board = Board{values}, .symbols = symbols};
}

} // namespace

SpeltBoard read_spelt_board(std::string_view text) {
    if (std::array<std::uint8_t, 81> values; detail::read_bare_line(text, values)) {
        return {.board = Board{values}};
    }
    return read_rows(find_rows(text), false);
}

Board read_board(std::string_view text) { return read_spelt_board(text).board; }

Board detail::read_with_entries(std::string_view text) { return read_rows(find_rows(text), true).board; }

std::string to_line(const Board& board, Symbols symbols) {
    std::string line(board.values().size(), '.');
    std::ranges::transform(board.values(), line.begin(),
                           [symbols](std::uint8_t value) { return detail::symbol_of(value, symbols); });
    return line;
}

std::string to_grid(const Board& board, Symbols symbols) {
    return detail::draw_rows(board, symbols,
                             {.between_squares = " ", .between_boxes = "   ", .between_bands = "\n\n"}) +
           '\n';
}

std::string to_csv(const Board& board, Symbols symbols) {
    return detail::draw_rows(board, symbols, {.between_squares = ",", .empty_square = ""}) + '\n';
}

} // namespace forage::sudoku
