#include <forage/grid/formats.hpp>
#include <forage/grid/formats/parts.hpp>
#include <forage/text/fields.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace forage::grid {
namespace {

/// Scenario generators print a length in their own locale, and as not finite where there is no route.
bool is_length(std::string_view word) {
    std::string with_point{word};
    std::ranges::replace(with_point, ',', '.');
    return text::parse_real(with_point) || text::is_infinity(word) || text::equal_ignoring_case(word, "nan");
}

constexpr std::size_t longest_row = std::size_t{64} << 10U;
constexpr std::size_t scenario_fields = 9;

/// Returns the separator that follows the bucket. Tabs part the fields only if they part all of them; the map's name
/// may then hold blanks.
text::Separator separator_of(std::string_view row) {
    const std::size_t gap = row.find_first_not_of("0123456789\" ");
    if (gap != std::string_view::npos && (row[gap] == ',' || row[gap] == ';')) {
        return static_cast<text::Separator>(row[gap]);
    }
    const auto fields = static_cast<std::size_t>(std::ranges::count(row, '\t')) + 1;
    return fields == scenario_fields || fields + 1 == scenario_fields ? text::Separator::tab : text::Separator::blanks;
}

/// Returns a row without the quotes that a spreadsheet puts round it when it is one cell.
std::string_view bare_row(std::string_view row) {
    if (row.size() > longest_row) {
        throw text::InputError(fmt::format("the row is longer than the limit of {} bytes", longest_row));
    }
    row = text::trim(row);
    return row.starts_with('"') && row.find('"', 1) == row.size() - 1 ? row.substr(1, row.size() - 2) : row;
}

/// Tells whether a line is `version 1`, however a spreadsheet saved it.
bool is_version(std::string_view line) {
    constexpr std::string_view padding = " \t,;\"";
    constexpr std::string_view word = "version";
    line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
    if (!text::equal_ignoring_case(line.substr(0, word.size()), word)) {
        return false;
    }
    line.remove_prefix(std::min(line.find_first_not_of(padding, word.size()), line.size()));
    line = line.substr(0, line.find_last_not_of(padding) + 1);
    if (text::parse_real(line) != 1.0) {
        throw text::InputError(fmt::format("the version must be 1, not {}", text::excerpt(line)));
    }
    return true;
}

} // namespace

bool detail::is_query(std::string_view line, std::string& map_name) {
    const std::string_view row = bare_row(line);
    if (row.starts_with('#') || row.starts_with("% ") || row.find_first_not_of(" \t,;\"") == std::string_view::npos ||
        is_version(row)) {
        return false;
    }
    text::FieldSplitter splitter{separator_of(row)};
    const auto fields = splitter.split(row, {}, 0);
    if (fields.size() + 1 < scenario_fields || !text::parse_integer(fields[0]) || !text::parse_integer(fields[2])) {
        return true; // Parsing will say what is wrong.
    }
    if (map_name.empty()) {
        map_name = fields[1];
    } else if (fields[1] != map_name) {
        throw text::InputError(fmt::format("this row is for the map {}, but the first is for {}; give each map its own "
                                           "scenario",
                                           text::excerpt(fields[1]), text::excerpt(map_name)));
    }
    return true;
}

Ends parse_scenario_row(std::string_view row, const Map& map) {
    row = bare_row(row);
    text::FieldSplitter splitter{separator_of(row)};
    const auto fields = splitter.split(row);
    const auto refuse = [](std::string_view name, std::string_view word) {
        return text::InputError(fmt::format("{}; a scenario row is: bucket map width height x y x y length",
                                            word.empty() ? fmt::format("the {} is missing", name)
                                                         : fmt::format("{} is not a {}", text::excerpt(word), name)));
    };
    constexpr std::array names{"bucket", "", "width", "height", "start x", "start y", "goal x", "goal y"};
    std::array<std::int64_t, names.size()> numbers{};
    for (const std::size_t place : {0U, 2U, 3U, 4U, 5U, 6U, 7U}) {
        const auto number = text::parse_integer(text::field_at(fields, place));
        if (!number) {
            throw refuse(names[place], text::field_at(fields, place));
        }
        numbers[place] = *number;
    }
    if (const auto length = text::field_at(fields, scenario_fields - 1); !length.empty() && !is_length(length)) {
        throw refuse("length", length);
    }
    for (std::size_t place = scenario_fields; place < fields.size(); ++place) {
        if (!fields[place].empty()) {
            throw text::InputError(text::excerpt(fields[place]) + " follows the length, which ends a row");
        }
    }
    const auto [bucket, name, width, height, from_x, from_y, to_x, to_y] = numbers;
    if (std::cmp_not_equal(width, map.terrain().cols()) || std::cmp_not_equal(height, map.terrain().rows())) {
        throw text::InputError(fmt::format("this row is for a map {} wide and {} high, but the map is {} by {}", width,
                                           height, map.terrain().cols(), map.terrain().rows()));
    }
    return {.from = {from_y, from_x}, .to = {to_y, to_x}};
}

} // namespace forage::grid
