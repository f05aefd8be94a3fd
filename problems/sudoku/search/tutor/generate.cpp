// A puzzle is a random full board with its squares emptied in random order, for as long as one solution is left.
// Squares are then given again, if a number of givens is asked for. Puzzles of another difficulty are thrown away.

#include <forage/random.hpp>
#include <forage/search_series.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/generate.hpp>
#include <forage/sudoku/model/geometry.hpp>
#include <forage/sudoku/solve.hpp>

#include <boost/container/static_vector.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace forage::sudoku {
namespace detail {
namespace {

constexpr const Geometry& classic = geometry_of(3);

/// A symmetry turns an orbit's squares into each other, so all are given or none is.
using Orbit = boost::container::static_vector<std::size_t, 4>;

std::size_t image_of(std::size_t square, Symmetry symmetry) {
    const std::size_t row = square / 9;
    const std::size_t column = square % 9;
    switch (symmetry) {
    case Symmetry::rotate180:
        return classic.square_count - 1 - square;
    case Symmetry::rotate90:
        return (column * 9) + 8 - row;
    case Symmetry::mirror:
        return (row * 9) + 8 - column;
    case Symmetry::flip:
        return ((8 - row) * 9) + column;
    case Symmetry::diagonal:
        return (column * 9) + row;
    case Symmetry::none:
        break;
    }
    return square;
}

std::vector<Orbit> orbits_of(Symmetry symmetry) {
    std::vector<Orbit> orbits;
    orbits.reserve(classic.square_count);
    for (std::size_t square = 0; square < classic.square_count; ++square) {
        Orbit orbit{square};
        for (std::size_t image = image_of(square, symmetry); image != square; image = image_of(image, symmetry)) {
            orbit.push_back(image);
        }
        if (std::ranges::min(orbit) == square) {
            orbits.push_back(orbit);
        }
    }
    return orbits;
}

/// The boxes on the diagonal share no line, so they can be filled freely.
Board random_diagonal_boxes(Random& random) {
    Board board;
    std::array<int, 9> values{};
    std::iota(values.begin(), values.end(), 1);
    for (const std::size_t box : {0U, 4U, 8U}) {
        random.shuffle(values);
        for (std::size_t place = 0; place < 9; ++place) {
            board.set(classic.position_of(classic.squares_of(classic.first_box + box)[place]), values[place]);
        }
    }
    return board;
}

/// The order of the nine lines keeps each box's three together.
std::array<std::size_t, 9> random_line_order(Random& random) {
    std::array<std::size_t, 3> bands{0, 3, 6};
    random.shuffle(bands);
    std::array<std::size_t, 9> lines{};
    for (std::size_t band = 0; band < 3; ++band) {
        const auto three = std::span{lines}.subspan(band * 3, 3);
        std::iota(three.begin(), three.end(), bands[band]);
        random.shuffle(three);
    }
    return lines;
}

/// The board stays equivalent, but the search's liking for small digits and early squares does not show.
Board reshuffled(const Board& full, Random& random) {
    const auto rows = random_line_order(random);
    const auto columns = random_line_order(random);
    std::array<std::uint8_t, 9> renamed{1, 2, 3, 4, 5, 6, 7, 8, 9};
    random.shuffle(renamed);
    std::array<std::uint8_t, classic.square_count> values{};
    for (std::size_t square = 0; square < classic.square_count; ++square) {
        values[square] = renamed[full.values()[(rows[square / 9] * 9) + columns[square % 9]] - 1U];
    }
    return Board{values};
}

class Givens {
public:
    explicit Givens(const Board& solution) : solution_{solution.values()} {
        std::ranges::copy(solution_, values_.begin());
        units_with_.fill(bit_at(classic.unit_count) - 1);
    }

    [[nodiscard]] Board board() const { return Board{values_}; }

    /// Given squares become empty, and empty ones are given again.
    void toggle(const Orbit& orbit) {
        for (const std::size_t square : orbit) {
            values_[square] ^= solution_[square];
            units_with_[solution_[square] - 1U] ^= classic.unit_set_of(square);
        }
    }

