#include <forage/grid/search/steps.hpp>

#include <cstring>

namespace forage::grid::detail {

Steps::Steps(const Map& map, Moves moves, Corners corners)
    : moves_(moves), rows_(static_cast<Cell>(map.terrain().rows())), cols_(static_cast<Cell>(map.terrain().cols())),
      allowed_(map.terrain().size()) {
    for (Direction direction = 0; direction < 8; ++direction) {
        offsets_[direction] = cell(compass[direction]);
    }
    allow_steps(map, Terrain::free);
    const auto& cells = map.terrain().cells();
    if (!cells.empty() && std::memchr(cells.data(), static_cast<int>(Terrain::water), cells.size()) != nullptr) {
        allow_steps(map, Terrain::water);
    }
    if (moves == Moves::eight && corners != Corners::never) {
        cut_corners(map, corners);
    }
}

/// Allows the steps among the cells of one kind, to which all others are walls.
void Steps::allow_steps(const Map& map, Terrain kind) {
    // Three rows with a wall at each end, and 0xff for a free cell, let the loop below run on vectors.
    const std::size_t width = cols_;
    std::array<std::vector<std::uint8_t>, 3> window;
    window.fill(std::vector<std::uint8_t>(width + 2));
    const auto load_row = [&](std::size_t row) {
        std::ranges::rotate(window, window.begin() + 1);
        std::ranges::fill(window[2], 0);
        if (row < rows_) {
            const Terrain* const first = map.terrain().cells().data() + (row * width);
            std::transform(first, first + width, window[2].begin() + 1,
                           [kind](Terrain terrain) -> std::uint8_t { return terrain == kind ? 0xff : 0; });
        }
    };
    const unsigned kept = moves_ == Moves::eight ? 0xff : 0x55;
    load_row(0);
    for (std::size_t row = 0; row < rows_; ++row) {
        load_row(row + 1);
        const std::uint8_t* const above = window[0].data();
        const std::uint8_t* const here = window[1].data();
        const std::uint8_t* const below = window[2].data();
        std::uint8_t* const allowed = allowed_.data() + (row * width);
        for (std::size_t col = 0; col < width; ++col) {
            // A wall clears the bits of the steps that need its cell.
            const unsigned sides =
                (above[col + 1] | 0x7cU) & (here[col + 2] | 0xf1U) & (below[col + 1] | 0xc7U) & (here[col] | 0x1fU);
            const unsigned diagonals =
                (above[col + 2] | 0xfdU) & (below[col + 2] | 0xf7U) & (below[col] | 0xdfU) & (above[col] | 0x7fU);
            allowed[col] |= static_cast<std::uint8_t>(sides & diagonals & here[col + 1] & kept);
        }
    }
}

void Steps::cut_corners(const Map& map, Corners corners) {
    for (Cell from = 0; from < size(); ++from) {
        const Position at = position(from);
        for (Direction heading = 1; heading < 8 && map.is_free(at); heading += 2) {
            const bool has_room =
                corners == Corners::always || allows(from, turned(heading, 1)) || allows(from, turned(heading, 7));
            if (has_room && map.is_free(at + compass[heading]) &&
                map.terrain()[at + compass[heading]] == map.terrain()[at]) {
                allowed_[from] |= static_cast<std::uint8_t>(1U << heading);
            }
        }
    }
}

} // namespace forage::grid::detail
