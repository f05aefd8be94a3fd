#include <forage/boggle/formats.hpp>
#include <forage/boggle/model/letters.hpp>
#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace forage::boggle {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool ends_cell(char byte) { return byte == '\t' || byte == ',' || byte == ';'; }
bool ends_row(char byte) { return byte == '/' || byte == '\n' || byte == '\r'; }
bool ends_group(char byte) { return text::is_blank(byte) || ends_cell(byte) || ends_row(byte); }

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

// The text is rows of groups. Several groups in a row are its tiles, and one is a run of single letters. A board on
// one line is a run or tiles that fill a square, or else has a group for each row.
class BoardReader {
public:
    BoardReader(std::string_view source, const BoardFormat& format)
        : text_(source), size_(format.size), q_is_qu_(format.q_is_qu) {}

    Board read() {
        if (text::looks_like_nested_lists(text_)) {
            cut_lists();
        } else {
            cut_rows(without_size(text_));
        }
        if (groups_.empty()) {
            throw text::InputError("there is no board");
        }
        is_one_line_ = row_ends_.size() == 1 && !states_rows_;
        if (is_one_line_ && has_a_group_a_row()) {
            is_one_line_ = false;
            row_ends_.resize(groups_.size());
            std::iota(row_ends_.begin(), row_ends_.end(), std::size_t{1});
        }
        // Only the size can say that a column of `Th` and `Er` has one tile a row.
        has_only_tiles_ |= row_ends_.size() == groups_.size() && size_ == Size{groups_.size(), 1};
        if (const auto fault = read_tiles(false); fault && read_tiles(true)) { // Qu is one tile if nothing else fits.
            throw text::InputError{*fault};
        }
        if (!size_ && !states_rows_ && row_ends_.size() > 1 && strings_.empty()) {
            refuse_other_lines();
        }
        return Board({shape_.rows, shape_.cols, std::move(tiles_)});
    }

private:
    struct Group {
        std::string_view text;
        std::size_t offset;
    };

    [[nodiscard]] text::InputError error(std::size_t offset, std::string_view cause) const {
        return text::error_at({}, text_, offset, cause);
    }

