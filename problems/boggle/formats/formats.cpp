#include <forage/boggle/formats.hpp>
#include <forage/boggle/model/letters.hpp>
#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace forage::boggle {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view row_ends = "/\n\r";
constexpr std::string_view gaps = "/\n\r\t,; \v\f";

std::size_t count_cell_ends(std::string_view gap) {
    const auto ends_cell = [](char byte) { return byte == '\t' || byte == ',' || byte == ';'; };
    return static_cast<std::size_t>(std::ranges::count_if(gap, ends_cell));
}

std::optional<Size> size_of(std::string_view rows, std::string_view cols) {
    const Size size{text::parse_integer<std::uint32_t>(rows).value_or(0),
                    text::parse_integer<std::uint32_t>(cols).value_or(0)};
    const std::size_t cells = size.rows * size.cols;
    return cells == 0 || cells > Board::max_cells ? std::nullopt : std::optional{size};
}

// Returns the bytes in the first tile of a run of letters, or 0 if it starts with none.
std::size_t tile_size(std::string_view letters, bool joins_qu) {
    if (joins_qu && text::equal_ignoring_case(letters.substr(0, 2), "qu")) {
        return 1 + detail::letter_size(letters.substr(1));
    }
    const bool before_ascii = letters.size() == 1 || static_cast<unsigned char>(letters[1]) < 0x80;
    return letters[0] == '.' || (text::is_letter(letters[0]) && before_ascii) ? 1 : detail::letter_size(letters);
}

struct Group {
    std::string letters;
    std::size_t offset;
};

using Row = std::vector<Group>;

// The text is rows of groups. Several groups in a row are its tiles, and one is a run of single letters. A board on
// one line is a run or tiles that fill a square, or else has a group for each row.
struct BoardReader {
    std::string_view source;
    std::optional<Size> size;
    bool q_is_qu;
    bool states_rows = false; // Slashes or brackets mark them, so even one row is no square.
    bool has_only_tiles = false;
    std::vector<Row> rows{};
    std::size_t groups = 0;
    std::vector<std::string> tiles{};
    Size shape{};

    Board read() {
        const bool is_list = text::looks_like_nested_lists(source);
        is_list ? cut_lists() : cut_rows(without_size());
        if (rows.empty()) {
            throw text::InputError("there is no board");
        }
        if (is_one_line() && has_a_group_a_row()) {
            for (const std::vector<Row> line = std::exchange(rows, {}); const Group& group : line[0]) {
                rows.push_back({group});
            }
        }
        // Only the size can say that a column of `Th` and `Er` has one tile a row.
        has_only_tiles |= rows.size() == groups && size == Size{groups, 1};
        if (const auto fault = read_tiles(false); fault && read_tiles(true)) { // Qu is one tile if nothing else fits.
            throw text::InputError{*fault};
        }
        if (!size && !states_rows && rows.size() > 1 && !is_list) {
            refuse_other_lines();
        }
        return Board({shape.rows, shape.cols, std::move(tiles)});
    }

    [[nodiscard]] bool is_one_line() const { return rows.size() == 1 && !states_rows; }

    [[nodiscard]] text::InputError error(std::size_t offset, std::string_view cause) const {
        return text::error_at({}, source, offset, cause);
    }

    // Princeton's files begin with the numbers of rows and columns. Returns where the tiles start.
    std::size_t without_size() {
        std::string_view rest = text::trim_start(source);
        if (rest.empty() || !text::is_digit(rest.front())) {
            return 0;
        }
        const std::size_t offset = source.size() - rest.size();
        const std::string_view height = text::take_word(rest);
        const auto stated = size_of(height, text::take_word(rest));
        if (!stated) {
            throw error(offset,
                        fmt::format("expected letters, or a size such as '4 4' of at most {} cells", Board::max_cells));
        }
        if (std::exchange(size, stated).value_or(*stated) != *stated) {
            throw error(offset, "this size differs from --size");
        }
        return source.size() - rest.size();
    }

