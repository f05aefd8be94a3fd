#include <forage/graph/plugin/answers.hpp>
#include <forage/graph/search/problem.hpp>

#include <cmath>

namespace forage::graph::detail {
namespace {

/// This problem shows its states by their names, and has the user's estimates. Where those have finer digits than the
/// weights, it counts in a `parts`th of the network's unit.
template <class Base>
struct Named : Base {
    using Weight = CostOf<Base>;
    const Network* network;
    std::span<const double> estimates;
    Weight parts;
    long double per_cost; ///< This many of the problem's units make a cost of 1.

    [[nodiscard]] std::string_view describe(Node node) const { return network->names()[node]; }
    [[nodiscard]] long double shown_cost(Weight cost) const { return cost / per_cost; }

    void successors(Node node, auto&& emit) const {
        Base::successors(node, [&](Node next, Weight weight) { emit(next, weight * parts); });
    }
    void predecessors(Node node, auto&& emit) const {
        Base::predecessors(node, [&](Node next, Weight weight) { emit(next, weight * parts); });
    }

    [[nodiscard]] Weight heuristic(Node node) const {
        if (estimates.empty() || node == this->goal()) {
            return 0;
        }
        if (std::isinf(estimates[node])) {
            return infinity<Weight>;
        }
        const long double units = estimates[node] * per_cost;
        return static_cast<Weight>(std::integral<Weight> ? std::min<long double>(std::round(units), 2 * safe_cost)
                                                         : units);
    }
};

Units parts_for(const Storage& storage, std::span<const double> estimates, long double units_per_cost) {
    constexpr Units most_parts = 1'000'000'000;
    Units parts = 1;
    for (const double estimate : storage.has_safe_costs() ? estimates : estimates.first(0)) {
        const long double units = estimate * units_per_cost;
        while (parts < most_parts && 10 * storage.longest * parts < safe_cost &&
               std::abs(units * parts - std::round(units * parts)) > 1e-15L * units * parts) {
            parts *= 10;
        }
    }
    return parts;
}

void write_cost(plugin::Query& query, Cost cost) {
    if (query.wants_json()) {
        std::visit([&](auto value) { query.json().field("cost", value); }, cost);
    } else if (const auto* const whole = std::get_if<std::int64_t>(&cost)) {
        query.print("cost {}", *whole);
    } else {
        query.print("cost {:.15g}", std::get<double>(cost));
    }
}

} // namespace

Route search_as_chosen(plugin::Query& query, const Network& network, Node from, Node to,
                       std::span<const double> estimates, bool by_astar) {
    const Storage& storage = storage_of(network);
    const long double units_per_cost = std::pow(10.0L, -storage.exponent.value_or(0));
    const Units parts = parts_for(storage, estimates, units_per_cost);
    Route route = search_between(network, from, to, query.options(), [&]<class Weight>(const Rows<Weight>& rows) {
        const Named<decltype(detail::make_problem(rows, from, to))> problem{
            detail::make_problem(rows, from, to), &network, estimates, static_cast<Weight>(parts),
            parts * units_per_cost};
        auto result = by_astar ? query.search(problem, plugin::Algorithms<plugin::Astar>{}) : query.search(problem);
        result.cost /= problem.parts;
        return as_route(network, std::move(result));
    });
    query.record(route.status);
    return route;
}

void write_route(plugin::Query& query, const Network& network, std::span<const Node> path, Cost cost) {
    write_cost(query, cost);
    if (path.empty()) {
        return;
    }
    if (query.wants_json()) {
        plugin::JsonWriter json = query.json();
        json.key("path").begin_array();
        for (const Node node : path) {
            json.value(network.names()[node]);
        }
        json.end_array();
        return;
    }
    for (std::size_t step = 0; step < path.size(); ++step) {
        query.write(step == 0 ? ": " : " -> ");
        query.write(text::printable(network.names()[path[step]]));
    }
    query.write("\n");
}

void write_distances(plugin::Query& query, const Network& network, std::span<const Distance> nodes) {
    if (!query.wants_json()) {
        for (const auto& [node, cost] : nodes) {
            write_route(query, network, {&node, 1}, cost);
        }
        return;
    }
    query.json().key("distances").begin_array();
    for (const auto& [node, cost] : nodes) {
        query.json().begin_object().field("node", network.names()[node]);
        write_cost(query, cost);
        query.json().end_object();
    }
    query.json().end_array();
}

void write_costs(plugin::Query& query, std::span<const std::optional<Cost>> costs) {
    plugin::JsonWriter json = query.json();
    json.key("costs").begin_array();
    for (const std::optional<Cost>& cost : costs) {
        if (cost) {
            std::visit([&](auto value) { json.value(value); }, *cost);
        } else {
            json.raw("null");
        }
    }
    json.end_array();
}

} // namespace forage::graph::detail
