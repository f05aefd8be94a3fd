#pragma once

// Squares (in reading order) and digits count from 0. The units are the rows, then the columns, then the boxes.

#include <forage/sudoku/board.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace forage::sudoku::detail {

/// A set has a bit for each of its digits, places in a unit, or units.
using Bits = std::uint64_t;

constexpr std::size_t most_digits = Board::max_size;
constexpr std::size_t most_squares = most_digits * most_digits;
constexpr std::size_t most_units = 3 * most_digits;

constexpr Bits bit_at(std::size_t index) { return Bits{1} << index; }
constexpr std::size_t first_of(Bits bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }
constexpr Bits rest_of(Bits bits) { return bits & (bits - 1); }
constexpr bool has_one(Bits bits) { return bits != 0 && rest_of(bits) == 0; }
constexpr bool has_two(Bits bits) { return has_one(rest_of(bits)); }
constexpr std::size_t size_of(Bits bits) { return static_cast<std::size_t>(std::popcount(bits)); }

/// A tally holds the digits that were seen at least once, and at least twice.
struct Tally {
    unsigned once = 0;
    unsigned twice = 0;

    void add(unsigned digits) {
        twice |= once & digits;
        once |= digits;
    }
    [[nodiscard]] unsigned just_once() const { return once & ~twice; }
};

/// A geometry says which squares make up each unit, for one size of board.
class Geometry {
public:
    explicit constexpr Geometry(std::size_t box) : box_size{box} {
        std::array<std::uint8_t, most_units> filled{};
        for (std::size_t square = 0; square < square_count; ++square) {
            const std::size_t row = square / side;
            const std::size_t column = square % side;
            const std::array units{row, first_column + column, first_box + (row / box * box) + (column / box)};
            for (std::size_t kind = 0; kind < units.size(); ++kind) {
                const std::size_t unit = units[kind];
                units_[square][kind] = static_cast<std::uint8_t>(unit);
                places_[square][kind] = filled[unit];
                unit_sets_[square] |= bit_at(unit);
                squares_[unit][filled[unit]++] = static_cast<std::uint8_t>(square);
            }
        }
    }

    /// A unit lists its squares in reading order.
    [[nodiscard]] constexpr std::span<const std::uint8_t> squares_of(std::size_t unit) const {
        return {squares_[unit].data(), side};
    }

    /// These are a square's row, column and box, and its place in each.
    [[nodiscard]] constexpr const auto& units_of(std::size_t square) const { return units_[square]; }
    [[nodiscard]] constexpr const auto& places_of(std::size_t square) const { return places_[square]; }

    [[nodiscard]] constexpr Bits unit_set_of(std::size_t square) const { return unit_sets_[square]; }

    /// Two squares see each other if they differ and share a unit.
    [[nodiscard]] constexpr bool sees(std::size_t square, std::size_t other) const {
        return square != other && (unit_sets_[square] & unit_sets_[other]) != 0;
    }

    [[nodiscard]] constexpr Position position_of(std::size_t square) const {
        return {static_cast<std::int64_t>(square / side), static_cast<std::int64_t>(square % side)};
    }

    std::size_t box_size;
    std::size_t side = box_size * box_size;
    std::size_t square_count = side * side;
    std::size_t first_column = side;
    std::size_t first_box = 2 * side;
    std::size_t unit_count = 3 * side;

private:
    std::array<std::array<std::uint8_t, most_digits>, most_units> squares_{};
    std::array<std::array<std::uint8_t, 3>, most_squares> units_{};
    std::array<std::array<std::uint8_t, 3>, most_squares> places_{};
    std::array<Bits, most_squares> unit_sets_{};
};

inline constexpr std::array geometries{Geometry{2}, Geometry{3}, Geometry{4}};

constexpr const Geometry& geometry_of(int box_size) { return geometries.at(static_cast<std::size_t>(box_size) - 2); }

} // namespace forage::sudoku::detail