    void cut_rows(std::size_t end) {
        std::size_t margin = 0; // A spreadsheet may have empty columns before all rows.
        for (std::size_t start = 0; (start = source.find_first_not_of(gaps, end)) != nowhere;) {
            const std::string_view gap = source.substr(end, start - end);
            const std::size_t first_end = gap.find_first_of(row_ends);
            const std::size_t last_end = gap.find_last_of(row_ends);
            const bool starts_row = rows.empty() || first_end != nowhere;
            const std::size_t cells = count_cell_ends(gap.substr(last_end + 1));
            margin = rows.empty() ? cells : margin;
            if ((starts_row ? cells != margin : cells > 1) ||
                (!rows.empty() && starts_row && count_cell_ends(gap.substr(first_end)) != cells)) {
                throw error(start, "a cell before this one is empty; write '.' for a blocked cell");
            }
            end = std::min(source.find_first_of(gaps, start), source.size());
            const std::size_t quote = end - start > 2 && source[start] == '"' && source[end - 1] == '"' ? 1 : 0;
            add_group(source.substr(start + quote, end - start - (2 * quote)), start + quote, starts_row);
        }
        states_rows = source.find('/') != nowhere;
    }

    // A list of strings is read like the groups on one line.
    void cut_lists() {
        bool starts_row = true;
        text::read_nested_lists(source, {}, [&](const text::ListItem& item) {
            if (item.depth == 0) {
                return;
            }
            if (rows.empty()) {
                has_only_tiles = states_rows = item.is_bracket() || item.depth > 1;
            }
            if (item.is_bracket() ? !states_rows || item.depth > 1 : item.depth != (states_rows ? 2U : 1U)) {
                throw text::InputError("expected a list of rows, each a list of tiles");
            }
            if (item.kind == text::ListItem::Kind::string) {
                add_group(item.text.empty() ? "." : item.text, item.offset + 1, std::exchange(starts_row, false));
            } else if (!item.is_bracket()) {
                throw text::InputError(text::excerpt(item.spelling) + " is no tile: write letters in quotes");
            } else if (item.kind == text::ListItem::Kind::close && std::exchange(starts_row, true)) {
                throw text::InputError("this row is empty");
            }
        });
    }

    void check_room(std::size_t cells, std::size_t offset) const {
        if (cells == Board::max_cells) {
            throw error(offset, fmt::format("a board has at most {} cells", Board::max_cells));
        }
    }

    void add_group(std::string_view letters, std::size_t offset, bool starts_row) {
        check_room(groups++, offset);
        Row& row = starts_row ? rows.emplace_back() : rows.back();
        row.push_back({std::string{letters}, offset});
    }

    // Groups are tiles if they are as many as the size asks for, or if at least half are single letters.
    [[nodiscard]] bool has_a_group_a_row() const {
        const auto is_long = [](const Group& group) { return tile_size(group.letters, false) < group.letters.size(); };
        return groups > 1 && (!size || size->rows * size->cols != groups) &&
               2 * static_cast<std::size_t>(std::ranges::count_if(rows[0], is_long)) > groups;
    }

    void add_tiles(const Group& group, bool is_run, bool joins_qu) {
        if (const std::size_t letters = is_run || group.letters == "." ? 1 : detail::count_letters(group.letters);
            letters == 0 || letters > Board::max_tile_letters) {
            throw error(group.offset, fmt::format("{} is no tile: a tile is 1 to {} letters, or '.'",
                                                  text::excerpt(group.letters), Board::max_tile_letters));
        }
        for (std::string_view rest = group.letters; !rest.empty();) {
            const std::string_view tile = is_run ? rest.substr(0, tile_size(rest, joins_qu)) : rest;
            if (tile.empty()) {
                throw error(group.offset + group.letters.size() - rest.size(),
                            text::excerpt(text::first_character(rest)) + " is not a letter");
            }
            check_room(tiles.size(), group.offset);
            tiles.emplace_back(q_is_qu && (tile == "q" || tile == "Q") ? "qu" : tile);
            rest.remove_prefix(tile.size());
        }
    }

