#pragma once

#include <forage/options.hpp>
#include <forage/sudoku/board.hpp>
#include <forage/sudoku/technique.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace forage::sudoku {

struct Candidate {
    Position square; ///< Its row and column count from 0.
    int value = 0;   ///< Values count from 1.

    bool operator==(const Candidate&) const = default;
};

/// A step is one deduction. It either fills one square or rules candidates out.
struct Step {
    Technique technique = Technique::trial;
    std::string text{};              ///< The reasoning is for a beginner, and omits the technique's name.
    std::vector<Candidate> place{};  ///< The step fills these squares.
    std::vector<Candidate> remove{}; ///< The step rules these out.
};

/// An explanation converts to true when the board has a solution and no limit came first; otherwise it has no steps.
struct Explanation : Outcome {
    Board solution{};    ///< The steps lead towards this solution.
    bool unique = false; ///< If not, a `trial` follows `solution`; every other step holds in all solutions.
    Difficulty difficulty = Difficulty::easy; ///< The hardest of `steps` sets it.
    std::vector<Step> steps{};                ///< They are in the order to take them.
};

/// The steps fill the board, each by the simplest technique that applies. The limits hold for the search for a
/// solution and those for chains together. It throws `ConflictError` if the board breaks a rule.
[[nodiscard]] Explanation explain(const Board& board, const Options& options = {});

/// A hint is the steps of `explain` up to and including the first that fills a square. A full board has none.
[[nodiscard]] Explanation hint(const Board& board, const Options& options = {});

/// A solvable board gets the difficulty that `explain` gives, with no search or sentences. It throws as `explain` does.
[[nodiscard]] Difficulty rate(const Board& board);

namespace detail {

struct Lesson {
    std::size_t placements = SIZE_MAX; ///< The steps end when this many squares are filled.
    Symbols symbols = Symbols::from_one;
    bool only_if_unique = false; ///< A board with several solutions then gets no steps.
};

[[nodiscard]] Explanation teach(const Board& board, const Lesson& lesson, const Options& options);

} // namespace detail
} // namespace forage::sudoku
