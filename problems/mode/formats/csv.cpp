#include <forage/mode/formats/coded_cells.hpp>
#include <forage/text/fields.hpp>
#include <forage/text/numbers.hpp>

#include <algorithm>

namespace forage::mode {
namespace {

// `np.array([[1, 2]])` and `{"grid": [[1, 2]]}` would split at their commas like any row.
void refuse_wrapped_lists(text::LineReader& lines) {
    for (const text::Line& line : lines.peek(1)) {
        const std::size_t bracket = line.text.find("[[");
        const std::string_view before = text::trim_end(line.text.substr(0, bracket));
        const bool is_wrapped = before.ends_with('(') || before.ends_with('=') || before.ends_with(':');
        if (bracket != std::string_view::npos && is_wrapped && !before.starts_with('"') &&
            before.find_first_of(",;\t") == std::string_view::npos) {
            throw text::InputError(lines.source(), line.number,
                                   "only 'name =' may stand before nested lists: remove what surrounds them, or if "
                                   "this is a cell, put it in double quotes");
        }
    }
}

/// Spreadsheets pad a table with empty rows and columns, so rows are kept without their empty ends until the last is
/// in.
class CsvReader {
public:
    explicit CsvReader(text::LineReader& lines) : rows_{lines} {}

    [[nodiscard]] Table read(const std::string& source) {
        while (rows_.next()) {
            try {
                add_row();
            } catch (const text::InputError& error) {
                throw rows_.error(error.cause());
            }
        }
        if (lengths_.empty()) {
            throw text::InputError(source, "the grid has no cells");
        }
        lengths_.resize(height_);
        if (coded_.cells.size() != height_ * right_ || left_ != 0) {
            make_rectangle();
        }
        return {{height_, right_ - left_, std::move(coded_.cells)},
                std::move(coded_.values),
                static_cast<char>(rows_.separator()),
                {}};
    }

    [[nodiscard]] std::size_t first_line() const { return first_line_; }

private:
    void add_row() {
        const auto fields = text::without_empty_end(rows_.fields());
        if (fields.empty() && lengths_.empty()) {
            return;
        }
        first_line_ = lengths_.empty() ? rows_.line_number() : first_line_;
        lengths_.push_back(static_cast<std::uint32_t>(fields.size()));
        if (!fields.empty()) {
            shortest_ = std::min(shortest_, rows_.fields().size());
            if (shortest_ < std::max(right_, fields.size())) {
                refuse_length();
            }
            height_ = lengths_.size();
            right_ = std::max(right_, fields.size());
            const auto filled = std::ranges::find_if_not(fields, &std::string_view::empty);
            left_ = std::min(left_, static_cast<std::size_t>(filled - fields.begin()));
        }
        detail::check_cell_count(lengths_.size() * right_);
        const bool is_ascii = text::is_ascii(rows_.text());
        for (const std::string_view field : fields) {
            const auto make_value = [&] { return value_of(field); };
            is_ascii ? coded_.add(field, make_value) : coded_.add(text::clean_cell(field), make_value);
        }
    }

    [[noreturn]] void refuse_length() const {
        const std::size_t length = rows_.fields().size();
        const bool is_longer = length > shortest_;
        throw text::InputError(fmt::format(
            "row {} has {} cell{}, but a row above has {}{}", lengths_.size(), length, length == 1 ? "" : "s",
            is_longer ? shortest_ : right_,
            is_longer && height_ == 1 ? fmt::format("; drop a title with --skip-rows {}", first_line_) : ""));
    }

    [[nodiscard]] Value value_of(std::string_view field) const {
        Value value{.text = std::string{field}, .spelling = {}};
        text::append_field(value.spelling, field, rows_.separator());
        return value;
    }

    void make_rectangle() {
        const detail::Code empty = coded_.code_of("", [&] { return value_of(""); });
        std::vector<detail::Code> cells(height_ * (right_ - left_), empty);
        const detail::Code* row = coded_.cells.data();
        for (std::size_t at = 0; const std::size_t length : lengths_) {
            std::copy(row + std::min(left_, length), row + length, &cells[at]);
            row += length;
            at += right_ - left_;
        }
        coded_.cells = std::move(cells);
    }

    text::RowReader rows_;
    detail::CodedCells coded_;
    std::vector<std::uint32_t> lengths_;
    std::size_t first_line_ = 0;
    std::size_t height_ = 0;
    std::size_t left_ = detail::max_cells;
    std::size_t right_ = 0;
    std::size_t shortest_ = detail::max_cells; // This counts a row's empty end.
};

/// Such a row is 0, 1, 2..., as pandas writes it. Or it has words that occur nowhere else, above numbers, above values
/// that repeat, or alone in the row.
bool may_start_with_header(const Table& table) {
    const std::span<const detail::Code> cells = table.cells.cells();
    const auto text_of = [&](detail::Code code) -> const std::string& { return table.values[code].text; };
    const auto is_filled = [&](detail::Code code) { return !text_of(code).empty(); };
    const auto is_word = [&](detail::Code code) { return is_filled(code) && !text::is_like_number(text_of(code)); };
    const auto body = cells.subspan(table.cells.cols());
    std::vector<detail::Code> headings;
    std::ranges::copy_if(cells.first(table.cells.cols()), std::back_inserter(headings), is_filled);

    std::int64_t next = 0;
    const auto counts_on = [&](detail::Code code) { return text::parse_integer(text_of(code)) == next++; };
    if (body.empty() || table.cells.cols() == 1 || !std::ranges::all_of(headings, is_word)) {
        return !body.empty() && headings.size() > 2 && std::ranges::all_of(headings, counts_on);
    }
    // Codes rise as values first appear.
    const auto is_heading = [&](detail::Code code) { return code <= headings.back() && is_filled(code); };
    if (std::ranges::adjacent_find(headings, std::greater_equal{}) != headings.end() ||
        std::ranges::any_of(body, is_heading)) {
        return false;
    }
    const bool has_long_word = std::ranges::any_of(headings, [&](auto code) { return text_of(code).size() > 1; });
    return std::ranges::none_of(body, is_word) ||
           (has_long_word && (headings.size() == 1 || !is_filled(cells[0]) ||
                              2 * (table.values.size() - headings.size()) <= body.size()));
}

} // namespace

Table read_csv(text::LineReader& lines, bool is_start_known) {
    refuse_wrapped_lists(lines);
    CsvReader reader{lines};
    Table table = reader.read(lines.source());
    if (const std::size_t line = reader.first_line(); !is_start_known && may_start_with_header(table)) {
        throw text::InputError(lines.source(), line,
                               fmt::format("this row may be a header or a title; drop it with --skip-rows {}, or keep "
                                           "it with --skip-rows {}",
                                           line, line - 1));
    }
    return table;
}

void write_csv(const Table& table, const Write& write) {
    std::string piece;
    std::size_t col = 0;
    for (const std::uint32_t cell : table.cells.cells()) {
        piece += table.values[cell].spelling;
        col = col + 1 == table.cells.cols() ? 0 : col + 1;
        piece += col == 0 ? '\n' : table.separator;
        if (piece.size() >= piece_size) {
            write(piece);
            piece.clear();
        }
    }
    write(piece);
}

} // namespace forage::mode
