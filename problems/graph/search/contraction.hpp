#pragma once

// Contraction ranks the nodes in rounds, each of which takes those whose importance is below a rising threshold. It
// works in instalments, so that it never spends more than it was allowed, and loses nothing when it is interrupted.

#include <forage/graph/search/witness_search.hpp>
#include <forage/search_series.hpp>

#include <numeric>

namespace forage::graph::detail {

class Contraction {
public:
    enum class Stage : std::uint8_t { paused, finished, hopeless };

    /// This is about the memory that contraction takes for each node, and for each edge or shortcut.
    static constexpr std::size_t bytes_per_item = 112;

    /// The weights must be units. It is hopeless once edges and shortcuts number more than `most_arcs`.
    Contraction(const Storage& storage, std::size_t most_arcs)
        : overlay_{std::get<Rows<Units>>(storage.rows)}, witnesses_{overlay_}, importance_(overlay_.size()),
          unranked_(overlay_.size()), most_arcs_{most_arcs}, work_{20 * (overlay_.size() + overlay_.added())} {
        std::iota(unranked_.begin(), unranked_.end(), 0);
        for (const Node node : unranked_) {
            importance_[node].growth = guess_growth(node);
        }
        hierarchy_.ceiling = static_cast<Units>(storage.longest) + 1;
        hierarchy_.ranks.resize(overlay_.size());
    }
    Contraction(const Contraction&) = delete;
    Contraction& operator=(const Contraction&) = delete;
    ~Contraction() = default;

    [[nodiscard]] std::uint64_t work() const { return work_; }

    [[nodiscard]] double share_done() const {
        return static_cast<double>(hierarchy_.nodes.size()) / static_cast<double>(overlay_.size());
    }

    /// It goes on until its whole work reaches `allowance`, or the series stops it.
    Stage advance(std::uint64_t allowance, SearchSeries& series) {
        while (!unranked_.empty()) {
            for (; next_ < unranked_.size(); ++next_) {
                Node& node = unranked_[next_];
                if (!is_due(node)) {
                    continue;
                }
                if (!find_shortcuts(node, allowance, series)) {
                    return is_hopeless_ ? Stage::hopeless : Stage::paused;
                }
                // Growth is brought up to date only when a node's turn seems to have come.
                importance_[node].growth = growth(node);
                if (is_due(node)) {
                    contract(std::exchange(node, no_node));
                }
            }
            work_ += std::exchange(next_, 0);
            std::erase(unranked_, no_node);
            threshold_ += threshold_step;
        }
        return Stage::finished;
    }

    /// Call this once, when it has finished.
    Hierarchy take() {
        for (auto& arcs : hierarchy_.arcs) {
            for (Arc& arc : arcs.items) {
                arc.to = hierarchy_.ranks[arc.to];
            }
        }
        return std::move(hierarchy_);
    }

private:
    using Link = Overlay::Link;

    /// A node should go early if it lies low, and adds few and short links for those that it takes away. The measure
    /// is after "Customizable Contraction Hierarchies" by Dibbelt, Strasser and Wagner.
    struct Importance {
        float level = 0;
        float growth = 0;
    };

    static constexpr float level_step = 0.5F;
    static constexpr float threshold_step = 0.25F;
    static constexpr std::uint64_t work_between_polls = 100'000;
    static constexpr std::uint32_t most_hops = 1U << 30U;

    [[nodiscard]] bool is_due(Node node) const {
        return importance_[node].level + importance_[node].growth <= threshold_;
    }

    bool may_go_on(std::uint64_t allowance, SearchSeries& series) {
        is_hopeless_ = is_hopeless_ || overlay_.added() + shortcuts_.size() > most_arcs_;
        if (work_ >= next_poll_) {
            next_poll_ = work_ + work_between_polls;
            series.may_go_on();
        }
        return !is_hopeless_ && work_ < allowance && !series.stopped();
    }

    /// It returns false if it had to stop.
    bool find_shortcuts(Node node, std::uint64_t allowance, SearchSeries& series) {
        shortcuts_.clear();
        work_ += 40 + witnesses_.avoid(node);
        const auto rank = static_cast<Node>(hierarchy_.nodes.size());
        for (const Link& entry : overlay_.in(node)) {
            if (!may_go_on(allowance, series)) {
                return false;
            }
            const std::uint64_t searched = witnesses_.find_needed(entry, [&](const Link& exit) {
                if (const Units weight = entry.weight + exit.weight; weight < hierarchy_.ceiling) {
                    shortcuts_.emplace_back(
                        entry.other, Link{exit.other, rank, weight, std::min(entry.hops + exit.hops, most_hops)});
                    work_ += 4 + overlay_.out(entry.other).size() / 2;
                }
            });
            work_ += searched;
        }
        return may_go_on(allowance, series);
    }

    /// This guess needs no search: it takes every street to go both ways, and a few to have a witness.
    [[nodiscard]] float guess_growth(Node node) const {
        const auto in = static_cast<float>(overlay_.in(node).size());
        const auto out = static_cast<float>(overlay_.out(node).size());
        return 3 * (in * out - std::min(in, out)) / std::max(in + out, 1.0F);
    }

    [[nodiscard]] float growth(Node node) const {
        float removed = 0;
        float removed_hops = 0;
        for (const auto* const links : {&overlay_.in(node), &overlay_.out(node)}) {
            for (const Link& link : *links) {
                ++removed;
                removed_hops += static_cast<float>(link.hops);
            }
        }
        float added_hops = 0;
        for (const auto& [from, link] : shortcuts_) {
            added_hops += static_cast<float>(link.hops);
        }
        return 2 * static_cast<float>(shortcuts_.size()) / std::max(removed, 1.0F) +
               added_hops / std::max(removed_hops, 1.0F);
    }

    /// Until `take`, the arcs hold nodes in place of ranks.
    void contract(Node node) {
        hierarchy_.ranks[node] = static_cast<Node>(hierarchy_.nodes.size());
        hierarchy_.nodes.push_back(node);
        for (const Side side : {from_start, from_goal}) {
            for (const Link& link : side == from_start ? overlay_.out(node) : overlay_.in(node)) {
                hierarchy_.arcs[side].items.push_back({link.other, link.via, link.weight});
                float& level = importance_[link.other].level;
                level = std::max(level, importance_[node].level + level_step);
            }
            hierarchy_.arcs[side].end_list();
        }
        work_ += overlay_.remove(node);
        for (const auto& [from, link] : shortcuts_) {
            overlay_.add(from, link);
        }
    }

    Overlay overlay_;
    WitnessSearch witnesses_;
    std::vector<Importance> importance_;
    std::vector<Node> unranked_;
    std::size_t next_ = 0; ///< The round has come this far through `unranked_`.
    float threshold_ = 0;
    std::vector<std::pair<Node, Link>> shortcuts_;
    Hierarchy hierarchy_;
    std::size_t most_arcs_;
    std::uint64_t work_;
    std::uint64_t next_poll_ = 0;
    bool is_hopeless_ = false;
};

} // namespace forage::graph::detail
