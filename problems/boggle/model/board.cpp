#include <forage/boggle/board.hpp>
#include <forage/boggle/model/letters.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace forage::boggle {

Board::Board(Grid<std::string> tiles) : tiles_(std::move(tiles)) {
    if (tiles_.size() == 0 || tiles_.size() > max_cells) {
        throw std::invalid_argument(fmt::format("a board has 1 to {} cells, not {}", max_cells, tiles_.size()));
    }
    for (Position at; std::cmp_less(at.row, tiles_.rows()); ++at.row) {
        for (at.col = 0; std::cmp_less(at.col, tiles_.cols()); ++at.col) {
            std::string& tile = tiles_[at];
            if (tile.size() <= 2 && std::ranges::all_of(tile, detail::is_ascii_lower)) {
                continue;
            }
            if (tile == ".") {
                tile.clear();
                continue;
            }
            const std::size_t letters = detail::count_letters(tile);
            if (letters == 0 || letters > max_tile_letters) {
                throw std::invalid_argument(
                    fmt::format("the tile at {},{} is not 1 to {} letters", at.row, at.col, max_tile_letters));
            }
            tile = detail::lower_case(tile);
        }
    }
}

void Board::require_cell(std::optional<Position> cell) const {
    if (cell && !tiles_.contains(*cell)) {
        throw std::out_of_range(fmt::format("{},{} is outside the {}x{} board; rows and columns count from 0",
                                            cell->row, cell->col, tiles_.rows(), tiles_.cols()));
    }
}

} // namespace forage::boggle