    // Sets the tiles and their shape, or returns why they have none.
    std::optional<text::InputError> read_tiles(bool joins_qu) {
        tiles.clear();
        shape = {0, 0};
        for (const Row& row : rows) {
            for (const Group& group : row) {
                add_tiles(group, row.size() == 1 && !has_only_tiles, joins_qu);
            }
            const std::size_t width = tiles.size() - (shape.rows * shape.cols);
            if (++shape.rows > 1 && width != shape.cols) {
                return error(row[0].offset, fmt::format("row {} ({}) has {} tiles, but the first row ({}) has {}",
                                                        shape.rows, text::excerpt(written(row)), width,
                                                        text::excerpt(written(rows[0])), shape.cols));
            }
            shape.cols = width;
        }
        if (is_one_line()) {
            const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(tiles.size())));
            shape = size.value_or(Size{side, side});
        }
        if (shape.rows * shape.cols == tiles.size() && size.value_or(shape) == shape) {
            return std::nullopt;
        }
        return error(
            rows[0][0].offset,
            !size ? fmt::format("{} tiles make no square: split the rows with '/', or give --size RxC", tiles.size())
            : is_one_line()
                ? fmt::format("{} tiles do not fill a {}x{} board", tiles.size(), size->rows, size->cols)
                : fmt::format("the board is {}x{}, not {}x{}", shape.rows, shape.cols, size->rows, size->cols));
    }

    [[nodiscard]] std::string_view written(const Row& row) const {
        const std::size_t end = row.back().offset + row.back().letters.size();
        return row.size() == 1 ? row[0].letters : source.substr(row[0].offset, end - row[0].offset);
    }

    // Any rectangle is a board, so a title or a second board as wide as the first would pass for more rows.
    void refuse_other_lines() const {
        const auto doubt = [&](const Row& row, std::string_view what) {
            return error(row[0].offset, fmt::format("{} may be {}: remove it, or give --size {}x{}",
                                                    text::excerpt(written(row)), what, shape.rows, shape.cols));
        };
        const auto case_of = [&](const Row& row) {
            const std::string_view line = written(row);
            return std::pair{detail::lower_case(line) != line, std::ranges::any_of(line, detail::is_ascii_lower)};
        };
        for (const std::size_t edge : {std::size_t{0}, shape.rows - 1}) {
            const Row& beside = rows[edge == 0 ? 1 : edge - 1];
            if ((rows[edge].size() == 1) != (beside.size() == 1) ||
                (shape.rows == shape.cols + 1 && case_of(rows[edge]) != case_of(beside))) {
                throw doubt(rows[edge], "a title");
            }
        }
        for (std::size_t row = 1; row < shape.rows && shape.rows != shape.cols; ++row) {
            const std::size_t above = rows[row - 1].back().offset;
            if (std::ranges::count(source.substr(above, rows[row][0].offset - above), '\n') > 1) {
                throw row == 1 ? doubt(rows[0], "a title") : doubt(rows[row], "the start of something else");
            }
        }
    }
};

} // namespace

Board read_board(std::string_view text, const BoardFormat& format) {
    if (text.size() > max_board_bytes) {
        throw text::InputError(fmt::format("the text of a board has at most {} MiB", max_board_bytes >> 20U));
    }
    return BoardReader{text, format.size, format.q_is_qu}.read();
}

Size detail::parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (const auto size = cross == nowhere ? std::nullopt : size_of(text.substr(0, cross), text.substr(cross + 1))) {
        return *size;
    }
    throw text::InputError(
        fmt::format("{} is not a size such as 3x4, of at most {} cells", text::excerpt(text), Board::max_cells));
}

} // namespace forage::boggle
