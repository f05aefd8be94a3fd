// The first rows tell which format a file has.

#include <forage/text/numbers.hpp>
#include <forage/tour/formats/readers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace forage::tour {
namespace detail {
namespace {

bool is_tsplib_line(const text::Line& line) {
    const std::string_view start = line.text.substr(0, 100);
    const std::size_t colon = start.find(':');
    const std::string key = text::to_lower(text::trim(start.substr(0, colon)));
    return (colon != std::string_view::npos && (key == "dimension" || key == "edge_weight_type")) ||
           key == "node_coord_section" || key == "edge_weight_section";
}

/// Returns the first rows as cells, which stay unread. The reader that is chosen reports any error in its turn.
std::vector<text::Row> first_rows(text::LineReader& lines) {
    constexpr std::size_t enough = 12;
    std::string sample;
    std::size_t line_count = lines.line_number();
    for (const text::Line& line : lines.peek(1000)) {
        sample.append(line.number - std::exchange(line_count, line.number) - 1, '\n').append(line.untrimmed) += '\n';
    }
    std::vector<text::Row> rows;
    try {
        auto copy = text::LineReader::from_string(sample);
        for (auto table = text::Table::cells(copy); rows.size() < enough && table.next();) {
            rows.push_back({{table.fields().begin(), table.fields().end()}, lines.line_number() + table.line_number()});
        }
    } catch (const text::InputError&) {
        return rows;
    }
    return rows;
}

bool is_like_cost(const std::string& cell) {
    return cell.empty() || cell == "-" || text::is_like_number(cell) || text::is_infinity(cell);
}

std::ptrdiff_t filled_cells(const text::Row& row) {
    return std::ssize(row.fields) - std::ranges::count(row.fields, "");
}

/// A count stands alone, or before a comment. `0,,` is the row of a stop that no leg leaves.
bool is_count(const text::Row& row) {
    const std::vector<std::string>& fields = row.fields;
    const std::string_view count = text::trim(std::string_view{fields[0]}.substr(0, fields[0].find('#')));
    return text::is_like_number(count) &&
           (fields.size() == 1 || fields[1].starts_with('#') || (filled_cells(row) == 1 && count != "0"));
}

/// The first row is a matrix's header if it has a name that starts a later row, or an empty corner above such a name.
std::optional<MatrixLayout> as_matrix_header(std::span<const text::Row> rows, const std::string& source) {
    const std::vector<std::string>& header = rows[0].fields;
    const std::vector<std::string>& next = rows[1].fields;
    const auto side = static_cast<std::size_t>(std::ranges::find_if_not(next, &std::string::empty) - next.begin());
    if (side + 1 >= next.size() || side >= header.size()) {
        return std::nullopt;
    }
    const std::span names = std::span{header}.subspan(side + 1);
    const std::string& corner = header[side];
    const auto is_named = [&](const text::Row& row) {
        return side < row.fields.size() && !row.fields[side].empty() &&
               std::ranges::any_of(
                   names, [&](auto& name) { return text::equal_ignoring_case(name, row.fields[side]); });
    };
    const MatrixLayout layout{rows[0].line, side, corner != next[side] || header.size() + 1 != next.size()};
    bool is_header = !layout.has_corner || corner.empty() || std::ranges::any_of(rows.subspan(1), is_named);
    if (std::ranges::all_of(names, is_like_cost)) {
        // The first row and column of symmetric costs look like names too.
        const bool is_heading =
            std::ranges::all_of(corner, [](char one) { return text::is_letter(one) || one == '_' || one == ' '; });
        is_header = is_named(rows[1]) && is_heading && !text::is_infinity(corner);
        if (is_header && corner.empty() && next[side + 1].empty()) {
            throw text::InputError{source, rows[0].line,
                                   "these numbers may be names or costs; write 0 down the diagonal of the costs"};
        }
    } else if (names_coordinates(header)) {
        is_header = corner.empty() && is_named(rows[1]);
    }
    return is_header ? std::optional{layout} : std::nullopt;
}

/// This is what a file holds. Only a matrix without names has stops that are known by their order alone.
struct Content {
    InstanceFile file;
    bool has_names = true;
};

Content read_any(text::LineReader& lines, const ReadOptions& options, bool must_be_matrix) {
    lines.skip_to(options.skip_rows.value_or(0));
    if (options.columns.empty() && std::ranges::any_of(lines.peek(1000), is_tsplib_line)) {
        return {read_tsplib(lines), false};
    }
    const std::vector<text::Row> rows = first_rows(lines);
    if (rows.empty() || !options.columns.empty()) {
        return {read_stop_table(lines, options, StopColumns::coordinates)};
    }
    if (is_count(rows[0])) {
        return {{read_counted_matrix(lines)}, false};
    }
    for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
        if (const auto layout = as_matrix_header(std::span{rows}.subspan(row), lines.source())) {
            return {read_named_matrix(lines, *layout)};
        }
        if (filled_cells(rows[row]) >= filled_cells(rows[row + 1]) - 1 && filled_cells(rows[row]) > 1) {
            break;
        }
    }
    const bool has_header =
        std::ranges::any_of(rows, [](const text::Row& row) { return names_coordinates(row.fields); });
    if (has_header || !std::ranges::all_of(rows[0].fields, is_like_cost)) {
        return {read_stop_table(lines, options, has_header ? StopColumns::coordinates : StopColumns::name_first)};
    }
    const auto is_pair = [](const text::Row& row) {
        return filled_cells(row) == 2 && !row.fields[0].empty() && !row.fields[1].empty();
    };
    if (must_be_matrix || !is_pair(rows[0]) || (rows.size() > 1 && rows[1].fields.size() > 2 && !is_pair(rows[1]))) {
        return {{read_bare_matrix(lines)}, false};
    }
    if (rows.size() == 2 && is_pair(rows[1]) && rows[0].fields[0] == rows[1].fields[1]) {
        throw text::InputError{lines.source(), rows[0].line,
                               "these rows may be two stops or a matrix; put the header x,y or the count 2 above them"};
    }
    return {read_stop_table(lines, options, StopColumns::coordinates)};
}

/// Returns the matrix's stop for each of the table's.
std::vector<std::size_t> match_stops(const std::vector<Stop>& stops, const Content& matrix, const std::string& source) {
    const std::vector<Stop>& offered = matrix.file.instance.stops;
    std::multimap<std::string_view, std::size_t> by_name;
    for (const Stop& stop : offered) {
        by_name.emplace(stop.name, by_name.size());
    }
    const bool has_all = std::ranges::all_of(stops, [&](const Stop& stop) { return by_name.contains(stop.name); });
    const bool is_by_order = !matrix.has_names && !has_all;
    if (is_by_order && stops.size() != offered.size()) {
        throw text::InputError{source, fmt::format("the matrix has no names, and {} stops where the table has {}",
                                                   offered.size(), stops.size())};
    }
    const bool is_in_order = is_by_order || std::ranges::equal(stops, offered, {}, &Stop::name, &Stop::name);
    std::vector<std::size_t> matches;
    for (const Stop& stop : stops) {
        if (const std::size_t count = is_in_order ? 1 : by_name.count(stop.name); count != 1) {
            throw text::InputError{source, fmt::format("the matrix has {} stop {}", count == 0 ? "no" : "more than one",
                                                       text::excerpt(stop.name))};
        }
        matches.push_back(is_in_order ? matches.size() : by_name.find(stop.name)->second);
    }
    return matches;
}

} // namespace
} // namespace detail

