#include <forage/common/formats.hpp>
#include <forage/common/formats/cells.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace forage {
namespace common {
namespace {

using Fields = std::span<const std::string_view>;

bool counts_columns(Fields fields) {
    std::int64_t next = 0;
    return std::ranges::all_of(fields, [&](std::string_view field) { return text::parse_integer(field) == next++; });
}

/// Reads a map row by row, and checks its shape.
struct MapReader {
    text::LineReader* lines;
    const Legend* legend;
    bool is_start_known;
    Cells cells{*legend};
    std::size_t line = 0; ///< An error with no place is on this line.
    // A header's promises are checked against the rows, and never size an allocation.
    std::optional<std::size_t> height{};
    std::optional<std::size_t> width{};

    void read() {
        read_moving_ai_header();
        const auto ahead = lines->peek(1);
        const std::string_view first = ahead.empty() ? "" : ahead[0].text;
        const bool has_marks = first.find_first_of(",;\t") != std::string_view::npos;
        // Beside such cells, a row could pass for a comment or a rule, and a bar for a separator.
        const bool has_punctuation = std::ranges::any_of(legend->symbols, [](const auto& given) {
            return std::ispunct(static_cast<unsigned char>(given.first[0])) != 0 && !text::parse_real(given.first);
        });
        const bool has_costs = legend->parse_cost != nullptr;
        if (text::looks_like_nested_lists(first)) {
            read_lists();
        } else if (has_costs && !has_punctuation) {
            read_table(text::Table::cells(*lines), true);
        } else if (!has_costs && !has_marks && first.find('"') == std::string_view::npos && is_drawing()) {
            read_drawing();
        } else {
            const auto separator = has_marks ? text::RowReader{*lines}.separator() : text::Separator::blanks;
            read_table(text::Table::plain(*lines, separator), false);
        }
        if (cells.rows == 0) {
            throw lines->error("the map has no rows");
        }
        if (height && cells.rows < *height) {
            throw lines->error(fmt::format("the map ends after {} rows, but its height is {}", cells.rows, *height));
        }
    }

    // Peeking leaves a maze its first row of blanks.
    void read_moving_ai_header() {
        for (std::string key; key != "map" && !lines->peek(1).empty(); lines->skip_to(line)) {
            const text::Line ahead = lines->peek(1)[0];
            line = ahead.number;
            std::string_view value = ahead.text;
            key = text::to_lower(text::take_word(value).substr(0, sizeof "height"));
            value = text::trim(value);
            if (key == "height" || key == "width") {
                auto& size = key == "height" ? height : width;
                size = text::parse_integer<std::size_t>(value);
                if (size.value_or(0) == 0) {
                    throw text::InputError{
                        fmt::format("the {} must be a whole number from 1, not {}", key, text::excerpt(value))};
                }
                cells.has_water = true;
            } else if (key == "type" && !text::equal_ignoring_case(value, "octile")) {
                throw text::InputError{"the type must be 'octile', not " + text::excerpt(value)};
            } else if (key != "type" && (key != "map" || !value.empty())) {
                return;
            }
        }
    }

    void end_row() {
        if (cells.rows == height) {
            throw text::InputError(fmt::format("the map has more rows than its height of {}", cells.rows));
        }
        const std::size_t length = cells.terrain.size() - (cells.rows * cells.cols);
        if (length == 0) {
            throw text::InputError("this row has no cells");
        }
        cells.cols = cells.rows++ == 0 ? width.value_or(length) : cells.cols;
        if (length != cells.cols) {
            throw text::InputError(fmt::format("this row has {} cells, but {} {}", length,
                                               width ? "the width is" : "the first has", cells.cols));
        }
    }

    void read_lists() {
        const auto add_item = [&](const text::ListItem& item) {
            if (item.kind == text::ListItem::Kind::string && item.depth == 1) {
                cells.add_run(item.text);
                end_row();
            } else if (item.is_bracket() == (item.depth == 2)) {
                throw text::InputError("a map is a list of rows, and a row is a string or a list of cells");
            } else if (!item.is_bracket()) {
                cells.add(item.text);
            } else if (item.kind == text::ListItem::Kind::close && item.depth == 1) {
                end_row();
            }
        };
        const std::size_t first_line = lines->line_number() + 1;
        text::read_nested_lists(lines->read_rest(), lines->source(), add_item, first_line);
    }

