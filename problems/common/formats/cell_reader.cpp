#include <forage/common/formats/cell_reader.hpp>
#include <forage/common/map.hpp>
#include <forage/text/fields.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::common {

bool counts_columns(std::span<const std::string_view> fields) {
    std::int64_t next = 0;
    return std::ranges::all_of(fields, [&](std::string_view field) { return text::parse_integer(field) == next++; });
}

CellReader::CellReader(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows)
    : lines_(&lines), symbols_(&symbols), may_have_header_(!skip_rows) {
    lines.skip_to(skip_rows.value_or(0));
    // Peeking leaves a maze its first row of blanks.
    for (auto ahead = lines.peek(1); !ahead.empty(); ahead = lines.peek(1)) {
        std::string_view value = ahead[0].text;
        const std::string key = text::to_lower(text::take_word(value).substr(0, sizeof "height"));
        const auto refuse = [&](std::string_view wanted) {
            return text::InputError{lines.source(), ahead[0].number,
                                    fmt::format("the {} must be {}, not {}", key, wanted, text::excerpt(value))};
        };
        value = text::trim(value);
        if (key == "height" || key == "width") {
            auto& size = key == "height" ? height_ : width_;
            size = text::parse_integer<std::size_t>(value);
            if (size.value_or(0) == 0) {
                throw refuse("a whole number from 1");
            }
        } else if (key == "type" && !text::equal_ignoring_case(value, "octile")) {
            throw refuse("'octile'");
        } else if (key != "type" && (key != "map" || !value.empty())) {
            break;
        }
        lines.skip_to(ahead[0].number);
        if (key == "map") {
            break;
        }
    }
    cols_ = width_.value_or(0);
}

bool CellReader::starts_with_list() const {
    const auto ahead = lines_->peek(1);
    return !ahead.empty() && text::looks_like_nested_lists(text::trim_start(ahead[0].text));
}

void CellReader::read_rows() { starts_with_list() ? read_lists() : read_fields(); }

void CellReader::end_row() {
    if (rows_ == height_) {
        throw text::InputError(fmt::format("the map has more rows than its height of {}", rows_));
    }
    const std::size_t length = size() - (rows_ * cols_);
    if (length == 0) {
        throw text::InputError("this row has no cells");
    }
    cols_ = cols_ == 0 ? length : cols_;
    if (length != cols_) {
        throw text::InputError(
            fmt::format("this row has {} cells, but {} {}", length, width_ ? "the width is" : "the first has", cols_));
    }
    ++rows_;
}

void CellReader::end_map() const {
    if (rows_ == 0) {
        throw lines_->error("the map has no rows");
    }
    if (height_ && rows_ < *height_) {
        throw lines_->error(fmt::format("the map ends after {} rows, but its height is {}", rows_, *height_));
    }
}

void CellReader::check_size(std::size_t cells) {
    if (cells > Map::max_cells) {
        throw text::InputError(fmt::format("the map is larger than the limit of {} cells", Map::max_cells));
    }
}

void CellReader::check_not_header(std::span<const std::string_view> fields, std::size_t fewest) const {
    if (rows_ == 0 && may_have_header_ && fields.size() >= fewest && counts_columns(fields)) {
        throw text::InputError("a first row that counts from 0 may be a header; drop it with --skip-rows, or keep it "
                               "with --skip-rows 0");
    }
}

std::optional<double> CellReader::given_cost(std::string_view written) const {
    auto given = symbols_->find(written);
    if (const auto number = given == symbols_->end() && !symbols_->empty() ? text::parse_real(written) : std::nullopt) {
        given = std::ranges::find(*symbols_, number, [](const auto& symbol) { return text::parse_real(symbol.first); });
    }
    return given == symbols_->end() ? std::nullopt : std::optional{given->second};
}

// A row may start with a wall, so no line is a comment, and a bar is no separator.
void CellReader::read_fields() {
    const auto ahead = lines_->peek(1);
    const bool has_marks = !ahead.empty() && ahead[0].text.find_first_of(",;\t") != std::string_view::npos;
    text::RowReader rows = has_marks ? text::RowReader{*lines_} : text::RowReader{*lines_, text::Separator::blanks};
    for (bool has_runs = false; rows.next();) {
        const auto fields = text::without_empty_end(rows.fields());
        if (fields.empty()) {
            continue;
        }
        has_runs = rows_ == 0 ? fields.size() == 1 : has_runs;
        std::size_t field = 0;
        try {
            check_not_header(fields, 3);
            for (; field < fields.size(); ++field) {
                has_runs&& fields.size() == 1 ? add_run(fields[0]) : add_cell(fields[field]);
            }
            end_row();
        } catch (const text::InputError& error) {
            throw field < fields.size() ? rows.error(error.cause(), field) : rows.error(error.cause());
        }
    }
}

void CellReader::read_lists() {
    const auto add_item = [&](const text::ListItem& item) {
        using Kind = text::ListItem::Kind;
        const bool is_bracket = item.kind == Kind::open || item.kind == Kind::close;
        if (item.kind == Kind::string && item.depth == 1) {
            add_run(item.text);
            end_row();
        } else if (is_bracket == (item.depth == 2)) {
            throw text::InputError("a map is a list of rows, and a row is a string or a list of cells");
        } else if (!is_bracket) {
            add_cell(item.text);
        } else if (item.kind == Kind::close && item.depth == 1) {
            end_row();
        }
    };
    const std::size_t first_line = lines_->line_number() + 1;
    const std::string lists = lines_->read_rest();
    const auto on_item = [&](const text::ListItem& item) {
        try {
            add_item(item);
        } catch (const text::InputError& error) {
            throw text::error_at(lines_->source(), lists, item.offset, error.cause(), first_line);
        }
    };
    text::read_nested_lists(lists, lines_->source(), on_item, first_line);
}

} // namespace forage::common