InstanceFile read_instance(text::LineReader& lines, const ReadOptions& options) {
    return detail::read_any(lines, options, false).file;
}

InstanceFile read_instance(text::LineReader& stops, text::LineReader& legs, const ReadOptions& options,
                           const ReadOptions& options_of_legs) {
    InstanceFile file = detail::read_stop_table(stops, options, detail::StopColumns::with_legs);
    detail::Content matrix = detail::read_any(legs, options_of_legs, true);
    Instance& offered = matrix.file.instance;
    if (std::ranges::any_of(offered.stops,
                            [](const Stop& stop) { return stop.opens != 0 || stop.closes != Stop{}.closes; })) {
        throw text::InputError{legs.source(), "the legs come with hours, which belong in the table of stops"};
    }
    const std::vector<std::size_t> matches = detail::match_stops(file.instance.stops, matrix, legs.source());
    for (auto from = matches.begin(); from != matches.end(); ++from) {
        std::vector<double>& row = file.instance.costs.emplace_back(matches.size());
        std::ranges::transform(matches, row.begin(), [&](std::size_t to) { return offered.cost(*from, to); });
        // Two whole matrices would take twice the memory.
        if (!offered.costs.empty() && std::find(from + 1, matches.end(), *from) == matches.end()) {
            offered.costs[*from] = std::vector<double>{};
        }
    }
    file.unit = matrix.file.unit;
    return file;
}

} // namespace forage::tour
