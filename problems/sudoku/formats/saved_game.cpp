#include <forage/sudoku/saved_game.hpp>

#include <forage/sudoku/formats/scanner.hpp>

#include <fmt/format.h>

namespace forage::sudoku {

std::string to_saved_game(const Game& game) {
    const auto rows = detail::draw_rows(game.board(), Symbols::from_one, {.between_squares = " ", .empty_square = "0"});
    return fmt::format("{}\n# givens: {}\n", rows, fmt::join(game.givens().values(), ""));
}

OpenedGame read_game(std::string_view text, std::size_t index) {
    if (text.size() > max_game_bytes) {
        throw text::InputError{fmt::format("the game opens at most {} MiB of puzzles", max_game_bytes >> 20U)};
    }
    std::string boards;
    std::optional<Board> givens;
    std::size_t givens_line = 0;
    for (auto lines = text::LineReader::from_string(text); const auto line = lines.next(); boards += '\n') {
        const auto squares = detail::saved_givens(line->text, line->number);
        if (!squares) {
            boards += line->untrimmed;
        } else if (givens) {
            throw lines.error("a saved game has one givens line, but this is a second");
        } else {
            givens_line = line->number;
            try {
                givens = read_board(*squares);
            } catch (const text::InputError& error) {
                throw lines.error("the givens line is damaged: " + error.cause());
            }
        }
    }

    std::string grid;
    std::size_t grid_line = 0;
    std::size_t count = 0;
    auto lines = text::LineReader::from_string(boards);
    split_boards(lines, [&](std::string_view board, std::size_t line) {
        if (count++ == index) {
            grid = std::string(line - 1, '\n').append(board); // An error then has its line in the whole text.
            grid_line = line;
        }
    });
    if (count != 0 && index >= count) {
        throw text::InputError{fmt::format("there is no puzzle {}: the last is {}", index + 1, count)};
    }
    if (givens && count > 1) {
        throw text::InputError{{}, givens_line, fmt::format("a saved game has one grid, but here are {}", count)};
    }
    try {
        return {.game = {givens ? *givens : read_board(grid), detail::read_with_entries(grid)}, .puzzle_count = count};
    } catch (const ConflictError& error) {
        throw text::InputError{{}, grid_line, error.what()};
    } catch (const std::invalid_argument& error) {
        throw text::InputError{{}, givens ? givens_line : grid_line, error.what()};
    }
}

} // namespace forage::sudoku
