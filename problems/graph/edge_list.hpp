#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace forage::graph {

/// Nodes are numbered from 0.
using Node = std::uint32_t;

/// An edge list is a graph as plain data. An edge that goes both ways is there twice.
struct EdgeList {
    std::vector<std::string> names{};           ///< Each node has one.
    std::vector<std::pair<Node, Node>> edges{}; ///< Each leads from its first node to its second.
    /// Each edge has a weight. They are integers when all are whole, so that sums stay exact.
    std::variant<std::vector<std::int64_t>, std::vector<double>> weights{};
};

/// These options say how to take a file's edges.
struct ReadOptions {
    std::string weight{};    ///< This attribute or column must hold the weights. If it is empty, `weight` may.
    bool undirected = false; ///< Every edge goes both ways.
    std::optional<std::size_t> skip_rows{}; ///< An edge list starts after this many lines.
    std::string columns{};   ///< It gives an edge list's `from`, `to` and `weight`, as `text::TableOptions` does.
    bool unweighted = false; ///< Every edge costs 1, whatever numbers it has.
    bool directed = false;   ///< Every edge goes only the way that it is written, whatever the file says.
};

} // namespace forage::graph
