#include <forage/sudoku/check.hpp>
#include <forage/sudoku/explain.hpp>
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
    for (std::size_t index = 0; index < board.values().size(); ++index) {
        if (const Position square = geometry_of(board.box_size()).position_of(index); holds(square)) {
            squares.push_back(square);
        }
    }
    return squares;
}

Deduction next_deduction(const PencilMarks& marks, const Names& names, SearchSeries& searches,
                         const Explanation& goal) {
    Found found = simplest_deduction(marks, &names);
    if (!found) {
        found = shortest_alternating_chain(marks, names, searches);
    }
    if (!found) {
        found = shortest_forcing_chain(marks, names);
    }
    return found ? *std::move(found) : trial(marks, names, goal.solution, goal.unique);
}

Step to_step(Deduction deduction, const Geometry& grid) {
    const auto to_candidate = [&](Mark mark) { return Candidate{grid.position_of(mark.square), mark.digit + 1}; };
    Step step{deduction.technique, std::move(deduction.text)};
    std::ranges::transform(deduction.removals, std::back_inserter(step.remove), to_candidate);
    if (deduction.placed) {
        step.place.push_back(to_candidate(*deduction.placed));
    }
    return step;
}

} // namespace

Explanation teach(const Board& board, const Lesson& lesson, const Options& options) {
    SearchSeries series{options};
    PencilMarks marks{board};
    const Names names{marks.geometry(), lesson.symbols};
    const std::vector<Board> solutions = two_solutions(board, series);
    Explanation explanation{{}, solutions.empty() ? Board{} : solutions.front(), solutions.size() == 1};
    std::size_t placements =
        explanation.unique || (!solutions.empty() && !lesson.only_if_unique) ? lesson.placements : 0;
    while (placements > 0 && !marks.is_full() && series.may_go_on()) {
        Deduction deduction = next_deduction(marks, names, series, explanation);
        deduction.apply_to(marks);
        const Step& step = explanation.steps.emplace_back(to_step(std::move(deduction), marks.geometry()));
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
        const auto deduction = detail::simplest_deduction(marks, nullptr);
        if (!deduction) {
            return Difficulty::expert; // A chain would not change that, so none is sought.
        }
        hardest = std::max(hardest, deduction->technique);
        deduction->apply_to(marks);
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
