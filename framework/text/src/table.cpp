#include <forage/text/table.hpp>

#include "header.hpp"
#include "sample.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace forage::text {
namespace {

constexpr std::size_t max_comments = 1000;
constexpr std::size_t max_comment_size = 1000;

Row comment_in(const Line& line) {
    const std::string_view start = trim_start(line.text).substr(0, max_comment_size);
    return {{}, line.number, std::string{start.substr(0, find_malformed(start))}};
}

/// Between blanks, a comment may follow a row of two or more fields. Its commas must not pass for separators.
Line without_end_comment(Line line) {
    const std::string_view row = trim(line.text.substr(0, line.text.find(" # ")));
    if (row.size() < trim(line.text).size() && row.find(' ') != std::string_view::npos &&
        row.find_first_of("\t;,|\"") == std::string_view::npos) {
        line.text = line.untrimmed = row;
    }
    return line;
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
    return !line.empty() &&
           (is_digit(line[0]) || is_letter(line[0]) ||
            !(line[0] == '#' || detail::is_comment(line) || detail::is_rule(line) || line.starts_with("```")));
}

Table::Table(LineReader& lines, std::vector<Column> columns, Separator separator)
    : lines_{&lines}, rows_{lines, separator}, columns_{std::move(columns)} {}

Table::Table(LineReader& lines, std::vector<Column> columns, const TableOptions& options)
    : Table{lines, std::move(columns), Separator::comma} {
    is_plain_ = false;
    flag_prefix_ = options.flag_prefix;
    try {
        find_layout(options);
    } catch (const InputError& error) {
        throw InputError{error.source().empty() ? lines.source() : with_flag_prefix(error.source()), error.line(),
                         error.column(), with_flag_prefix(error.cause())};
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

void Table::find_layout(const TableOptions& options) {
    LineReader& lines = *lines_;
    const std::vector<detail::Wanted> wanted = detail::wanted_columns(columns_, options.columns);
    const bool is_start_known = options.skip_rows || std::ranges::any_of(wanted, &detail::Wanted::is_numbered);
    lines.skip_to(options.skip_rows.value_or(0));
    while (const auto line = lines.next_nonempty()) {
        if (!detail::is_comment(trim_start(line->text))) {
            lines.put_back();
            break;
        }
        add_comment(*line);
    }
    const auto declared = detail::take_declared_separator(lines);

    std::vector<Line> sample;
    std::vector<Row> above = comments_;
    for (const Line& line : lines.peek(max_comments, !options.is_batch)) {
        if (is_table_row(line.text)) {
            sample.push_back(without_end_comment(line));
        } else if (sample.empty()) {
            above.push_back(comment_in(line));
        }
    }
    const auto required = static_cast<std::size_t>(std::ranges::count(columns_, false, &Column::is_optional));
    const auto find_header = [&](std::span<const Row> rows) {
        const std::size_t index = detail::find_header(rows, wanted, is_start_known);
        // Where one column is enough, the words of `Stop name` or `Stop 1` are not headings.
        const bool is_one_cell =
            required == 1 && index < rows.size() && rows[index].text.find_first_of("\t;,|") == absent &&
            std::ranges::count_if(detail::match_headings(rows[index], wanted), &detail::Match::is_whole) < 2;
        return is_one_cell ? rows.size() : index;
    };
    const Separator separator =
        declared ? *declared : detail::choose_separator(sample, required, find_header, options.is_batch);
    rows_ = RowReader{lines, separator, !options.is_batch};
    if (columns_.empty()) {
        return;
    }
    layout_ = detail::lay_out(detail::split_sample(sample, separator, options.is_batch), above, separator, wanted,
                              is_start_known);
    while (const auto line = lines.line_number() < layout_.header.line ? lines.next_nonempty() : std::nullopt) {
        if (line->number == layout_.header.line && is_table_row(line->text)) {
            rows_.take(*line);
        } else if (line->number == layout_.header.line || is_table_row(line->text) || !is_row(*line)) {
            add_comment(*line);
        }
    }
}

Table Table::csv(LineReader& lines, std::vector<Column> columns) {
    Table table{lines, std::move(columns), Separator::comma};
    detail::Layout& layout = table.layout_;
    if (table.next()) {
        layout.header = {{table.fields_.begin(), table.fields_.end()}, table.line_number()};
    }
    for (const detail::Match& match :
         detail::match_headings(layout.header, detail::wanted_columns(table.columns_, ""))) {
        if (const Column& column = table.columns_[layout.places.size()]; !match.is_whole() && !column.is_optional) {
            throw InputError{lines.source(), table.line_number(), "the header has no column " + excerpt(column.name)};
        }
        layout.places.push_back(match.is_whole() ? match.place : absent);
        layout.roles.push_back(match.name);
    }
    return table;
}

void Table::add_comment(const Line& line) {
    if (comments_.size() < max_comments && !detail::is_rule(line.text)) {
        comments_.push_back(comment_in(line));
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
        const std::string_view cell = place(column) < fields.size() ? fields[place(column)] : "";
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
    if (start[0] != '#' || detail::is_comment(start) || !could_be_row(start)) {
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
    if (!is_plain_ && !columns_.empty()) {
        check_row();
    }
    return true;
}

void Table::clean_fields() {
    if (separator() == Separator::blanks) {
        for (std::size_t field = 2; field < fields_.size(); ++field) {
            if ((fields_[field] == "#" || (field >= layout_.width && fields_[field].starts_with('#'))) &&
                !rows_.is_quoted(field)) {
                fields_ = fields_.first(field);
            }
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
    if (rows_read_ == 1 && !is_plain_ && !columns_.empty() && !is_table_row(header().text)) {
        text +=
            fmt::format("; if this row is a header or a title, {}drop it with --skip-rows {}",
                        cause.find("--columns") == absent ? "name its columns with --columns, or " : "", line_number());
    }
    return rows_.error(with_flag_prefix(text), place(column));
}

std::string_view Table::heading(std::size_t column) const {
    return place(column) < header().fields.size() ? header().fields[place(column)] : std::string_view{};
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
