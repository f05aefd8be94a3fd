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

void write_diagnosis_as_json(plugin::JsonWriter json, const Diagnosis& diagnosis) {
    if (!diagnosis) {
        json.field("suspects", diagnosis.suspects);
        return;
    }
    json.field("unique", diagnosis.unique);
    if (diagnosis.difficulty) {
        json.field("difficulty", name_of(*diagnosis.difficulty));
    } else {
        json.field("differences", diagnosis.differences);
    }
}

void write_diagnosis_as_text(plugin::Query& query, const Diagnosis& diagnosis) {
    if (diagnosis.difficulty) {
        query.print("one solution; difficulty: {}\n", name_of(*diagnosis.difficulty));
    } else if (diagnosis) {
        query.print("several solutions; two of them differ in {}\n", square_names(diagnosis.differences, "and"));
    } else if (diagnosis.suspects.empty()) {
        query.write("no solution; more than one given is wrong\n");
    } else {
        query.print("no solution; there is one without the given in {}\n", square_names(diagnosis.suspects, "or"));
    }
}

void check_board(const SpeltBoard& puzzle, const plugin::Entry& /*entry*/, plugin::Query& query) {
    explore_assignments(query, puzzle.board, 2);
    const Diagnosis diagnosis = check(puzzle.board, query.options());
    if (!query.record(diagnosis) && diagnosis.status != Status::no_solution) {
        return;
    }
    if (query.wants_json()) {
        write_diagnosis_as_json(query.json(), diagnosis);
    } else {
        write_diagnosis_as_text(query, diagnosis);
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
