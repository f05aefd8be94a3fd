#include <forage/dijkstra.hpp>
#include <forage/distances.hpp>
#include <forage/graph/routes.hpp>
#include <forage/graph/search/problem.hpp>
#include <forage/paths.hpp>
#include <forage/search_series.hpp>

#include <boost/graph/reverse_graph.hpp>

namespace forage::graph {

namespace {

using detail::Rows;

template <class Weight>
Weight cost_along(const Rows<Weight>& rows, std::span<const Node> path) {
    Weight cost = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        cost += rows[edge(path[step - 1], path[step], rows).first];
    }
    return cost;
}

} // namespace

Route shortest_route(const Network& network, Node from, Node to, const Options& options) {
    detail::check_node(network, std::max(from, to));
    return network.storage().visit([&](const auto& rows) {
        return detail::as_route(network, dijkstra(detail::make_problem(rows, from, to), options));
    });
}

Distances distances_from(const Network& network, Node from, std::optional<Cost> within, const Options& options) {
    detail::check_node(network, from);
    const detail::Storage& storage = network.storage();
    const auto widen = [](auto cost) { return static_cast<long double>(cost); };
    const long double most = within ? std::visit(widen, *within) : infinity<long double>;
    std::vector<Distance> nodes;
    const auto keep = [&](Node node, auto cost) {
        const long double value =
            storage.exponent ? detail::to_real(static_cast<detail::Units>(cost), *storage.exponent) : widen(cost);
        if (value <= most) {
            nodes.push_back({node, storage.cost_of(value)});
        }
        return value <= most;
    };
    const Outcome outcome = storage.visit(
        [&](const auto& rows) -> Outcome { return distances(detail::make_problem(rows, from, from), keep, options); });
    return {outcome, std::move(nodes)};
}

Enumeration all_shortest_routes(const Network& network, Node from, Node to, const OnRoute& on_route,
                                const Options& options) {
    detail::check_node(network, std::max(from, to));
    const detail::Storage& storage = network.storage();
    return storage.visit([&]<class Weight>(const Rows<Weight>& rows) -> Enumeration {
        std::uint64_t near_ties = 0;
        const auto on_path = [&](std::span<const Node> path, Weight cost) {
            // Real costs that nearly tie count as equal, but vast integers must not.
            if (std::floating_point<Weight> && storage.is_whole && cost_along(rows, path) != cost) {
                ++near_ties;
                return true;
            }
            return on_route(path, storage.cost_of(cost));
        };
        Enumeration listed = all_shortest_paths(detail::make_problem(rows, from, to), on_path, options);
        listed.goals -= near_ties;
        return listed;
    });
}

Enumeration k_shortest_routes(const Network& network, Node from, Node to, std::uint64_t k, const OnRoute& on_route,
                              const Options& options) {
    detail::check_node(network, std::max(from, to));
    const detail::Storage& storage = network.storage();
    const auto on_path = [&](std::span<const Node> path, auto cost) { return on_route(path, storage.cost_of(cost)); };
    return storage.visit([&]<class Weight>(const Rows<Weight>& rows) -> Enumeration {
        std::vector<Weight> to_go(num_vertices(rows));
        Outcome measured{Status::solved};
        // Exact costs to the goal leave little to search. Other costs could round upwards.
        if constexpr (std::integral<Weight>) {
            std::ranges::fill(to_go, infinity<Weight>);
            const auto keep = [&](Node node, Weight cost) { to_go[node] = cost; };
            measured = distances(detail::make_problem(boost::make_reverse_graph(rows), to, to), keep, options);
        }
        if (!measured) {
            return {measured};
        }
        Enumeration listed =
            k_shortest_paths(detail::make_problem(rows, from, to, [&](Node node) { return to_go[node]; }), k, on_path,
                             remaining_limits(options, measured.stats));
        listed.stats += measured.stats;
        return listed;
    });
}

} // namespace forage::graph
