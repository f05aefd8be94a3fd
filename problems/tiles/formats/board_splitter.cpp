#include <forage/tiles/formats/parts.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace forage::tiles::detail {
namespace {

/// Rows further apart than this many lines belong to different boards.
constexpr std::size_t widest_row_gap = 100;

/// Returns nothing for a line that marks rows within it or is faulty, which `parse_board` then judges alone.
std::optional<std::vector<TileToken>> plain_row(std::string_view line) {
    try {
        std::vector<TileToken> tiles = read_tiles(line);
        return std::ranges::count(tiles, true, &TileToken::starts_row) <= 1 ? std::optional{std::move(tiles)}
                                                                            : std::nullopt;
    } catch (const text::InputError&) {
        return std::nullopt;
    }
}

struct TileLine {
    BoardText board;
    std::vector<TileToken> row;

    [[nodiscard]] auto count_above(unsigned tile) const {
        return std::ranges::count_if(row, [&](const TileToken& token) { return token.number > tile; });
    }
};

/// Skips comments, a spreadsheet's `sep=`, lone brackets and rows of empty cells.
std::optional<TileLine> next_tile_line(text::LineReader& lines) {
    while (const auto line = lines.next_nonempty()) {
        if (!text::trim_start(line->text).starts_with('#') && !line->text.starts_with("sep=")) {
            if (auto row = plain_row(line->text); !row || !row->empty()) {
                return TileLine{{std::string{line->text}, line->number},
                                std::move(row).value_or(std::vector<TileToken>{})};
            }
        }
    }
    return std::nullopt;
}

/// Reads a line such as `3`, `2 3` or `2x3`, unless it is a row of a board of the given size.
std::optional<Size> stated_size(const TileLine& line, std::optional<Size> given) {
    const std::vector<TileToken>& row = line.row;
    if (row.empty()) {
        return size_from(line.board.text);
    }
    const Size size{row.front().number, row.back().number};
    const bool is_row = given && row.size() == given->cols && (row.size() == 1 || size.rows != size.cols);
    const bool is_size = row.size() <= 2 && std::min(size.rows, size.cols) >= 2 && line.count_above(max_side) == 0;
    return is_size && !is_row && (row.size() == 1 || row[1].offset > row[0].offset + 1) ? std::optional{size}
                                                                                        : std::nullopt;
}

/// Adds the lines below a board's top row, unless that is a whole board.
void add_rows(BoardText& board, const TileLine& top, text::LineReader& lines, std::optional<Size> size) {
    const std::size_t cols = top.row.size();
    if (size ? cols != size->cols : cols < 2 || cols > max_side) {
        return;
    }
    const std::size_t wanted = size ? size->rows : cols;
    std::size_t rows = 1;
    for (std::size_t last_line = top.board.line; rows < wanted; ++rows) {
        const auto next = next_tile_line(lines);
        if (!next) {
            break;
        }
        // Any two rows of a 4x4 board have four tiles above 3, and a 2x2 board has none.
        if (next->row.size() != cols || next->board.line - last_line > widest_row_gap ||
            (rows == 1 && cols == 4 && !size && top.count_above(3) + next->count_above(3) < 3)) {
            lines.put_back();
            break;
        }
        board.text.append(next->board.line - std::exchange(last_line, next->board.line), '\n').append(next->board.text);
    }
    if (rows > 1 && rows < wanted && board.fault.empty()) {
        board.fault = fmt::format("the board ends after {} of {} rows of {} numbers{}", rows, wanted, cols,
                                  size ? "" : "; for another shape give --size RxC");
    }
}

} // namespace

std::optional<BoardText> next_board(text::LineReader& lines, std::optional<Size> size) {
    const auto first = next_tile_line(lines);
    if (!first) {
        return std::nullopt;
    }
    BoardText board = first->board;
    const auto stated = stated_size(*first, size);
    const auto top = stated ? next_tile_line(lines) : std::nullopt;
    if (!top) {
        add_rows(board, *first, lines, size);
        return board;
    }
    const std::string below =
        std::string(std::min(top->board.line - board.line, widest_row_gap), '\n') + top->board.text;
    if (first->row.size() == 2 && !size && top->row.size() == 2 && top->count_above(1) == 0 &&
        first->row[0].number + first->row[1].number == 5) {
        // The two lines are a whole 2x2 board, but `3 2` may also be the size of one that goes on.
        const auto more = lines.peek(stated->cols == 2 ? 1 : 0);
        if (more.empty() || plain_row(more[0].text).value_or(std::vector<TileToken>{}).size() != 2) {
            return BoardText{board.text + below, board.line};
        }
        board.fault = "this line may be a size or a row: write the size as 3x2, or give --size 2x2";
    }
    board.text = fmt::format("{}x{}{}", stated->rows, stated->cols, below);
    add_rows(board, *top, lines, stated);
    return board;
}

} // namespace forage::tiles::detail