    [[nodiscard]] std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }

    [[nodiscard]] std::span<const Group> row_at(std::size_t row) const {
        const std::size_t begin = row == 0 ? 0 : row_ends_[row - 1];
        return std::span{groups_}.subspan(begin, row_ends_[row] - begin);
    }

    // Princeton's files begin with the numbers of rows and columns.
    std::string_view without_size(std::string_view whole) {
        std::string_view rest = text::trim_start(whole);
        if (rest.empty() || !text::is_digit(rest.front())) {
            return whole;
        }
        const std::size_t offset = offset_of(rest);
        const std::string_view rows = text::take_word(rest);
        const auto size = size_of(rows, text::take_word(rest));
        if (!size) {
            throw error(offset,
                        fmt::format("expected letters, or a size such as '4 4' of at most {} cells", Board::max_cells));
        }
        if (std::exchange(size_, size).value_or(*size) != *size) {
            throw error(offset, "this size differs from --size");
        }
        return rest;
    }

    void cut_rows(std::string_view rest) {
        std::optional<std::size_t> margin; // A spreadsheet may have empty columns before all rows.
        std::size_t cell_ends = 0;         // These came after the row's last group.
        bool follows_empty_cells = false;
        while (!rest.empty()) {
            const auto size = static_cast<std::size_t>(std::ranges::find_if(rest, ends_group) - rest.begin());
            if (size != 0) {
                const bool is_gap = is_in_row() ? cell_ends > 1 : cell_ends != margin.value_or(cell_ends);
                if (is_gap || follows_empty_cells) {
                    throw error(offset_of(rest), "a cell before this one is empty; write '.' for a blocked cell");
                }
                margin = margin.value_or(cell_ends);
                cell_ends = 0;
                const bool is_quoted = size > 2 && rest[0] == '"' && rest[size - 1] == '"';
                const std::string_view group = is_quoted ? rest.substr(1, size - 2) : rest.substr(0, size);
                add_group(group, offset_of(group));
            } else if (ends_row(rest.front())) {
                states_rows_ |= rest.front() == '/';
                follows_empty_cells |= !end_row() && cell_ends != 0 && !groups_.empty();
                cell_ends = 0;
            } else {
                cell_ends += ends_cell(rest.front()) ? 1 : 0;
            }
            rest.remove_prefix(std::max<std::size_t>(size, 1));
        }
        end_row();
    }

    // A list of strings is read like the groups on one line.
    void cut_lists() {
        using Kind = text::ListItem::Kind;
        text::read_nested_lists(text_, {}, [&](const text::ListItem& item) {
            const bool is_bracket = item.kind == Kind::open || item.kind == Kind::close;
            if (is_bracket && item.depth == 0) {
                return;
            }
            if (groups_.empty()) {
                has_only_tiles_ = states_rows_ = is_bracket || item.depth > 1;
            }
            if (is_bracket ? !states_rows_ || item.depth > 1 : item.depth != (states_rows_ ? 2U : 1U)) {
                throw error(item.offset, "expected a list of rows, each a list of tiles");
            }
            if (item.kind == Kind::string) {
                add_group(item.text.empty() ? "." : std::string_view{strings_.emplace_back(item.text)}, item.offset);
            } else if (!is_bracket) {
                throw error(item.offset, text::excerpt(item.spelling) + " is no tile: write letters in quotes");
            } else if (item.kind == Kind::close && !end_row()) {
                throw error(item.offset, "this row is empty");
            }
        });
        end_row();
    }

    void check_room(std::size_t cells, std::size_t offset) const {
        if (cells == Board::max_cells) {
            throw error(offset, fmt::format("a board has at most {} cells", Board::max_cells));
        }
    }

    void add_group(std::string_view group, std::size_t offset) {
        check_room(groups_.size(), offset);
        groups_.push_back({group, offset});
    }

    [[nodiscard]] bool is_in_row() const { return groups_.size() != (row_ends_.empty() ? 0 : row_ends_.back()); }

    bool end_row() {
        const bool has_groups = is_in_row();
        if (has_groups) {
            row_ends_.push_back(groups_.size());
        }
        return has_groups;
    }

    // Groups are tiles if they are as many as the size asks for, or if at least half are single letters.
    [[nodiscard]] bool has_a_group_a_row() const {
        const auto is_long = [](const Group& group) { return tile_size(group.text, false) < group.text.size(); };
        return groups_.size() > 1 && (!size_ || size_->rows * size_->cols != groups_.size()) &&
               2 * static_cast<std::size_t>(std::ranges::count_if(groups_, is_long)) > groups_.size();
    }

    void add_tile(std::string_view tile, std::size_t offset) {
        check_room(tiles_.size(), offset);
        tiles_.emplace_back(q_is_qu_ && tile.size() == 1 && text::to_lower(tile[0]) == 'q' ? "qu" : tile);
    }

    void add_run(const Group& run, bool joins_qu) {
        tiles_.reserve(tiles_.empty() ? std::min(run.text.size() * row_ends_.size(), Board::max_cells) : 0);
        for (std::string_view rest = run.text; !rest.empty();) {
            const std::size_t size = tile_size(rest, joins_qu);
            if (size == 0) {
                throw error(strings_.empty() ? offset_of(rest) : run.offset,
                            text::excerpt(text::first_character(rest)) + " is not a letter");
            }
            add_tile(rest.substr(0, size), run.offset);
            rest.remove_prefix(size);
        }
    }

    void add_row(std::span<const Group> groups, bool joins_qu) {
        if (groups.size() == 1 && !has_only_tiles_) {
            add_run(groups[0], joins_qu);
            return;
        }
        for (const auto& [tile, offset] : groups) {
            const std::size_t letters = tile == "." ? 1 : detail::count_letters(tile);
            if (letters == 0 || letters > Board::max_tile_letters) {
                throw error(offset, fmt::format("{} is no tile: a tile is 1 to {} letters, or '.'", text::excerpt(tile),
                                                Board::max_tile_letters));
            }
            add_tile(tile, offset);
        }
    }

    // Sets the tiles and their shape, or returns why they have none.
    std::optional<text::InputError> read_tiles(bool joins_qu) {
        tiles_.clear();
        shape_ = {row_ends_.size(), 0};
        for (std::size_t row = 0; row < shape_.rows; ++row) {
            add_row(row_at(row), joins_qu);
            shape_.cols = row == 0 ? tiles_.size() : shape_.cols;
            if (const std::size_t width = tiles_.size() - (row * shape_.cols); width != shape_.cols) {
                return error(row_at(row)[0].offset,
                             fmt::format("row {} ({}) has {} tiles, but the first row ({}) has {}", row + 1,
                                         text::excerpt(written(row)), width, text::excerpt(written(0)), shape_.cols));
            }
        }
        if (is_one_line_) {
            const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(tiles_.size())));
            shape_ = size_.value_or(Size{side, side});
        }
        if (shape_.rows * shape_.cols == tiles_.size() && size_.value_or(shape_) == shape_) {
            return std::nullopt;
        }
        return error(
            groups_[0].offset,
            !size_ ? fmt::format("{} tiles make no square: split the rows with '/', or give --size RxC", tiles_.size())
            : is_one_line_
                ? fmt::format("{} tiles do not fill a {}x{} board", tiles_.size(), size_->rows, size_->cols)
                : fmt::format("the board is {}x{}, not {}x{}", shape_.rows, shape_.cols, size_->rows, size_->cols));
    }

    [[nodiscard]] std::string_view written(std::size_t row) const {
        const Group& first = row_at(row).front();
        const Group& last = row_at(row).back();
        return strings_.empty() ? text_.substr(first.offset, last.offset + last.text.size() - first.offset)
                                : first.text;
    }

    // Any rectangle is a board, so a title or a second board as wide as the first would pass for more rows.
    void refuse_other_lines() const {
        const auto refuse = [&](std::size_t row, std::string_view what) {
            throw error(row_at(row)[0].offset,
                        fmt::format("{} may be {}: remove it, or give --size {}x{}", text::excerpt(written(row)), what,
                                    shape_.rows, shape_.cols));
        };
        const auto case_of = [&](std::size_t row) {
            const std::string_view line = written(row);
            return std::pair{detail::lower_case(line) != line, std::ranges::any_of(line, detail::is_ascii_lower)};
        };
        for (const std::size_t edge : {std::size_t{0}, shape_.rows - 1}) {
            const std::size_t beside = edge == 0 ? 1 : edge - 1;
            if ((row_at(edge).size() == 1) != (row_at(beside).size() == 1) ||
                (shape_.rows == shape_.cols + 1 && case_of(edge) != case_of(beside))) {
                refuse(edge, "a title");
            }
        }
        for (std::size_t row = 1; row < shape_.rows && shape_.rows != shape_.cols; ++row) {
            const std::size_t above = row_at(row - 1).back().offset;
            if (std::ranges::count(text_.substr(above, row_at(row)[0].offset - above), '\n') > 1) {
                row == 1 ? refuse(0, "a title") : refuse(row, "the start of something else");
            }
        }
    }

    std::string_view text_;
    std::optional<Size> size_;
    bool q_is_qu_;
    bool states_rows_ = false; // Slashes or brackets mark them, so even one row is no square.
    bool has_only_tiles_ = false;
    bool is_one_line_ = false;
    std::list<std::string> strings_; // The groups of nested lists point into these.
    std::vector<Group> groups_;
    std::vector<std::size_t> row_ends_;
    std::vector<std::string> tiles_;
    Size shape_;
};

} // namespace

Board read_board(std::string_view text, const BoardFormat& format) {
    if (text.size() > max_board_bytes) {
        throw text::InputError(fmt::format("the text of a board has at most {} MiB", max_board_bytes >> 20U));
    }
    return BoardReader(text, format).read();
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
