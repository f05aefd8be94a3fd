// The splitter finds where each board of an input starts and ends, also when some are faulty.

#include <forage/sudoku/formats/scanner.hpp>

#include <iterator>
#include <utility>

namespace forage::sudoku {
namespace {

using detail::LineKind;
using detail::Row;

/// A line may open or close lists, perhaps after `name =`.
bool is_part_of_lists(std::string_view line) {
    const std::size_t bracket = std::min(line.find('['), line.find(']'));
    const std::string_view before = text::trim(line.substr(0, bracket));
    return bracket != std::string_view::npos && before.find_first_of("#%") == std::string_view::npos &&
           (before.empty() || before.ends_with('=') || before.ends_with('(') || before.ends_with(':'));
}

/// No row of a 16x16 board holds a value twice.
bool is_surely_small_board(const Row& row) {
    const auto is_repeated = [&](char value) { return std::ranges::count(row.squares, value) > 1; };
    return row.fits_small_board() && std::ranges::any_of(std::string_view{"1234"}, is_repeated);
}

/// A block is rows with no gap between them. It holds whole grids, or is a part of one, or else is one faulty entry, so
/// a missing row never shifts the grids after it.
class BoardSplitter {
public:
    explicit BoardSplitter(const BoardTextHandler& handle) : handle_{&handle} {}

    void split(text::LineReader& lines) {
        while (const auto line = lines.next()) {
            if (std::array<std::uint8_t, 81> values;
                detail::read_bare_line(line->text, values) && !in_list_ && !in_progress_) {
                take_board(line->text, line->number);
            } else if (last_ == LineKind::gap && text::trim_start(line->text).starts_with('<')) {
                lines.put_back();
                detail::split_open_sudoku(lines, *handle_);
                return;
            } else {
                take_line(*line);
            }
            if (holds_one_grid() && !lines.ready()) {
                end_grid(); // Someone may be waiting for the answer.
            }
        }
        end_list();
        end_grid();
        if (words_) {
            (*handle_)(words_->text, words_->number);
        }
    }

private:
    void take_line(const text::Line& line) {
        constexpr std::array<std::string_view, 6> progress_sections{"[state]",   "[pencilmarks]", "[solution]",
                                                                    "[colours]", "[colors]",      "[pmcolours]"};
        const std::string_view content = text::trim(line.text);
        if (!in_list_ && content.starts_with('[') && content.ends_with(']') && text::is_letter(content[1]) &&
            content.find(',') == std::string_view::npos) {
            end_grid();
            in_progress_ = std::ranges::count(progress_sections, text::to_lower(content)) != 0;
        } else if (in_progress_) {
            return;
        } else if (const auto givens = detail::saved_givens(content, line.number)) {
            end_block();
            if (!grid_.empty() && grid_.size() % 9 == 0) {
                grid_.resize(grid_.size() - 9); // This grid also has the player's entries.
            }
            take_board(*givens, line.number);
            last_ = LineKind::row;
        } else if (in_list_ || is_part_of_lists(content)) {
            take_lists(content.substr(0, content.find('#')), line.number);
        } else {
            take_row(detail::scan_line(line.untrimmed, line.number));
        }
    }

    /// Each innermost list counts as a line. Commas may be missing, as in a printed array.
    void take_lists(std::string_view line, std::size_t number) {
        for (const char character : std::string{line} + ' ') {
            if (character == '[' || character == ']') {
                end_list();
                if (!std::exchange(in_list_, character == '[') && character == ']') {
                    end_grid();
                }
            } else if ((character == ',' && list_.size() > 81 && list_.find(',') == std::string::npos) ||
                       list_.size() > detail::longest_line) {
                end_list(); // This list holds whole puzzles.
            } else if (!list_.empty() || !text::is_blank(character)) {
                list_number_ = list_.empty() ? number : list_number_;
                list_ += character;
            }
        }
        if (!in_list_) {
            end_list();
        }
    }

    void end_list() {
        // Between lists are names and commas; anything as long as a puzzle must not be lost.
        if (const std::string list = std::exchange(list_, {}); text::trim(list).size() >= (in_list_ ? 1U : 81U)) {
            take_row(detail::scan_line(list, list_number_));
        }
    }

