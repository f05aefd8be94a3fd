#pragma once

// This puzzle is for IDA*: moves change one state, and update the heuristic by what the one tile changes.

#include <forage/tiles/board.hpp>
#include <forage/tiles/estimator.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace forage::tiles::detail {

template <Heuristic Kind>
class InPlacePuzzle {
public:
    struct State {
        // These are not bytes, as the compiler must assume that writing a byte changes anything.
        std::array<std::uint16_t, max_cells + 1> tiles{};
        std::uint32_t blank = 0;
        HeuristicState estimate{}; ///< Manhattan distance does not use it.

        bool operator==(const State&) const = default;
    };

    /// Narrower fields would be packed into one register for each move that is tried.
    struct PlainMove {
        std::size_t from = 0;
        std::size_t to = 0;
    };

    struct IncrementalMove {
        std::uint16_t from = 0;
        std::uint16_t to = 0;
        std::array<std::int16_t, 2> changes{}; ///< The move adds these to each view's sum.
    };

    using Action = int;
    /// Either is passed in registers.
    using Move = std::conditional_t<Kind == Heuristic::manhattan, PlainMove, IncrementalMove>;

    InPlacePuzzle(const Board& board, const Estimator& estimator)
        : estimator_(estimator), neighbours_(neighbours_in(board.size)), size_(board.size) {
        std::ranges::copy(board.cells, start_.tiles.begin());
        start_.blank = cell_of(board.cells, 0);
        start_.estimate = estimator.state_of(board.cells);
        for (unsigned blank = 0; blank < board.size.cells(); ++blank) {
            for (unsigned direction = 0; direction < 4; ++direction) {
                const unsigned from = neighbours_[blank][direction];
                for (unsigned cell = 0; cell <= no_cell && from != no_cell; ++cell) {
                    directions_[blank][cell] |= static_cast<std::uint8_t>(cell != from ? 1U << direction : 0U);
                }
                for (unsigned tile = 1; tile < board.size.cells(); ++tile) {
                    distance_changes_[blank][direction][tile] =
                        static_cast<std::int8_t>(distance_change(tile, from, blank));
                }
            }
        }
    }

    [[nodiscard]] State start() const { return start_; }
    [[nodiscard]] bool is_goal(const State& state) const { return cells(state) == estimator_.goal(); }
    [[nodiscard]] int heuristic(const State& state) const { return estimator_(cells(state)); }

    [[nodiscard]] std::string describe(const State& state) const { return draw_cells(cells(state), size_); }

    void successors(const State& state, auto&& emit) const {
        for (const std::uint16_t from : neighbours_[state.blank]) {
            if (from != no_cell) {
                State next = state;
                apply(next, move_from(state, from));
                emit(next, 1, int{state.tiles[from]});
            }
        }
    }

    void moves(const State& state, const Move* last, int estimate, auto&& emit) const {
        // Reading the blank from the state would wait for the write that has just put it there.
        const std::size_t blank = last != nullptr ? last->from : state.blank;
        const unsigned directions = directions_[blank][last != nullptr ? last->to : no_cell];
        if constexpr (Kind == Heuristic::pdb) {
            fetch_entries(state);
        }
        // Unrolled, each direction has branches of its own to predict.
#pragma GCC unroll 4
        for (unsigned direction = 0; direction < 4; ++direction) {
            if ((directions >> direction & 1U) == 0) {
                continue;
            }
            const std::size_t distance = direction == 1 || direction == 2 ? 1 : size_.cols;
            const std::size_t from = direction < 2 ? blank - distance : blank + distance;
            if constexpr (Kind == Heuristic::manhattan) {
                emit(Move{from, blank}, 1, estimate + distance_changes_[blank][direction][state.tiles[from]]);
            } else {
                const Move move = move_from(state, static_cast<std::uint16_t>(from));
                const int first = state.estimate.sums[0] + move.changes[0];
                const int second = state.estimate.sums[1] + move.changes[1];
                emit(move, 1, Kind == Heuristic::pdb ? std::max(first, second) : first + second);
            }
        }
    }

