#include "header.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace forage::text::detail {
namespace {

constexpr std::size_t absent = Table::absent;

std::ptrdiff_t count_filled(const Row& row) { return std::ssize(row.fields) - std::ranges::count(row.fields, ""); }

std::string list_roles(std::span<const Column> columns) {
    std::vector<std::string_view> names;
    for (const Column& column : columns) {
        names.emplace_back(column.name);
    }
    return fmt::to_string(fmt::join(names, ", "));
}

/// Returns the headings in a comment, without a label such as `Format:`, or loose units such as `(s)`.
std::vector<std::string> headings_in(std::string_view comment, Separator separator) {
    comment.remove_prefix(std::min(comment.find_first_not_of("#% \t"), comment.size()));
    comment.remove_prefix(comment.rfind(": ") + 1);
    const std::string own{static_cast<char>(separator)};
    const bool is_loose = separator == Separator::blanks || comment.find(own) == std::string_view::npos;
    std::vector<std::string> headings;
    for (std::size_t at = 0, end = 0; at < comment.size(); at = end + 1) {
        end = std::min(comment.find_first_of(is_loose ? " \t,;|" : own.c_str(), at), comment.size());
        const std::string_view heading = trim(comment.substr(at, end - at));
        if (!is_loose || (!heading.empty() && heading[0] != '(' && heading[0] != '[')) {
            headings.emplace_back(heading);
        }
    }
    return headings;
}

} // namespace

HeaderReader::HeaderReader(std::span<const Column> columns, const TableOptions& options, std::string_view source)
    : columns_(columns.begin(), columns.end()), declared_(columns), loosest_(columns.size(), Fit::weak_word),
      roles_(columns.size()), is_numbered_(columns.size()), options_(&options), source_(source) {
    for (std::size_t place = 0; const Column& column : columns) {
        own_places_.push_back(column.has_place ? place++ : absent);
    }
    FieldSplitter splitter{Separator::comma};
    const auto choices = without_empty_end(splitter.split(options.columns, "--columns"));
    const bool has_roles = !choices.empty() && choices[0].find('=') != std::string_view::npos;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const std::size_t equals = has_roles ? choices[index].find('=') : absent;
        const auto match_role = [&](const Column& column) {
            return match_heading(trim(choices[index].substr(0, equals)), column);
        };
        const auto named = std::ranges::min_element(columns, {}, [&](auto& one) { return match_role(one).fit; });
        const auto column = has_roles ? static_cast<std::size_t>(named - columns.begin()) : index;
        if (column >= columns.size() ||
            (has_roles && (equals == absent || !match_role(*named).is_whole() || !roles_[column].empty()))) {
            throw InputError{"--columns", fmt::format("{} does not fit; give HEADING,... or ROLE=HEADING,... for {}",
                                                      excerpt(choices[index]), printable(list_roles(columns)))};
        }
        roles_[column] = has_roles ? match_role(*named).name : "";
        choose(column, trim(choices[index].substr(equals + 1)));
    }
    // Once the user has named a heading, that is what a header must have.
    if (std::ranges::count(loosest_, Fit::name) != 0) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            columns_[column].is_optional = columns_[column].is_optional || is_numbered_[column];
        }
    }
}

void HeaderReader::choose(std::size_t column, std::string_view heading) {
    if (const auto number = parse_integer(heading)) {
        if (*number < 1) {
            throw InputError{"--columns", "columns are numbered from 1"};
        }
        own_places_[column] = static_cast<std::size_t>(*number - 1);
        is_numbered_[column] = true;
    } else if (!heading.empty()) {
        columns_[column] = {.name = nfc(heading), .is_number = columns_[column].is_number, .has_place = false};
        own_places_[column] = absent;
        loosest_[column] = Fit::name;
    }
}

std::vector<Match> HeaderReader::match(const Row& row) const {
    std::vector<std::string> headings(row.fields.size());
    std::ranges::transform(row.fields, headings.begin(), clean_cell);
    return match_headings(headings, columns_, loosest_);
}

