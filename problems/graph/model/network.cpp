#include <forage/graph/model/limits.hpp>
#include <forage/graph/model/storage.hpp>
#include <forage/graph/network.hpp>

#include <algorithm>
#include <numeric>

namespace forage::graph {
namespace {

using Edges = std::vector<std::pair<Node, Node>>;

/// A counting sort orders edges by where they start, and otherwise as they were.
template <class Weight>
void sort_by_source(Edges& edges, std::vector<Weight>& weights, std::size_t nodes) {
    std::vector<std::uint32_t> next_place(nodes + 1);
    for (const auto& [from, to] : edges) {
        if (from >= nodes || to >= nodes) {
            throw std::invalid_argument{"an edge's node has no name"};
        }
        ++next_place[from + 1];
    }
    std::partial_sum(next_place.begin(), next_place.end(), next_place.begin());
    Edges sorted_edges(edges.size());
    std::vector<Weight> sorted_weights(edges.size());
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const std::size_t place = next_place[edges[index].first]++;
        sorted_edges[place] = edges[index];
        sorted_weights[place] = weights[index];
    }
    edges = std::move(sorted_edges);
    weights = std::move(sorted_weights);
}

/// Only the cheapest of parallel edges stays, so that a search by steps reports its cost too.
template <class Weight>
void merge_parallel(Edges& edges, std::vector<Weight>& weights, std::size_t nodes) {
    std::vector<std::uint32_t> last_edge_to(nodes);
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < edges.size(); ++index) {
        std::uint32_t& last = last_edge_to[edges[index].second];
        if (last < kept && edges[last] == edges[index]) {
            weights[last] = std::min(weights[last], weights[index]);
        } else {
            last = kept++;
            edges[last] = edges[index];
            weights[last] = weights[index];
        }
    }
    edges.resize(kept);
    weights.resize(kept);
}

/// A path leaves each node once at most. The edges must be sorted.
template <class Weight>
long double longest_path(const Edges& edges, const std::vector<Weight>& weights) {
    long double sum = 0;
    Weight dearest = 0;
    for (std::size_t index = 0; index < edges.size(); ++index) {
        dearest = std::max(dearest, weights[index]);
        if (index + 1 == edges.size() || edges[index + 1].first != edges[index].first) {
            sum += std::exchange(dearest, 0);
        }
    }
    return sum;
}

} // namespace

Network::Network(EdgeList list) : names_{std::move(list.names)} {
    if (list.edges.size() > detail::max_edges || names_.size() > detail::max_nodes) {
        throw std::invalid_argument{"the network has too many nodes or edges"};
    }
    auto storage = std::make_shared<detail::Storage>();
    const auto tidy = [&](auto& weights) {
        if (weights.size() != list.edges.size() || !std::ranges::all_of(weights, [](auto cost) { return cost >= 0; })) {
            throw std::invalid_argument{"each edge needs a weight of 0 or more"};
        }
        sort_by_source(list.edges, weights, names_.size());
        merge_parallel(list.edges, weights, names_.size());
    };
    const auto store = [&]<class Weight>(const std::vector<Weight>& weights) {
        storage->longest = longest_path(list.edges, weights);
        storage->rows.emplace<detail::Rows<Weight>>(boost::edges_are_unsorted_multi_pass, list.edges.begin(),
                                                    list.edges.end(), weights.begin(),
                                                    static_cast<Node>(names_.size()));
    };
    std::visit(tidy, list.weights);
    if (const auto* const wholes = std::get_if<0>(&list.weights)) {
        store(std::vector<detail::Units>(wholes->begin(), wholes->end()));
    } else if (const auto& reals = std::get<1>(list.weights);
               const auto scaled = detail::scale_to_units(reals, longest_path(list.edges, reals))) {
        storage->exponent = scaled->exponent;
        store(scaled->weights);
    } else {
        store(reals);
    }
    storage_ = std::move(storage);
}

std::optional<Node> Network::find(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional{static_cast<Node>(found - names_.begin())};
}

const detail::Storage& detail::storage_of(const Network& network) { return *network.storage_; }

} // namespace forage::graph
