#include <forage/sudoku/check.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/search/tutor/names.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

std::string square_names(const std::vector<Position>& squares, std::string_view conjunction) {
    std::vector<std::string> words(squares.size());
    std::ranges::transform(squares, words.begin(), [](Position square) { return square_name(square); });
    return listed(words, conjunction);
}

void check_board(const SpeltBoard& puzzle, const plugin::Entry& /*entry*/, plugin::Query& query) {
    explore_assignments(query, puzzle.board, 2);
    const Diagnosis diagnosis = check(puzzle.board, query.options());
    if (!query.record(diagnosis) && diagnosis.status != Status::no_solution) {
        return;
    }
    const bool as_json = query.wants_json();
    if (as_json && diagnosis.difficulty) {
        query.json().field("unique", true).field("difficulty", name_of(*diagnosis.difficulty));
    } else if (as_json && diagnosis) {
        query.json().field("unique", false).field("differences", diagnosis.differences);
    } else if (as_json) {
        query.json().field("suspects", diagnosis.suspects);
    } else if (diagnosis.difficulty) {
        query.print("one solution; difficulty: {}\n", name_of(*diagnosis.difficulty));
    } else if (diagnosis) {
        query.print("several solutions; two of them differ in {}\n", square_names(diagnosis.differences, "and"));
    } else if (diagnosis.suspects.empty()) {
        query.write("no solution; more than one given is wrong\n");
    } else {
        query.print("no solution; there is one without the given in {}\n", square_names(diagnosis.suspects, "or"));
    }
}

} // namespace

plugin::Verb check_verb() {
    return puzzle_verb({.name = "check",
                        .summary = "say whether each puzzle has just one solution, and where to look if not",
                        .example = with_sample_puzzle("forage sudoku check "),
                        .run = [](plugin::Invocation& call) { answer_each_board(call, check_board); }});
}

} // namespace forage::sudoku::detail
