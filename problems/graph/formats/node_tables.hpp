#pragma once

// These tables name the nodes of a graph: pairs, origins and destinations, and estimates.

#include <forage/graph/network.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <fmt/core.h>

namespace forage::graph::detail {

/// Lists of edges and lists of pairs name their two ends alike.
inline std::vector<text::Column> end_columns() {
    return {{"from", "source src fromnode fromnodeid sourceid fromid origin", "u node1 start tail"},
            {"to", "target dst dest destination tonode tonodeid targetid toid", "v node2 end head"}};
}

inline text::Column node_column() {
    return {"node", "stop name nodeid nodename stopid stopname",
            "id vertex state city origin destination from to source target"};
}

inline std::string no_such_node(std::string_view name, std::span<const std::string> names) {
    const auto match = text::nearest_match(name, names);
    return fmt::format("the graph has no node {}{}", text::excerpt(name),
                       match ? "; did you mean " + text::excerpt(*match) + "?" : "");
}

inline Node node_in(const text::Table& table, const Network& network) {
    if (const auto node = network.find(table[0])) {
        return *node;
    }
    throw table.error(no_such_node(table[0], network.names()), 0);
}

inline std::vector<Node> read_nodes(text::LineReader& lines, const text::TableOptions& options,
                                    const Network& network) {
    text::Table table{lines, {node_column()}, options};
    if (const std::string_view heading = table.heading(0);
        network.find(heading) && text::is_table_row(table.header().text) && options.columns.empty()) {
        throw text::InputError{lines.source(), table.header().line,
                               fmt::format("{} may be a heading or a node; put another heading above the nodes, or "
                                           "name it with --columns",
                                           text::excerpt(heading))};
    }
    std::vector<Node> nodes;
    while (table.next()) {
        nodes.push_back(node_in(table, network));
    }
    if (nodes.empty()) {
        throw text::InputError{lines.source(), "there are no nodes"};
    }
    return nodes;
}

/// The result has an estimate for each node, which is 0 if it has no row.
inline std::vector<double> read_estimates(text::LineReader& lines, const text::TableOptions& options,
                                          const Network& network) {
    text::Table table{lines, {node_column(), {"estimate", "heuristic", "h distance cost value", true}}, options};
    std::vector<double> estimates(network.names().size());
    std::vector<bool> is_given(estimates.size());
    while (table.next()) {
        const Node node = node_in(table, network);
        const auto estimate = text::is_infinity(table[1]) ? HUGE_VAL : text::parse_real(table.number(1));
        if (!estimate || *estimate < 0) {
            throw table.error("an estimate is a number of 0 or more, not " + text::excerpt(table[1]), 1);
        }
        if (is_given[node] && estimates[node] != *estimate) {
            throw table.error(text::excerpt(table[0]) + " has another estimate already", 0);
        }
        is_given[node] = true;
        estimates[node] = *estimate;
    }
    return estimates;
}

} // namespace forage::graph::detail