bool HeaderReader::is_header(const Row& row, std::span<const Match> matches) const {
    const Match* weak = nullptr;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const Match& match = matches[column];
        const std::size_t place = own_places_[column];
        const bool has_number = columns_[column].is_number && place < row.fields.size() &&
                                is_like_number(row.fields[place]); // `source target 5` is an edge.
        if (!match && (!columns_[column].is_optional || has_number)) {
            return false;
        }
        // `start_stop,end_stop` is a header, and `Start Hill,Mile End` is not.
        if (match.fit == Fit::weak_word && !columns_[column].is_number && !columns_[column].is_optional) {
            if (weak != nullptr && weak->rest != match.rest) {
                return false;
            }
            weak = &match;
        }
    }
    // One word proves little: `Bus stop` is a name.
    return std::ranges::any_of(matches, &Match::is_whole) ||
           std::ranges::count_if(matches, [](const Match& match) { return bool{match}; }) > 1;
}

std::size_t HeaderReader::find(std::span<const Row> rows) const {
    std::ptrdiff_t widest = 0;
    for (std::size_t index = 0; index < rows.size(); widest = std::max(widest, count_filled(rows[index++]))) {
        const std::vector<Match> matches = match(rows[index]);
        // Below what could be data, `u v` is data too.
        if (is_header(rows[index], matches) && (widest < count_filled(rows[index]) ||
                                                (!options_->skip_rows && std::ranges::count(is_numbered_, true) == 0 &&
                                                 std::ranges::none_of(matches, &Match::is_weak)))) {
            return index;
        }
    }
    return rows.size();
}

Row HeaderReader::header_in_rows(std::span<const Row> rows, std::size_t underlined) const {
    if (const std::size_t index = find(rows); index < rows.size()) {
        const Row& header = rows[index];
        for (const Row& above : rows.first(index)) {
            if (count_filled(above) >= count_filled(header)) {
                throw InputError{source_, above.line,
                                 fmt::format("this row is too full for a title, but line {} is a header; start there "
                                             "with --skip-rows {}, or here with --skip-rows {}",
                                             header.line, header.line - 1, rows[0].line - 1)};
            }
        }
        return header;
    }
    const bool is_numbered = std::ranges::count(is_numbered_, true) != 0;
    if (const auto marked = std::ranges::find(rows, underlined, &Row::line); marked != rows.end()) {
        if (!is_numbered) {
            refuse_missing(*marked, true);
        }
        return *marked;
    }
    // A column's name away from its own place shows a header that lacks the others.
    if (!rows.empty() && !is_numbered && std::ranges::none_of(rows[0].fields, is_like_number)) {
        const std::vector<Match> matches = match(rows[0]);
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (matches[column].fit <= Fit::other_name && matches[column].place != own_places_[column]) {
                refuse_missing(rows[0], true);
            }
        }
    }
    return {};
}

Row HeaderReader::header_in_comments(std::span<const Row> comments, Separator separator, std::size_t width) const {
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
        Row row{headings_in(comment->text, separator), comment->line, comment->text};
        const std::vector<Match> matches = match(row);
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
        bool is_plain = true;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            is_plain = is_plain && (columns_[column].is_optional || matches[column].place < known);
        }
        if (is_plain || (row.fields.size() == width && !options_->columns.empty())) {
            return row;
        }
        if (row.fields.size() == width) {
            throw InputError{source_, row.line,
                             "this comment may name the columns, or be prose; say which they are with --columns"};
        }
    }
    return {};
}

