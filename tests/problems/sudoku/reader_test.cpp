#include "samples.hpp"

#include <forage/sudoku/formats.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace forage::sudoku;
using samples::puzzle;
using samples::rows;

namespace {

std::string reading_error(const std::string& text) {
    try {
        return "read " + to_line(read_board(text));
    } catch (const forage::text::InputError& error) {
        return std::to_string(error.line()) + ":" + std::to_string(error.column()) + " " + error.cause();
    }
}

/// Each entry's first line, then + if it is the sample puzzle, - if it is faulty, and ? if it is misread.
std::string entries_of(const std::string& input) {
    auto lines = forage::text::LineReader::from_string(input);
    std::string entries;
    split_boards(lines, [&](std::string_view text, std::size_t line) {
        const std::string result = reading_error(std::string{text});
        entries += std::to_string(line) + (result == "read " + puzzle ? "+" : result.starts_with("read") ? "?" : "-");
    });
    return entries;
}

} // namespace

TEST_CASE("a board is read from a line or a grid") {
    const Board board = read_board(puzzle);
    CHECK(to_line(board) == puzzle);

    std::string zeros = puzzle;
    std::ranges::replace(zeros, '.', '0');
    CHECK(read_board(zeros) == board);
    CHECK(read_board("\n  " + puzzle + "\t\n\n") == board);
    CHECK(read_board(rows(0, 9, " ")) == board);
    CHECK(read_board(rows()) == board);
    CHECK(read_board(rows(0, 9, "\r\n")) == board);
    CHECK(read_board(to_grid(board)) == board);
}

TEST_CASE("an error names its place and cause") {
    CHECK(reading_error(" \n") == "0:0 there is no puzzle");
    CHECK(reading_error(puzzle.substr(1)) == "1:0 a puzzle has 81 squares (or 16, or 256), but this line has 80");
    CHECK(reading_error(puzzle + "1").ends_with("this line has 82"));
    CHECK(reading_error(rows(0, 2) + "12345678\n" + rows(3, 6))
              .starts_with("3:0 a row has 9 squares, but this line has 8"));
    CHECK(reading_error("\n" + rows(0, 8)) == "2:0 a grid has 9 rows, but this one has 8");
    CHECK(reading_error(rows() + rows(0, 1)).starts_with("1:0 a grid has 9 rows, but this one has 10"));
    CHECK(reading_error(puzzle + "\n" + puzzle)
              .ends_with("but this line has 81: write . for each empty square, and no labels"));
    CHECK(reading_error(rows(0, 1) + "12é456789\n").starts_with("2:3 'é' is not a square"));
}

TEST_CASE("no other byte passes as a square") {
    for (int byte = 0; byte < 256; ++byte) {
        std::string line = puzzle;
        line[static_cast<std::size_t>(byte) % line.size()] = static_cast<char>(byte);
        CHECK(reading_error(line).starts_with("read") ==
              (std::string_view{"0123456789._*-xX?"}.find(static_cast<char>(byte)) != std::string_view::npos));
    }
}

TEST_CASE("an input may mix lines and grids") {
    CHECK(entries_of("").empty());
    CHECK(entries_of(puzzle + "\n\n" + rows() + rows() + puzzle) == "1+3+12+21+");
    CHECK(entries_of(rows(0, 9, "\n\n") + rows(0, 9, "\n\n")) == "1+19+");
    CHECK(entries_of(rows(0, 4) + "\n" + rows(4, 5) + "\n" + rows()) == "1+12+");
}

TEST_CASE("a faulty entry spoils no other") {
    CHECK(entries_of(puzzle + "\n" + puzzle.substr(1) + "\nwhat\never\n" + puzzle) == "1+2-3-4-5+");
    CHECK(entries_of(puzzle + "\n20\n" + puzzle) == "1+2-3+");
    CHECK(entries_of("Puzzle 1\n" + puzzle + "\nPuzzle 2\n" + puzzle) == "2+4+");
    CHECK(entries_of("12345\n45678\n" + puzzle) == "1-3+");
    CHECK(entries_of("Title 1\n" + rows()) == "2+");
    CHECK(entries_of(rows(0, 4) + "12x45678\n" + rows(5, 4) + rows()) == "1-10+");
    CHECK(entries_of(rows(0, 8) + "\n" + rows()) == "1-10+");
    CHECK(entries_of(rows(0, 8) + puzzle + "\n" + rows(0, 3)) == "1-9+10-");
}

