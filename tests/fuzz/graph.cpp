#include "targets.hpp"

#include <forage/graph/formats.hpp>
#include <forage/graph/formats/node_tables.hpp>

#include <algorithm>

namespace forage::fuzz {
namespace {

using text::LineReader;

template <graph::Format format>
void read_graph_as(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    const graph::EdgeList list = graph::read_graph(
        lines, format, {.weight = bytes.size() % 8 == 7 ? "minutes" : "", .undirected = has_option(bytes, 0)});
    for (const auto& [from, to] : list.edges) {
        require(std::max(from, to) < list.names.size(), "an edge joins two nodes");
    }
    require(std::visit([](const auto& weights) { return weights.size(); }, list.weights) == list.edges.size(),
            "each edge has a weight");
    require(graph::Network{list}.names() == list.names, "a network takes whatever was read");
}

void read_node_tables(std::string_view bytes) {
    const graph::Network network{{.names = {"a", "b", "A", "B", "1", "2"}}};
    auto lines = LineReader::from_string(bytes);
    if (has_option(bytes, 0)) {
        require(std::ranges::max(graph::detail::read_nodes(lines, {}, network)) < 6, "each row is a node");
    } else {
        require(std::ranges::min(graph::detail::read_estimates(lines, {}, network)) >= 0, "no estimate is negative");
    }
}

/// The first byte chooses the reader. An input that has lost most of its banner gets a new one.
void read_json_market_or_nodes(std::string_view bytes) {
    if (bytes.starts_with('{')) {
        read_graph_as<graph::Format::json>(bytes);
    } else if (bytes.starts_with('%')) {
        const std::string banner = bytes.starts_with("%%") ? "" : "%%MatrixMarket matrix coordinate real general\n";
        read_graph_as<graph::Format::edges>(banner + std::string{bytes});
    } else {
        read_node_tables(bytes);
    }
}

const Targets graph_targets{{"graph-edges", read_graph_as<graph::Format::edges>},
                            {"graph-dimacs", read_graph_as<graph::Format::dimacs>},
                            {"graph-graphml", read_graph_as<graph::Format::graphml>},
                            {"graph-dot", read_graph_as<graph::Format::dot>},
                            {"graph-mixed", read_json_market_or_nodes}};

} // namespace
} // namespace forage::fuzz
