#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <istream>
#include <type_traits>

namespace bench {

/// The 15-puzzle, four bits a cell. The goal has the blank first.
struct Fifteen {
    using State = std::uint64_t;
    using Cost = int;
    static constexpr State goal = 0xfedcba9876543210;
    State board = goal;

    static int tile_at(State state, int cell) { return static_cast<int>(state >> (4 * cell) & 15); }
    static int distance(int from, int to) { return std::abs(from / 4 - to / 4) + std::abs(from % 4 - to % 4); }
    static int blank_of(State state) {
        int cell = 0;
        while (cell < 15 && tile_at(state, cell) != 0) {
            ++cell;
        }
        return cell;
    }

    State start() const { return board; }
    bool is_goal(State state) const { return state == goal; }
    int heuristic(State state) const {
        int sum = 0;
        for (int cell = 0; cell < 16; ++cell) {
            const int tile = tile_at(state, cell);
            sum += tile == 0 ? 0 : distance(tile, cell);
        }
        return sum;
    }
    void successors(State state, auto&& emit) const {
        const int blank = blank_of(state);
        for (const int cell : {blank - 4, blank - 1, blank + 1, blank + 4}) {
            if (cell >= 0 && cell < 16 && distance(cell, blank) == 1) {
                const State tile = tile_at(state, cell);
                emit(state ^ (tile << (4 * cell)) ^ (tile << (4 * blank)), 1);
            }
        }
    }

    friend std::istream& operator>>(std::istream& input, Fifteen& puzzle) {
        puzzle.board = 0;
        State tile = 0;
        for (int cell = 0; cell < 16 && input >> tile; ++cell) {
            puzzle.board |= tile << (4 * cell);
        }
        return input;
    }
};

/// Corner to corner through a cube of cells, each with a seeded cost of entry from 1 to `dearest`. A search visits
/// nearly every cell, so the side sets its size. `Point` is a packed integer or an array of three coordinates.
template <class Point, class Number, int dearest>
struct Cube {
    using State = Point;
    using Cost = Number;
    using Place = std::array<int, 3>;
    int side = 1;
    std::uint64_t seed = 0;

    static std::uint32_t pack(Place place) { return place[0] | place[1] << 8 | place[2] << 16; }
    static State state_of(Place place) {
        if constexpr (std::is_integral_v<State>) {
            return pack(place);
        } else {
            return place;
        }
    }
    static Place place_of(const State& state) {
        if constexpr (std::is_integral_v<State>) {
            return {static_cast<int>(state & 255), static_cast<int>(state >> 8 & 255), static_cast<int>(state >> 16)};
        } else {
            return state;
        }
    }
    Cost cost_of(Place place) const {
        std::uint64_t bits = (pack(place) + (seed << 24)) * 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32;
        if constexpr (std::is_integral_v<Cost>) {
            return static_cast<Cost>(1 + bits % dearest);
        } else {
            return 1 + (dearest - 1) * (bits / 0x1p32);
        }
    }

    State start() const { return state_of({0, 0, 0}); }
    bool is_goal(const State& state) const { return heuristic(state) == 0; }
    Cost heuristic(const State& state) const {
        const Place place = place_of(state);
        return 3 * (side - 1) - place[0] - place[1] - place[2];
    }
    void successors(const State& state, auto&& emit) const {
        const Place place = place_of(state);
        for (int axis = 0; axis < 3; ++axis) {
            for (const int step : {-1, 1}) {
                Place next = place;
                next[axis] += step;
                if (next[axis] >= 0 && next[axis] < side) {
                    emit(state_of(next), cost_of(next));
                }
            }
        }
    }

    friend std::istream& operator>>(std::istream& input, Cube& cube) { return input >> cube.side >> cube.seed; }
};

} // namespace bench
