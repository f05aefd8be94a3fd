#include <forage/sudoku/solve.hpp>

#include <forage/enumerate.hpp>
#include <forage/sudoku/search/puzzle.hpp>

namespace forage::sudoku {

Solution solve(const Board& givens, const Options& options) {
    Solution solution{};
    const auto keep_first = [&](const Board& board) {
        solution.board = board;
        return false;
    };
    static_cast<Outcome&>(solution) = enumerate_solutions(givens, keep_first, options);
    return solution;
}

Enumeration count(const Board& givens, std::uint64_t limit, const Options& options) {
    return detail::with_puzzle(givens, [&](const auto& puzzle) { return count_goals(puzzle, limit, options); });
}

Enumeration enumerate_solutions(const Board& givens, const std::function<bool(const Board&)>& on_solution,
                                const Options& options) {
    return detail::with_puzzle(givens, [&]<class P>(const P& puzzle) {
        return enumerate_goals(puzzle, [&](const StateOf<P>& goal) { return on_solution(P::to_board(goal)); }, options);
    });
}

} // namespace forage::sudoku
