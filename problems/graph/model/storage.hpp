#pragma once

#include <forage/graph/model/units.hpp>
#include <forage/graph/network.hpp>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <atomic>
#include <mutex>
#include <stdexcept>

namespace forage::graph::detail {

template <class Weight>
using Rows = boost::compressed_sparse_row_graph<boost::bidirectionalS, boost::no_property, Weight, boost::no_property,
                                                Node, std::uint32_t>;

/// No sum along a path overflows the type of the weights, so only an answer can fail to fit.
struct Storage {
    std::vector<std::string> names;
    /// Weights are units where that is safe. A long double holds any sum, and is exact up to 64 bits.
    std::variant<Rows<Units>, Rows<double>, Rows<long double>> rows;
    bool is_whole = false;       ///< Answers are integers.
    std::optional<int> exponent; ///< Decimals count in this power of ten.
    long double longest = 0;     ///< No path that repeats no node costs more, as `rows` count.

    mutable std::atomic<int> scans_left = 8; ///< An index of the names pays only when many are sought.
    mutable std::once_flag indexed;
    mutable boost::unordered_flat_map<std::string_view, Node, std::hash<std::string_view>> nodes;

    /// `use` gets the rows, with the network's type of weight.
    auto visit(auto&& use) const { return std::visit(use, rows); }

    [[nodiscard]] Cost cost_of(Units cost) const { return exponent ? Cost{to_real(cost, *exponent)} : cost; }
    [[nodiscard]] Cost cost_of(std::floating_point auto cost) const {
        if (cost > (is_whole ? static_cast<long double>(INT64_MAX) : std::numeric_limits<double>::max())) {
            throw std::overflow_error{"the path's cost does not fit 64 bits"};
        }
        return is_whole ? Cost{static_cast<std::int64_t>(cost)} : static_cast<double>(cost);
    }
};

inline void check_node(const Network& network, Node node) {
    if (node >= network.names().size()) {
        throw std::out_of_range{"the network has no such node"};
    }
}

} // namespace forage::graph::detail
