#include <forage/sudoku/check.hpp>

#include <forage/search_series.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/solve.hpp>

namespace forage::sudoku {
namespace {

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

std::vector<Position> suspects_among(const Board& givens, SearchSeries& searches) {
    return squares_where(givens, [&](Position square) {
        if (givens.at(square) == 0 || !searches.may_go_on()) {
            return false;
        }
        Board fewer = givens;
        fewer.set(square, 0);
        return static_cast<bool>(searches.run([&](const Options& left) { return solve(fewer, left); }));
    });
}

} // namespace

Diagnosis check(const Board& givens, const Options& options) {
    SearchSeries searches{options};
    std::vector<Board> solutions;
    const auto keep_two = [&](const Board& solution) {
        solutions.push_back(solution);
        return solutions.size() < 2;
    };
    static_cast<void>(searches.run([&](const Options& left) { return enumerate_solutions(givens, keep_two, left); }));
    Diagnosis diagnosis{};
    if (solutions.empty()) {
        diagnosis.suspects = suspects_among(givens, searches);
    } else {
        diagnosis.solution = solutions.front();
        diagnosis.unique = solutions.size() == 1;
        diagnosis.difficulty = diagnosis.unique ? std::optional{rate(givens)} : std::nullopt;
        diagnosis.differences = squares_where(
            givens, [&](Position square) { return solutions.front().at(square) != solutions.back().at(square); });
    }
    if (searches.stopped()) {
        return {searches.outcome(false)};
    }
    static_cast<Outcome&>(diagnosis) = searches.outcome(!solutions.empty());
    return diagnosis;
}

} // namespace forage::sudoku