void HeaderReader::refuse_missing(const Row& row, bool is_header) const {
    const std::vector<Match> matches = match(row);
    std::size_t column = 0;
    while (column + 1 < columns_.size() &&
           (columns_[column].is_optional || matches[column] || (!is_header && own_places_[column] != absent))) {
        ++column;
    }
    const auto nearest = nearest_match(columns_[column].name, row.fields);
    throw InputError{source_, row.line,
                     fmt::format("{} column {}; {}", is_header ? "the header has no" : "no header names the",
                                 excerpt(columns_[column].name),
                                 nearest ? fmt::format("did you mean {}? Name it with --columns", excerpt(*nearest))
                                         : fmt::format("give its heading or number, as in --columns {}=HEADING",
                                                       printable(declared_[column].name)))};
}

void HeaderReader::place_columns(Layout& layout, bool is_comment) const {
    const std::vector<std::string>& headings = layout.header.fields;
    const std::vector<Match> matches = match(layout.header);
    const auto take = [&](std::size_t column, std::size_t place) {
        if (place != absent && std::ranges::count(layout.places, place) == 0) {
            layout.places[column] = place;
        } else if (is_numbered_[column] || !columns_[column].is_optional) {
            throw InputError{source_, layout.header.line,
                             fmt::format("--columns leaves no field for {}", excerpt(declared_[column].name))};
        }
    };
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (is_numbered_[column]) {
            take(column, own_places_[column]);
        }
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (const Match& match = matches[column]; match && !is_numbered_[column]) {
            if (match.rival != absent) {
                throw InputError{source_, layout.header.line,
                                 fmt::format("both {} and {} may be the column {}; choose with --columns {}=HEADING",
                                             excerpt(headings[match.place]), excerpt(headings[match.rival]),
                                             excerpt(declared_[column].name), printable(declared_[column].name))};
            }
            take(column, match.place);
        }
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::size_t place = own_places_[column];
        const bool is_unnamed = headings.empty() || is_comment || (place < headings.size() && headings[place].empty());
        if (!matches[column] && !is_numbered_[column] && is_unnamed) {
            take(column, place);
        }
        const std::size_t taken = layout.places[column];
        const Match own = taken < headings.size() ? match_heading(headings[taken], declared_[column]) : Match{};
        layout.roles.push_back(!roles_[column].empty() ? roles_[column] : own ? own.name : declared_[column].name);
    }
}

Layout HeaderReader::lay_out(std::span<const Row> rows, std::span<const Row> comments, Separator separator,
                             std::size_t underlined) const {
    Layout layout{.header = header_in_rows(rows, underlined), .places = std::vector(columns_.size(), absent)};
    const bool is_in_rows = layout.header.line != 0;
    const auto first = std::ranges::upper_bound(rows, layout.header.line, {}, &Row::line);
    const std::size_t first_width = first == rows.end() ? 0 : first->fields.size();
    if (!is_in_rows) {
        layout.header = header_in_comments(comments, separator, first_width);
    } else if (separator == Separator::blanks) {
        std::erase_if(layout.header.fields, [](auto& unit) { return unit.starts_with('(') || unit.starts_with('['); });
    }
    if (rows.empty() && layout.header.line == 0) {
        layout.places = own_places_;
        layout.roles = roles_;
        return layout;
    }
    for (std::size_t column = 0; layout.header.line == 0 && column < columns_.size(); ++column) {
        if (!columns_[column].is_optional && own_places_[column] == absent) {
            refuse_missing(*std::ranges::max_element(rows, {}, count_filled), false);
        }
    }
    place_columns(layout, !is_in_rows);

    layout.width = layout.header.fields.size();
    layout.may_be_row = is_in_rows && options_->columns.empty() && layout.header.line != underlined;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::size_t place = layout.places[column];
        const auto reaches = [&](const Row& row) { return place < row.fields.size(); };
        if (is_numbered_[column] && !rows.empty() && std::ranges::none_of(rows, reaches)) {
            throw InputError{source_, fmt::format("--columns: the rows have no column {}", place + 1)};
        }
        layout.width = std::max({layout.width, place + 1, is_numbered_[column] ? first_width : 0});
        layout.may_be_row = layout.may_be_row && (place == absent || !columns_[column].is_number);
    }
    return layout;
}

} // namespace forage::text::detail
