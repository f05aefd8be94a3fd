#include "sample.hpp"

#include <algorithm>

namespace forage::text::detail {
namespace {

constexpr std::size_t sample_bytes = std::size_t{256} << 10U;

std::size_t filled_width(const Row& row) {
    std::size_t width = row.fields.size();
    while (width > 0 && row.fields[width - 1].empty()) {
        --width;
    }
    return width;
}

/// Some programs write a row's last cells when they are empty, and some do not.
bool are_alike(std::span<const Row> rows) {
    const auto agree_in = [&](const auto& width) {
        return width(rows[0]) > 1 &&
               std::ranges::all_of(rows, [&](const Row& row) { return width(row) == width(rows[0]); });
    };
    return !rows.empty() && (agree_in([](const Row& row) { return row.fields.size(); }) || agree_in(filled_width));
}

/// A row that is split counts two, and one with bad quotes counts one.
std::size_t score_of(std::span<const Row> rows) {
    std::size_t score = 0;
    for (const Row& row : rows) {
        score += row.fields.size() > 1 ? 2U : row.fields.empty() ? 1U : 0U;
    }
    return score;
}

/// A tab after a comma or a semicolon only lines the columns up.
bool has_separator(const Line& line, Separator separator) {
    const std::size_t at = separator == Separator::blanks ? trim_start(line.text).find_first_of(" \t")
                                                          : line.untrimmed.find(static_cast<char>(separator));
    return at != std::string_view::npos &&
           (separator != Separator::tab || at == 0 || (line.untrimmed[at - 1] != ',' && line.untrimmed[at - 1] != ';'));
}

} // namespace

bool is_comment(std::string_view line) {
    const std::size_t end = line.find_first_not_of(line.starts_with('%') ? '%' : '#');
    return !line.empty() && end != 0 && (end == std::string_view::npos || is_blank(line[end]));
}

bool is_rule(std::string_view line) {
    const auto holds = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    return line.find_first_not_of("-=+:| \t") == std::string_view::npos &&
           (holds("---") || holds("===") || (holds("|") && holds("-")));
}

std::optional<Separator> take_declared_separator(LineReader& lines) {
    for (const Line& line : lines.peek(1)) {
        const std::string_view start = line.untrimmed.substr(line.text.starts_with('"') ? 1 : 0);
        if (start.size() > 4 && equal_ignoring_case(start.substr(0, 4), "sep=") &&
            std::string_view{"\t;,| "}.find(start[4]) != std::string_view::npos &&
            start.find_first_not_of("\"\t;,| ", 5) == std::string_view::npos) {
            const auto separator = static_cast<Separator>(start[4]);
            static_cast<void>(lines.next_nonempty());
            return separator;
        }
    }
    return std::nullopt;
}

std::vector<Row> split_sample(std::span<const Line> lines, Separator separator, bool is_batch) {
    std::string sample;
    for (std::size_t at = 0; at < std::min(lines.size(), sample_rows) && sample.size() < sample_bytes; ++at) {
        const std::string_view start = lines[at].untrimmed.substr(0, sample_bytes);
        sample.append(start.substr(0, find_malformed(start))).push_back('\n'); // The cut may split a character.
    }
    LineReader source = LineReader::from_string(sample.insert(0, "\n")); // No first bytes may pass for a mark.
    RowReader reader{source, separator, !is_batch};
    std::vector<Row> rows;
    while (true) {
        Row row;
        try {
            if (!reader.next()) {
                return rows;
            }
            if (without_empty_end(reader.fields()).empty()) {
                continue;
            }
            row.fields.assign(reader.fields().begin(), reader.fields().end());
            row.text = reader.text();
        } catch (const InputError&) {
            row.fields.clear(); // If this separator is chosen, the row is reported in its turn.
        }
        row.line = lines[reader.line_number() - 2].number;
        rows.push_back(std::move(row));
    }
}

Separator choose_separator(std::span<const Line> lines, std::size_t columns, const HeaderFinder& find_header,
                           bool is_batch) {
    Separator commonest = columns == 1 ? Separator::none : Separator::comma;
    std::size_t most = 0;
    for (const Separator separator :
         {Separator::tab, Separator::semicolon, Separator::comma, Separator::bar, Separator::blanks}) {
        if (std::ranges::none_of(lines, [&](const Line& line) { return has_separator(line, separator); })) {
            continue;
        }
        const bool is_blanks = separator == Separator::blanks;
        const std::vector<Row> rows = split_sample(lines, separator, is_batch);
        const std::size_t header = find_header ? find_header(rows) : rows.size();
        const bool has_header = header < rows.size() && rows[header].fields.size() > 1;
        // A header settles it, unless its tabs or blanks may only line the columns up.
        if ((has_header && !is_blanks && separator != Separator::tab) ||
            (are_alike(std::span{rows}.subspan(has_header ? header : 0)) &&
             (has_header || !is_blanks || columns != 1))) {
            return separator;
        }
        const std::size_t score = has_header ? 2 * rows.size() : score_of(rows);
        if ((has_header || columns != 1) && (is_blanks ? most == 0 : score > most && score >= rows.size())) {
            most = score;
            commonest = separator;
        }
    }
    return commonest;
}

} // namespace forage::text::detail
