// DIMACS and Matrix Market files count their nodes and edges first, and name the nodes by numbers from 1.

#include <forage/graph/formats/readers.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/format.h>

#include <array>

namespace forage::graph::detail {
namespace {

/// The fifth has the rest of the line.
using FirstWords = std::array<std::string_view, 5>;
using EdgeWords = std::array<std::string_view, 3>;

/// The result is from the next line that does not start with a comment's mark, and is empty at the end.
FirstWords next_words(text::LineReader& lines, char comment) {
    while (const auto line = lines.next_nonempty()) {
        if (std::string_view rest = text::trim_start(line->text); text::to_lower(rest[0]) != comment) {
            return {text::take_word(rest), text::take_word(rest), text::take_word(rest), text::take_word(rest), rest};
        }
    }
    return {};
}

/// The line last read has promised the counts. They allocate nothing until the edges have been read.
EdgeList read_promised(text::LineReader& lines, const ReadOptions& options, std::size_t nodes, std::size_t edges,
                       char comment, Direction direction, const auto& edge_in) {
    constexpr std::size_t max_spare_nodes = 1'000'000; // They take memory, but no room in the file.
    const std::size_t promise_line = lines.line_number();
    Builder builder{options, by_line(lines.source())};
    if (!builder.is_weight("weight")) {
        throw text::InputError{lines.source(), "the edges have no attribute " + text::excerpt(options.weight)};
    }
    if (nodes > max_nodes || edges > max_edges) {
        throw lines.error(fmt::format("a graph may have {} nodes and {} edges at most", max_nodes, max_edges));
    }
    if (nodes > 2 * edges + max_spare_nodes) {
        throw lines.error(fmt::format("{} nodes are promised for {} edges; at most {} may be without an edge", nodes,
                                      edges, max_spare_nodes));
    }
    const auto node_of = [&](std::string_view word) {
        const auto number = text::parse_integer<Node>(word);
        if (!number || *number == 0 || *number > nodes) {
            throw lines.error(fmt::format("{} is not a node from 1 to {}", text::excerpt(word), nodes));
        }
        return *number - 1;
    };
    std::size_t found = 0;
    for (FirstWords words = next_words(lines, comment); !words[0].empty(); words = next_words(lines, comment)) {
        const auto [from, to, weight] = edge_in(words);
        const Node tail = node_of(from);
        builder.add_edge(tail, node_of(to), weight, direction, lines.line_number());
        ++found;
    }
    if (found != edges) {
        throw text::InputError{lines.source(), promise_line,
                               fmt::format("{} edges are promised, but the file has {}", edges, found)};
    }
    EdgeList list = builder.finish();
    list.names.reserve(nodes);
    for (std::size_t number = 1; number <= nodes; ++number) {
        list.names.push_back(std::to_string(number));
    }
    return list;
}

} // namespace

EdgeList read_dimacs(text::LineReader& lines, const ReadOptions& options) {
    const FirstWords promise = next_words(lines, 'c');
    const auto nodes = text::parse_integer<std::size_t>(promise[2]);
    const auto arcs = text::parse_integer<std::size_t>(promise[3]);
    if (!is_one_of(promise[0], {"p"}) || !is_one_of(promise[1], {"sp"}) || !nodes || !arcs || !promise[4].empty()) {
        throw lines.error("expected 'p sp NODES ARCS'");
    }
    return read_promised(lines, options, *nodes, *arcs, 'c', Direction::forward, [&](const FirstWords& arc) {
        if ((arc[0] != "a" && arc[0] != "A") || arc[2].empty() || !arc[4].empty()) {
            throw lines.error("expected 'a FROM TO WEIGHT' or a comment");
        }
        return EdgeWords{arc[1], arc[2], arc[3]};
    });
}

EdgeList read_matrix_market(text::LineReader& lines, const ReadOptions& options) {
    std::string_view banner = lines.next_nonempty().value_or(text::Line{}).text;
    text::take_word(banner);
    const auto take_one_of = [&](Words known) {
        const std::string_view word = text::take_word(banner);
        if (!is_one_of(word, known)) {
            throw lines.error(fmt::format("the Matrix Market banner of a graph needs '{}', not {}",
                                          fmt::join(known, "' or '"), text::excerpt(word)));
        }
        return text::to_lower(word);
    };
    take_one_of({"matrix"});
    take_one_of({"coordinate"});
    const bool has_values = take_one_of({"real", "double", "integer", "unsigned-integer", "pattern"}) != "pattern";
    const auto direction = take_one_of({"general", "symmetric"}) == "general" ? Direction::forward : Direction::both;
    if (!options.columns.empty()) {
        throw lines.error("--columns does not fit a Matrix Market file");
    }
    const FirstWords size = next_words(lines, '%');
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
    return read_promised(lines, options, *rows, *entries, '%', direction, [&](const FirstWords& entry) {
        if (entry[1].empty() || entry[2].empty() == has_values || !entry[3].empty()) {
            throw lines.error(has_values ? "expected 'ROW COLUMN VALUE', as the banner does not say 'pattern'"
                                         : "expected 'ROW COLUMN', as the banner says 'pattern'");
        }
        return EdgeWords{entry[0], entry[1], entry[2]};
    });
}

} // namespace forage::graph::detail
