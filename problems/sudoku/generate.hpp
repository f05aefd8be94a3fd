#pragma once

#include <forage/options.hpp>
#include <forage/sudoku/board.hpp>
#include <forage/sudoku/technique.hpp>

#include <cstdint>
#include <optional>

namespace forage::sudoku {

/// A symmetry leaves the pattern of givens unchanged.
enum class Symmetry : std::uint8_t {
    none,
    rotate180, ///< a half turn
    rotate90,  ///< a quarter turn
    mirror,    ///< swapping left and right
    flip,      ///< swapping top and bottom
    diagonal,  ///< swapping rows and columns
};

/// The same recipe gives the same puzzle on every platform, within one release.
struct Recipe {
    std::uint64_t seed = 0;                 ///< Each seed has its own series of puzzles.
    std::uint64_t index = 0;                ///< This picks one of the seed's puzzles.
    std::optional<Difficulty> difficulty{}; ///< Without one, any difficulty will do.
    Symmetry symmetry = Symmetry::none;
    std::optional<int> givens{}; ///< The puzzle has exactly this many. Without it, no given is spare.
};

/// A new puzzle converts to false, with empty boards, if a limit or a stop came first.
struct Generated : Outcome {
    Board puzzle{};
    Board solution{}; ///< This is the puzzle's only solution.
};

/// The 9x9 puzzle has exactly one solution. Unless the recipe sets `givens`, it would have several without any given
/// and its symmetric images. The limits hold for all of its searches together.
/// A number of givens that the symmetry or the difficulty puts out of reach throws `std::invalid_argument`.
[[nodiscard]] Generated generate(const Recipe& recipe, const Options& options = {});

namespace detail {

/// It throws `std::invalid_argument`, with the reason, for a number of givens that `generate` would seek in vain.
void check_recipe(const Recipe& recipe);

} // namespace detail
} // namespace forage::sudoku
