#pragma once

// Jump point search (Harabor and Grastien) follows only the shortest routes that take their diagonal steps first.
// Such a route leaves a straight line only at a jump point: a cell just past the corner of a wall.

#include <forage/grid/search/steps.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace forage::grid::detail {

/// Returns the directions, as bits, that open up on reaching a cell with these allowed steps in a straight line.
constexpr unsigned turns_past_corner(unsigned allowed, Direction heading) {
    const auto bit = [&](unsigned eighths) { return 1U << turned(heading, eighths); };
    const unsigned right = (allowed & (bit(2) | bit(3))) == bit(2) ? bit(1) | bit(2) : 0;
    const unsigned left = (allowed & (bit(6) | bit(5))) == bit(6) ? bit(7) | bit(6) : 0;
    return right | left;
}

/// Entry [heading][allowed steps] is `turns_past_corner`.
inline constexpr auto corner_turns = [] {
    std::array<std::array<std::uint8_t, 256>, 8> table{};
    for (Direction heading = 0; heading < 8; heading += 2) {
        for (unsigned allowed = 0; allowed < 256; ++allowed) {
            table[heading][allowed] = static_cast<std::uint8_t>(turns_past_corner(allowed, heading));
        }
    }
    return table;
}();

/// A jump runs to a jump point, or else to the last cell before a wall.
struct Jump {
    Cell length = 0;
    bool finds_point = false;
};

/// Finds jumps by scanning rows and columns of bits, which are quick to prepare: half a byte per cell.
class JumpScanner {
public:
    explicit JumpScanner(const Steps& steps);

    [[nodiscard]] Jump straight(const Steps& steps, Cell from, Direction heading) const;

    /// Every cell of a diagonal counts as a jump point.
    [[nodiscard]] static Jump diagonal(const Steps& steps, Cell from, Direction heading) {
        const bool can_step = steps.allows(from, heading);
        return {.length = can_step ? 1U : 0U, .finds_point = can_step};
    }

private:
    // Each straight direction marks the cells where a line ends; north and south are stored by column.
    std::array<std::vector<std::uint64_t>, 4> stops_;
};

/// Knows every jump beforehand: 16 bytes per cell.
class JumpTable {
public:
    /// Tells whether the lengths fit the entries, and the table 256 MiB.
    [[nodiscard]] static bool suits(const Steps& steps) {
        return std::max(steps.rows(), steps.cols()) <= 1U << 15U && steps.size() <= 1U << 24U;
    }

    explicit JumpTable(const Steps& steps);

    [[nodiscard]] Jump straight(const Steps& /*steps*/, Cell from, Direction heading) const {
        const unsigned entry = entries_[from][heading];
        return {.length = entry >> 1U, .finds_point = (entry & 1U) != 0};
    }

    /// A cell of a diagonal is a jump point when a straight jump from it finds a point.
    [[nodiscard]] Jump diagonal(const Steps& steps, Cell from, Direction heading) const {
        return straight(steps, from, heading);
    }

private:
    template <Direction Heading>
    void fill_entry(const Steps& steps, Cell cell);

    std::vector<std::array<std::uint16_t, 8>> entries_; // An entry is twice the length, plus 1 if it finds a point.
};

} // namespace forage::grid::detail
