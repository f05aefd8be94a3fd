#pragma once

// Each search throws `std::out_of_range` for a node that the network lacks, and `std::overflow_error` if its answer
// has a cost that does not fit.

#include <forage/graph/network.hpp>
#include <forage/options.hpp>
#include <forage/result.hpp>

#include <functional>
#include <span>

namespace forage::graph {

/// A route is the outcome of a search for one path.
struct Route : Outcome {
    std::vector<Node> path{}; ///< It has both ends, and is empty unless solved.
    Cost cost{};              ///< of that path
};

/// This is the least cost of reaching a node.
struct Distance {
    Node node = 0; ///< This node was reached.
    Cost cost{};   ///< Its cheapest path costs this much.
};

/// These are the nodes that a search reached. After a limit, they are only the nearest.
struct Distances : Outcome {
    std::vector<Distance> nodes{}; ///< The nearest comes first, which is the start.
};

/// The callback gets a path that repeats no node, and returns whether to go on.
using OnRoute = std::function<bool(std::span<const Node> path, Cost cost)>;

/// The route is a path of least cost.
[[nodiscard]] Route shortest_route(const Network& network, Node from, Node to, const Options& options = {});

/// It lists each node that can be reached, or only those that cost at most `within`.
[[nodiscard]] Distances distances_from(const Network& network, Node from, std::optional<Cost> within = {},
                                       const Options& options = {});

/// `on_route` gets every path of least cost.
Enumeration all_shortest_routes(const Network& network, Node from, Node to, const OnRoute& on_route,
                                const Options& options = {});

/// `on_route` gets the `k` cheapest paths, cheapest first, or all if there are fewer.
Enumeration k_shortest_routes(const Network& network, Node from, Node to, std::uint64_t k, const OnRoute& on_route,
                              const Options& options = {});

} // namespace forage::graph
