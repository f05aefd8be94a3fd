#include <forage/text/fields.hpp>

#include "layout.hpp"

#include <forage/text/numbers.hpp>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>

namespace forage::text {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view unclosed_quote = "this quote is never closed";

/// Returns the quote that closes a field whose content starts at `from`, or nowhere.
std::size_t closing_quote(std::string_view row, std::size_t from) {
    std::size_t quote = row.find('"', from);
    while (quote != nowhere && quote + 1 < row.size() && row[quote + 1] == '"') {
        quote = row.find('"', quote + 2);
    }
    return quote;
}

void append_quoted(std::string& row, std::string_view field) {
    row += '"';
    for (const char character : field) {
        row.append(character == '"' ? 2 : 1, character);
    }
    row += '"';
}

/// Returns where the blanks from `at` on end. A tab that parts the fields is no blank.
std::size_t skip_padding(std::string_view row, std::size_t at, char separator) {
    while (at < row.size() && is_blank(row[at]) && (separator == ' ' || row[at] != separator)) {
        ++at;
    }
    return at;
}

std::size_t end_of_field(std::string_view row, std::size_t at, char separator) {
    // Most fields are so short that a look at eight bytes is quicker than a call of memchr.
    constexpr std::uint64_t ones = 0x0101010101010101U;
    for (; separator != ' ' && at + sizeof ones <= row.size(); at += sizeof ones) {
        const std::uint64_t word = boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(&row[at])) ^
                                   (ones * static_cast<unsigned char>(separator)); // The separators become zeros.
        if (const std::uint64_t zeros = (word - ones) & ~word & ones << 7U; zeros != 0) {
            return at + (static_cast<unsigned>(std::countr_zero(zeros)) / 8);
        }
    }
    while (at < row.size() && row[at] != separator && (separator != ' ' || row[at] != '\t')) {
        ++at;
    }
    return at;
}

} // namespace

std::span<const std::string_view> FieldSplitter::split(std::string_view row, std::string_view source,
                                                       std::size_t line) {
    if (const std::size_t open_quote = try_split(row, source, line); open_quote != nowhere) {
        throw error_at(source, row, open_quote, unclosed_quote, line);
    }
    return fields_;
}

[[gnu::flatten]] std::size_t FieldSplitter::try_split(std::string_view row, std::string_view source, std::size_t line) {
    const auto separator = static_cast<char>(separator_);
    fields_.clear();
    unescaped_.clear();
    for (std::size_t at = 0; at <= row.size(); ++at) {
        const std::size_t start = skip_padding(row, at, separator);
        if (start == row.size() && separator == ' ') {
            break;
        }
        if (fields_.size() == max_fields) {
            throw InputError(source, line, fmt::format("the row has more than the limit of {} fields", max_fields));
        }
        if (start == row.size() || row[start] != '"') {
            at = end_of_field(row, start, separator);
            const std::string_view field = trim_end({row.data() + start, at - start});
            fields_.emplace_back(field.data(), field.size());
            continue;
        }
        const std::size_t close = closing_quote(row, start + 1);
        if (close == nowhere) {
            return start;
        }
        fields_.push_back(unescape(row.substr(start + 1, close - start - 1), row));
        at = end_of_field(row, close + 1, separator);
        if (const std::size_t next = skip_padding(row, close + 1, separator); next < at) {
            throw error_at(source, row, next, "text follows a closing quote; write a quote in a field as \"\"", line);
        }
    }
    return nowhere;
}

std::string_view FieldSplitter::unescape(std::string_view quoted, std::string_view row) {
    if (quoted.find('"') == nowhere) {
        return quoted;
    }
    unescaped_.reserve(row.size()); // The whole row fits, so earlier fields never move.
    const std::size_t start = unescaped_.size();
    for (std::size_t at = 0; at < quoted.size(); at += quoted[at] == '"' ? 2U : 1U) {
        unescaped_ += quoted[at];
    }
    return std::string_view{unescaped_}.substr(start);
}

RowReader::RowReader(LineReader& lines) : RowReader(lines, detail::find_separator(lines)) {}

bool RowReader::next() {
    while (const auto line = lines_->next()) {
        const bool is_row = line->text.empty() ? separator() == Separator::tab && line->untrimmed.find('\t') != nowhere
                                               : separator() != Separator::bar || !detail::is_rule(line->text);
        if (is_row) {
            take(*line);
            return true;
        }
    }
    return false;
}

