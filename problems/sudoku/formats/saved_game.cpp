#include <forage/sudoku/saved_game.hpp>

#include <forage/sudoku/formats.hpp>
#include <forage/sudoku/formats/scanner.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::sudoku {
namespace {

struct PlacedBoard {
    Board board;
    std::size_t line = 0;
};

PlacedBoard read_givens(std::string_view squares, std::size_t line) {
    try {
        return {.board = read_board(squares), .line = line};
    } catch (const text::InputError& error) {
        throw text::InputError{{}, line, "the givens line is damaged: " + error.cause()};
    }
}

/// Only the minus of a lone `-4` marks an entry. Among other symbols, as in `-4-5`, a dash is an empty square.
std::vector<std::size_t> find_entry_marks(std::string_view grid) {
    const auto is_gap = [&](std::size_t offset) {
        return offset >= grid.size() || std::string_view{" \t\n,;|[]()\""}.find(grid[offset]) != std::string_view::npos;
    };
    std::vector<std::size_t> marks;
    bool all_ones = true;
    for (std::size_t offset = 0; offset + 1 < grid.size(); ++offset) {
        if (grid[offset] == '-' && text::is_digit(grid[offset + 1]) && is_gap(offset - 1) && is_gap(offset + 2)) {
            marks.push_back(offset);
            all_ones = all_ones && grid[offset + 1] == '1';
        }
    }
    // No board has ten entries of 1: this is a program's -1 for an empty square, which is for `read_board` to judge.
    return all_ones && marks.size() > 9 ? std::vector<std::size_t>{} : marks;
}

/// The result has the board at `index`, and the number of boards.
std::pair<PlacedBoard, std::size_t> pick_board(std::string_view boards, std::size_t index) {
    auto lines = text::LineReader::from_string(boards);
    std::string chosen;
    std::size_t first_line = 0;
    std::size_t count = 0;
    split_boards(lines, [&](std::string_view board, std::size_t line) {
        if (count++ == index) {
            chosen = board;
            first_line = line;
        }
    });
    if (index >= count) {
        throw text::InputError{count == 0 ? "there is no puzzle"
                                          : fmt::format("there is no puzzle {}: the last is {}", index + 1, count)};
    }
    try {
        return {{.board = read_board(chosen), .line = first_line}, count};
    } catch (const text::InputError& error) {
        throw text::InputError{
            {}, first_line + std::max<std::size_t>(error.line(), 1) - 1, error.column(), error.cause()};
    }
}

Game start_game(const PlacedBoard& givens, const PlacedBoard& grid) {
    try {
        return {givens.board, grid.board};
    } catch (const ConflictError& error) {
        throw text::InputError{{}, grid.line, error.what()};
    } catch (const std::invalid_argument& error) {
        throw text::InputError{{}, givens.line, error.what()};
    }
}

} // namespace

std::string to_saved_game(const Game& game) {
    std::string saved;
    int written = 0;
    for (const int value : game.board().values()) {
        saved += fmt::format("{}{}", value, ++written % game.board().size() == 0 ? '\n' : ' ');
    }
    saved += "# givens: ";
    for (const int value : game.givens().values()) {
        saved += static_cast<char>('0' + value);
    }
    return saved + '\n';
}

OpenedGame read_game(std::string_view text, std::size_t index) {
    if (text.size() > max_game_bytes) {
        throw text::InputError{fmt::format("the game opens at most {} MiB of puzzles", max_game_bytes >> 20U)};
    }
    std::string boards;
    std::optional<PlacedBoard> givens;
    auto lines = text::LineReader::from_string(text);
    while (const auto line = lines.next()) {
        if (const auto squares = detail::saved_givens(line->text, line->number)) {
            if (givens) {
                throw lines.error("a saved game has one givens line, but this is a second");
            }
            givens = read_givens(*squares, line->number);
        } else if (!text::trim_start(line->text).starts_with('#')) { // A comment's numbers are no entries.
            boards += line->untrimmed;
        }
        boards += '\n';
    }

    // Reading the text with and without its negative entries tells them apart in any layout.
    const auto marks = find_entry_marks(boards);
    for (const std::size_t mark : marks) {
        boards[mark] = ' ';
    }
    const auto [grid, count] = pick_board(boards, index);
    if (givens && count > 1) {
        throw text::InputError{{}, givens->line, fmt::format("a saved game has one grid, but here are {}", count)};
    }
    if (!givens) {
        for (const std::size_t mark : marks) {
            boards[mark + 1] = '0';
        }
        givens = marks.empty() ? grid : pick_board(boards, index).first;
    }
    return {.game = start_game(*givens, grid), .puzzle_count = count};
}

} // namespace forage::sudoku
