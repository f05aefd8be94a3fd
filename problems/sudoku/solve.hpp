#pragma once

#include <forage/options.hpp>
#include <forage/sudoku/board.hpp>

#include <cstdint>
#include <functional>

namespace forage::sudoku {

struct Solution : Outcome {
    Board board{}; ///< The board is empty unless solved.
};

/// `solve` finds one solution, the same on every CPU, without proving it the only one.
/// It throws `ConflictError` if the givens break a rule.
[[nodiscard]] Solution solve(const Board& givens, const Options& options = {});

/// The count is in `goals`, and stops at `limit`; a limit of 2 tests uniqueness. It throws as `solve` does.
[[nodiscard]] Enumeration count(const Board& givens, std::uint64_t limit, const Options& options = {});

/// `on_solution` is called once for each solution, until it returns false. The search throws as `solve` does.
Enumeration enumerate_solutions(const Board& givens, const std::function<bool(const Board&)>& on_solution,
                                const Options& options = {});

} // namespace forage::sudoku
