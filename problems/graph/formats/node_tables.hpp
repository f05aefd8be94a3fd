#pragma once

// These tables name the nodes of a graph: pairs, origins and destinations, and estimates.

#include <forage/graph/network.hpp>
#include <forage/text/table.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace forage::graph::detail {

/// Lists of edges and lists of pairs name their two ends alike.
std::vector<text::Column> end_columns();

/// The message offers the nearest of `names`.
std::string no_such_node(std::string_view name, std::span<const std::string> names);

/// An index finds many names sooner than the network does. The network must outlive it.
class NameIndex {
public:
    explicit NameIndex(const Network& network);

    [[nodiscard]] const Network& network() const { return *network_; }
    [[nodiscard]] std::optional<Node> find(std::string_view name) const {
        const auto found = nodes_.find(name);
        return found == nodes_.end() ? std::nullopt : std::optional{found->second};
    }

private:
    const Network* network_;
    boost::unordered_flat_map<std::string_view, Node, std::hash<std::string_view>> nodes_;
};

/// The table has a node on each row.
std::vector<Node> read_nodes(text::LineReader& lines, const text::TableOptions& options, const NameIndex& index);

/// The table has rows of `node,estimate`. The result has an estimate for each node, which is 0 if it has no row.
std::vector<double> read_estimates(text::LineReader& lines, const text::TableOptions& options, const NameIndex& index);

} // namespace forage::graph::detail
