#include "header.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::text::detail {
namespace {

constexpr std::size_t absent = Table::absent;
using Columns = std::span<const Wanted>;

std::ptrdiff_t count_filled(const Row& row) { return std::ssize(row.fields) - std::ranges::count(row.fields, ""); }

bool is_chosen(const Wanted& column) { return column.is_numbered || !column.heading.empty(); }

/// Between blanks, a unit such as `(s)` is no heading of its own.
void drop_loose_units(std::vector<std::string>& headings) {
    std::erase_if(headings, [](const std::string& word) { return word.empty() || word[0] == '(' || word[0] == '['; });
}

bool is_header(const Row& row, Columns columns, std::span<const Match> matches) {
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

[[noreturn]] void refuse_missing(const Row& row, const Wanted& column) {
    const std::string& name = column.heading.empty() ? column.name : column.heading;
    const auto nearest = nearest_match(name, row.fields);
    throw InputError{{},
                     row.line,
                     fmt::format("no header names the column {}{} give its heading or number with --columns {}=HEADING",
                                 excerpt(name), nearest ? "; did you mean " + excerpt(*nearest) + "? Then" : ";",
                                 printable(column.name))};
}

Row header_in_rows(std::span<const Row> rows, Columns columns, bool is_start_known) {
    if (const std::size_t index = find_header(rows, columns, is_start_known); index < rows.size()) {
        const Row& header = rows[index];
        for (const Row& above : rows.first(index)) {
            if (count_filled(above) >= count_filled(header)) {
                throw InputError{{},
                                 above.line,
                                 fmt::format("this row is too full for a title, but line {} is a header; start there "
                                             "with --skip-rows {}, or here with --skip-rows {}",
                                             header.line, header.line - 1, rows[0].line - 1)};
            }
        }
        return header;
    }
    // A column's name away from its own place shows a header that lacks another.
    if (!rows.empty() && std::ranges::none_of(columns, &Wanted::is_numbered) &&
        std::ranges::none_of(rows[0].fields, is_like_number)) {
        const std::vector<Match> matches = match_headings(rows[0], columns);
        const Wanted* missing = nullptr;
        bool is_moved = false;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Match& match = matches[index];
            missing = missing == nullptr && !match && !columns[index].is_optional ? &columns[index] : missing;
            is_moved = is_moved || (match.fit <= Fit::other_name && match.place != columns[index].own_place);
        }
        if (is_moved && missing != nullptr) {
            refuse_missing(rows[0], *missing);
        }
    }
    return {};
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

Row header_in_comments(std::span<const Row> comments, Separator separator, Columns columns, std::size_t width) {
    for (; !comments.empty(); comments = comments.first(comments.size() - 1)) {
        Row row = split_comment(comments.back(), separator);
        const std::vector<Match> matches = match_headings(row, columns);
        if (!is_header(row, columns, matches)) {
            continue;
        }
        // Prose has other words before or between the names.
        std::size_t known = 0;
        while (known < row.fields.size() &&
               (std::ranges::count(matches, known, &Match::place) != 0 || row.fields[known].empty() ||
                match_heading(row.fields[known], {"id", "index edge edgeid no nr key"}).is_whole())) {
            ++known;
        }
        bool is_plain = known >= std::min<std::size_t>(row.fields.size(), 2);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            is_plain = is_plain && (columns[index].is_optional || matches[index].place < known);
        }
        if (is_plain || (row.fields.size() == width && std::ranges::any_of(columns, is_chosen))) {
            return row;
        }
        if (row.fields.size() == width) {
            throw InputError{{}, row.line, "this comment may name the columns, or be prose; give them with --columns"};
        }
    }
    return {};
}

void place_column(Layout& layout, std::size_t index, const Wanted& column, std::size_t place) {
    if (place != absent && std::ranges::count(layout.places, place) == 0) {
        layout.places[index] = place;
    } else if (column.is_numbered || !column.is_optional) {
        throw InputError{{}, layout.header.line, "--columns leaves no field for " + excerpt(column.name)};
    }
    if (column.role.empty() && place < layout.header.fields.size()) {
        const Match own = match_heading(layout.header.fields[place], column);
        layout.roles[index] = own ? own.name : column.name;
    }
}

/// The user's numbers come first, then the headings, and then the places that no heading claims.
void place_columns(Layout& layout, Columns columns, bool has_no_header_row) {
    const std::vector<std::string>& headings = layout.header.fields;
    const std::vector<Match> matches = match_headings(layout.header, columns);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].is_numbered) {
            place_column(layout, index, columns[index], columns[index].own_place);
        }
    }
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (const Match& match = matches[index]; match && !columns[index].is_numbered) {
            if (match.rival != absent) {
                throw InputError{{},
                                 layout.header.line,
                                 fmt::format("both {} and {} fit; choose with --columns {}=HEADING",
                                             excerpt(headings[match.place]), excerpt(headings[match.rival]),
                                             printable(columns[index].name))};
            }
            place_column(layout, index, columns[index], match.place);
        }
    }
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::size_t place = columns[index].own_place;
        const bool is_unclaimed = has_no_header_row || (place < headings.size() && headings[place].empty());
        if (is_unclaimed && !matches[index] && !columns[index].is_numbered) {
            place_column(layout, index, columns[index], place);
        }
    }
}

