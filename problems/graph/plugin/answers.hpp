#pragma once

// The verbs share how they search for one path, and how they write what they found.

#include <forage/graph/routes.hpp>
#include <forage/plugin.hpp>

namespace forage::graph::detail {

/// It searches by the query's algorithm, or by A* if told to, and records the outcome. There is an estimate for each
/// node, or for none.
Route search_as_chosen(plugin::Query& query, const Network& network, Node from, Node to,
                       std::span<const double> estimates = {}, bool by_astar = false);

/// An empty path leaves only the cost.
void write_route(plugin::Query& query, const Network& network, std::span<const Node> path, Cost cost);

void write_distances(plugin::Query& query, const Network& network, std::span<const Distance> nodes);

void write_costs(plugin::Query& query, std::span<const std::optional<Cost>> costs);

/// It answers each row of `--pairs`, as a batch.
void answer_pairs(plugin::Invocation& call, const Network& network, plugin::Input pairs);

} // namespace forage::graph::detail
