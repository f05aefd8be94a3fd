#include <forage/mode/formats/table.hpp>
#include <forage/text/fields.hpp>
#include <forage/text/numbers.hpp>

#include <algorithm>
#include <cstring>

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

/// Spreadsheets pad a table with empty rows and columns. No row may fill more fields than another has, so the first
/// gives the width of all until the padding is known.
struct CsvReader {
    text::RowReader rows;
    CodedCells coded{};
    std::size_t first_line = 0;
    std::size_t stride = 0;
    std::size_t shortest = max_cells;
    // These bound the filled cells.
    std::size_t left = max_cells;
    std::size_t right = 0;
    std::size_t height = 0;

    void add_row() {
        const auto fields = rows.fields();
        const bool is_ascii = text::is_ascii(rows.text());
        const auto is_filled = [is_ascii](std::string_view field) {
            return !(is_ascii ? field.empty() : text::clean_cell(field).empty());
        };
        const auto last = std::ranges::find_if(fields.rbegin(), fields.rend(), is_filled);
        if (const auto end = static_cast<std::size_t>(fields.rend() - last); end != 0) {
            if (height == 0) {
                first_line = rows.line_number();
                stride = fields.size();
            }
            const std::size_t row = (coded.cells.size() / stride) + 1;
            if (end > shortest || fields.size() < right) {
                throw text::InputError(fmt::format("row {} has {} cell{}, but a row above has {}{}", row, fields.size(),
                                                   fields.size() == 1 ? "" : "s", end > shortest ? shortest : right,
                                                   end > shortest && height == 1
                                                       ? fmt::format("; drop a title with --skip-rows {}", first_line)
                                                       : ""));
            }
            const auto filled = std::ranges::find_if(fields, is_filled);
            left = std::min(left, static_cast<std::size_t>(filled - fields.begin()));
            right = std::max(right, end);
            shortest = std::min(shortest, fields.size());
            height = row;
        }
        for (std::size_t col = 0; col < stride; ++col) {
            const std::string_view field = text::field_at(fields, col);
            const auto make_value = [&] {
                Value value{std::string{field}};
                text::append_field(value.spelling, field, rows.separator());
                return value;
            };
            is_ascii ? coded.add(field, make_value) : coded.add(text::clean_cell(field), make_value);
        }
    }

    [[nodiscard]] Table without_padding() {
        const std::size_t cols = right - left;
        for (std::size_t row = 0; row < height; ++row) {
            std::memmove(&coded.cells[row * cols], &coded.cells[(row * stride) + left], cols * sizeof(Code));
        }
        coded.cells.resize(height * cols);
        return {{height, cols, std::move(coded.cells)}, std::move(coded.values), static_cast<char>(rows.separator())};
    }
};

/// Such a row is 0, 1, 2..., as pandas writes it. Or it has words that occur nowhere else, above numbers, above values
/// that repeat, or alone in the row.
bool may_start_with_header(const Table& table) {
    const std::span<const Code> cells = table.cells.cells();
    const auto text_of = [&](Code code) -> const std::string& { return table.values[code].text; };
    const auto is_filled = [&](Code code) { return !text_of(code).empty(); };
    const auto is_word = [&](Code code) { return is_filled(code) && !text::is_like_number(text_of(code)); };
    const auto body = cells.subspan(table.cells.cols());
    std::vector<Code> headings;
    std::ranges::copy_if(cells.first(table.cells.cols()), std::back_inserter(headings), is_filled);

    std::int64_t next = 0;
    const auto counts_on = [&](Code code) { return text::parse_integer(text_of(code)) == next++; };
    if (body.empty() || table.cells.cols() == 1 || !std::ranges::all_of(headings, is_word)) {
        return !body.empty() && headings.size() > 2 && std::ranges::all_of(headings, counts_on);
    }
    // Codes rise as values first appear.
    const auto is_heading = [&](Code code) { return code <= headings.back() && is_filled(code); };
    if (std::ranges::adjacent_find(headings, std::greater_equal{}) != headings.end() ||
        std::ranges::any_of(body, is_heading)) {
        return false;
    }
    // The padding may have left an empty value that no cell has.
    const auto unused = std::ranges::all_of(cells, is_filled) ? std::ranges::count(table.values, "", &Value::text) : 0;
    const bool has_long_word = std::ranges::any_of(headings, [&](auto code) { return text_of(code).size() > 1; });
    return std::ranges::none_of(body, is_word) ||
           (has_long_word && (headings.size() == 1 || !is_filled(cells[0]) ||
                              2 * (std::ssize(table.values) - unused - std::ssize(headings)) <= std::ssize(body)));
}

} // namespace

Table read_csv(text::LineReader& lines, bool is_start_known) {
    refuse_wrapped_lists(lines);
    CsvReader reader{text::RowReader{lines}};
    while (reader.rows.next()) {
        try {
            reader.add_row();
        } catch (const text::InputError& error) {
            throw reader.rows.error(error.cause());
        }
    }
    if (reader.height == 0) {
        throw text::InputError(lines.source(), "the grid has no cells");
    }
    Table table = reader.without_padding();
    if (const std::size_t line = reader.first_line; !is_start_known && may_start_with_header(table)) {
        throw text::InputError(lines.source(), line,
                               fmt::format("this row may be a header or a title; drop it with --skip-rows {}, or keep "
                                           "it with --skip-rows {}",
                                           line, line - 1));
    }
    return table;
}

void write_csv(const Table& table, const Write& write) {
    std::string row;
    for (std::size_t col = 0; const Code cell : table.cells.cells()) {
        row += table.values[cell].spelling;
        row += table.separator;
        if (++col == table.cells.cols()) {
            row.back() = '\n';
            write(row);
            row.clear();
            col = 0;
        }
    }
}

} // namespace forage::mode