    /// If an empty square is a naked or hidden single, emptying it cannot have added a solution.
    [[nodiscard]] bool is_single(std::size_t square) const {
        const auto rules_out = [&](Bits units) { return (units & classic.unit_set_of(square)) != 0; };
        const auto is_only_place_in = [&](std::size_t unit) {
            return std::ranges::all_of(classic.squares_of(unit), [&](std::size_t other) {
                return other == square || values_[other] != 0 ||
                       (units_with_[solution_[square] - 1U] & classic.unit_set_of(other)) != 0;
            });
        };
        return std::ranges::count_if(units_with_, rules_out) == 8 ||
               std::ranges::any_of(classic.units_of(square), is_only_place_in);
    }

private:
    std::span<const std::uint8_t> solution_;
    std::array<std::uint8_t, classic.square_count> values_{};
    std::array<Bits, 9> units_with_{}; // Each digit has the units where it is given.
};

bool is_proved_unique(const Board& board, SearchSeries& searches) {
    const Enumeration found = searches.run_briefly([&](const Options& options) { return count(board, 2, options); });
    return found && found.goals == 1;
}

Board with_fewer_givens(const Board& solution, std::span<const Orbit> orbits, SearchSeries& searches) {
    Givens givens{solution};
    for (const Orbit& orbit : orbits) {
        givens.toggle(orbit);
        const bool obvious = std::ranges::all_of(orbit, [&](std::size_t square) { return givens.is_single(square); });
        if (!obvious && !is_proved_unique(givens.board(), searches)) {
            givens.toggle(orbit);
        }
    }
    return givens.board();
}

/// Empty orbits are given again until the recipe's number is met, but none that would make the puzzle too easy.
std::optional<Board> with_exact_givens(Board puzzle, const Board& solution, std::span<const Orbit> orbits,
                                       const Recipe& recipe) {
    const auto is_too_easy = [&](const Board& board) {
        return recipe.difficulty > Difficulty::easy && rate(board) < recipe.difficulty;
    };
    const auto is_empty = [&](const Orbit& orbit) { return puzzle.values()[orbit.front()] == 0; };
    std::ptrdiff_t wanted = recipe.givens.value_or(0) - std::ranges::count_if(puzzle.values(), std::identity{});
    if (wanted < 0 || is_too_easy(puzzle)) {
        return std::nullopt;
    }
    // Only the squares that are their own images can make up what whole orbits leave over.
    const std::ptrdiff_t whole =
        std::ssize(std::ranges::max(orbits, {}, [](const Orbit& orbit) { return orbit.size(); }));
    auto lone = std::ranges::count_if(orbits, [&](const Orbit& orbit) { return orbit.size() == 1 && is_empty(orbit); });
    for (const Orbit& orbit : orbits) {
        if (!is_empty(orbit)) {
            continue;
        }
        lone -= orbit.size() == 1 ? 1 : 0;
        const std::ptrdiff_t rest = wanted - std::ssize(orbit);
        if (rest < 0 || rest % whole > lone) {
            continue;
        }
        Board fuller = puzzle;
        for (const std::size_t square : orbit) {
            fuller.set(classic.position_of(square), solution.values()[square]);
        }
        if (!is_too_easy(fuller)) {
            puzzle = fuller;
            wanted = rest;
        }
    }
    return wanted == 0 ? std::optional{puzzle} : std::nullopt;
}

} // namespace

void check_recipe(const Recipe& recipe) {
    constexpr int fewest_possible = 17;
    constexpr int most_possible = 80;
    // Beyond these two bounds, puzzles exist but turn up too seldom among random ones to wait for.
    constexpr int most_unless_easy = 60;
    const int fewest = recipe.symmetry == Symmetry::none ? 20 : 24;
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
    if (givens < fewest) {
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

} // namespace detail

Generated generate(const Recipe& recipe, const Options& options) {
    detail::check_recipe(recipe);
    Random random{recipe.seed, recipe.index};
    forage::SearchSeries searches{options};
    auto orbits = detail::orbits_of(recipe.symmetry);
    while (searches.may_go_on()) {
        const Board start = detail::random_diagonal_boxes(random);
        const Solution full = searches.run_briefly([&](const Options& left) { return solve(start, left); });
        if (!full) {
            continue;
        }
        const Board solution = detail::reshuffled(full.board, random);
        random.shuffle(orbits);
        std::optional puzzle = detail::with_fewer_givens(solution, orbits, searches);
        if (recipe.givens) {
            random.shuffle(orbits);
            puzzle = detail::with_exact_givens(*puzzle, solution, orbits, recipe);
        }
        if (!puzzle || (recipe.difficulty && rate(*puzzle) != *recipe.difficulty)) {
            continue;
        }
        if (detail::is_proved_unique(*puzzle, searches) && !searches.stopped()) {
            return {searches.outcome(true), *puzzle, solution};
        }
    }
    return {searches.outcome(false), Board{}, Board{}};
}

} // namespace forage::sudoku
