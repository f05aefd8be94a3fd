#pragma once

#include <forage/boost_graph/graph_problem.hpp>
#include <forage/graph/model/storage.hpp>
#include <forage/graph/routes.hpp>

namespace forage::graph::detail {

/// The problem is to go from one node to another, with a heuristic if one is given.
auto make_problem(const auto& rows, Node from, Node to, auto... estimate) {
    return GraphProblem(rows, from, to, get(boost::edge_bundle, rows), estimate...);
}

template <class Weight>
Route as_route(const Network& network, Result<Node, Weight> result) {
    return {static_cast<const Outcome&>(result), std::move(result.path), network.storage().cost_of(result.cost)};
}

} // namespace forage::graph::detail
