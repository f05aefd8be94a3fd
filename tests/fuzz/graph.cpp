#include "targets.hpp"

#include <forage/graph/formats.hpp>
#include <forage/graph/formats/pair_rows.hpp>

#include <algorithm>
#include <utility>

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
}

void read_pairs(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    std::size_t last_line = 0;
    const auto meet = [&](std::size_t line) { require(std::exchange(last_line, line) <= line, "rows come in order"); };
    graph::detail::read_pair_rows(lines, {.is_node = [](std::string_view name) { return name.size() % 2 != 0; },
                                          .on_pair =
                                              [&](std::string_view from, std::string_view to, std::size_t line) {
                                                  require(!from.empty() && !to.empty(), "a pair has two nodes");
                                                  meet(line);
                                              },
                                          .on_fault = [&](std::string_view /*cause*/, std::size_t line) { meet(line); },
                                          .on_remark = [](std::string_view /*remark*/) {},
                                          .on_pause = [] {}});
}

/// The first byte chooses the reader. An input that has lost most of its banner gets a new one.
void read_json_market_or_pairs(std::string_view bytes) {
    if (bytes.starts_with('{')) {
        read_graph_as<graph::Format::json>(bytes);
    } else if (bytes.starts_with('%')) {
        const std::string banner = bytes.starts_with("%%") ? "" : "%%MatrixMarket matrix coordinate real general\n";
        read_graph_as<graph::Format::edges>(banner + std::string{bytes});
    } else {
        read_pairs(bytes);
    }
}

const Targets graph_targets{{"graph-edges", read_graph_as<graph::Format::edges>},
                            {"graph-dimacs", read_graph_as<graph::Format::dimacs>},
                            {"graph-graphml", read_graph_as<graph::Format::graphml>},
                            {"graph-dot", read_graph_as<graph::Format::dot>},
                            {"graph-mixed", read_json_market_or_pairs}};

} // namespace
} // namespace forage::fuzz