    // Blanks part the cells where no two cells touch and something else is the floor. Otherwise they are the floor.
    [[nodiscard]] bool is_drawing() const {
        constexpr std::size_t sample = 64;
        const auto ahead = lines->peek(sample);
        bool is_parted = false;
        bool has_floor = false;
        bool is_even = true;
        for (const text::Line& row : ahead) {
            std::size_t words = 0;
            for (std::string_view rest = row.text; !rest.empty(); ++words) {
                const std::string_view word = text::take_word(rest);
                const bool is_floor = word == "." || text::parse_real(word) || legend->given_cost(word) > 0.0;
                if (!is_floor && !legend->given_cost(word) && word != text::first_character(word)) {
                    return true;
                }
                has_floor |= is_floor;
            }
            is_parted |= words > 1;
            const std::size_t length = text::count_characters(text::trim(row.text));
            is_even &= length == (2 * words) - 1 && length == text::count_characters(text::trim(ahead[0].text));
        }
        if (is_parted && is_even && !has_floor) {
            throw text::InputError{lines->source(), ahead[0].number,
                                   "the blanks may be floor or may part the cells; write the floor with dots"};
        }
        return !is_parted || !has_floor;
    }

    // Editors drop the blanks that end a line, so where blanks are the floor, short and empty rows are filled with it.
    void read_drawing() {
        const std::size_t above = lines->line_number();
        const std::string drawing = lines->read_rest();
        std::size_t widest = 0;
        std::size_t last_line = 0;
        bool has_blanks = false;
        bool is_indented = true;
        line = above + 1;
        for (std::string_view rest = drawing; !rest.empty(); ++line) {
            if (const std::string_view run = text::trim_end(text::take_until('\n', rest)); !run.empty()) {
                widest = std::max(widest, text::count_characters(run));
                last_line = line;
                has_blanks |= run.find(' ') != std::string_view::npos;
                is_indented &= run.front() == ' ';
                Cells::check_size(widest * (line - above));
            }
        }
        const auto holds = [&](char symbol) { return drawing.find(symbol) != std::string::npos; };
        const bool has_other_floor = height || width || holds('.') || holds('0') || holds('1');
        const bool is_maze = has_blanks || (!has_other_floor && legend->symbols.empty());
        line = above + 1;
        for (std::string_view rest = drawing; !rest.empty(); ++line) {
            const std::string_view row = text::take_until('\n', rest);
            const std::string_view run = text::trim_end(row);
            const std::size_t missing = is_maze ? widest - text::count_characters(run) : 0;
            const bool is_full = row.size() - run.size() >= missing;
            if (run.empty() && !(is_maze && (is_full || (cells.rows > 0 && line < last_line)))) {
                continue;
            }
            if (is_indented && has_other_floor) {
                throw text::InputError{
                    "the blanks before every row may be floor or a margin; remove them, or write dots"};
            }
            cells.add_run(run);
            cells.add_run(std::string(is_full || run.empty() || !has_other_floor ? missing : 0, ' '));
            end_row();
        }
    }

    /// A title or a header has different names. After an empty corner, it may count the columns instead.
    [[nodiscard]] bool is_heading(Fields fields) const {
        const auto is_name = [&](std::string_view field) {
            return !field.empty() && (text::is_letter(field[0]) || !text::is_ascii(field.substr(0, 1))) &&
                   !text::is_like_number(field) && !text::is_infinity(field) &&
                   !legend->given_cost(fields.size() == 1 ? text::first_character(field) : field);
        };
        const Fields names = fields.subspan(fields[0].empty() ? 1 : 0);
        return (fields[0].empty() && counts_columns(names)) ||
               (std::ranges::all_of(names, is_name) && std::set(names.begin(), names.end()).size() == names.size());
    }