TEST_CASE("a grid with labels is refused, and never misread") {
    const auto labelled = [](std::string grid, char first_label, std::string_view gaps, char empty) {
        for (std::size_t row = 0; row < 9; ++row) {
            grid += static_cast<char>(static_cast<std::size_t>(first_label) + row);
            for (std::size_t col = 0; col < 9; ++col) {
                const char square = puzzle[(row * 9) + col];
                grid.append({gaps[col], square == '.' ? empty : square});
            }
            grid += row == 2 || row == 5 ? "\n  -----+-----+-----\n" : "\n";
        }
        return grid;
    };
    const std::string game = labelled("  A B C D E F G H I\n", '1', "   |  |  ", ' ');
    for (const std::string& grid : {game, labelled("  1 2 3 4 5 6 7 8 9\n", 'A', "         ", '.'),
                                    labelled(",0,1,2,3,4,5,6,7,8\n", '0', ",,,,,,,,,", '0'),
                                    "1 2 3 4 5 6 7 8 9\n" + rows(), "0,1,2,3,4,5,6,7,8\n---+---\n" + rows()}) {
        CAPTURE(grid);
        CHECK(entries_of(grid).ends_with('-'));
        CHECK(entries_of(grid).find_first_of("+?") == std::string::npos);
    }
}

TEST_CASE("a comment that counts the givens is no saved game") {
    CHECK(entries_of(rows() + "# givens: 30, rated medium by hand\n" + rows()) == "1+11+");
}

TEST_CASE("a line or a grid far too long for a puzzle is refused") {
    const std::string digits(70'000, '1');
    CHECK(reading_error(digits) == "1:0 a puzzle's line has at most 64 KiB");
    CHECK(entries_of(digits + "\n" + puzzle + " #" + digits) == "1-2+");
    std::string words;
    for (int line = 0; line < 15'000; ++line) {
        words += "1234\n";
    }
    CHECK(reading_error(words).ends_with("no puzzle has over 12240 lines"));
}

TEST_CASE("Markdown fences and dates are no entries") {
    CHECK(entries_of("```text\n" + puzzle + "\n" + puzzle + "\n```\n") == "2+3+");
    CHECK(entries_of("2024-12-25\n" + rows() + "26/12/2024\n" + rows()) == "2+12+");
}

TEST_CASE("a word in a spreadsheet's row is an empty square, or is named") {
    CHECK(entries_of("NaN,6,nan,1,NA,NULL,,,\n" + rows(1, 8)) == "1+");
    CHECK(entries_of("0.0,6.000e+00,,1.0,,,,,\n" + rows(1, 8)) == "1+");
    CHECK(reading_error(",6,oops,1,,,,,\n" + rows(1, 8)).starts_with("1:4 'oops' is not a square"));
    CHECK(read_board(". 6 . 1 . . . . .\n0.0 ... ...\n" + rows(2, 7)).at({1, 0}) == 0);
    CHECK(entries_of("Puzzle,3,,,,,,,\n" + rows()).find('?') == std::string::npos);
}

TEST_CASE("a puzzle of another size is one entry, and its error names the size") {
    for (const std::size_t side : {5U, 6U, 8U, 10U, 12U}) {
        std::string grid;
        for (std::size_t row = 0; row < side; ++row) {
            grid += "1" + std::string(side - 1, '.') + (row % 2 == 1 ? "\n---+---\n" : "\n");
        }
        CAPTURE(grid);
        CHECK(entries_of(grid + puzzle).starts_with("1-"));
        CHECK(std::ranges::count(entries_of(grid + puzzle), '-') == 1);
        CHECK(reading_error(grid).starts_with("1:0 this grid is " + std::to_string(side) + "x"));
    }
    CHECK(reading_error(puzzle.substr(0, 36)).ends_with("this line has 36, as for 6x6"));
    std::string lists;
    for (int row = 0; row < 8; ++row) {
        lists += "[1,0,0,0,0,0,0,0],";
    }
    CHECK(entries_of("[" + lists + "]") == "1-");
}

TEST_CASE("a puzzle with blanks for empty squares is refused") {
    for (std::string text : {puzzle + "\n", rows()}) {
        std::ranges::replace(text, '.', ' ');
        CHECK(entries_of(text).ends_with('-'));
        CHECK(entries_of(text).find_first_of("+?") == std::string::npos);
    }
}
