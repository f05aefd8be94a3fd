#include <forage/tiles/formats.hpp>
#include <forage/tiles/formats/tokens.hpp>

#include <forage/text/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace forage::tiles {
namespace {

using detail::TileToken;

Size size_of(std::string_view text, const std::vector<TileToken>& tiles, std::optional<Size> given) {
    const auto count = static_cast<unsigned>(tiles.size());
    if (given && given->cells() != count) {
        throw text::InputError{
            fmt::format("a {}x{} board has {} numbers, not {}", given->rows, given->cols, given->cells(), count)};
    }
    const auto rows = static_cast<unsigned>(std::ranges::count(tiles, true, &TileToken::starts_row));
    if (rows > 1) {
        const Size size = given.value_or(Size{rows, count / rows});
        for (unsigned cell = 0; cell < count; ++cell) {
            if (tiles[cell].starts_row != (cell % size.cols == 0)) {
                throw text::error_at({}, text, tiles[cell].offset,
                                     fmt::format("each row must have {} numbers", size.cols));
            }
        }
        if (size.rows > max_side || size.cols > max_side) {
            throw text::InputError{"a board has at most 5 rows and 5 columns"};
        }
        return size;
    }
    if (given) {
        return *given;
    }
    for (unsigned side = 2; side <= max_side; ++side) {
        if (side * side == count) {
            return {side, side};
        }
    }
    throw text::InputError{
        fmt::format("a square board has 4, 9, 16 or 25 numbers, not {}; for another shape give --size RxC", count)};
}

} // namespace

Size parse_size(std::string_view text) {
    if (const auto size = detail::size_from(text)) {
        return *size;
    }
    throw text::InputError{fmt::format("{} is not a size: write RxC, from 1x1 to 5x5", text::excerpt(text))};
}

Board parse_board(std::string_view text, std::optional<Size> size) {
    const std::string_view top = text.substr(0, text.find('\n'));
    const std::optional<Size> stated = detail::size_from(top);
    if (stated && size && *stated != *size) {
        throw text::InputError{fmt::format("this line gives the size {}x{}, but --size is {}x{}", stated->rows,
                                           stated->cols, size->rows, size->cols)};
    }
    const std::vector<TileToken> tiles = detail::read_tiles(text, stated ? top.size() : 0);
    Board board{.size = size_of(text, tiles, stated ? stated : size)};
    std::array<bool, max_cells> is_used{};
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
        const TileToken& tile = tiles[cell];
        if (tile.number >= tiles.size()) {
            throw text::error_at({}, text, tile.offset,
                                 fmt::format("there is no tile {}: the numbers run from 0, the blank, to {}",
                                             tile.number, tiles.size() - 1));
        }
        if (is_used[tile.number]) {
            throw text::error_at({}, text, tile.offset, fmt::format("{} appears twice", tile.number));
        }
        is_used[tile.number] = true;
        board.cells[cell] = static_cast<std::uint8_t>(tile.number);
    }
    return board;
}

} // namespace forage::tiles
