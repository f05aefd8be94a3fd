#include <forage/sudoku/check.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/search/tutor/names.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

/// An identifier is spelt like the other fixed values in JSON: `naked_single`, `x_wing`.
std::string identifier_of(Technique technique) {
    std::string name = text::to_lower(name_of(technique));
    std::ranges::replace_if(name, [](char character) { return !text::is_letter(character); }, '_');
    return name;
}

void write_candidates(plugin::JsonWriter& json, std::string_view name, const std::vector<Candidate>& candidates) {
    json.key(name).begin_array();
    for (const auto& [square, value] : candidates) {
        json.array(square.row, square.col, value);
    }
    json.end_array();
}

void write_steps(plugin::Query& query, const std::vector<Step>& steps) {
    if (!query.wants_json()) {
        int number = 0;
        for (const Step& step : steps) {
            query.print("{}. {}: {}\n", ++number, name_of(step.technique), step.text);
        }
        return;
    }
    plugin::JsonWriter json = query.json();
    json.key("steps").begin_array();
    for (const Step& step : steps) {
        json.begin_object().field("technique", identifier_of(step.technique)).field("text", step.text);
        write_candidates(json, "place", step.place);
        write_candidates(json, "remove", step.remove);
        json.end_object();
    }
    json.end_array();
}

Explanation record_lesson(const SpeltBoard& puzzle, std::size_t placements, plugin::Query& query) {
    explore_assignments(query, puzzle.board, 2);
    const Lesson lesson{.placements = placements, .symbols = puzzle.symbols, .only_if_unique = true};
    Explanation explanation = teach(puzzle.board, lesson, query.options());
    if (query.record(explanation) && !explanation.unique) {
        throw text::InputError{"this puzzle has several solutions, so no reasoning leads to just one"};
    }
    return explanation;
}

std::string square_names(const std::vector<Position>& squares, std::string_view conjunction) {
    std::vector<std::string> words(squares.size());
    std::ranges::transform(squares, words.begin(), [](Position square) { return square_name(square); });
    return listed(words, conjunction);
}

} // namespace

void explain_board(const SpeltBoard& puzzle, const plugin::Entry& /*entry*/, plugin::Query& query) {
    const Explanation explanation = record_lesson(puzzle, puzzle.board.values().size(), query);
    if (!explanation) {
        return;
    }
    const std::string solution = to_line(explanation.solution, puzzle.symbols);
    if (query.wants_json()) {
        query.json().field("difficulty", name_of(explanation.difficulty)).field("solution", solution);
        write_steps(query, explanation.steps);
    } else {
        query.print("difficulty: {}\n", name_of(explanation.difficulty));
        write_steps(query, explanation.steps);
        query.print("solution: {}\n\n", solution);
    }
}

void hint_at_board(const SpeltBoard& puzzle, const plugin::Entry& /*entry*/, plugin::Query& query) {
    const Explanation explanation = record_lesson(puzzle, 1, query);
    if (!explanation) {
        return;
    }
    write_steps(query, explanation.steps);
    if (explanation.steps.empty() && !query.wants_json()) {
        query.write("Every square is filled already.\n");
    }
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

} // namespace forage::sudoku::detail
