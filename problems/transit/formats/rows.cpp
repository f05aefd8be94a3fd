#include <forage/transit/formats/rows.hpp>

#include <boost/container_hash/hash.hpp>

namespace forage::transit::detail {
namespace {

constexpr std::size_t most_row_bytes = std::size_t{1} << 20U;
constexpr std::size_t most_rows = 200'000'000;

std::string plain_heading(std::string_view heading) {
    std::string plain = text::to_lower(heading);
    std::erase_if(plain, [](char mark) { return mark == '_' || text::is_blank(mark); });
    return plain;
}

bool has_odd_quotes(std::string_view part) { return std::ranges::count(part, '"') % 2 != 0; }

/// A field that opens a quote goes on past commas only if the next lone quote ends a field.
std::size_t end_of_field(std::string_view row) {
    const auto comma_from = [&](std::size_t at) { return std::min(row.find(',', at), row.size()); };
    const std::size_t first = comma_from(0);
    if (!row.starts_with('"') || !has_odd_quotes(row.substr(0, first))) {
        return first;
    }
    for (std::size_t start = first + 1; start < row.size(); start = comma_from(start) + 1) {
        if (const auto piece = text::trim(row.substr(start, comma_from(start) - start)); has_odd_quotes(piece)) {
            return piece.ends_with('"') ? comma_from(start) : first;
        }
    }
    return first;
}

} // namespace

Rows::Rows(const FeedFiles& files, std::string_view name, Flaws& flaws, Names required, Names optional)
    : name_{name}, source_{files.source}, flaws_{&flaws} {
    const auto file = files.by_name.find(name);
    if (file == files.by_name.end()) {
        return;
    }
    lines_ = file->second.open({.max_line_length = most_row_bytes, .encoding = files.encoding});
    if (!next()) {
        lines_.reset();
        line_ = 0;
        return;
    }
    source_ = lines_->source();
    width_ = fields_.size();
    if (width_ == 1 && fields_[0].find_first_of(";\t") != std::string_view::npos) {
        throw error("GTFS needs commas between the columns");
    }
    for (const Names& names : {required, optional}) {
        for (const std::string_view column : names) {
            const auto found = std::ranges::find(fields_, plain_heading(column), plain_heading);
            if (found == fields_.end() && places_.size() < required.size()) {
                throw error(fmt::format("the header has no column '{}'", column));
            }
            places_.push_back(found == fields_.end() ? std::string_view::npos : found - fields_.begin());
        }
    }
}

std::size_t Rows::digest() const {
    std::size_t digest = 0;
    for (std::size_t column = 0; column < places_.size(); ++column) {
        boost::hash_combine(digest, (*this)[column]);
    }
    return digest;
}

void Rows::require() const {
    if (!exists()) {
        throw error(fmt::format("{} is missing or empty", name_));
    }
}

bool Rows::next() {
    fields_ = {};
    while (lines_ && text::without_empty_end(fields_).empty()) {
        const auto line = lines_->next();
        if (!line) {
            return false;
        }
        line_ = line->number;
        if (line_ > most_rows) {
            throw error(fmt::format("the file is longer than the limit of {} lines", most_rows));
        }
        if (!line->text.empty() && !split(line->text)) {
            odd_row_ = line->text;
            if (!join_lines()) {
                mend_quotes();
            }
        }
    }
    if (fields_.size() > width_ && text::without_empty_end(fields_).size() > width_) {
        flaw("read despite more fields than the header has");
    }
    return exists();
}

bool Rows::split(std::string_view row) {
    try {
        fields_ = splitter_.split(row);
        return true;
    } catch (const text::InputError&) {
        return false;
    }
}

/// A quoted field may span lines. They are only peeked at, so that a quote that never closes swallows none.
bool Rows::join_lines() {
    constexpr std::size_t most_lines = 100;
    if (!lines_ || !has_odd_quotes(odd_row_)) {
        return false;
    }
    text::LineReader& lines = *lines_;
    joined_ = odd_row_;
    for (const text::Line& line : lines.peek(most_lines)) {
        joined_.append(1, '\n').append(line.untrimmed);
        if (has_odd_quotes(line.text)) {
            const bool is_whole = split(joined_);
            while (is_whole && lines.line_number() < line.number && lines.next()) {
            }
            return is_whole;
        }
    }
    return false;
}

void Rows::mend_quotes() {
    flaw("read despite a stray quote");
    mended_.clear();
    for (std::string_view rest = text::trim_start(odd_row_); !rest.empty();) {
        const std::size_t end = end_of_field(rest);
        std::string_view field = text::trim_end(rest.substr(0, end));
        if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) {
            field = field.substr(1, field.size() - 2);
        } else if (field.starts_with('"') && has_odd_quotes(field)) {
            field.remove_prefix(1);
        }
        mended_.push_back(field);
        rest = text::trim_start(rest.substr(std::min(end + 1, rest.size())));
    }
    fields_ = mended_;
}

} // namespace forage::transit::detail
