// DIMACS and Matrix Market files count their nodes and edges first, and name the nodes by numbers from 1.

#include <forage/graph/formats/builder.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::graph::detail {
namespace {

/// The fifth has the rest of the line.
using FirstWords = std::array<std::string_view, 5>;

/// The result is from the next line that does not start with a comment's mark, and is empty at the end.
FirstWords next_words(text::LineReader& lines, char comment) {
    while (const auto line = lines.next_nonempty()) {
        if (std::string_view rest = text::trim_start(line->text); text::to_lower(rest[0]) != comment) {
            return {text::take_word(rest), text::take_word(rest), text::take_word(rest), text::take_word(rest), rest};
        }
    }
    return {};
}

/// This builder holds a file to the counts on the line last read. They allocate nothing until the edges have been read.
class NumberedGraph {
public:
    NumberedGraph(const text::LineReader& lines, const ReadOptions& options, std::size_t nodes, std::size_t edges)
        : lines_{&lines}, builder_{options, lines.source()}, nodes_{nodes}, promised_edges_{edges},
          promise_line_{lines.line_number()} {
        // Nodes that no edge touches take memory but no room in the file, so they have a limit of their own.
        constexpr std::size_t max_spare_nodes = 1'000'000;
        if (!builder_.is_weight("weight")) {
            throw text::InputError{lines.source(), "the edges have no attribute " + text::excerpt(options.weight)};
        }
        if (nodes > max_nodes || edges > max_edges) {
            throw lines.error(fmt::format("a graph may have {} nodes and {} edges at most", max_nodes, max_edges));
        }
        if (nodes > 2 * edges + max_spare_nodes) {
            throw lines.error(fmt::format("{} nodes are promised for {} edges; at most {} may be without an edge",
                                          nodes, edges, max_spare_nodes));
        }
    }

    void add_edge(std::string_view from, std::string_view to, std::string_view weight, Direction direction) {
        const Node tail = node_of(from);
        builder_.add_edge(tail, node_of(to), weight, direction, lines_->line_number());
        ++edges_;
    }

    [[nodiscard]] EdgeList finish() {
        if (edges_ != promised_edges_) {
            throw text::InputError{lines_->source(), promise_line_,
                                   fmt::format("{} edges are promised, but the file has {}", promised_edges_, edges_)};
        }
        EdgeList list = builder_.finish();
        list.names.reserve(nodes_);
        for (std::size_t number = 1; number <= nodes_; ++number) {
            list.names.push_back(std::to_string(number));
        }
        return list;
    }

private:
    [[nodiscard]] Node node_of(std::string_view word) const {
        const auto number = text::parse_integer<Node>(word);
        if (!number || *number == 0 || *number > nodes_) {
            throw lines_->error(fmt::format("{} is not a node from 1 to {}", text::excerpt(word), nodes_));
        }
        return *number - 1;
    }

    const text::LineReader* lines_;
    Builder builder_;
    std::size_t nodes_, promised_edges_, promise_line_;
    std::size_t edges_ = 0;
};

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

} // namespace

EdgeList read_dimacs(text::LineReader& lines, const ReadOptions& options) {
    const FirstWords promise = next_words(lines, 'c');
    const auto nodes = text::parse_integer<std::size_t>(promise[2]);
    const auto arcs = text::parse_integer<std::size_t>(promise[3]);
    if (text::to_lower(promise[0]) != "p" || text::to_lower(promise[1]) != "sp" || !nodes || !arcs ||
        !promise[4].empty()) {
        throw lines.error("expected 'p sp NODES ARCS'");
    }
    NumberedGraph graph{lines, options, *nodes, *arcs};
    for (FirstWords arc = next_words(lines, 'c'); !arc[0].empty(); arc = next_words(lines, 'c')) {
        if ((arc[0] != "a" && arc[0] != "A") || arc[2].empty() || !arc[4].empty()) {
            throw lines.error("expected 'a FROM TO WEIGHT' or a comment");
        }
        graph.add_edge(arc[1], arc[2], arc[3], Direction::forward);
    }
    return graph.finish();
}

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
    NumberedGraph graph{lines, options, *rows, *entries};
    for (FirstWords entry = next_words(lines, '%'); !entry[0].empty(); entry = next_words(lines, '%')) {
        const auto& [row, column, value, more, rest] = entry;
        if (column.empty() || value.empty() == banner.has_values || !more.empty()) {
            throw lines.error(banner.has_values ? "expected 'ROW COLUMN VALUE', as the banner does not say 'pattern'"
                                                : "expected 'ROW COLUMN', as the banner says 'pattern'");
        }
        graph.add_edge(row, column, value, banner.is_symmetric ? Direction::both : Direction::forward);
    }
    return graph.finish();
}

} // namespace forage::graph::detail
