#include <forage/sudoku/check.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/search/tutor/chains.hpp>
#include <forage/sudoku/search/tutor/deduction.hpp>
#include <forage/sudoku/solve.hpp>

#include <algorithm>

namespace forage::sudoku {
namespace detail {
namespace {

/// Returns no solution, the only one, or the first two of several.
std::vector<Board> two_solutions(const Board& givens, SearchSeries& searches) {
    std::vector<Board> solutions;
    const auto keep = [&](const Board& solution) {
        solutions.push_back(solution);
        return solutions.size() < 2;
    };
    (void)searches.run([&](const Options& left) { return enumerate_solutions(givens, keep, left); });
    return solutions;
}

std::vector<Position> squares_where(const Board& board, auto holds) {
    std::vector<Position> squares;
    for (int row = 0; row < board.size(); ++row) {
        for (int col = 0; col < board.size(); ++col) {
            if (holds(Position{row, col})) {
                squares.push_back({row, col});
            }
        }
    }
    return squares;
}

/// Takes the simplest step, and keeps the marks up to date.
Step take_step(PencilMarks& marks, const Names& names, ChainSearches& searches, const Explanation& goal) {
    const auto to_candidate = [&](Mark mark) {
        return Candidate{marks.geometry().position_of(mark.square), mark.digit + 1};
    };
    const auto remove = [&](Step step, const auto& removals) {
        for (const Mark mark : removals) {
            step.remove.push_back(to_candidate(mark));
            marks.remove(mark);
        }
        return step;
    };
    auto deduction = simplest_deduction(marks);
    if (!deduction) {
        for (const auto find : {shortest_alternating_chain, shortest_forcing_chain}) {
            if (const auto chain = find(marks, names, searches)) {
                return remove({chain->technique, chain->text}, chain->removals);
            }
        }
        deduction = trial(marks, goal.solution);
    }
    Step step = remove({deduction->technique, sentence(*deduction, marks, names, goal.unique)}, deduction->removals);
    if (step.remove.empty()) {
        step.place.push_back(to_candidate(mark_at(deduction->squares.front(), first_of(deduction->digits))));
        apply_deduction(*deduction, marks);
    }
    return step;
}

} // namespace

Explanation teach(const Board& board, const Lesson& lesson, const Options& options) {
    SearchSeries series{options};
    PencilMarks marks{board};
    const Names names{marks.geometry(), lesson.symbols};
    ChainSearches searches{series};
    const std::vector<Board> solutions = two_solutions(board, series);
    Explanation explanation{{}, solutions.empty() ? Board{} : solutions.front(), solutions.size() == 1};
    std::size_t placements =
        explanation.unique || (!solutions.empty() && !lesson.only_if_unique) ? lesson.placements : 0;
    while (placements > 0 && !marks.is_full() && series.may_go_on()) {
        const Step& step = explanation.steps.emplace_back(take_step(marks, names, searches, explanation));
        explanation.difficulty = std::max(explanation.difficulty, difficulty_of(step.technique));
        placements -= step.place.size();
    }
    if (series.stopped()) {
        return {series.outcome(false)};
    }
    static_cast<Outcome&>(explanation) = series.outcome(!solutions.empty());
    return explanation;
}

} // namespace detail

Explanation explain(const Board& board, const Options& options) { return detail::teach(board, {}, options); }

Explanation hint(const Board& board, const Options& options) {
    return detail::teach(board, {.placements = 1}, options);
}

Difficulty rate(const Board& board) {
    detail::PencilMarks marks{board};
    Technique hardest = Technique::naked_single;
    while (!marks.is_full()) {
        const auto deduction = detail::simplest_deduction(marks);
        if (!deduction) {
            return Difficulty::expert; // A chain would not change that, so none is sought.
        }
        hardest = std::max(hardest, deduction->technique);
        detail::apply_deduction(*deduction, marks);
    }
    return difficulty_of(hardest);
}

Diagnosis check(const Board& givens, const Options& options) {
    SearchSeries searches{options};
    const std::vector<Board> solutions = detail::two_solutions(givens, searches);
    Diagnosis diagnosis{};
    if (solutions.empty()) {
        diagnosis.suspects = detail::squares_where(givens, [&](Position square) {
            if (givens.at(square) == 0 || !searches.may_go_on()) {
                return false;
            }
            Board fewer = givens;
            fewer.set(square, 0);
            return static_cast<bool>(searches.run([&](const Options& left) { return solve(fewer, left); }));
        });
    } else {
        diagnosis.solution = solutions.front();
        diagnosis.unique = solutions.size() == 1;
        diagnosis.difficulty = diagnosis.unique ? std::optional{rate(givens)} : std::nullopt;
        diagnosis.differences = detail::squares_where(
            givens, [&](Position square) { return solutions.front().at(square) != solutions.back().at(square); });
    }
    if (searches.stopped()) {
        return {searches.outcome(false)};
    }
    static_cast<Outcome&>(diagnosis) = searches.outcome(!solutions.empty());
    return diagnosis;
}

} // namespace forage::sudoku
