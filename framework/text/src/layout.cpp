#include "layout.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace forage::text::detail {
namespace {

constexpr std::size_t absent = Table::absent;
constexpr std::size_t sample_rows = 64;
constexpr std::size_t sample_bytes = std::size_t{256} << 10U;

/// Cuts text between two characters.
std::string start_of(std::string_view text, std::size_t bytes) {
    return std::string{text.substr(0, std::min(bytes, find_malformed(text.substr(0, bytes))))};
}

std::ptrdiff_t count_filled(const Row& row) { return std::ssize(row.fields) - std::ranges::count(row.fields, ""); }

std::optional<Separator> take_declared_separator(LineReader& lines) {
    for (const Line& line : lines.peek(1)) {
        const std::string_view start = line.untrimmed.substr(line.text.starts_with('"') ? 1 : 0);
        if (equal_ignoring_case(start.substr(0, 4), "sep=") && start.find_first_of("\t;,| ") == 4 &&
            start.find_first_not_of("\"\t;,| ", 5) == absent) {
            const auto separator = static_cast<Separator>(start[4]);
            lines.skip_to(line.number);
            return separator;
        }
    }
    return std::nullopt;
}

/// Between blanks, a comment may follow a row of two or more fields. Its commas must not pass for separators.
Line without_end_comment(Line line) {
    const std::string_view row = trim(line.text.substr(0, line.text.find(" # ")));
    if (row.size() < trim(line.text).size() && row.find(' ') != absent && row.find_first_of("\t;,|\"") == absent) {
        line.text = line.untrimmed = row;
    }
    return line;
}

/// A tab after a comma or a semicolon only lines the columns up.
bool has_separator(const Line& line, Separator separator) {
    const std::size_t at = separator == Separator::blanks ? trim_start(line.text).find_first_of(" \t")
                                                          : line.untrimmed.find(static_cast<char>(separator));
    return at != absent &&
           (separator != Separator::tab || at == 0 || (line.untrimmed[at - 1] != ',' && line.untrimmed[at - 1] != ';'));
}

/// Some programs write a row's last cells when they are empty, and some do not.
bool are_alike(std::span<const Row> rows) {
    const auto agree_in = [&](const auto& width) {
        return width(rows[0]) > 1 && std::ranges::count(rows, width(rows[0]), width) == std::ssize(rows);
    };
    const auto filled_width = [](const Row& row) {
        const auto backwards = std::ranges::subrange{row.fields.rbegin(), row.fields.rend()};
        return backwards.end() - std::ranges::find_if_not(backwards, &std::string::empty);
    };
    return !rows.empty() && (agree_in([](const Row& row) { return row.fields.size(); }) || agree_in(filled_width));
}

/// A row that is split counts two, and one with bad quotes counts one.
std::ptrdiff_t score_of(std::span<const Row> rows) {
    return std::accumulate(rows.begin(), rows.end(), 0, [](int score, const Row& row) {
        return score + (row.fields.size() > 1 ? 2 : int{row.fields.empty()});
    });
}

/// Between blanks, a unit such as `(s)` is no heading of its own.
void drop_loose_units(std::vector<std::string>& headings) {
    std::erase_if(headings, [](const std::string& word) { return word.empty() || word[0] == '(' || word[0] == '['; });
}

/// Splits a comment into headings, without a label such as `Format:`.
Row split_comment(Row comment, Separator separator) {
    std::string_view rest = comment.text;
    rest.remove_prefix(std::min(rest.find_first_not_of("#% \t"), rest.size()));
    rest.remove_prefix(rest.rfind(": ") + 1);
    const std::string own{static_cast<char>(separator)};
    const bool is_loose = separator == Separator::blanks || rest.find(own) == absent;
    for (std::size_t at = 0, end = 0; at < rest.size(); at = end + 1) {
        end = std::min(rest.find_first_of(is_loose ? " \t,;|" : own.c_str(), at), rest.size());
        comment.fields.emplace_back(trim(rest.substr(at, end - at)));
    }
    if (is_loose) {
        drop_loose_units(comment.fields);
    }
    return comment;
}

[[noreturn]] void refuse_missing(const Row& row, const Wanted& column) {
    const std::string& name = column.heading.empty() ? column.name : column.heading;
    const auto nearest = nearest_match(name, row.fields);
    throw InputError{{},
                     row.line,
                     fmt::format("no header names the column {}{} give its heading or number with --columns {}=HEADING",
                                 excerpt(name), nearest ? "; did you mean " + excerpt(*nearest) + "? Then" : ";",
                                 printable(column.name))};
}

struct LayoutFinder {
    std::vector<Line> lines{};
    std::vector<Wanted> columns{};
    std::ptrdiff_t required = 0; ///< A row needs this many cells.
    bool is_batch = false;
    bool is_start_known = false;

