#include "samples.hpp"

#include <forage/sudoku/formats.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace forage::sudoku;

namespace {

/// Each board of an input as a line in its own symbols, or `invalid`, with a blank after each.
std::string boards_in(const std::string& input) {
    auto lines = forage::text::LineReader::from_string(input);
    std::string boards;
    split_boards(lines, [&](std::string_view text, std::size_t /*line*/) {
        try {
            const SpeltBoard read = read_spelt_board(text);
            boards += to_line(read.board, read.symbols) + " ";
        } catch (const forage::text::InputError&) {
            boards += "invalid ";
        }
    });
    return boards;
}

/// The sample puzzle as nine rows.
std::string table(const std::string& empty, const std::string& between, const std::string& row_start = "",
                  const std::string& row_end = "\n") {
    std::string text;
    for (std::size_t index = 0; index < samples::puzzle.size(); ++index) {
        text += index % 9 == 0 ? row_start : between;
        text += samples::puzzle[index] == '.' ? empty : samples::puzzle.substr(index, 1);
        text += index % 9 == 8 ? row_end : "";
    }
    return text;
}

std::string banded(const std::string& border) {
    return border + samples::rows(0, 3) + border + samples::rows(3, 3) + border + samples::rows(6, 3) + border;
}

} // namespace

TEST_CASE("a puzzle is read as people and programs write it") {
    const std::string& puzzle = samples::puzzle;
    const std::string grid = samples::rows();
    const std::vector<std::string> inputs{
        table("", ","),
        table("", ";"),
        table("", "\t"),
        table("", "\",\"", "\"", "\"\n"),
        table(" ", " | ", "| ", " |\n"),
        table("_", " "),
        table("-", ""),
        table("*", ""),
        table("x", ""),
        table("-1", " "),
        table("·", " ", "│", "│\n"),
        "int grid[9][9] = {\n" + table("0", ", ", "{", "},\n") + "};\n",
        "board = [\n" + table("None", ", ", "  [", "],\n") + "]\n",
        "[" + table("0", ",", "[", "],") + "]",
        "[" + table("0", " ", "[", "]\n") + "]",
        "[\n" + table("null", ",\n", "[\n", "\n],\n") + "]\n",
        "[\"" + puzzle + "\"]",
        banded("+---+---+---+\n"),
        banded("---|---|---\n"),
        banded("├───┼───┼───┤\n"),
        "My puzzle\n% easy\n" + grid + "Number of givens: 30\n",
        "[Puzzle]\n" + grid + "[State]\n" + grid,
        table("0", " ") + "# givens: " + puzzle,
        "a1b2c3 " + puzzle + " 2.5 # nice",
        "solution,puzzle\n" + samples::solution + "," + puzzle,
        "<?xml version='1.0'?>\n<opensudoku><game data='" + puzzle + "'/></opensudoku>",
    };
    for (const std::string& input : inputs) {
        CAPTURE(input);
        CHECK(boards_in(input) == puzzle + " ");
    }
}

TEST_CASE("what is written reads back, in every size and set of symbols") {
    for (const int size : {4, 9, 16}) {
        Board board{size};
        for (int column = 0; column < size; ++column) {
            board.set({1 + (column % 2), column}, column + 1);
        }
        for (const Symbols symbols : {Symbols::from_one, Symbols::from_zero, Symbols::letters}) {
            if (size != 16 && symbols != Symbols::from_one) {
                continue;
            }
            const std::string once = to_line(board, symbols) + " ";
            for (std::string text : {to_line(board, symbols), to_grid(board, symbols), to_csv(board, symbols)}) {
                CAPTURE(text);
                text += '\n';
                CHECK(boards_in(text + forage::text::to_lower(text)) == once + once);
            }
        }
    }
}

TEST_CASE("an empty row of a spreadsheet may lie between grids") {
    const std::string once = samples::puzzle + " ";
    CHECK(boards_in(table("", ",") + ",,,,,,,,\n" + table("", ",")) == once + once);
    CHECK(boards_in(",,,,,,,,\n" + table("", ",").substr(table("", ",").find('\n') + 1) + ",,,,,,,,\n") == "invalid ");
}

TEST_CASE("what could be read two ways is refused") {
    std::string sparse;
    std::string dense;
    for (int line = 0; line < 16; ++line) {
        sparse += "1....2..........\n";
        dense += "1.....1.........\n";
    }
    CHECK(boards_in(sparse) == "invalid ");
    CHECK(std::ranges::count(boards_in(dense), ' ') == 16);
    CHECK(boards_in(samples::puzzle + "," + std::string(81, '.')) == "invalid ");
    CHECK(boards_in(samples::puzzle.substr(0, 40) + "," + samples::solution) == "invalid ");
    CHECK(boards_in(samples::rows(0, 8) + samples::rows()) == "invalid ");
}

