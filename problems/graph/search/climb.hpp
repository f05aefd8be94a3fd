#pragma once

// A climb finds a node's hubs: it searches upwards as far as the labelled ranks, and reads the rest from their labels.
// Labels, pairs and matrices are all made of climbs.

#include <forage/distances.hpp>
#include <forage/graph/search/hierarchy.hpp>
#include <forage/search_series.hpp>
#include <forage/workspace.hpp>

namespace forage::graph::detail {

/// It serves one thread at a time.
class Climb {
public:
    Climb(const Hierarchy& hierarchy, Side side, std::optional<std::size_t> max_memory = {})
        : hierarchy_{&hierarchy}, side_{side}, costs_(hierarchy.nodes.size(), hierarchy.ceiling),
          reached_(hierarchy.nodes.size() + 1), options_{.max_memory = max_memory, .workspace = &workspace_} {}

    /// It takes microseconds, so it fails only if memory runs out.
    Outcome run(Node from) {
        for (const Node rank : ranks()) {
            costs_[rank] = hierarchy_->ceiling;
        }
        count_ = 0;
        std::uint64_t hubs_read = 0;
        const auto settle = [&](Node rank, Units cost) {
            if (cost >= costs_[rank]) {
                return NextStep::skip; // A label that was read covers this rank.
            }
            const bool is_labelled = rank >= hierarchy_->first_labelled;
            const Hub itself{rank, 0};
            const auto hubs = is_labelled ? hierarchy_->label(side_, rank) : std::span<const Hub>{&itself, 1};
            reach(hubs, cost);
            hubs_read += hubs.size();
            return is_labelled ? NextStep::skip : NextStep::expand;
        };
        Outcome outcome{Status::solved};
        if (from >= hierarchy_->first_labelled) {
            settle(from, 0);
        } else {
            outcome = distances(Upward{hierarchy_, side_, from}, settle, options_);
        }
        outcome.stats.generated += hubs_read;
        return outcome;
    }

    /// The last run reached these ranks.
    [[nodiscard]] std::span<const Node> ranks() const { return std::span{reached_}.first(count_); }

    /// A rank that was not reached costs the ceiling.
    [[nodiscard]] Units cost(Node rank) const { return costs_[rank]; }

    /// It calls `on_hub` for the start, and then for each rank that was reached, unless a way there by a higher one is
    /// as cheap. It returns its work.
    [[nodiscard]] std::uint64_t list_hubs(const auto& on_hub) const {
        std::uint64_t work = count_;
        for (const Node rank : ranks()) {
            const Units cost = costs_[rank];
            const bool can_tell = rank >= hierarchy_->first_labelled && rank != reached_[0];
            const auto higher = can_tell ? hierarchy_->label(opposite(side_), rank).subspan(1) : std::span<const Hub>{};
            if (std::ranges::none_of(higher, [&](const Hub& hub) { return costs_[hub.rank] + hub.cost <= cost; })) {
                on_hub(Hub{rank, cost});
            }
            work += higher.size();
        }
        return work;
    }

private:
    /// Whether a hub is new cannot be predicted, so the loop has no branch.
    void reach(std::span<const Hub> hubs, Units so_far) {
        const Units ceiling = hierarchy_->ceiling;
        std::size_t count = count_;
        for (const auto& [rank, rest] : hubs) {
            const Units known = costs_[rank];
            const Units cost = so_far + rest;
            reached_[count] = rank;
            count += static_cast<Node>(known == ceiling) & static_cast<Node>(cost < known);
            costs_[rank] = std::min(known, cost);
        }
        count_ = count;
    }

    const Hierarchy* hierarchy_;
    Side side_;
    std::vector<Units> costs_;
    std::vector<Node> reached_;
    std::size_t count_ = 0;
    Workspace workspace_;
    Options options_;
};

struct LabelLimits {
    std::uint64_t nodes, hubs, work;
};

/// Labels are made from the top down, since the highest ranks serve the most queries. Any number of them is of use.
inline void add_labels(Hierarchy& hierarchy, const LabelLimits& most, SearchSeries& series) {
    const auto max_memory = series.options().max_memory;
    std::array climbs{Climb{hierarchy, from_start, max_memory}, Climb{hierarchy, from_goal, max_memory}};
    const std::size_t lowest = hierarchy.nodes.size() - std::min<std::size_t>(most.nodes, hierarchy.nodes.size());
    std::uint64_t work = 0;
    for (auto rank = static_cast<Node>(hierarchy.nodes.size()); rank > lowest;) {
        if (work >= most.work || hierarchy.labels[from_start].items.size() >= most.hubs / 2 ||
            (rank % 64 == 0 && !series.may_go_on())) {
            return;
        }
        --rank;
        for (const Side side : {from_start, from_goal}) {
            const Outcome climbed = climbs[side].run(rank);
            if (!climbed) {
                return; // A label that lacks hubs would give wrong costs.
            }
            work += work_of(climbed.stats);
        }
        for (const Side side : {from_start, from_goal}) {
            work += climbs[side].list_hubs([&](const Hub& hub) { hierarchy.labels[side].items.push_back(hub); });
            hierarchy.labels[side].end_list();
        }
        hierarchy.first_labelled = rank;
    }
}

} // namespace forage::graph::detail