    /// Returns the first rows that hold anything. One with bad quotes has no fields.
    [[nodiscard]] std::vector<Row> split(Separator separator) const {
        std::string sample = "\n"; // No first bytes may pass for a mark.
        for (std::size_t at = 0; at < std::min(lines.size(), sample_rows) && sample.size() < sample_bytes; ++at) {
            sample += start_of(lines[at].untrimmed, sample_bytes) + '\n';
        }
        LineReader source = LineReader::from_string(sample);
        RowReader reader{source, separator, !is_batch};
        std::vector<Row> rows;
        while (true) {
            try {
                if (!reader.next()) {
                    return rows;
                }
                if (const auto fields = reader.fields(); !without_empty_end(fields).empty()) {
                    const std::size_t line = lines[reader.line_number() - 2].number;
                    rows.push_back({{fields.begin(), fields.end()}, line, std::string{reader.text()}});
                }
            } catch (const InputError&) {
                // If this separator is chosen, the row is reported in its turn.
                rows.push_back({.line = lines[reader.line_number() - 2].number});
            }
        }
    }

    /// Returns the first separator that splits the rows alike, from the header on. Failing that, it is the one that
    /// splits most of them, so that an error points at the odd row.
    [[nodiscard]] Separator choose_separator() const {
        using enum Separator;
        Separator commonest = required == 1 ? none : comma;
        std::ptrdiff_t most = 0;
        for (const Separator separator : {tab, semicolon, comma, bar, blanks}) {
            if (std::ranges::none_of(lines, [&](const Line& line) { return has_separator(line, separator); })) {
                continue;
            }
            const std::vector<Row> rows = split(separator);
            const std::span<const Row> table = from_header(rows);
            const bool has_header = !table.empty() && has_several_headings(table[0]);
            // A header settles it, unless its tabs or blanks may only line the columns up.
            if (has_header ? (separator != blanks && separator != tab) || are_alike(table)
                           : (separator != blanks || required != 1) && are_alike(rows)) {
                return separator;
            }
            const std::ptrdiff_t score = has_header ? 2 * std::ssize(rows) : score_of(rows);
            if ((has_header || required != 1) &&
                (separator == blanks ? most == 0 : score > most && score >= std::ssize(rows))) {
                most = score;
                commonest = separator;
            }
        }
        return commonest;
    }

    /// Where one column is enough, the words of `Stop name` or `Stop 1` are not headings.
    [[nodiscard]] bool has_several_headings(const Row& header) const {
        return header.fields.size() > 1 &&
               (required != 1 || header.text.find_first_of("\t;,|") != absent ||
                std::ranges::count_if(match_headings(header, columns), &Match::is_whole) > 1);
    }

    [[nodiscard]] bool is_header(const Row& row, std::span<const Match> matches) const {
        const Match* weak = nullptr;
        bool lacks_number = false;
        bool may_be_data = true;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Wanted& column = columns[index];
            const Match& match = matches[index];
            if (!match && !column.is_optional) {
                return false;
            }
            // `start_stop,end_stop` is a header, and `Start Hill,Mile End` is not.
            if (match.fit == Fit::weak_word && !column.is_number && !column.is_optional) {
                if (weak != nullptr && weak->rest != match.rest) {
                    return false;
                }
                weak = &match;
            }
            // `source target 5` is an edge, and `target,source,2020` is not.
            lacks_number = lacks_number || (!match && column.is_number && column.own_place != absent);
            may_be_data = may_be_data && (!match || column.is_optional || match.is_weak() ||
                                          (match.fit > Fit::name && match.place == column.own_place));
        }
        // One word proves little: `Bus stop` is a name.
        return !(lacks_number && may_be_data && std::ranges::any_of(row.fields, is_like_number)) &&
               (std::ranges::any_of(matches, &Match::is_whole) ||
                std::ranges::count_if(matches, &Match::operator bool) > 1);
    }

