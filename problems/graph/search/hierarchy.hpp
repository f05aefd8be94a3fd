#pragma once

// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) ranks the nodes, and adds shortcuts until
// every cheapest path has a twin that first only climbs and then only descends. A node's label lists the summits of
// such paths, which are its hubs (Abraham, Delling, Goldberg and Werneck, 2011).

#include <forage/graph/model/storage.hpp>
#include <forage/result.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace forage::graph::detail {

inline constexpr Node no_node = UINT32_MAX;

/// Work is counted in steps along an edge, so that preparing can be weighed against searching with no clock.
inline std::uint64_t work_of(const Stats& stats) { return 8 * stats.expanded + stats.generated; }

/// A climb goes along the edges from a start, and against them from a goal.
enum Side : std::uint8_t { from_start, from_goal };

constexpr Side opposite(Side side) { return side == from_start ? from_goal : from_start; }

/// Numbered lists lie end to end in one array.
template <class Item>
struct Lists {
    std::vector<Item> items{};
    std::vector<std::size_t> starts{0};

    void end_list() { starts.push_back(items.size()); }
    [[nodiscard]] std::span<const Item> operator[](std::size_t list) const {
        return {items.data() + starts[list], items.data() + starts[list + 1]};
    }
};

struct Arc {
    Node to;  ///< a higher rank
    Node via; ///< the rank that a shortcut bypasses, or `no_node`
    Units weight;
};

struct Hub {
    Node rank;
    Units cost;
};

struct Hierarchy {
    std::vector<Node> ranks{};          ///< by node
    std::vector<Node> nodes{};          ///< by rank
    std::array<Lists<Arc>, 2> arcs{};   ///< by side and rank
    std::array<Lists<Hub>, 2> labels{}; ///< by side, and from the highest rank down; a node is its own first hub
    Node first_labelled = no_node;      ///< This rank and all above it have labels.
    Units ceiling = 0;                  ///< Every cheapest path costs less, and three times this still fits.

    [[nodiscard]] std::span<const Hub> label(Side side, Node rank) const {
        return labels[side][nodes.size() - 1 - rank];
    }

    /// The two ranks must be joined by an edge or a shortcut in this direction.
    [[nodiscard]] const Arc& arc_between(Node from, Node to) const {
        return *std::ranges::find(arcs[from < to ? from_start : from_goal][std::min(from, to)], std::max(from, to),
                                  &Arc::to);
    }
};

/// This state space has the ranks that can be climbed from one.
struct Upward {
    using State = Node;
    using Cost = Units;
    const Hierarchy* hierarchy;
    Side side;
    Node from;

    [[nodiscard]] Node start() const { return from; }
    [[nodiscard]] std::size_t state_count() const { return hierarchy->nodes.size(); }
    void successors(Node rank, auto&& emit) const {
        for (const Arc& arc : hierarchy->arcs[side][rank]) {
            emit(arc.to, arc.weight);
        }
    }
};

} // namespace forage::graph::detail
