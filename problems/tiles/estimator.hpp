#pragma once

// Linear conflicts and pattern databases have one shape. Each of two views sorts the tiles into groups; a group's key
// is the sum of its tiles' weights, and a table gives the key's value. So a move changes one key in each view.

#include <forage/tiles/board.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace forage::tiles {

/// Each is a lower bound on the moves left. The weakest comes first.
enum class Heuristic : std::uint8_t { manhattan, conflict, pdb };

namespace detail {

class PatternTable;
using PatternTables = std::vector<std::shared_ptr<const PatternTable>>;

/// A term is what one tile adds to one view.
struct Term {
    const std::uint8_t* table = nullptr;
    unsigned group = 0;
    std::array<std::uint32_t, max_cells> weights{};
};

/// Holds a board's keys, and the sum of each view. Unless the views are patterns, the first includes Manhattan
/// distance.
struct HeuristicState {
    std::array<std::array<std::uint32_t, max_side>, 2> keys{};
    std::array<int, 2> sums{};

    bool operator==(const HeuristicState&) const = default;
};

template <Heuristic Kind>
class InPlacePuzzle;

} // namespace detail

/// Computes a heuristic for one size and goal. Threads may share it.
class Estimator {
public:
    /// `Heuristic::pdb` is std::invalid_argument here: it needs tables, and comes from `Solver::prepare`.
    Estimator(Size size, Goal goal, Heuristic heuristic) : Estimator(size, goal, heuristic, {}) {}

    /// No solution of `cells` has fewer moves than this.
    [[nodiscard]] int operator()(const Cells& cells) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Heuristic heuristic() const { return heuristic_; }
    /// Returns the bytes of its pattern databases, which count against a search's memory.
    [[nodiscard]] std::size_t table_bytes() const;
    [[nodiscard]] const Cells& goal() const { return goal_; }

private:
    template <Heuristic Kind>
    friend class detail::InPlacePuzzle;
    template <class Tiles>
    friend class Puzzle;
    friend class Solver;

    Estimator(Size size, Goal goal, Heuristic heuristic, detail::PatternTables tables);

    /// Returns the rows plus the columns between a cell and a tile's home, or 0 for the blank.
    [[nodiscard]] int distance(unsigned tile, unsigned cell) const { return distances_[tile][cell]; }
    void add_lines();
    void add_patterns(Goal goal);
    [[nodiscard]] detail::HeuristicState state_of(const Cells& cells) const;

    static constexpr unsigned padded_cells = 32;

    std::array<std::array<std::int8_t, padded_cells>, max_cells> distances_{};
    std::array<std::array<detail::Term, 2>, max_cells> terms_{};
    std::array<const std::uint8_t*, max_side> group_tables_{};
    Size size_;
    Cells goal_;
    Heuristic heuristic_;
    detail::PatternTables tables_;
};

} // namespace forage::tiles