    /// Returns the row that names the columns and those below it, or none.
    [[nodiscard]] std::span<const Row> from_header(std::span<const Row> rows) const {
        const auto needed = std::ranges::find(columns, false, &Wanted::is_optional);
        for (std::ptrdiff_t widest = 0; !rows.empty(); rows = rows.subspan(1)) {
            // One column rules most rows out, in less time.
            if (needed == columns.end() || match_headings(rows[0], {needed, 1})[0]) {
                const std::vector<Match> matches = match_headings(rows[0], columns);
                // Below what could be data, `u v` is data too.
                const bool is_sure = !is_start_known && std::ranges::none_of(matches, &Match::is_weak);
                if (is_header(rows[0], matches) && (is_sure || widest < count_filled(rows[0]))) {
                    break;
                }
            }
            widest = std::max(widest, count_filled(rows[0]));
        }
        return rows;
    }

    static void check_titles(std::span<const Row> titles, const Row& header) {
        for (const Row& title : titles) {
            if (count_filled(title) >= count_filled(header)) {
                throw InputError{{},
                                 title.line,
                                 fmt::format("this row is too full for a title, but line {} is a header; start there "
                                             "with --skip-rows {}, or here with --skip-rows {}",
                                             header.line, header.line - 1, titles[0].line - 1)};
            }
        }
    }

    /// A column's name away from its own place shows a header that lacks another.
    void check_first_row(const Row& row) const {
        if (std::ranges::any_of(columns, &Wanted::is_numbered) || std::ranges::any_of(row.fields, is_like_number)) {
            return;
        }
        const std::vector<Match> matches = match_headings(row, columns);
        const bool are_in_place = std::ranges::equal(matches, columns, [](const Match& match, const Wanted& column) {
            return match.fit > Fit::other_name || match.place == column.own_place;
        });
        for (std::size_t index = 0; index < columns.size() && !are_in_place; ++index) {
            if (!matches[index] && !columns[index].is_optional) {
                refuse_missing(row, columns[index]);
            }
        }
    }

    [[nodiscard]] Row header_among(std::span<const Row> comments, Separator separator, std::size_t width) const {
        for (const Row& comment : std::views::reverse(comments)) {
            Row row = split_comment(comment, separator);
            const std::vector<Match> matches = match_headings(row, columns);
            if (!is_header(row, matches)) {
                continue;
            }
            // Prose has other words before or between the names.
            std::size_t known = 0;
            while (known < row.fields.size() &&
                   (std::ranges::count(matches, known, &Match::place) != 0 || row.fields[known].empty() ||
                    match_heading(row.fields[known], {"id", "index edge edgeid no nr key"}).is_whole())) {
                ++known;
            }
            const auto is_known = [&](const Match& match, const Wanted& column) {
                return column.is_optional || match.place < known;
            };
            if ((known >= std::min<std::size_t>(row.fields.size(), 2) &&
                 std::ranges::equal(matches, columns, is_known)) ||
                (row.fields.size() == width && std::ranges::any_of(columns, &Wanted::is_chosen))) {
                return row;
            }
            if (row.fields.size() == width) {
                throw InputError{
                    {}, row.line, "this comment may name the columns, or be prose; give them with --columns"};
            }
        }
        return {};
    }

