#include <forage/graph/formats/numbered_nodes.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

namespace forage::graph::detail {

NumberedGraph::NumberedGraph(const text::LineReader& lines, const ReadOptions& options, std::size_t nodes,
                             std::size_t edges, std::string_view noun)
    : lines_{&lines}, builder_{options, lines.source()}, nodes_{nodes}, promised_edges_{edges},
      promise_line_{lines.line_number()}, noun_{noun} {
    // Nodes that no edge touches take memory but no room in the file, so they have a limit of their own.
    constexpr std::size_t max_spare_nodes = 1'000'000;
    if (!builder_.is_weight("weight")) {
        throw text::InputError{lines.source(), "the edges have no attribute " + text::excerpt(options.weight)};
    }
    if (nodes > max_nodes || edges > max_edges) {
        throw lines.error(fmt::format("a graph may have {} nodes and {} edges at most", max_nodes, max_edges));
    }
    if (nodes > 2 * edges + max_spare_nodes) {
        throw lines.error(fmt::format("{} nodes are promised for {} {}; at most {} may be without an arc", nodes, edges,
                                      noun, max_spare_nodes));
    }
}

Node NumberedGraph::node_of(std::string_view word) const {
    const auto number = text::parse_integer<Node>(word);
    if (!number || *number == 0 || *number > nodes_) {
        throw lines_->error(fmt::format("{} is not a node from 1 to {}", text::excerpt(word), nodes_));
    }
    return *number - 1;
}

void NumberedGraph::add_edge(std::string_view from, std::string_view to, std::string_view weight, bool both_ways) {
    const Node tail = node_of(from);
    builder_.add_edge(tail, node_of(to), weight, both_ways ? Direction::both : Direction::forward,
                      lines_->line_number());
    ++edges_;
}

EdgeList NumberedGraph::finish() {
    if (edges_ != promised_edges_) {
        throw text::InputError{lines_->source(), promise_line_,
                               fmt::format("{} {} are promised, but the file has {}", promised_edges_, noun_, edges_)};
    }
    EdgeList list = builder_.finish();
    list.names.reserve(nodes_);
    for (std::size_t number = 1; number <= nodes_; ++number) {
        list.names.push_back(std::to_string(number));
    }
    return list;
}

} // namespace forage::graph::detail