/// Returns the column that `ROLE=HEADING` is for, unless the user has chosen it already.
Wanted* find_role(std::span<Wanted> columns, std::string_view choice) {
    for (Wanted& column : columns) {
        const Match match = match_heading(choice.substr(0, choice.find('=')), column);
        if (match.is_whole() && !is_chosen(column) && choice.find('=') != absent) {
            column.role = match.name;
            return &column;
        }
    }
    return nullptr;
}

} // namespace

std::vector<Wanted> wanted_columns(std::span<const Column> columns, std::string_view choices) {
    std::vector<Wanted> wanted;
    std::string roles;
    for (std::size_t place = 0; const Column& column : columns) {
        wanted.push_back({column, {}, column.has_place ? place++ : absent});
        roles += (roles.empty() ? "" : ",") + printable(column.name);
    }
    FieldSplitter splitter{Separator::comma};
    const auto chosen = without_empty_end(splitter.split(choices, "--columns"));
    const bool has_roles = !chosen.empty() && chosen[0].find('=') != absent;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const std::string_view choice = chosen[index];
        Wanted* const in_order = index < wanted.size() ? &wanted[index] : nullptr;
        Wanted* const column = has_roles ? find_role(wanted, choice) : in_order;
        const std::string_view heading = has_roles ? trim(choice.substr(choice.find('=') + 1)) : choice;
        const auto number = parse_integer(heading);
        if (column == nullptr || number.value_or(1) < 1) {
            throw InputError{"--columns", fmt::format("{} does not fit; give headings or numbers from 1 for {}, in "
                                                      "that order or as ROLE=HEADING",
                                                      excerpt(choice), roles.empty() ? "no column" : roles)};
        }
        if (number) {
            column->is_numbered = true;
            column->own_place = static_cast<std::size_t>(*number - 1);
        } else if (!heading.empty()) {
            column->heading = nfc(heading);
            column->own_place = absent;
        }
    }
    // Once the user has named headings, those are what a header must have.
    if (std::ranges::count(wanted, "", &Wanted::heading) != std::ssize(wanted)) {
        for (Wanted& column : wanted) {
            column.is_optional = column.heading.empty() && (column.is_optional || column.is_numbered);
        }
    }
    return wanted;
}

std::size_t find_header(std::span<const Row> rows, Columns columns, bool is_start_known) {
    const auto required = std::ranges::find(columns, false, &Wanted::is_optional);
    std::ptrdiff_t widest = 0;
    for (std::size_t index = 0; index < rows.size(); widest = std::max(widest, count_filled(rows[index++]))) {
        if (required != columns.end() && !match_headings(rows[index], {required, 1})[0]) {
            continue; // One column rules most rows out, in less time.
        }
        const std::vector<Match> matches = match_headings(rows[index], columns);
        // Below what could be data, `u v` is data too.
        if (is_header(rows[index], columns, matches) &&
            (widest < count_filled(rows[index]) ||
             (!is_start_known && std::ranges::none_of(matches, &Match::is_weak)))) {
            return index;
        }
    }
    return rows.size();
}

Layout lay_out(std::span<const Row> rows, std::span<const Row> comments, Separator separator, Columns columns,
               bool is_start_known) {
    Layout layout{.header = header_in_rows(rows, columns, is_start_known),
                  .places = std::vector(columns.size(), absent)};
    const bool is_in_rows = layout.header.line != 0;
    const auto first = std::ranges::upper_bound(rows, layout.header.line, {}, &Row::line);
    const std::size_t first_width = first == rows.end() ? 0 : first->fields.size();
    if (!is_in_rows) {
        layout.header = header_in_comments(comments, separator, columns, first_width);
    } else if (separator == Separator::blanks) {
        drop_loose_units(layout.header.fields);
    }
    for (const Wanted& column : columns) {
        if (layout.header.line == 0 && !column.is_optional && column.own_place == absent) {
            refuse_missing(rows.empty() ? Row{} : *std::ranges::max_element(rows, {}, count_filled), column);
        }
        layout.roles.push_back(column.role.empty() ? column.name : column.role);
    }
    place_columns(layout, columns, !is_in_rows);

    layout.width = layout.header.fields.size();
    layout.may_be_row = is_in_rows && std::ranges::none_of(columns, is_chosen);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::size_t place = layout.places[index];
        const auto reaches = [&](const Row& row) { return place < row.fields.size(); };
        if (columns[index].is_numbered && !rows.empty() && std::ranges::none_of(rows, reaches)) {
            throw InputError{fmt::format("--columns: the rows have no column {}", place + 1)};
        }
        layout.width = std::max({layout.width, place + 1, columns[index].is_numbered ? first_width : 0});
        layout.may_be_row = layout.may_be_row && (place == absent || !columns[index].is_number);
    }
    return layout;
}

} // namespace forage::text::detail
