#pragma once

#include <forage/graph/edge_list.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forage::graph {

/// A path's cost is an integer when all of the network's weights are.
using Cost = std::variant<std::int64_t, double>;

namespace detail {
struct Storage;
} // namespace detail

/// A network is a graph that is ready to be searched, by any number of threads. Of parallel edges it keeps the
/// cheapest. Real weights add as the decimals that they print as: 1.1 + 2.2 is 3.3.
class Network {
public:
    /// It throws `std::invalid_argument` unless each edge has two named nodes and a weight of 0 or more.
    explicit Network(EdgeList list);

    /// A node's number is the index of its name.
    [[nodiscard]] const std::vector<std::string>& names() const;

    /// The name must have just these bytes. The readers give names in Unicode's NFC.
    [[nodiscard]] std::optional<Node> find(std::string_view name) const;

    /// \private
    [[nodiscard]] const detail::Storage& storage() const { return *storage_; }

private:
    std::shared_ptr<const detail::Storage> storage_;
};

} // namespace forage::graph