TEST_CASE("a damaged grid shifts no other") {
    const std::string once = samples::puzzle + " ";
    CHECK(boards_in(samples::rows(0, 4) + "smudge\n" + samples::rows(5, 4) + samples::rows()) == "invalid invalid ");
    CHECK(boards_in(samples::rows(0, 4) + "smudge\n" + samples::rows(5, 4) + "\n" + samples::rows()) ==
          "invalid invalid " + once);
    CHECK(boards_in("Grid 1\n" + samples::rows(0, 8) + "Grid 2\n" + samples::rows()) == "invalid " + once);
}

TEST_CASE("a long run of blanks in a list is passed over once") {
    const std::string blanks(60'000, ' ');
    CHECK(boards_in("[" + blanks + "[1,0,0,0],[" + blanks + "0,0,2,0],[0,3,0,0],[0,0,0,4]]") == "1.....2..3.....4 ");
}

TEST_CASE("spare columns beside a sheet shift nothing") {
    const std::string once = samples::puzzle + " ";
    CHECK(boards_in(table("", ",", ",")) == once);
    CHECK(boards_in(table("", ",", "", ",\n")) == once);
    CHECK(boards_in(table("", ";", ";", ";;\n")) == once);
    CHECK(boards_in(",,,,,,,,,\n" + table("", ",", ",") + table("", ",", ",")) == once + once);
    CHECK(boards_in(table("0", "\t", "\t\t")) == once);

    const auto sheet = [](std::string_view top, std::string_view second) {
        std::string text = std::string{top} + "\n" + std::string{second} + "\n";
        for (int row = 2; row < 9; ++row) {
            text += ",,,,,,,,,\n";
        }
        return text;
    };
    CHECK(boards_in(sheet(",1,,,,,,,2,", ",,,,,,,,,")) == "invalid ");
    CHECK(boards_in(sheet("1,,3,,,,,2,,", ",,,3,,,,,,")).starts_with("1.3....2....3....."));
}

TEST_CASE("of OpenSudoku's own export, the givens are read") {
    const auto exported = [](const std::string& start, const std::string& marks) {
        std::string xml = "<opensudoku><folder><game " + start;
        for (const char square : samples::puzzle) {
            xml += square == '.' ? "7|" + marks + "|1|" : square + ("|" + marks + "|0|");
        }
        return xml + "'/></folder></opensudoku>";
    };
    for (const std::string& xml : {exported("data='version: 1&#10;", "1,2,"), exported("data='version: 2\n", "28|"),
                                   exported("cells_data='version: 4&#10;", "0|12")}) {
        CHECK(boards_in(xml) == samples::puzzle + " ");
    }
    CHECK(boards_in(exported("data='version: 3&#10;5|", "0")) == "invalid ");
}

TEST_CASE("sheets with spare and empty rows and columns are read rightly or refused") {
    std::mt19937 random{9};
    int read = 0;
    for (int round = 0; round < 200; ++round) {
        const std::string separator(1, ",;\t"[random() % 3]);
        const std::string empty = std::array{"", "", "*", "0"}[random() % 4];
        const std::size_t left = random() % 2;
        const std::size_t width = left + 9 + (random() % 2);
        std::string sheet;
        std::string expected;
        const auto add_row = [&](std::string_view squares) {
            for (std::size_t cell = 0; cell < width; ++cell) {
                const bool is_spare = cell < left || cell - left >= squares.size();
                sheet += is_spare ? "" : squares[cell - left] == '.' ? empty : std::string(1, squares[cell - left]);
                sheet += cell + 1 < width ? separator : "\n";
            }
        };
        for (auto grids = 1 + (random() % 3); grids > 0; --grids) {
            const std::string puzzle = std::string{samples::puzzle}.replace(9 * (random() % 9), 9, 9, '.');
            expected += puzzle + " ";
            for (std::size_t row = 0; row < 9 + (grids + round) % 2; ++row) {
                add_row(std::string_view{puzzle}.substr(9 * row, 9));
            }
        }
        const std::string boards = boards_in(sheet);
        CHECK_MESSAGE((boards == expected || boards.find("invalid") != std::string::npos), sheet);
        read += boards == expected ? 1 : 0;
    }
    CHECK(read > 150);
}
