#include <forage/text/table.hpp>

#include "layout.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace forage::text {
namespace {

constexpr std::size_t max_comments = 1000;

/// Tells whether a line is `#` or `%` and then a blank. The sign may be repeated.
bool is_comment(std::string_view line) {
    const std::size_t end = line.find_first_not_of(line.starts_with('%') ? '%' : '#');
    return !line.empty() && end != 0 && (end == std::string_view::npos || is_blank(line[end]));
}

/// Tells whether the mark at `mark` may group thousands, as in `1,500`.
bool may_group(std::string_view number, std::size_t mark) {
    const std::size_t start = number.find_first_not_of("+-");
    return number.size() == mark + 4 && mark > start && mark <= start + 3 && number[start] != '0' &&
           std::ranges::all_of(number.substr(mark + 1), is_digit);
}

} // namespace

bool heading_names(std::string_view heading, const Column& column) {
    return bool{detail::match_heading(heading, column)};
}

bool is_table_row(std::string_view line) {
    line = trim_start(line);
    return !line.empty() && (is_digit(line[0]) || is_letter(line[0]) ||
                             !(line[0] == '#' || is_comment(line) || detail::is_rule(line) || line.starts_with("```")));
}

Table::Table(LineReader& lines, std::vector<Column> columns, const TableOptions& options)
    : lines_{&lines}, rows_{lines, Separator::comma}, columns_{std::move(columns)}, is_plain_{false},
      flag_prefix_{options.flag_prefix} {
    lines.skip_to(options.skip_rows.value_or(0));
    for (auto line = lines.next_nonempty(); line && is_comment(trim_start(line->text)); line = lines.next_nonempty()) {
        add_comment(*line);
    }
    lines.put_back();
    try {
        layout_ = detail::find_layout(lines, columns_, options, comments_);
    } catch (const InputError& error) {
        throw InputError{error.source().empty() ? lines.source() : with_flag_prefix(error.source()), error.line(),
                         error.column(), with_flag_prefix(error.cause())};
    }
    rows_ = RowReader{lines, layout_.separator, !options.is_batch};
    while (const auto line = lines.line_number() < header().line ? lines.next_nonempty() : std::nullopt) {
        if (line->number == header().line && is_table_row(line->text)) {
            rows_.take(*line);
        } else if (line->number == header().line || is_table_row(line->text) || !is_row(*line)) {
            add_comment(*line);
        }
    }
}

std::string Table::with_flag_prefix(std::string_view message) const {
    std::string text{message};
    for (const std::string_view flag : {"--columns", "--skip-rows"}) {
        for (auto at = text.find(flag); at != absent; at = text.find(flag, at + flag_prefix_.size())) {
            text.replace(at, 2, flag_prefix_);
        }
    }
    return text;
}

Table Table::csv(LineReader& lines, std::vector<Column> columns) {
    Table table = plain(lines, Separator::comma);
    detail::Layout& layout = table.layout_;
    if (table.next()) {
        layout.header = {{table.fields_.begin(), table.fields_.end()}, table.line_number()};
    }
    for (const detail::Match& match : detail::match_headings(layout.header, detail::wanted_columns(columns, ""))) {
        if (const Column& column = columns[layout.places.size()]; !match.is_whole() && !column.is_optional) {
            throw table.error("the header has no column " + excerpt(column.name));
        }
        layout.places.push_back(match.is_whole() ? match.place : absent);
        layout.roles.push_back(match.name);
    }
    return table;
}

void Table::add_comment(const Line& line) {
    if (comments_.size() < max_comments && !detail::is_rule(line.text)) {
        comments_.push_back(detail::comment_in(line));
    }
}

bool Table::could_be_row(std::string_view line) const {
    FieldSplitter splitter{separator()};
    std::span<const std::string_view> fields;
    try {
        fields = without_empty_end(splitter.split(line));
    } catch (const InputError&) {
        return false;
    }
    if (columns_.empty()) {
        return fields.size() > 1 &&
               (separator() != Separator::blanks || std::ranges::all_of(fields.subspan(1), is_like_number));
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::string_view cell = field_at(fields, place(column));
        // Any prose splits at its blanks, so there the numbers must fit too.
        if (cell.empty() ? !columns_[column].is_optional
                         : separator() == Separator::blanks && columns_[column].is_number && !is_like_number(cell)) {
            return false;
        }
    }
    return fields.size() <= layout_.width || separator() != Separator::blanks;
}

bool Table::is_row(const Line& line) {
    if (is_plain_ || is_table_row(line.text)) {
        return true;
    }
    const std::string_view start = trim_start(line.text);
    if (rows_read_ == 1 && header().line == 0 && !columns_.empty() && detail::is_rule(start) &&
        start.find('|') != absent) {
        throw InputError{
            lines_->source(), line.number - 1,
            with_flag_prefix(fmt::format(
                "this header does not name the columns; name them with --columns, or drop it with --skip-rows {}",
                line.number))};
    }
    if (start[0] != '#' || is_comment(start) || !could_be_row(start)) {
        return false;
    }
    // Among bare cells, the reader checks the shape.
    if (!columns_.empty() && (!is_table_row(header().text) || line.number < header().line)) {
        throw lines_->error(fmt::format("{} may be a row or a comment; put a name in double quotes, or a blank after "
                                        "the # of a comment",
                                        excerpt(start)));
    }
    return true;
}

