#include <forage/grid/search/jumps.hpp>

#include <bit>

namespace forage::grid::detail {
namespace {

/// Each set of allowed steps has a bit for each straight direction in which a line ends at such a cell.
constexpr auto line_ends = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned allowed = 0; allowed < 256; ++allowed) {
        for (Direction heading = 0; heading < 8; heading += 2) {
            if ((allowed >> heading & 1U) == 0 || turns_past_corner(allowed, heading) != 0) {
                table[allowed] = static_cast<std::uint8_t>(table[allowed] | 1U << heading);
            }
        }
    }
    return table;
}();

Cell next_set_bit(const std::vector<std::uint64_t>& words, Cell first) {
    Cell word = first / 64;
    std::uint64_t bits = words[word] & (~std::uint64_t{0} << (first % 64));
    while (bits == 0) {
        bits = words[++word];
    }
    return (word * 64) + static_cast<Cell>(std::countr_zero(bits));
}

Cell previous_set_bit(const std::vector<std::uint64_t>& words, Cell last) {
    Cell word = last / 64;
    std::uint64_t bits = words[word] & (~std::uint64_t{0} >> (63 - (last % 64)));
    while (bits == 0) {
        bits = words[--word];
    }
    return (word * 64) + 63 - static_cast<Cell>(std::countl_zero(bits));
}

} // namespace

JumpScanner::JumpScanner(const Steps& steps) {
    stops_.fill(std::vector<std::uint64_t>((steps.size() + 63) / 64));
    for (Cell row = 0; row < steps.rows(); ++row) {
        for (Cell col = 0; col < steps.cols(); ++col) {
            const Cell cell = (row * steps.cols()) + col;
            const std::uint64_t ends = line_ends[steps.allowed(cell)];
            if (ends == 0 || steps.allowed(cell) == 0) { // No line ever enters a wall.
                continue;
            }
            for (const Direction heading : {north, east, south, west}) {
                const Cell place = heading % 4 == 0 ? (col * steps.rows()) + row : cell;
                stops_[heading / 2][place / 64] |= (ends >> heading & 1U) << (place % 64);
            }
        }
    }
}

Jump JumpScanner::straight(const Steps& steps, Cell from, Direction heading) const {
    if (!steps.allows(from, heading)) {
        return {};
    }
    const Cell place = heading % 4 == 0 ? ((from % steps.cols()) * steps.rows()) + (from / steps.cols()) : from;
    const auto& stops = stops_[heading / 2];
    const Cell length = heading == east || heading == south ? next_set_bit(stops, place + 1) - place
                                                            : place - previous_set_bit(stops, place - 1);
    return {.length = length,
            .finds_point = corner_turns[heading][steps.allowed(steps.moved(from, heading, length))] != 0};
}

template <Direction Heading>
void JumpTable::fill_entry(const Steps& steps, Cell cell) {
    if (!steps.allows(cell, Heading)) {
        return;
    }
    const Cell next = steps.moved(cell, Heading);
    const auto& onward = entries_[next];
    const bool is_point = Heading % 2 == 0 ? corner_turns[Heading][steps.allowed(next)] != 0
                                           : ((onward[turned(Heading, 1)] | onward[turned(Heading, 7)]) & 1U) != 0;
    entries_[cell][Heading] = static_cast<std::uint16_t>(is_point ? 3 : onward[Heading] + 2);
}

// An entry follows from those of the next cell, so each sweep runs against its directions.
JumpTable::JumpTable(const Steps& steps) : entries_(steps.size()) {
    const auto count = static_cast<Cell>(steps.size());
    for (Cell cell = 0; cell < count; ++cell) {
        fill_entry<north>(steps, cell);
        fill_entry<west>(steps, cell);
        fill_entry<turned(west, 1)>(steps, cell);
    }
    for (Cell cell = count; cell-- > 0;) {
        fill_entry<south>(steps, cell);
        fill_entry<east>(steps, cell);
        fill_entry<turned(east, 1)>(steps, cell);
        fill_entry<turned(south, 1)>(steps, cell);
    }
    for (Cell cell = 0; cell < count; ++cell) {
        fill_entry<turned(north, 1)>(steps, cell);
    }
}

} // namespace forage::grid::detail
