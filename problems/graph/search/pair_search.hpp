#pragma once

#include <forage/astar.hpp>
#include <forage/graph/routes.hpp>
#include <forage/graph/search/climb.hpp>

namespace forage::graph::detail {

/// This problem is to climb to a hub. Labels tell how far that is, and a label without it is a dead end.
struct ToHub : Upward {
    Node hub;

    [[nodiscard]] bool is_goal(Node rank) const { return rank == hub; }
    [[nodiscard]] Units heuristic(Node rank) const {
        if (rank < hierarchy->first_labelled) {
            return rank <= hub ? 0 : infinity<Units>;
        }
        const auto label = hierarchy->label(side, rank);
        const auto found = std::ranges::find(label, hub, &Hub::rank);
        return found == label.end() ? infinity<Units> : found->cost;
    }
};

/// A cheapest path goes by a hub that both of its ends have. The search serves one thread at a time.
class PairSearch {
public:
    explicit PairSearch(const Hierarchy& hierarchy)
        : hierarchy_{&hierarchy}, start_{hierarchy, from_start}, goal_{hierarchy, from_goal} {}

    Route run(const Storage& storage, Node from, Node to, bool wants_path) {
        const Outcome first = start_.run(hierarchy_->ranks[from]);
        Route route{first ? goal_.run(hierarchy_->ranks[to]) : first};
        if (!route) {
            return route;
        }
        route.stats += first.stats;
        Units least = hierarchy_->ceiling;
        for (const Node rank : goal_.ranks()) {
            least = std::min(least, start_.cost(rank) + goal_.cost(rank));
        }
        if (least == hierarchy_->ceiling) {
            return {{Status::no_solution, Limit::none, route.stats}};
        }
        route.cost = storage.cost_of(least);
        if (wants_path) {
            route.path = unpack(hierarchy_->ranks[from], hierarchy_->ranks[to], least);
        }
        return wants_path && route.path.empty() ? Route{{Status::limit_reached, Limit::memory, route.stats}} : route;
    }

private:
    /// It turns the shortcuts of a cheapest path between two ranks back into nodes. There are none if memory ran out.
    std::vector<Node> unpack(Node from, Node to, Units cost) {
        Node summit = 0;
        for (const Node rank : goal_.ranks()) {
            summit = start_.cost(rank) + goal_.cost(rank) == cost ? std::max(summit, rank) : summit;
        }
        const auto climb = [&](Side side, Node end) {
            return astar(ToHub{{hierarchy_, side, end}, summit}, {.workspace = &workspace_}).path;
        };
        std::vector<Node> ahead = climb(from_goal, to); // These ranks are still to pass, the next one last.
        const std::vector<Node> ascent = climb(from_start, from);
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

    const Hierarchy* hierarchy_;
    Climb start_, goal_;
    std::vector<std::uint32_t> places_; ///< by rank; it counts only where the path agrees
    Workspace workspace_;
};

} // namespace forage::graph::detail
