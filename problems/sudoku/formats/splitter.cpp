// The splitter finds where each board of an input starts and ends, also when some are faulty.

#include <forage/sudoku/formats/scanner.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace forage::sudoku {
namespace {

using detail::LineKind;
using detail::Row;

/// A line may open or close lists, perhaps after `name =`.
bool is_part_of_lists(std::string_view line) {
    const std::size_t bracket = line.find_first_of("[]");
    if (bracket == std::string_view::npos || line.find_first_of("#%") < bracket) {
        return false;
    }
    const std::string_view before = text::trim(line.substr(0, bracket));
    return before.empty() || std::string_view{"=(:"}.find(before.back()) != std::string_view::npos;
}

/// A heading is a line such as `[Puzzle]` or `[State]`.
bool is_section_heading(std::string_view line) {
    line = text::trim(line);
    return line.size() > 2 && line.front() == '[' && line.back() == ']' && text::is_letter(line[1]) &&
           line.find(',') == std::string_view::npos;
}

/// No row of a 16x16 board holds a value twice.
bool is_surely_small_board(const Row& row) {
    const auto is_repeated = [&](char value) { return std::ranges::count(row.squares, value) > 1; };
    return row.fits_small_board() && std::ranges::any_of(std::string_view{"1234"}, is_repeated);
}

/// An empty row may belong to a grid or lie outside it. Returns each grid's rows, or all rows as one faulty entry
/// unless there is just one way to cut them.
std::vector<std::span<const Row>> cut_into_grids(std::span<const Row> rows, std::size_t side) {
    std::vector<int> ways(rows.size() + 1, 0); // They count the ways to cut the rows from each one on.
    ways.back() = 1;
    const auto ways_with_grid_at = [&](std::size_t first) {
        const bool fits =
            first + side <= rows.size() && !std::ranges::all_of(rows.subspan(first, side), &Row::may_be_filler);
        return fits ? ways[first + side] : 0;
    };
    for (std::size_t first = rows.size(); first-- > 0;) {
        ways[first] = std::min(2, ways_with_grid_at(first) + (rows[first].may_be_filler() ? ways[first + 1] : 0));
    }
    if (ways.front() != 1 || rows.size() == side) {
        return {rows};
    }
    std::vector<std::span<const Row>> grids;
    for (std::size_t first = 0; first < rows.size(); ++first) {
        if (ways_with_grid_at(first) != 0) {
            grids.push_back(rows.subspan(first, side));
            first += side - 1;
        }
    }
    return grids;
}

/// A block is rows with no gap between them. It holds whole grids, or is a part of one, or else is one faulty entry, so
/// a missing row never shifts the grids after it.
class BoardSplitter {
public:
    BoardSplitter(text::LineReader& lines, const BoardTextHandler& handle) : lines_{&lines}, handle_{&handle} {}

    void run() {
        while (const auto line = lines_->next()) {
            if (std::array<std::uint8_t, 81> values;
                detail::read_bare_line(line->text, values) && !in_list_ && !in_progress_) {
                take_board(line->text, line->number);
                continue;
            }
            take_line(*line);
            if (holds_one_grid() && !lines_->ready()) {
                end_grid(); // Someone may be waiting for the answer.
            }
        }
        end_list();
        end_grid();
        if (last_ == Last::nothing) {
            stray_ = title_;
        }
        refuse_stray_words();
    }

private:
    enum class Last : std::uint8_t { nothing, line, grid };

    void take_line(const text::Line& line) {
        const auto givens = detail::saved_givens(line.text, line.number);
        if (!in_list_ && is_section_heading(line.text)) {
            end_grid();
            in_progress_ = detail::starts_progress_section(line.text);
        } else if (in_progress_) {
            return;
        } else if (last_ == Last::nothing && text::trim_start(line.text).starts_with('<')) {
            lines_->put_back();
            detail::split_open_sudoku(*lines_, *handle_);
            last_ = Last::grid;
        } else if (givens) {
            take_saved_game(*givens, line.number);
        } else if (in_list_ || is_part_of_lists(line.text)) {
            take_lists(line.text.substr(0, line.text.find('#')), line.number);
        } else {
            take_row(detail::scan_line(line.untrimmed, line.number));
        }
    }

