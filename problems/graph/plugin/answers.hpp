#pragma once

// The verbs share how they search for one path, and how they write what they found.

#include <forage/graph/search/problem.hpp>
#include <forage/plugin.hpp>

#include <cmath>
#include <ranges>

namespace forage::plugin {

/// It takes nothing that merely converts to a cost, or it would call itself for the number inside.
void write_json(JsonWriter& json, const std::same_as<graph::Cost> auto& cost) {
    std::visit([&](auto value) { json.value(value); }, cost);
}

} // namespace forage::plugin

namespace forage::graph::detail {

/// This problem shows its states by their names, and has the user's estimates. As those may have finer digits than
/// the weights, it counts in a `parts`th of the network's unit.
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

/// It searches by the query's algorithm, or by A* if told to, and records the outcome. There is an estimate for each
/// node, or for none.
inline Route search_as_chosen(plugin::Query& query, const Network& network, Node from, Node to,
                              std::span<const double> estimates = {}, bool by_astar = false) {
    const Storage& storage = network.storage();
    const long double units_per_cost = std::pow(10.0L, -storage.exponent.value_or(0));
    Units parts = 1;
    while (!estimates.empty() && storage.rows.index() == 0 && parts < 1'000'000'000 &&
           10 * storage.longest * parts < safe_cost) {
        parts *= 10;
    }
    return storage.visit([&]<class Weight>(const Rows<Weight>& rows) {
        const Named<decltype(detail::make_problem(rows, from, to))> problem{
            detail::make_problem(rows, from, to), &network, estimates, static_cast<Weight>(parts),
            parts * units_per_cost};
        auto result = by_astar ? query.search(problem, plugin::Algorithms<plugin::Astar>{}) : query.search(problem);
        result.cost /= problem.parts;
        return as_route(network, std::move(result));
    });
}

/// An empty path leaves only the cost.
inline void write_route(plugin::Query& query, const Network& network, std::span<const Node> path, Cost cost) {
    const auto names = std::views::transform(path, [&](Node node) { return std::string_view{network.names()[node]}; });
    if (query.wants_json()) {
        query.json().field("cost", cost);
        if (!path.empty()) {
            query.json().field("path", names);
        }
        return;
    }
    if (const auto* const whole = std::get_if<std::int64_t>(&cost)) {
        query.print("cost {}", *whole);
    } else {
        query.print("cost {:.15g}", std::get<double>(cost));
    }
    for (std::string_view before = ": "; const std::string_view name : names) {
        query.write(std::exchange(before, " -> "));
        query.write(text::printable(name));
    }
    query.write(path.empty() ? "" : "\n");
}

} // namespace forage::graph::detail
