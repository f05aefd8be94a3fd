// A Matrix Market file in coordinate form lists a matrix's entries. Each is an edge from its row to its column.

#include <forage/graph/formats/numbered_nodes.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::graph::detail {
namespace {

struct Banner {
    bool has_values;
    bool is_symmetric;
};

Banner read_banner(text::LineReader& lines) {
    const std::string banner = text::to_lower(lines.next_nonempty().value_or(text::Line{}).text);
    std::string_view rest = banner;
    text::take_word(rest);
    const auto take_one_of = [&](std::initializer_list<std::string_view> known, std::string_view wanted) {
        const std::string_view word = text::take_word(rest);
        if (std::ranges::find(known, word) == known.end()) {
            throw lines.error(fmt::format("the Matrix Market banner of a graph needs {}{}", wanted,
                                          word.empty() ? "" : ", not " + text::excerpt(word)));
        }
        return word;
    };
    take_one_of({"matrix"}, "'matrix'");
    take_one_of({"coordinate"}, "'coordinate'");
    const auto field =
        take_one_of({"real", "double", "integer", "unsigned-integer", "pattern"}, "'real', 'integer' or 'pattern'");
    const auto symmetry = take_one_of({"general", "symmetric"}, "'general' or 'symmetric'");
    return {.has_values = field != "pattern", .is_symmetric = symmetry == "symmetric"};
}

/// The result is the words of the next line that is no comment. The fourth shows whether there are too many.
std::optional<std::array<std::string_view, 4>> next_entry(text::LineReader& lines) {
    while (const auto line = lines.next_nonempty()) {
        if (std::string_view rest = text::trim_start(line->text); !rest.starts_with('%')) {
            return std::array{text::take_word(rest), text::take_word(rest), text::take_word(rest), rest};
        }
    }
    return std::nullopt;
}

} // namespace

bool is_matrix_market(text::LineReader& lines) {
    const auto first = lines.peek(1);
    std::string_view line = first.empty() ? "" : first[0].text;
    const std::string_view word = text::take_word(line);
    return text::equal_ignoring_case(word, "%%MatrixMarket") || text::equal_ignoring_case(word, "%MatrixMarket");
}

EdgeList read_matrix_market(text::LineReader& lines, const ReadOptions& options) {
    const Banner banner = read_banner(lines);
    if (!options.columns.empty()) {
        throw lines.error("--columns does not fit a Matrix Market file");
    }
    const auto size = next_entry(lines).value_or(std::array<std::string_view, 4>{});
    const auto rows = text::parse_integer<std::size_t>(size[0]);
    const auto columns = text::parse_integer<std::size_t>(size[1]);
    const auto entries = text::parse_integer<std::size_t>(size[2]);
    if (!rows || !columns || !entries || !size[3].empty()) {
        throw lines.error("expected 'ROWS COLUMNS ENTRIES' below the Matrix Market banner");
    }
    if (*rows != *columns) {
        throw lines.error(fmt::format("the matrix is not square, so a row and a column of one number may be two nodes; "
                                      "--skip-rows {} reads them as one, in an edge list",
                                      lines.line_number()));
    }
    NumberedGraph graph{lines, options, *rows, *entries, "entries"};
    while (const auto entry = next_entry(lines)) {
        const auto& [row, column, value, more] = *entry;
        if (column.empty() || value.empty() == banner.has_values || !more.empty()) {
            throw lines.error(banner.has_values ? "expected 'ROW COLUMN VALUE', as the banner does not say 'pattern'"
                                                : "expected 'ROW COLUMN', as the banner says 'pattern'");
        }
        graph.add_edge(row, column, value, banner.is_symmetric);
    }
    return graph.finish();
}

} // namespace forage::graph::detail
