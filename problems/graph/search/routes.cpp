#include <forage/bfs.hpp>
#include <forage/dijkstra.hpp>
#include <forage/distances.hpp>
#include <forage/graph/routes.hpp>
#include <forage/graph/search/problem.hpp>
#include <forage/paths.hpp>
#include <forage/search_series.hpp>

#include <algorithm>

namespace forage::graph {
namespace {

/// This state space starts at a goal, and goes against the edges.
struct Backward {
    using State = Node;
    using Cost = detail::Units;
    const detail::Rows<Cost>* rows;
    Node goal;

    [[nodiscard]] Node start() const { return goal; }
    [[nodiscard]] std::size_t state_count() const { return num_vertices(*rows); }
    void successors(Node node, auto&& emit) const { detail::make_problem(*rows, goal, goal).predecessors(node, emit); }
};

/// `list_paths` gets the rows, and a callback that takes their costs.
Enumeration list_routes(const Network& network, Node from, Node to, const OnRoute& on_route, const Options& options,
                        const auto& list_paths) {
    const detail::Storage& storage = detail::storage_of(network);
    const auto on_path = [&](std::span<const Node> path, auto cost) { return on_route(path, storage.cost_of(cost)); };
    return detail::search_between(network, from, to, options,
                                  [&](const auto& rows) -> Enumeration { return list_paths(rows, on_path); });
}

} // namespace

bool detail::is_cut_off(const Network& network, Node from, Node to, const Options& options) {
    return storage_of(network).visit(
        [&](const auto& rows) { return bfs(make_problem(rows, from, to), options).status == Status::no_solution; });
}

Route shortest_route(const Network& network, Node from, Node to, const Options& options) {
    return detail::search_between(network, from, to, options, [&](const auto& rows) {
        return detail::as_route(network, dijkstra(detail::make_problem(rows, from, to), options));
    });
}

Distances distances_from(const Network& network, Node from, std::optional<Cost> within, const Options& options) {
    detail::check_node(network, from);
    const detail::Storage& storage = detail::storage_of(network);
    const auto widen = [](auto cost) { return static_cast<long double>(cost); };
    const long double most = within ? std::visit(widen, *within) : infinity<long double>;
    std::vector<Distance> nodes;
    const auto keep = [&](Node node, auto cost) {
        const bool is_near = (storage.exponent ? std::visit(widen, storage.cost_of(cost)) : widen(cost)) <= most;
        if (is_near) {
            nodes.push_back({node, storage.cost_of(cost)});
        }
        return is_near;
    };
    const Outcome outcome = storage.visit(
        [&](const auto& rows) -> Outcome { return distances(detail::make_problem(rows, from, from), keep, options); });
    return {outcome, std::move(nodes)};
}

Enumeration all_shortest_routes(const Network& network, Node from, Node to, const OnRoute& on_route,
                                const Options& options) {
    return list_routes(network, from, to, on_route, options, [&](const auto& rows, const auto& on_path) {
        return all_shortest_paths(detail::make_problem(rows, from, to), on_path, options);
    });
}

Enumeration k_shortest_routes(const Network& network, Node from, Node to, std::uint64_t k, const OnRoute& on_route,
                              const Options& options) {
    const auto list_paths = [&]<class Weight>(const detail::Rows<Weight>& rows, const auto& on_path) {
        std::vector<Weight> to_go(num_vertices(rows));
        Outcome measured{Status::solved};
        // Exact costs to the goal leave little to search. Other costs could round upwards, or overflow.
        if (const detail::Storage& storage = detail::storage_of(network); storage.has_safe_costs()) {
            std::ranges::fill(to_go, infinity<Weight>);
            const auto keep = [&](Node node, detail::Units cost) { to_go[node] = static_cast<Weight>(cost); };
            measured = distances(Backward{&std::get<0>(storage.rows), to}, keep, options);
        }
        if (!measured) {
            return Enumeration{measured};
        }
        Enumeration listed =
            k_shortest_paths(detail::make_problem(rows, from, to, [&](Node node) { return to_go[node]; }), k, on_path,
                             remaining_limits(options, measured.stats));
        listed.stats += measured.stats;
        return listed;
    };
    return list_routes(network, from, to, on_route, options, list_paths);
}

} // namespace forage::graph