    /// Only a table of numbers may have a title, a header and labels. In one column, each field is a run.
    void read_table(text::Table table, bool is_of_numbers) {
        std::size_t headings = 0; // The last row that was skipped has 1 if it is a title.
        std::size_t labels = 0;
        bool has_runs = false;
        while (table.next()) {
            line = table.line_number();
            const Fields fields = text::without_empty_end(table.fields());
            if (cells.rows == 0 && is_of_numbers && is_heading(fields)) {
                headings = fields.size();
                labels = fields[0].empty() ? 1 : 0;
                continue;
            }
            if (cells.rows == 0) {
                check_first_row(fields, headings, is_of_numbers ? 2 : 3);
                has_runs = fields.size() == 1 && (!is_of_numbers || fields[0].find('.') == std::string_view::npos);
            }
            if (has_runs && fields.size() == 1) {
                cells.add_run(fields[0]);
            } else {
                add_fields(table, labels, fields.size());
            }
            end_row();
        }
        check_comments(table, has_runs);
    }

    void check_first_row(Fields fields, std::size_t headings, std::size_t fewest_to_count) const {
        if (headings > 0 && (fields.size() == 1 || (headings > 1 && headings != fields.size()))) {
            throw text::InputError{"this row does not fit the header above it; drop a header with --skip-rows"};
        }
        if (headings < 2 && !is_start_known && fields.size() >= fewest_to_count && counts_columns(fields)) {
            throw text::InputError(
                {}, 0, 1,
                "a first row that counts from 0 may be a header; drop it with --skip-rows, or keep it "
                "with --skip-rows 0");
        }
    }

    void add_fields(text::Table& table, std::size_t first, std::size_t end) {
        for (std::size_t field = first; field < end; ++field) {
            try {
                cells.add(legend->parse_cost != nullptr ? table.number(field) : table[field]);
            } catch (const text::InputError& error) {
                throw table.error(error.cause(), field);
            }
        }
    }

    void check_comments(const text::Table& table, bool has_runs) const {
        text::FieldSplitter splitter{table.separator()};
        for (const text::Row& comment : table.comments()) {
            if (std::ranges::none_of(comment.text, text::is_letter) && !comment.text.starts_with('%') &&
                (has_runs ? comment.text.size() : splitter.split(comment.text).size()) == cells.cols) {
                throw text::InputError{lines->source(), comment.line,
                                       "this may be a comment or a row; if '#' is a wall, add --cost '#=0'"};
            }
        }
    }
};

} // namespace

Cells read_cells(text::LineReader& lines, const Legend& legend, std::optional<std::size_t> skip_rows) {
    lines.skip_to(skip_rows.value_or(0));
    MapReader reader{&lines, &legend, skip_rows.has_value()};
    try {
        reader.read();
    } catch (const text::InputError& error) {
        const bool has_place = error.line() != 0 || !error.source().empty();
        throw has_place ? error : text::InputError{lines.source(), reader.line, error.column(), error.cause()};
    }
    return std::move(reader.cells);
}

} // namespace common

Position parse_position(std::string_view written) {
    std::string_view pair = text::trim(written);
    if ((pair.starts_with('(') && pair.ends_with(')')) || (pair.starts_with('[') && pair.ends_with(']'))) {
        pair = pair.substr(1, pair.size() - 2);
    }
    if (const std::size_t comma = pair.find(','); comma != std::string_view::npos) {
        const auto row = text::parse_integer(pair.substr(0, comma));
        const auto col = text::parse_integer(pair.substr(comma + 1));
        if (row && col) {
            return {*row, *col};
        }
    }
    throw text::InputError(fmt::format("{} is not ROW,COL: two whole numbers, such as 2,1", text::excerpt(written)));
}

Map read_map(text::LineReader& lines) {
    common::Cells cells = common::read_cells(lines, {}, 0);
    return Map{{cells.rows, cells.cols, std::move(cells.terrain)}};
}

} // namespace forage
