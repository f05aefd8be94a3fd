#include "targets.hpp"

#include <forage/sudoku/formats.hpp>
#include <forage/sudoku/saved_game.hpp>

namespace forage::fuzz {
namespace {

using text::LineReader;

void read_sudoku_file(std::string_view bytes) {
    accepts([&] { return sudoku::read_board(bytes); });
    auto lines = LineReader::from_string(bytes);
    sudoku::split_boards(lines, [](std::string_view board, std::size_t /*line*/) {
        accepts([&] { return sudoku::read_spelt_board(board); });
    });
}

void reopen_game(std::string_view bytes) {
    accepts([&] { return sudoku::read_game(bytes, 1); });
    const std::string saved = sudoku::to_saved_game(sudoku::read_game(bytes).game);
    std::string again;
    accepts([&] { again = sudoku::to_saved_game(sudoku::read_game(saved).game); });
    require(again == saved, "a saved game reads back");
}

const Targets sudoku_targets{{"sudoku-file", read_sudoku_file}, {"sudoku-saved", reopen_game}};

} // namespace
} // namespace forage::fuzz
