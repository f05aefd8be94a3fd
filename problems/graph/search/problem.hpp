#pragma once

#include <forage/boost_graph/graph_problem.hpp>
#include <forage/graph/model/storage.hpp>
#include <forage/graph/routes.hpp>

#include <algorithm>

namespace forage::graph::detail {

/// The problem is to go from one node to another, with a heuristic if one is given.
auto make_problem(const auto& rows, Node from, Node to, auto... estimate) {
    return GraphProblem(rows, from, to, get(boost::edge_bundle, rows), estimate...);
}

template <class Weight>
Route as_route(const Network& network, Result<Node, Weight> result) {
    return {static_cast<const Outcome&>(result), std::move(result.path), storage_of(network).cost_of(result.cost)};
}

/// It tells whether no path joins the nodes, and adds no costs on the way.
bool is_cut_off(const Network& network, Node from, Node to, const Options& options);

/// It returns `search(rows)`. A sum that overflows is no error when there is no path.
auto search_between(const Network& network, Node from, Node to, const Options& options, const auto& search) {
    check_node(network, std::max(from, to));
    try {
        return storage_of(network).visit(search);
    } catch (const std::overflow_error&) {
        if (!is_cut_off(network, from, to, options)) {
            throw;
        }
        return decltype(storage_of(network).visit(search)){};
    }
}

} // namespace forage::graph::detail
