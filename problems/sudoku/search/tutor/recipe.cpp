#include <forage/sudoku/generate.hpp>

#include <fmt/core.h>

namespace forage::sudoku::detail {
namespace {

constexpr int fewest_possible = 17;
constexpr int most_possible = 80;

// Beyond these two bounds, puzzles exist but turn up too seldom among random ones to wait for.
constexpr int most_unless_easy = 60;

int fewest_within_reach(Symmetry symmetry) { return symmetry == Symmetry::none ? 20 : 24; }

} // namespace

void check_recipe(const Recipe& recipe) {
    if (!recipe.givens) {
        return;
    }
    const int givens = *recipe.givens;
    if (givens < fewest_possible) {
        throw std::invalid_argument{
            fmt::format("no puzzle with fewer than {} givens has just one solution", fewest_possible)};
    }
    if (givens > most_possible) {
        throw std::invalid_argument{fmt::format("a puzzle needs an empty square, so the most is {}", most_possible)};
    }
    if (const int fewest = fewest_within_reach(recipe.symmetry); givens < fewest) {
        throw std::invalid_argument{fmt::format("{}puzzles with {} givens are too rare to find; ask for at least {}",
                                                recipe.symmetry == Symmetry::none ? "" : "symmetric ", givens, fewest)};
    }
    if (const Difficulty level = recipe.difficulty.value_or(Difficulty::easy);
        level != Difficulty::easy && givens > most_unless_easy) {
        throw std::invalid_argument{fmt::format("{} puzzles with {} givens are too rare to find; ask for at most {}",
                                                name_of(level), givens, most_unless_easy)};
    }
    if (recipe.symmetry == Symmetry::rotate90 && givens % 4 > 1) {
        throw std::invalid_argument{
            fmt::format("a quarter turn puts givens in fours round the centre, so {} cannot be; ask for {} or {}",
                        givens, givens - (givens % 4) + 1, givens - (givens % 4) + 4)};
    }
}

} // namespace forage::sudoku::detail
