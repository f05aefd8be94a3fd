#include <forage/tiles/formats.hpp>
#include <forage/tiles/formats/parts.hpp>

#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace forage::tiles {
namespace {

using detail::TileToken;

constexpr std::size_t nowhere = std::string_view::npos;

struct Word {
    std::string_view gap; ///< This parts it from the word before.
    std::string_view text;
    std::size_t offset;

    [[nodiscard]] bool follows(std::string_view marks) const { return gap.find_first_of(marks) != nowhere; }
};

std::vector<Word> words_of(std::string_view text, std::size_t end) {
    constexpr std::string_view separators = "/;\n[]() \t\r,\"";
    std::vector<Word> words;
    for (std::size_t begin = 0; (begin = text.find_first_not_of(separators, end)) != nowhere;) {
        const std::string_view gap = words.empty() ? "\n" : text.substr(end, begin - end);
        end = std::min(text.find_first_of(separators, begin), text.size());
        words.push_back({gap, text.substr(begin, end - begin), begin});
    }
    return words;
}

/// One-digit tiles need nothing between them, as in `123405` or `123/405`. Two digits beside others are one tile, and
/// `00` is the blank.
bool are_runs(const std::vector<Word>& words) {
    std::size_t tiles = 0;
    return std::ranges::all_of(words, [&](const Word& word) {
        tiles += word.text.size();
        return tiles <= 10 && word.text.size() >= (word.follows("/\n") ? 2U : 3U) && !word.text.starts_with("00") &&
               word.text.find_first_not_of("0123456789_") == nowhere;
    });
}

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

std::vector<TileToken> detail::read_tiles(std::string_view text, std::size_t start) {
    constexpr std::size_t longest_board = std::size_t{64} << 10U;
    if (text.size() > longest_board) {
        throw text::InputError{fmt::format("the board is longer than the limit of {} bytes", longest_board)};
    }
    if (const std::size_t equals = text.find('=', start);
        equals < text.find_first_of("[(", start) && text::looks_like_nested_lists(text.substr(start))) {
        start = equals + 1; // The board follows `name =`.
    }
    const std::vector<Word> words = words_of(text, start);
    const bool has_runs = are_runs(words);
    // Semicolons end rows, unless nothing else parts the numbers, as in CSV.
    const bool is_csv = std::ranges::all_of(words, [](const Word& word) { return word.follows(";/\n[]()"); });
    std::vector<TileToken> tiles;
    for (const Word& word : words) {
        const bool starts_row = has_runs || word.follows(is_csv ? "/\n[]()" : ";/\n[]()");
        for (std::size_t at = 0, size = has_runs ? 1 : word.text.size(); at < word.text.size(); at += size) {
            const std::string_view tile = word.text.substr(at, size);
            const auto number = tile == "_" ? 0U : text::parse_integer<unsigned>(tile);
            if (!number) {
                throw text::error_at({}, text, word.offset,
                                     text::excerpt(tile) + " is not a tile: write numbers, and 0 for the blank");
            }
            if (tiles.size() == max_cells) {
                throw text::error_at({}, text, word.offset, "too many tiles: the largest board is 5x5");
            }
            tiles.push_back({*number, word.offset + at, starts_row && at == 0});
        }
    }
    return tiles;
}

std::optional<Size> detail::size_from(std::string_view text) {
    std::string word{text};
    std::erase_if(word, [](char character) { return std::string_view{" \t\r,;\""}.find(character) != nowhere; });
    const auto is_side = [](char digit) { return digit >= '1' && digit <= static_cast<char>('0' + max_side); };
    if (word.size() != 3 || !is_side(word[0]) || (word[1] != 'x' && word[1] != 'X') || !is_side(word[2])) {
        return std::nullopt;
    }
    return Size{static_cast<unsigned>(word[0] - '0'), static_cast<unsigned>(word[2] - '0')};
}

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
