#include <forage/tiles/formats/tokens.hpp>

#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::tiles::detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t longest_board = std::size_t{64} << 10U;
constexpr std::string_view separators = "/;\n[]() \t\r,\"";

/// One-digit tiles need nothing between them, as in `123405` or `123/405`. Returns nothing for any other text.
std::vector<TileToken> read_runs_of_digits(std::string_view text, std::size_t end) {
    constexpr std::size_t most_tiles = 10;
    std::vector<TileToken> tiles;
    for (std::size_t begin = 0; (begin = text.find_first_not_of(separators, end)) != nowhere;) {
        const bool is_marked = tiles.empty() || text.substr(end, begin - end).find_first_of("/\n") != nowhere;
        end = std::min(text.find_first_of(separators, begin), text.size());
        const std::string_view word = text.substr(begin, end - begin);
        // Two digits beside others are one tile, and `00` is the blank.
        if (word.size() < (is_marked ? 2U : 3U) || tiles.size() + word.size() > most_tiles ||
            word.find_first_not_of("0123456789_") != nowhere || word.starts_with("00")) {
            return {};
        }
        for (std::size_t at = begin; at < end; ++at) {
            tiles.push_back({text[at] == '_' ? 0U : static_cast<unsigned>(text[at] - '0'), at, at == begin});
        }
    }
    return tiles;
}

std::vector<TileToken> read_marked_tiles(std::string_view text, std::size_t end, std::string_view row_marks) {
    std::vector<TileToken> tiles;
    for (std::size_t begin = 0; (begin = text.find_first_not_of(separators, end)) != nowhere;) {
        const bool starts_row = tiles.empty() || text.substr(end, begin - end).find_first_of(row_marks) != nowhere;
        end = std::min(text.find_first_of(separators, begin), text.size());
        const std::string_view word = text.substr(begin, end - begin);
        const auto number = word == "_" ? 0U : text::parse_integer<unsigned>(word);
        if (!number) {
            throw text::error_at(
                {}, text, begin,
                fmt::format("{} is not a tile: write numbers, and 0 for the blank", text::excerpt(word)));
        }
        if (tiles.size() == max_cells) {
            throw text::error_at({}, text, begin, "too many tiles: the largest board is 5x5");
        }
        tiles.push_back({*number, begin, starts_row});
    }
    return tiles;
}

} // namespace

std::vector<TileToken> read_tiles(std::string_view text, std::size_t start) {
    if (text.size() > longest_board) {
        throw text::InputError{fmt::format("the board is longer than the limit of {} bytes", longest_board)};
    }
    if (const std::size_t equals = text.find('=', start);
        equals < text.find_first_of("[(", start) && text::looks_like_nested_lists(text.substr(start))) {
        start = equals + 1; // The board follows `name =`.
    }
    if (auto tiles = read_runs_of_digits(text, start); !tiles.empty()) {
        return tiles;
    }
    std::vector<TileToken> tiles = read_marked_tiles(text, start, "/;\n[]()");
    // Semicolons end rows, unless nothing else parts the numbers, as in CSV.
    return std::ranges::all_of(tiles, &TileToken::starts_row) ? read_marked_tiles(text, start, "/\n[]()") : tiles;
}

std::optional<Size> size_from(std::string_view text) {
    std::string word{text};
    std::erase_if(word, [](char character) { return std::string_view{" \t\r,;\""}.find(character) != nowhere; });
    const auto is_side = [](char digit) { return digit >= '1' && digit <= static_cast<char>('0' + max_side); };
    if (word.size() != 3 || !is_side(word[0]) || (word[1] != 'x' && word[1] != 'X') || !is_side(word[2])) {
        return std::nullopt;
    }
    return Size{static_cast<unsigned>(word[0] - '0'), static_cast<unsigned>(word[2] - '0')};
}

} // namespace forage::tiles::detail