    void apply(State& state, const Move& move) const { slide(state, move.from, move.to, move, 1); }
    void undo(State& state, const Move& move) const { slide(state, move.to, move.from, move, -1); }

    [[nodiscard]] static Cells cells(const State& state) {
        Cells tiles{};
        for (unsigned cell = 0; cell < max_cells; ++cell) {
            tiles[cell] = static_cast<std::uint8_t>(state.tiles[cell]);
        }
        return tiles;
    }

private:
    // The tables outgrow the caches, so ask for every move's entries before waiting for any.
    [[gnu::always_inline]] void fetch_entries(const State& state) const {
#pragma GCC unroll 4
        for (const unsigned from : neighbours_[state.blank]) {
            if (from != no_cell) {
                for (unsigned view = 0; view < 2; ++view) {
                    const Term& term = estimator_.terms_[state.tiles[from]][view];
                    const std::uint32_t key = state.estimate.keys[view][term.group];
                    __builtin_prefetch(&term.table[key + term.weights[state.blank] - term.weights[from]]);
                }
            }
        }
    }

    [[nodiscard]] int distance_change(unsigned tile, unsigned from, unsigned to) const {
        return estimator_.distance(tile, to) - estimator_.distance(tile, from);
    }

    [[nodiscard]] Move move_from(const State& state, std::uint16_t from) const {
        Move move{from, static_cast<std::uint16_t>(state.blank)};
        if constexpr (Kind != Heuristic::manhattan) {
            const unsigned tile = state.tiles[from];
            const auto change = [&](unsigned view) {
                const Term& term = estimator_.terms_[tile][view];
                const std::uint32_t key = state.estimate.keys[view][term.group];
                return term.table[key + term.weights[move.to] - term.weights[from]] - term.table[key];
            };
            const int distance = Kind == Heuristic::conflict ? distance_change(tile, from, move.to) : 0;
            move.changes = {static_cast<std::int16_t>(change(0) + distance), static_cast<std::int16_t>(change(1))};
        }
        return move;
    }

    void slide(State& state, unsigned from, unsigned to, const Move& move, int sign) const {
        const std::uint16_t tile = state.tiles[from];
        state.tiles[to] = tile;
        state.tiles[from] = 0;
        state.blank = from;
        if constexpr (Kind != Heuristic::manhattan) {
#pragma GCC unroll 2
            for (unsigned view = 0; view < 2; ++view) {
                const Term& term = estimator_.terms_[tile][view];
                state.estimate.keys[view][term.group] += term.weights[to] - term.weights[from];
                state.estimate.sums[view] += sign * move.changes[view];
            }
        }
    }

    Estimator estimator_; // A copy saves an indirection in every move.
    Neighbours neighbours_;
    /// For the blank's cell and its cell before, this has a bit for each direction that a tile may come from.
    std::array<std::array<std::uint8_t, Estimator::padded_cells>, max_cells> directions_{};
    /// The indexes are the blank's cell, the direction that a tile comes from, and the tile.
    std::array<std::array<std::array<std::int8_t, Estimator::padded_cells>, 4>, max_cells> distance_changes_{};
    State start_;
    Size size_;
};

/// Returns `use(puzzle)` for the in-place puzzle of the estimator's heuristic.
auto with_in_place_puzzle(const Board& board, const Estimator& estimator, const auto& use) {
    if (estimator.heuristic() == Heuristic::manhattan) {
        return use(InPlacePuzzle<Heuristic::manhattan>{board, estimator});
    }
    if (estimator.heuristic() == Heuristic::conflict) {
        return use(InPlacePuzzle<Heuristic::conflict>{board, estimator});
    }
    return use(InPlacePuzzle<Heuristic::pdb>{board, estimator});
}

} // namespace forage::tiles::detail