bool Table::next(const std::function<void()>& before_waiting) {
    for (fields_ = {}; without_empty_end(fields_).empty();) {
        if (before_waiting && !lines_->ready()) {
            before_waiting();
        }
        const auto line = lines_->next_nonempty();
        if (!line) {
            check_marks();
            return false;
        }
        if (!is_row(*line)) {
            add_comment(*line);
            continue;
        }
        rows_.take(*line);
        fields_ = rows_.fields();
        clean_fields();
    }
    ++rows_read_;
    if (!columns_.empty()) {
        check_row();
    }
    return true;
}

void Table::clean_fields() {
    const bool may_end_in_comment = separator() == Separator::blanks && !is_plain_;
    for (std::size_t field = 2; may_end_in_comment && field < fields_.size(); ++field) {
        if ((fields_[field] == "#" || (field >= layout_.width && fields_[field].starts_with('#'))) &&
            !rows_.is_quoted(field)) {
            fields_ = fields_.first(field);
        }
    }
    if (!is_ascii(rows_.text())) {
        cleaned_.resize(fields_.size());
        std::ranges::transform(fields_, cleaned_.begin(), clean_cell);
        cleaned_views_.assign(cleaned_.begin(), cleaned_.end());
        fields_ = cleaned_views_;
    }
}

void Table::check_row() const {
    if (const std::size_t filled = without_empty_end(fields_).size(); filled > layout_.width) {
        throw error(fmt::format("the row has {} fields, but {} {}; put a name that holds the separator in double "
                                "quotes, or number the columns with --columns",
                                filled, header().line == 0 ? "a table without a header has" : "the header has",
                                layout_.width));
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (columns_[column].is_optional) {
            continue;
        }
        const std::string_view cell = (*this)[column];
        if (cell.empty()) {
            throw error(fmt::format("the row has no {}", excerpt(role(column))));
        }
        if (layout_.may_be_row && std::ranges::count(header().fields, cell) != 0) {
            throw error(fmt::format("{} is also in the header; if line {} is a row, put a header above it, and if not, "
                                    "name its columns with --columns",
                                    excerpt(cell), header().line),
                        column);
        }
    }
}

std::string_view Table::degrees(std::size_t column) {
    const std::string_view cell = (*this)[column];
    if (separator() == Separator::comma || separator() == Separator::blanks) {
        return cell;
    }
    const std::size_t comma = cell.find(',');
    return comma != absent && parse_real(number_.assign(cell).replace(comma, 1, ".")) ? number_ : cell;
}

std::string_view Table::number(std::size_t column) {
    const std::string_view number = degrees(column);
    const std::size_t at =
        separator() == Separator::comma || separator() == Separator::blanks ? absent : number.find('.');
    if (at == absent || !parse_real(number)) {
        return number;
    }
    const std::string_view cell = (*this)[column];
    Mark& mark = cell[at] == ',' ? comma_ : point_;
    if (!may_group(number, at)) {
        mark.is_decimal = true;
    } else if (!mark.doubt) {
        mark.doubt = rows_.error(fmt::format("the mark in {} may be decimal or group thousands; write {} or {}0",
                                             excerpt(cell), std::string{cell}.erase(at, 1), cell),
                                 place(column));
    }
    return number;
}

void Table::check_marks() {
    const Mark point = std::exchange(point_, {});
    const Mark comma = std::exchange(comma_, {});
    if (comma.doubt && (!comma.is_decimal || point.is_decimal)) {
        throw InputError{*comma.doubt};
    }
    // Semicolons come from the countries that group with a point.
    if (point.doubt && (comma.is_decimal || (!point.is_decimal && separator() == Separator::semicolon))) {
        throw InputError{*point.doubt};
    }
}

InputError Table::error(std::string_view cause, std::size_t column) const {
    std::string text{cause};
    if (rows_read_ == 1 && !columns_.empty() && !is_table_row(header().text)) {
        text +=
            fmt::format("; if this row is a header or a title, {}drop it with --skip-rows {}",
                        cause.find("--columns") == absent ? "name its columns with --columns, or " : "", line_number());
    }
    return rows_.error(with_flag_prefix(text), place(column));
}

std::vector<std::size_t> Table::other_fields() const {
    std::vector<std::size_t> others;
    for (std::size_t field = 0; field < (layout_.width == absent ? header().fields.size() : layout_.width); ++field) {
        if (std::ranges::count(layout_.places, field) == 0) {
            others.push_back(field);
        }
    }
    return others;
}

} // namespace forage::text
