#include <forage/graph/model/limits.hpp>
#include <forage/graph/model/storage.hpp>
#include <forage/graph/network.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <numeric>

namespace forage::graph {
namespace {

using Edges = std::vector<std::pair<Node, Node>>;

/// Only the cheapest of parallel edges stays, so that a search by steps reports its cost too.
template <class Weight>
void merge_parallel(Edges& list, std::vector<Weight>& weights, Node nodes) {
    const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight, boost::no_property, Node,
                                             std::uint32_t>
        sorted{boost::edges_are_unsorted_multi_pass, list.begin(), list.end(), weights.begin(), nodes};
    list.clear();
    weights.clear();
    std::vector<std::uint32_t> last_edge_to(nodes);
    for (const auto edge : boost::make_iterator_range(edges(sorted))) {
        const std::pair ends{source(edge, sorted), target(edge, sorted)};
        if (std::uint32_t& last = last_edge_to[ends.second]; last < list.size() && list[last] == ends) {
            weights[last] = std::min(weights[last], sorted[edge]);
        } else {
            last = static_cast<std::uint32_t>(list.size());
            list.push_back(ends);
            weights.push_back(sorted[edge]);
        }
    }
}

/// A path leaves each node once at most.
template <class Weight>
long double longest_path(const Edges& list, const std::vector<Weight>& weights, Node nodes) {
    std::vector<Weight> dearest(nodes);
    for (std::size_t index = 0; index < list.size(); ++index) {
        dearest[list[index].first] = std::max(dearest[list[index].first], weights[index]);
    }
    return std::accumulate(dearest.begin(), dearest.end(), 0.0L);
}

template <class Given>
void fill(detail::Storage& storage, Edges& list, std::vector<Given>& weights) {
    const auto nodes = static_cast<Node>(storage.names.size());
    if (weights.size() != list.size() || !std::ranges::all_of(weights, [](Given cost) { return cost >= 0; }) ||
        std::ranges::any_of(list, [&](auto ends) { return std::max(ends.first, ends.second) >= nodes; })) {
        throw std::invalid_argument{"each edge needs two named nodes, and a weight of 0 or more"};
    }
    merge_parallel(list, weights, nodes);
    storage.is_whole = std::integral<Given>;
    storage.longest = longest_path(list, weights, nodes);
    const auto store = [&]<class Weight>(const std::vector<Weight>& stored) {
        storage.rows.emplace<detail::Rows<Weight>>(boost::edges_are_unsorted_multi_pass, list.begin(), list.end(),
                                                   stored.begin(), nodes);
    };
    if (storage.longest >= (storage.is_whole ? detail::safe_cost : std::numeric_limits<double>::max() / 4)) {
        store(std::vector<long double>(weights.begin(), weights.end()));
        return;
    }
    if constexpr (!std::integral<Given>) {
        if (const auto scaled = detail::scale_to_units(weights, storage.longest)) {
            storage.exponent = scaled->exponent;
            storage.longest = longest_path(list, scaled->weights, nodes);
            store(scaled->weights);
            return;
        }
    }
    store(weights);
}

} // namespace

Network::Network(EdgeList list) {
    if (list.edges.size() > detail::max_edges || list.names.size() > detail::max_nodes) {
        throw std::invalid_argument{"the network has too many nodes or edges"};
    }
    const auto storage = std::make_shared<detail::Storage>();
    storage->names = std::move(list.names);
    std::visit([&](auto& weights) { fill(*storage, list.edges, weights); }, list.weights);
    storage_ = storage;
}

const std::vector<std::string>& Network::names() const { return storage_->names; }

std::optional<Node> Network::find(std::string_view name) const {
    const std::vector<std::string>& all = names();
    if (storage_->scans_left > 0) {
        --storage_->scans_left;
        const auto found = std::ranges::find(all, name);
        return found == all.end() ? std::nullopt : std::optional{static_cast<Node>(found - all.begin())};
    }
    std::call_once(storage_->indexed, [&] {
        storage_->nodes.reserve(all.size());
        for (Node node = 0; node < all.size(); ++node) {
            storage_->nodes.emplace(all[node], node);
        }
    });
    const auto found = storage_->nodes.find(name);
    return found == storage_->nodes.end() ? std::nullopt : std::optional{found->second};
}

} // namespace forage::graph
