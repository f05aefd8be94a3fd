#include <forage/sudoku/assignments.hpp>
#include <forage/sudoku/formats/scanner.hpp>
#include <forage/sudoku/plugin/plugin.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

/// A puzzle, even a mistyped one, must be told from the name of a file that does not exist.
bool is_like_a_puzzle(std::string_view argument) {
    constexpr std::size_t fewest_squares = 9;
    const Row line = scan_line(argument);
    const bool is_squares = line.kind != LineKind::title && line.squares.size() >= fewest_squares;
    const bool has_extension =
        argument.size() < 81 && std::ranges::count(argument, '.') == 1 && text::is_letter(argument.back());
    return (is_squares && !has_extension) || argument.find('\n') != std::string_view::npos;
}

} // namespace

plugin::Input open_puzzles(const plugin::Invocation& call) { return call.open_or_literal("FILE", is_like_a_puzzle); }

void answer_each_board(plugin::Invocation& call,
                       const std::function<void(const SpeltBoard&, const plugin::Entry&, plugin::Query&)>& answer) {
    const auto answer_entry = [&](const plugin::Entry& entry, plugin::Query& query) {
        const SpeltBoard puzzle = read_spelt_board(entry.text);
        try {
            answer(puzzle, entry, query);
        } catch (const ConflictError& error) {
            throw text::InputError{describe_conflict(error.conflict(), puzzle.symbols)};
        }
    };
    const auto split_into_entries = [](text::LineReader& lines, plugin::Entries& entries) {
        split_boards(lines, [&](std::string_view text, std::size_t line) { entries.add(text, line); });
    };
    call.answer_each(open_puzzles(call), [&]() -> plugin::Solver { return answer_entry; }, split_into_entries);
}

void explore_assignments(plugin::Query& query, const Board& givens, std::uint64_t most_solutions) {
    if (query.wants_explored()) {
        query.explore(Assignments{givens}, most_solutions);
    }
}

} // namespace forage::sudoku::detail