    void take_row(Row row) {
        if (row.kind == LineKind::gap || block_.size() == detail::longest_block) {
            end_block();
        }
        if (row.kind == LineKind::board || is_surely_small_board(row)) {
            take_board(row.text, row.number);
        } else if (row.kind == LineKind::title) {
            take_words(std::move(row));
        } else if (row.kind == LineKind::row) {
            end_words(row.fits_small_board());
            last_ = LineKind::row;
            block_.push_back(std::move(row));
        }
    }

    /// Among one-line puzzles, words are a faulty entry unless they repeat the first title with another number.
    void take_words(Row row) {
        std::string wording{text::trim(row.text)};
        std::erase_if(wording, text::is_digit);
        end_grid();
        end_words(true);
        if (last_ == LineKind::gap || (last_ == LineKind::board && wording != first_title_)) {
            words_ = std::move(row);
        }
        if (last_ == LineKind::gap) {
            first_title_ = wording;
        }
    }

    void end_words(bool before_line) {
        if (words_ && before_line && last_ == LineKind::board) {
            (*handle_)(words_->text, words_->number);
        }
        words_.reset();
    }

    void take_board(std::string_view board, std::size_t number) {
        if (!block_.empty() || !grid_.empty()) {
            end_grid();
        }
        end_words(true);
        last_ = LineKind::board;
        (*handle_)(board, number);
    }

    [[nodiscard]] bool holds_one_grid() const {
        const std::size_t rows = grid_.size() + block_.size();
        return !block_.empty() && rows <= Board::max_size && rows == block_.back().squares.size() &&
               std::ranges::none_of(block_, &Row::may_be_filler);
    }

    void end_block() {
        detail::drop_borders(block_);
        const std::size_t side = detail::usual_side(block_);
        if (!block_.empty() && (grid_.size() + block_.size() > side || detail::usual_side(grid_) != side)) {
            hand_over_grids(std::exchange(grid_, {}));
        }
        std::ranges::move(std::exchange(block_, {}), std::back_inserter(grid_));
    }

    void end_grid() {
        end_block();
        hand_over_grids(std::exchange(grid_, {}));
    }

    /// An empty row may belong to a grid or lie outside it. Unless there is just one way to cut the rows into grids,
    /// they are one faulty entry.
    void hand_over_grids(std::span<const Row> rows) const {
        std::size_t side = detail::usual_side(rows);
        side = rows.size() != side && std::ranges::all_of(rows, &Row::fits_small_board) ? 1 : side;
        std::vector<int> ways(rows.size() + 1, 1); // They count the ways to cut the rows from each one on.
        const auto ways_with_grid_at = [&](std::size_t first) {
            const bool fits =
                first + side <= rows.size() && !std::ranges::all_of(rows.subspan(first, side), &Row::may_be_filler);
            return fits ? ways[first + side] : 0;
        };
        for (std::size_t first = rows.size(); first-- > 0;) {
            ways[first] = std::min(2, ways_with_grid_at(first) + (rows[first].may_be_filler() ? ways[first + 1] : 0));
        }
        if (ways.front() != 1 || rows.size() == side) {
            hand_over(rows);
            return;
        }
        for (std::size_t first = 0; first < rows.size(); ++first) {
            if (ways_with_grid_at(first) != 0) {
                hand_over(rows.subspan(first, side));
                first += side - 1;
            }
        }
    }

    void hand_over(std::span<const Row> grid) const {
        std::string written = grid.front().text;
        for (std::size_t row = 1; row < grid.size(); ++row) { // Rows of a nested list may share a line.
            written.append(std::max<std::size_t>(grid[row].number - grid[row - 1].number, 1), '\n') += grid[row].text;
        }
        (*handle_)(written, grid.front().number);
    }

    const BoardTextHandler* handle_;
    std::vector<Row> block_;
    std::vector<Row> grid_;         // These are the blocks before, which later ones may complete.
    LineKind last_ = LineKind::gap; // The last squares were a `row` or a `board`.
    std::optional<Row> words_;      // What follows tells whether they are a title.
    std::optional<std::string> first_title_;
    std::string list_;
    std::size_t list_number_ = 0;
    bool in_list_ = false;
    bool in_progress_ = false;
};

} // namespace

void split_boards(text::LineReader& lines, const BoardTextHandler& handle) { BoardSplitter{handle}.split(lines); }

} // namespace forage::sudoku
