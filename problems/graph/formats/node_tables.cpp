#include <forage/graph/formats/node_tables.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <limits>

namespace forage::graph::detail {
namespace {

text::Column node_column() {
    return {"node", "stop name nodeid nodename stopid stopname",
            "id vertex state city origin destination from to source target"};
}

Node node_in(const text::Table& table, const NameIndex& index) {
    if (const auto node = index.find(table[0])) {
        return *node;
    }
    throw table.error(no_such_node(table[0], index.network().names()), 0);
}

} // namespace

std::vector<text::Column> end_columns() {
    return {{"from", "source src fromnode fromnodeid sourceid fromid origin", "u node1 start tail"},
            {"to", "target dst dest destination tonode tonodeid targetid toid", "v node2 end head"}};
}

std::string no_such_node(std::string_view name, std::span<const std::string> names) {
    const auto match = text::nearest_match(name, names);
    return fmt::format("the graph has no node {}{}", text::excerpt(name),
                       match ? "; did you mean " + text::excerpt(*match) + "?" : "");
}

NameIndex::NameIndex(const Network& network) : network_{&network} {
    nodes_.reserve(network.names().size());
    for (Node node = 0; node < network.names().size(); ++node) {
        nodes_.emplace(network.names()[node], node);
    }
}

std::vector<Node> read_nodes(text::LineReader& lines, const text::TableOptions& options, const NameIndex& index) {
    text::Table table{lines, {node_column()}, options};
    if (const std::string_view heading = table.heading(0);
        index.find(heading) && text::is_table_row(table.header().text) && options.columns.empty()) {
        throw text::InputError{lines.source(), table.header().line,
                               fmt::format("{} may be a heading or a node; put another heading above the nodes, or "
                                           "name it with --columns",
                                           text::excerpt(heading))};
    }
    std::vector<Node> nodes;
    while (table.next()) {
        nodes.push_back(node_in(table, index));
    }
    if (nodes.empty()) {
        throw text::InputError{lines.source(), "there are no nodes"};
    }
    return nodes;
}

std::vector<double> read_estimates(text::LineReader& lines, const text::TableOptions& options, const NameIndex& index) {
    text::Table table{lines, {node_column(), {"estimate", "heuristic", "h distance cost value", true}}, options};
    std::vector<double> estimates(index.network().names().size());
    std::vector<bool> is_given(estimates.size());
    while (table.next()) {
        const Node node = node_in(table, index);
        const auto estimate =
            text::is_infinity(table[1]) ? std::numeric_limits<double>::infinity() : text::parse_real(table.number(1));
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