    /// The grid above the givens also has the player's entries.
    void take_saved_game(std::string_view givens, std::size_t number) {
        constexpr std::size_t side = 9;
        std::ranges::move(std::exchange(block_, {}), std::back_inserter(grid_));
        if (!grid_.empty() && grid_.size() % side == 0) {
            grid_.resize(grid_.size() - side);
        }
        block_.swap(grid_);
        take_board(givens, number);
        last_ = Last::grid;
    }

    /// Each innermost list counts as a line. Commas may be missing, as in a printed array.
    void take_lists(std::string_view line, std::size_t number) {
        for (const char character : line) {
            if (character == '[' || character == ']') {
                const bool closes_rows = character == ']' && !in_list_;
                end_list();
                in_list_ = character == '[';
                if (closes_rows) {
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
        } else if (!list_.empty()) {
            list_ += ' ';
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
            take_title(std::move(row));
        } else if (row.kind == LineKind::row) {
            if (row.fits_small_board()) {
                refuse_stray_words();
            } else {
                stray_.reset();
            }
            last_ = Last::grid;
            block_.push_back(std::move(row));
        }
    }

    /// Among one-line puzzles, words are a faulty entry unless they repeat the first title with another number.
    void take_title(Row row) {
        const auto wording = [](const Row& title) {
            std::string words{text::trim(title.text)};
            std::erase_if(words, text::is_digit);
            return words;
        };
        end_grid();
        refuse_stray_words();
        if (last_ == Last::nothing) {
            title_ = std::move(row);
        } else if (last_ == Last::line && (!title_ || wording(*title_) != wording(row))) {
            stray_ = std::move(row);
        }
    }

    void refuse_stray_words() {
        if (stray_) {
            (*handle_)(stray_->text, stray_->number);
            stray_.reset();
        }
    }

    void take_board(std::string_view board, std::size_t number) {
        if (!block_.empty() || !grid_.empty()) {
            end_grid();
        }
        refuse_stray_words();
        last_ = Last::line;
        (*handle_)(board, number);
    }

    [[nodiscard]] bool holds_one_grid() const {
        const std::size_t rows = grid_.size() + block_.size();
        return !block_.empty() && rows <= Board::max_size && rows == block_.back().squares.size() &&
               std::ranges::none_of(block_, &Row::may_be_filler);
    }

    void end_block() {
        detail::drop_borders(block_);
        if (block_.empty()) {
            return;
        }
        const std::size_t side = detail::usual_side(block_);
        if (grid_.size() + block_.size() > side || detail::usual_side(grid_) != side) {
            hand_over_grids();
        }
        std::ranges::move(std::exchange(block_, {}), std::back_inserter(grid_));
    }

    void end_grid() {
        end_block();
        hand_over_grids();
    }

    void hand_over_grids() {
        const std::vector<Row> rows = std::exchange(grid_, {});
        const std::size_t side = detail::usual_side(rows);
        const bool are_small_boards = rows.size() != side && std::ranges::all_of(rows, &Row::fits_small_board);
        for (const auto grid : cut_into_grids(rows, are_small_boards ? 1 : side)) {
            std::string written = grid.front().text;
            for (std::size_t row = 1; row < grid.size(); ++row) { // Rows of a nested list may share a line.
                written.append(std::max<std::size_t>(grid[row].number - grid[row - 1].number, 1), '\n') +=
                    grid[row].text;
            }
            (*handle_)(written, grid.front().number);
        }
    }

    text::LineReader* lines_;
    const BoardTextHandler* handle_;
    std::vector<Row> block_;
    std::vector<Row> grid_; // These are the blocks before, which later ones may complete.
    Last last_ = Last::nothing;
    std::optional<Row> title_; // These are the last words above the first board.
    std::optional<Row> stray_; // These words are at fault unless a grid follows.
    std::string list_;
    std::size_t list_number_ = 0;
    bool in_list_ = false;
    bool in_progress_ = false;
};

} // namespace

void split_boards(text::LineReader& lines, const BoardTextHandler& handle) { BoardSplitter{lines, handle}.run(); }

} // namespace forage::sudoku
