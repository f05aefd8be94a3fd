#pragma once

// A node can leave the overlay once each way through it has a shortcut, or a witness: a way round that costs no more.
// A witness that is missed costs only a needless shortcut, so these searches are kept small.

#include <forage/distances.hpp>
#include <forage/graph/search/overlay.hpp>
#include <forage/workspace.hpp>

namespace forage::graph::detail {

/// This state space is the overlay without one node.
struct WaysRound {
    using State = Node;
    using Cost = Units;
    const Overlay* overlay;
    Node from;
    Node avoided;
    Units radius;

    [[nodiscard]] Node start() const { return from; }
    [[nodiscard]] std::size_t state_count() const { return overlay->size(); }
    void successors(Node node, auto&& emit) const {
        for (const auto& link : overlay->out(node)) {
            if (link.other != avoided && link.weight <= radius) {
                emit(link.other, link.weight);
            }
        }
    }
};

class WitnessSearch {
public:
    using Link = Overlay::Link;

    explicit WitnessSearch(const Overlay& overlay) : overlay_{&overlay}, to_match_(overlay.size(), none) {}

    /// The searches that follow look for ways round this node. It returns its work.
    std::uint64_t avoid(Node node) {
        avoided_ = node;
        exits_.clear();
        std::uint64_t work = 0;
        for (const Link& exit : overlay_->out(node)) {
            Units last_step = infinity<Units>;
            for (const Link& link : overlay_->in(exit.other)) {
                last_step = link.other == node ? last_step : std::min(last_step, link.weight);
            }
            exits_.push_back({&exit, last_step});
            work += 4 + overlay_->in(exit.other).size();
        }
        return work;
    }

    /// It calls `on_needed(exit)` for each link out of the node that has no witness after `entry`, and returns its
    /// work.
    std::uint64_t find_needed(const Link& entry, const auto& on_needed) {
        for (const Exit& exit : exits_) {
            to_match_[exit.link->other] = entry.weight + exit.link->weight;
        }
        to_match_[entry.other] = none;
        std::uint64_t work = 4 * exits_.size() + overlay_->out(entry.other).size();
        match_from(entry.other, 0);
        if (const Units reach = radius(); reach >= 0) {
            work += search(entry.other, reach);
        }
        for (const Exit& exit : exits_) {
            if (std::exchange(to_match_[exit.link->other], none) != none) {
                on_needed(*exit.link);
            }
        }
        return work;
    }

private:
    struct Exit {
        const Link* link;
        Units last_step; ///< No witness ends with a cheaper link than this.
    };

    static constexpr Units none = -1;
    static constexpr std::uint64_t most_expansions = 200;
    static constexpr std::uint64_t work_to_start = 40;

    /// The last node but one of a missing witness lies within this cost. It is negative if none can be found.
    [[nodiscard]] Units radius() const {
        Units most = none;
        for (const Exit& exit : exits_) {
            most = std::max(most, to_match_[exit.link->other] - exit.last_step);
        }
        return most;
    }

    /// It tells whether a link from this node completes a witness.
    bool match_from(Node node, Units cost) {
        bool has_matched = false;
        for (const Link& link : overlay_->out(node)) {
            if (cost + link.weight <= to_match_[link.other]) {
                to_match_[link.other] = none;
                has_matched = true;
            }
        }
        return has_matched;
    }

    std::uint64_t search(Node from, Units reach) {
        std::uint64_t work = work_to_start;
        const auto on_node = [&](Node node, Units cost) {
            if (cost > reach) {
                return false;
            }
            work += 12 + 2 * overlay_->out(node).size();
            if (match_from(node, cost)) {
                reach = radius();
                work += exits_.size();
            }
            return cost <= reach;
        };
        distances(WaysRound{overlay_, from, avoided_, reach}, on_node, options_);
        return work;
    }

    const Overlay* overlay_;
    Node avoided_ = no_node;
    std::vector<Exit> exits_;
    std::vector<Units> to_match_; ///< by node: what the way through the avoided node costs, until it has a witness
    Workspace workspace_;
    Options options_{.max_expansions = most_expansions, .workspace = &workspace_};
};

} // namespace forage::graph::detail
