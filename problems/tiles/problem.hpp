#pragma once

#include <forage/tiles/board.hpp>
#include <forage/tiles/estimator.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace forage::tiles {

/// Holds a board of up to `max_packed_cells` cells in 8 bytes: four bits per cell, the first lowest.
using PackedCells = std::uint64_t;
inline constexpr unsigned max_packed_cells = 16;

/// This is the puzzle as a problem for any algorithm. Its states are `PackedCells` or `Cells`.
template <class Tiles = Cells>
class Puzzle {
    static constexpr bool is_packed = std::same_as<Tiles, PackedCells>;

public:
    using State = Tiles;
    using Action = int; ///< It is the tile that slides.

    /// The estimator, which gives the goal, must outlive the puzzle. Throws std::invalid_argument if it is for
    /// another size, or the board does not fit `Tiles`.
    Puzzle(const Board& board, const Estimator& estimator)
        : estimator_(&estimator), size_(detail::checked(board).size), neighbours_(detail::neighbours_in(size_)),
          start_(pack(board.cells)), goal_(pack(estimator.goal())) {
        if (estimator.size() != size_) {
            throw std::invalid_argument("the estimator is for another size of board");
        }
        if (is_packed && size_.cells() > max_packed_cells) {
            throw std::invalid_argument("a packed board has at most 16 cells");
        }
        for (unsigned cell = 0; cell < size_.cells(); ++cell) {
            const unsigned quarter =
                (2 * (cell / size_.cols) / size_.rows * 2) + (2 * (cell % size_.cols) / size_.cols);
            if constexpr (is_packed) {
                quarters_[quarter] |= State{max_packed_cells - 1} << (tile_bits * cell);
            } else {
                quarters_[quarter][cell] = UINT8_MAX;
            }
        }
    }

    Puzzle(const Board& board, Estimator&& estimator) = delete;

    [[nodiscard]] State start() const { return start_; }
    [[nodiscard]] State goal() const { return goal_; }
    [[nodiscard]] bool is_goal(const State& state) const { return state == goal_; }

    /// Draws a line for each row, with a dot for the blank.
    [[nodiscard]] std::string describe(const State& state) const { return detail::draw_cells(cells(state), size_); }

    void successors(const State& state, auto&& emit) const {
        const unsigned blank = blank_of(state);
        for (const unsigned from : neighbours_[blank]) {
            if (from != detail::no_cell) {
                emit(slid(state, from, blank), 1, int{tile_at(state, from)});
            }
        }
    }

    /// Emits the successors, since every move can be taken back.
    void predecessors(const State& state, auto&& emit) const { successors(state, emit); }

    [[nodiscard]] int heuristic(const State& state) const {
        if (estimator_->heuristic() != Heuristic::manhattan) {
            return (*estimator_)(cells(state));
        }
        int sum = 0;
#pragma GCC unroll 16
        for (unsigned cell = 0; cell < capacity; ++cell) {
            sum += estimator_->distance(tile_at(state, cell), cell);
        }
        return sum;
    }

    /// The sums of the tiles in the board's quarters decide a state's rank, since most moves stay within a quarter.
    [[nodiscard]] std::uint64_t owner_key(const State& state) const {
        return (sum_in(state, quarters_[0]) << 32U) | (sum_in(state, quarters_[1]) << 16U) |
               sum_in(state, quarters_[2]);
    }

    [[nodiscard]] static Cells cells(const State& state) {
        Cells tiles{};
        for (unsigned cell = 0; cell < capacity; ++cell) {
            tiles[cell] = tile_at(state, cell);
        }
        return tiles;
    }

private:
    static constexpr unsigned capacity = is_packed ? max_packed_cells : max_cells;
    static constexpr unsigned tile_bits = 4;

    static std::uint8_t tile_at(const State& state, unsigned cell) {
        if constexpr (is_packed) {
            return static_cast<std::uint8_t>((state >> (tile_bits * cell)) % max_packed_cells);
        } else {
            return state[cell];
        }
    }

    static std::uint64_t sum_in(const State& state, const State& mask) {
        if constexpr (is_packed) {
            constexpr State ones = 0x0101010101010101;
            const State tiles = state & mask;
            return ((tiles & (15 * ones)) + ((tiles >> tile_bits) & (15 * ones))) * ones >> 56U;
        } else {
            unsigned sum = 0;
            for (unsigned cell = 0; cell < capacity; ++cell) {
                sum += state[cell] & mask[cell];
            }
            return sum;
        }
    }

    static State pack(const Cells& tiles) {
        if constexpr (is_packed) {
            State state = 0;
            for (unsigned cell = 0; cell < capacity; ++cell) {
                state |= State{tiles[cell]} << (tile_bits * cell);
            }
            return state;
        } else {
            return tiles;
        }
    }

    static unsigned blank_of(const State& state) {
        if constexpr (is_packed) {
            // Subtracting 1 from every cell first borrows at the lowest that holds 0.
            constexpr State ones = 0x1111111111111111;
            return static_cast<unsigned>(std::countr_zero((state - ones) & ~state & (ones << 3U))) / tile_bits;
        } else {
            return detail::cell_of(state, 0);
        }
    }

    static State slid(State state, unsigned from, unsigned to) {
        if constexpr (is_packed) {
            const State tile = tile_at(state, from);
            return state ^ (tile << (tile_bits * from)) ^ (tile << (tile_bits * to));
        } else {
            std::swap(state[from], state[to]);
            return state;
        }
    }

    const Estimator* estimator_;
    Size size_;
    detail::Neighbours neighbours_;
    State start_;
    State goal_;
    std::array<State, 4> quarters_{}; ///< Each has all bits of its cells set.
};

} // namespace forage::tiles
