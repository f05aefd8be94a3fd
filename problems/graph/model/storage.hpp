#pragma once

#include <forage/graph/model/units.hpp>
#include <forage/graph/network.hpp>

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <stdexcept>

namespace forage::graph::detail {

template <class Weight>
using Rows = boost::compressed_sparse_row_graph<boost::bidirectionalS, boost::no_property, Weight, boost::no_property,
                                                Node, std::uint32_t>;

struct Storage {
    std::variant<Rows<Units>, Rows<double>> rows; ///< Weights stay real only if no unit suits them all.
    std::optional<int> exponent;                  ///< The unit is this power of ten. Integer weights have none.
    long double longest = 0;                      ///< No path that repeats no node costs more, as `rows` count.

    /// `use` gets the rows, with the network's type of weight.
    auto visit(auto&& use) const { return std::visit(use, rows); }

    /// Such costs add exactly, and never overflow.
    [[nodiscard]] bool has_safe_costs() const { return rows.index() == 0 && longest < safe_cost; }

    [[nodiscard]] Cost cost_of(double cost) const { return cost; }
    [[nodiscard]] Cost cost_of(Units cost) const {
        if (exponent) {
            return to_real(cost, *exponent);
        }
        if (cost > INT64_MAX) {
            throw std::overflow_error{"the path's cost does not fit 64 bits"};
        }
        return static_cast<std::int64_t>(cost);
    }
};

inline void check_node(const Network& network, Node node) {
    if (node >= network.names().size()) {
        throw std::out_of_range{"the network has no such node"};
    }
}

} // namespace forage::graph::detail
