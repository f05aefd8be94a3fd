#pragma once

#include <forage/astar.hpp>
#include <forage/graph/search/hierarchy.hpp>
#include <forage/workspace.hpp>

namespace forage::graph::detail {

/// This problem is to climb to a hub. Labels tell how far that is, and a label without it is a dead end.
struct ToHub : Upward {
    Node hub;

    [[nodiscard]] bool is_goal(Node rank) const { return rank == hub; }
    [[nodiscard]] Weight heuristic(Node rank) const {
        if (rank < hierarchy->first_labelled) {
            return rank <= hub ? 0 : infinity<Weight>;
        }
        const auto label = hierarchy->label(side, rank);
        const auto found = std::ranges::find(label, hub, &Hub::rank);
        return found == label.end() ? infinity<Weight> : found->cost;
    }
};

/// An unpacker turns shortcuts back into the network's own edges. It serves one thread at a time.
class Unpacker {
public:
    explicit Unpacker(const Hierarchy& hierarchy) : hierarchy_{&hierarchy} {}

    /// The summit must be the highest rank on any cheapest path between the two ranks. The result has nodes, and is
    /// empty if memory ran out.
    std::vector<Node> path(Node from, Node summit, Node to) {
        std::vector<Node> ahead = climb(from_goal, to, summit); // These ranks are still to pass, the next one last.
        const std::vector<Node> ascent = climb(from_start, from, summit);
        if (ahead.empty() || ascent.empty()) {
            return {};
        }
        ahead.insert(ahead.end(), ascent.rbegin(), ascent.rend());
        places_.resize(hierarchy_->nodes.size());
        places_[from] = 0;
        std::vector<Node> path{from};
        while (!ahead.empty()) {
            const Node next = ahead.back();
            if (const std::size_t place = places_[next]; place < path.size() && path[place] == next) {
                path.resize(place + 1); // Edges that cost nothing can lead in a circle, which is left out.
                ahead.pop_back();
            } else if (const Node via = hierarchy_->arc_between(path.back(), next).via; via != no_node) {
                ahead.push_back(via);
            } else {
                places_[next] = static_cast<std::uint32_t>(path.size());
                path.push_back(next);
                ahead.pop_back();
            }
        }
        for (Node& step : path) {
            step = hierarchy_->nodes[step];
        }
        return path;
    }

private:
    std::vector<Node> climb(Side side, Node from, Node hub) {
        return astar(ToHub{{hierarchy_, side, from}, hub}, {.workspace = &workspace_}).path;
    }

    const Hierarchy* hierarchy_;
    std::vector<std::uint32_t> places_; ///< by rank; it counts only where the path agrees
    Workspace workspace_;
};

} // namespace forage::graph::detail
