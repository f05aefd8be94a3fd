#pragma once

#include <forage/text/fields.hpp>
#include <forage/transit/formats/feed_files.hpp>

#include <boost/container_hash/hash.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::transit::detail {

inline constexpr std::size_t most_row_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t most_rows = 200'000'000;
inline constexpr std::array needed_files{"agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"};

inline std::string plain_heading(std::string_view heading) {
    std::string plain = text::to_lower(heading);
    std::erase_if(plain, [](char mark) { return mark == '_' || text::is_blank(mark); });
    return plain;
}

inline bool has_odd_quotes(std::string_view part) { return std::ranges::count(part, '"') % 2 != 0; }

/// A field that opens a quote goes on past commas only if a quote closes it.
inline std::string_view first_field(std::string_view row) {
    bool is_open = false;
    const std::string_view::const_iterator end = std::ranges::find_if(row, [&is_open](char mark) {
        is_open = is_open != (mark == '"');
        return mark == ',' && !is_open;
    });
    const std::string_view quoted{row.begin(), end};
    const bool is_closed = row.starts_with('"') && !is_open && text::trim_end(quoted).ends_with('"');
    return is_closed ? quoted : row.substr(0, row.find(','));
}

/// All the flaws of one kind cost one warning, which reads `file: 3 things fate`.
struct Flaws {
    std::string_view file, thing, fate;
    std::string first; ///< It tells where the first of them is.
    std::size_t count = 1;
};

inline void count_flaw(std::vector<Flaws>& kinds, Flaws flaw) {
    const auto is_alike = [&](const Flaws& kind) { return kind.fate == flaw.fate && kind.file == flaw.file; };
    if (const auto known = std::ranges::find_if(kinds, is_alike); known != kinds.end()) {
        ++known->count;
    } else {
        kinds.push_back(std::move(flaw));
    }
}

/// Streams one file of a feed. Unlike a `text::Table`, it mends a row with a stray quote, and goes on.
class Rows {
public:
    using Names = std::initializer_list<std::string_view>;

    /// Columns are numbered as they are listed, the required ones first. A file that a feed may lack then has no rows.
    Rows(const FeedFiles& files, std::string_view name, std::vector<Flaws>& flaws, Names required, Names optional)
        : name_{name}, flaws_{&flaws} {
        if (const auto file = files.by_name.find(name); file != files.by_name.end()) {
            lines_ = file->second.open({.max_line_length = most_row_bytes, .encoding = files.encoding});
        }
        if (!next() || !lines_) {
            if (std::ranges::count(needed_files, name) > 0) {
                throw text::InputError{files.source, fmt::format("{} is missing or empty", name)};
            }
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

    [[nodiscard]] bool has_column(std::size_t column) const { return places_[column] != std::string_view::npos; }

    /// Moves to the next row that holds anything. Returns false at the end.
    [[nodiscard]] bool next() {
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
                if (!has_odd_quotes(odd_row_) || !join_lines(*lines_)) {
                    mend_quotes();
                }
            }
        }
        if (fields_.size() > width_ && text::without_empty_end(fields_).size() > width_) {
            flaw("read despite more fields than the header has");
        }
        return lines_.has_value();
    }

    /// A missing cell is empty.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return places_[column] < fields_.size() ? text::trim(fields_[places_[column]]) : std::string_view{};
    }

    /// Returns a cell that holds a whole number. Data frames write `1.0` in a column that has gaps.
    [[nodiscard]] std::string_view whole(std::size_t column) const {
        const std::string_view cell = (*this)[column];
        return cell.size() > 2 && cell.ends_with(".0") ? cell.substr(0, cell.size() - 2) : cell;
    }

    /// Returns a hash of the cells in all the listed columns.
    [[nodiscard]] std::size_t digest() const {
        std::size_t digest = 0;
        for (std::size_t column = 0; column < places_.size(); ++column) {
            boost::hash_combine(digest, (*this)[column]);
        }
        return digest;
    }

    /// Counts a flaw in the current row.
    void flaw(std::string_view fate, std::string_view thing = "row") {
        count_flaw(*flaws_, {name_, thing, fate, fmt::format("line {}", line_)});
    }

    [[nodiscard]] text::InputError error(std::string_view cause) const { return {source_, line_, cause}; }

private:
    bool split(std::string_view row) {
        try {
            fields_ = splitter_.split(row);
            return true;
        } catch (const text::InputError&) {
            return false;
        }
    }

    /// A quoted field may span lines. They are only peeked at, so that a quote that never closes swallows none.
    bool join_lines(text::LineReader& lines) {
        constexpr std::size_t most_lines = 100;
        joined_ = odd_row_;
        for (const text::Line& line : lines.peek(most_lines)) {
            joined_.append(1, '\n').append(line.untrimmed);
            if (has_odd_quotes(line.text)) {
                const bool is_whole = split(joined_);
                lines.skip_to(is_whole ? line.number : 0);
                return is_whole;
            }
        }
        return false;
    }

    void mend_quotes() {
        flaw("read despite a stray quote");
        mended_.clear();
        for (std::string_view rest = text::trim_start(odd_row_); !rest.empty();) {
            std::string_view field = first_field(rest);
            rest = text::trim_start(rest.substr(std::min(field.size() + 1, rest.size())));
            field = text::trim_end(field);
            if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) {
                field = field.substr(1, field.size() - 2);
            } else if (field.starts_with('"') && has_odd_quotes(field)) {
                field.remove_prefix(1);
            }
            mended_.push_back(field);
        }
        fields_ = mended_;
    }

    std::string_view name_;
    std::string source_;
    std::vector<Flaws>* flaws_;
    std::optional<text::LineReader> lines_;
    text::FieldSplitter splitter_{text::Separator::comma};
    std::vector<std::size_t> places_;
    std::span<const std::string_view> fields_;
    std::size_t line_ = 0;
    std::size_t width_ = SIZE_MAX;
    std::string odd_row_, joined_;
    std::vector<std::string_view> mended_;
};

} // namespace forage::transit::detail