    /// The user's numbers come first, then the headings, and then the places that no heading claims.
    void place_columns(Layout& layout, bool has_header_row) const {
        const std::vector<std::string>& headings = layout.header.fields;
        const std::vector<Match> matches = match_headings(layout.header, columns);
        std::vector<std::size_t> turns(columns.size());
        std::iota(turns.begin(), turns.end(), 0);
        std::ranges::sort(turns, {}, [&](auto at) { return std::tuple{!columns[at].is_numbered, !matches[at], at}; });
        for (const std::size_t index : turns) {
            const Wanted& column = columns[index];
            const Match match = column.is_numbered ? Match{} : matches[index];
            if (match.rival != absent) {
                throw InputError{{},
                                 layout.header.line,
                                 fmt::format("both {} and {} fit; choose with --columns {}=HEADING",
                                             excerpt(headings[match.place]), excerpt(headings[match.rival]),
                                             printable(column.name))};
            }
            const bool takes_own = column.is_numbered || !has_header_row ||
                                   (column.own_place < headings.size() && headings[column.own_place].empty());
            const std::size_t place = !match && takes_own ? column.own_place : match.place;
            if (std::ranges::count(layout.places, place) == 0) {
                layout.places[index] = place;
            } else if (column.is_numbered || !column.is_optional) {
                throw InputError{{}, layout.header.line, "--columns leaves no field for " + excerpt(column.name)};
            }
            const Match own = match_heading(field_at(headings, place), column);
            layout.roles[index] = !column.role.empty() ? column.role : own ? own.name : column.name;
        }
    }

    [[nodiscard]] Layout lay_out(Separator separator, std::span<const Row> comments) const {
        Layout layout{separator, {}, std::vector(columns.size(), absent), std::vector<std::string>(columns.size())};
        const std::vector<Row> rows = split(separator);
        const std::span<const Row> table = from_header(rows);
        const bool has_header_row = !table.empty();
        const std::span<const Row> body = has_header_row ? table.subspan(1) : rows;
        const Row first = body.empty() ? Row{} : body[0];
        if (has_header_row) {
            check_titles({rows.data(), table.data()}, table[0]);
            layout.header = table[0];
            if (separator == Separator::blanks) {
                drop_loose_units(layout.header.fields);
            }
        } else {
            check_first_row(first);
            layout.header = header_among(comments, separator, first.fields.size());
        }
        for (const Wanted& column : columns) {
            if (layout.header.line == 0 && !column.is_optional && column.own_place == absent) {
                refuse_missing(rows.empty() ? Row{} : std::ranges::max(rows, {}, count_filled), column);
            }
        }
        place_columns(layout, has_header_row);

        layout.width = layout.header.fields.size();
        layout.may_be_row = has_header_row && std::ranges::none_of(columns, &Wanted::is_chosen);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::size_t place = layout.places[index];
            const auto reaches = [&](const Row& row) { return place < row.fields.size(); };
            if (columns[index].is_numbered && !rows.empty() && std::ranges::none_of(rows, reaches)) {
                throw InputError{fmt::format("--columns: the rows have no column {}", place + 1)};
            }
            layout.width = std::max({layout.width, place + 1, columns[index].is_numbered ? first.fields.size() : 0});
            layout.may_be_row = layout.may_be_row && (place == absent || !columns[index].is_number);
        }
        return layout;
    }
};

} // namespace

bool is_rule(std::string_view line) {
    const auto holds = [&](std::string_view part) { return line.find(part) != absent; };
    return line.find_first_not_of("-=+:| \t") == absent && (holds("---") || holds("===") || (holds("|") && holds("-")));
}

Row comment_in(const Line& line) {
    constexpr std::size_t longest = 1000;
    return {{}, line.number, start_of(trim_start(line.text), longest)};
}

Separator find_separator(LineReader& lines) {
    const auto declared = take_declared_separator(lines);
    return declared ? *declared : LayoutFinder{lines.peek(sample_rows)}.choose_separator();
}

Layout find_layout(LineReader& lines, std::span<const Column> columns, const TableOptions& options,
                   std::vector<Row> comments) {
    constexpr std::size_t sample_lines = 1000;
    LayoutFinder finder{.columns = wanted_columns(columns, options.columns),
                        .required = std::ranges::count(columns, false, &Column::is_optional),
                        .is_batch = options.is_batch};
    finder.is_start_known = options.skip_rows || std::ranges::any_of(finder.columns, &Wanted::is_numbered);
    const auto declared = take_declared_separator(lines);
    for (const Line& line : lines.peek(sample_lines, !options.is_batch)) {
        if (is_table_row(line.text)) {
            finder.lines.push_back(without_end_comment(line));
        } else if (finder.lines.empty()) {
            comments.push_back(comment_in(line));
        }
    }
    const Separator separator = declared ? *declared : finder.choose_separator();
    return columns.empty() ? Layout{separator} : finder.lay_out(separator, comments);
}

} // namespace forage::text::detail