void RowReader::take(const Line& line) {
    row_ = line.untrimmed;
    line_number_ = line.number;
    if (const std::size_t open_quote = splitter_.try_split(row_, lines_->source(), line_number_);
        open_quote != nowhere) {
        join_lines(open_quote);
    }
    auto& fields = splitter_.fields_;
    if (separator() == Separator::bar && fields.size() > 1) {
        if (row_.find("\\|") != nowhere) {
            throw error("'\\|' is not read; put a name that holds a bar in double quotes");
        }
        const bool is_framed = trim(row_).starts_with('|') && trim(row_).ends_with('|');
        has_outer_bars_ = has_outer_bars_.value_or(is_framed);
        if (is_framed && *has_outer_bars_) {
            fields.pop_back();
            fields.erase(fields.begin());
        }
    }
}

void RowReader::join_lines(std::size_t open_quote) {
    joined_ = row_;
    std::string tail;
    while (open_quote != nowhere) {
        const auto line = quotes_span_lines_ && joined_.size() <= max_quoted_size ? lines_->next() : std::nullopt;
        if (!line) {
            throw error_at(lines_->source(), joined_, open_quote, unclosed_quote, line_number_);
        }
        joined_ += '\n';
        const std::size_t tail_start = joined_.size();
        joined_ += line->untrimmed;
        // Only the new line is split, as if the quote opened just before it: the time stays linear.
        tail.assign(1, '"').append(line->untrimmed);
        const std::size_t reopened = splitter_.try_split(tail, lines_->source(), line->number);
        if (reopened != 0) {
            open_quote = reopened == nowhere ? nowhere : tail_start + reopened - 1;
        }
    }
    row_ = joined_;
    splitter_.split(row_, lines_->source(), line_number_);
}

/// A field with doubled quotes was copied out of the row, and is nowhere in it.
std::size_t RowReader::offset_of(std::size_t field) const {
    const std::less_equal<> at_most;
    const char* const start = field < fields().size() ? fields()[field].data() : nullptr;
    const bool is_in_row = at_most(row_.data(), start) && at_most(start, row_.data() + row_.size());
    return is_in_row ? static_cast<std::size_t>(start - row_.data()) : nowhere;
}

bool RowReader::is_quoted(std::size_t field) const {
    const std::size_t offset = offset_of(field);
    return field < fields().size() && (offset == nowhere || (offset > 0 && row_[offset - 1] == '"'));
}

InputError RowReader::error(std::string_view cause, std::size_t field) const {
    const std::size_t offset = offset_of(field);
    return offset == nowhere ? error(cause) : error_at(lines_->source(), row_, offset, cause, line_number_);
}

std::string clean_cell(std::string_view cell) {
    const auto is_wide = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
    for (std::size_t size = 0; !cell.empty() && size != cell.size() && (is_wide(cell[0]) || is_wide(cell.back()));) {
        size = cell.size();
        for (const std::string_view space : {"\u00a0", "\u2007", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff"}) {
            cell = cell.starts_with(space) ? trim(cell.substr(space.size())) : cell;
            cell = cell.ends_with(space) ? trim(cell.substr(0, cell.size() - space.size())) : cell;
        }
    }
    return nfc(cell);
}

void append_field(std::string& row, std::string_view field, Separator separator) {
    const bool blank_separated = separator == Separator::blanks;
    const auto is_special = [&](char character) {
        // A separator that is tried before the one in use is quoted too, so that the row reads back.
        return character == '"' || character == ',' || character == ';' || character == static_cast<char>(separator) ||
               (character == '|' && blank_separated) || (is_blank(character) && character != ' ');
    };
    const bool plain = field.empty()
                           ? !blank_separated
                           : field.front() != ' ' && field.back() != ' ' && std::ranges::none_of(field, is_special);
    if (plain) {
        row += field;
    } else {
        append_quoted(row, field);
    }
}

void append_csv_text(std::string& row, std::string_view text) {
    const bool is_formula = trim_start(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    if (is_formula && !parse_real(text)) {
        append_field(row, std::string{"'"}.append(text), Separator::comma);
    } else if (text.starts_with('#') || text.starts_with('%')) {
        append_quoted(row, text); // It could start a comment.
    } else {
        append_field(row, text, Separator::comma);
    }
}

} // namespace forage::text
