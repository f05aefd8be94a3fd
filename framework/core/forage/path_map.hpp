#pragma once

#include <forage/detail/state/equality_audit.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/problem.hpp>
#include <forage/result.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace forage {

namespace detail {

/// A copy of the problem may be large, or refer to what is gone, so it is kept only when nothing else will do.
template <class P>
auto lasting_hash(const P& problem) {
    using State = StateOf<P>;
    if constexpr (HasConstHash<P>) {
        return [problem](const State& state) { return hash_state(problem, state); };
    } else if constexpr (HasConstIndex<P> && !HasOwnHash<State> && !Composite<State>) {
        return [problem](const State& state) { return mix(mix(static_cast<std::uint64_t>(problem.index(state)))); };
    } else {
        return [](const State& state) { return mix(detail::hash_value(0, state)); };
    }
}

} // namespace detail

/// A path map holds the states that a search reached, each with its least cost and a path of that cost.
///
/// It outlives the problem, and many threads may read it at once. If the problem has a `hash`, or states that only its
/// `index` can tell apart, the map keeps a copy of the problem for that function.
template <class State, class Cost = int>
class [[nodiscard]] PathMap : public Outcome {
public:
    PathMap() = default;

    /// \private Copies the settled states out of a search's store. A parent is always settled before its children.
    template <class P>
    PathMap(const P& problem, auto& store, const auto& settled)
        : slots_(std::bit_ceil((2 * settled.size()) + 1), detail::no_state), hash_(detail::lasting_hash(problem)),
          is_hashed_by_fields_(!detail::HasConstHash<P> && detail::Composite<State>) {
        entries_.reserve(settled.size());
        parents_.reserve(settled.size());
        std::vector<detail::StateId> positions(store.size());
        for (const detail::StateId id : settled) {
            const std::size_t slot = slot_of(entries_.emplace_back(store.state(id), store[id].cost).first, false);
            slots_[slot] = positions[id] = static_cast<detail::StateId>(parents_.size());
            const detail::StateId parent = store[id].parent();
            parents_.push_back(parent == detail::no_state ? parent : positions[parent]);
        }
    }

    /// Returns the number of states that were reached, the starts included.
    std::size_t size() const { return entries_.size(); }
    /// Tells whether the state was reached.
    bool contains(const State& state) const { return find(state) != detail::no_state; }

    /// Returns the least cost from a start, or nothing if the state was not reached.
    std::optional<Cost> cost_to(const State& state) const {
        const detail::StateId position = find(state);
        return position == detail::no_state ? std::nullopt : std::optional{entries_[position].second};
    }

    /// Returns a cheapest path from a start, with both ends. It is empty if the state was not reached.
    std::vector<State> path_to(const State& state) const {
        std::vector<detail::StateId> backwards;
        for (detail::StateId position = find(state); position != detail::no_state; position = parents_[position]) {
            backwards.push_back(position);
        }
        std::vector<State> path;
        for (path.reserve(backwards.size()); !backwards.empty(); backwards.pop_back()) {
            path.push_back(entries_[backwards.back()].first);
        }
        return path;
    }

    /// Iterates over pairs of a state and its cost, nearest first.
    auto begin() const { return entries_.begin(); }
    /// Returns the end of those pairs.
    auto end() const { return entries_.end(); }

private:
    using Entry = std::pair<State, Cost>;

    std::size_t slot_of(const State& state, bool may_be_known) const {
        std::size_t slot = hash_(state) & (slots_.size() - 1);
        while (slots_[slot] != detail::no_state && !(may_be_known && entries_[slots_[slot]].first == state)) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    detail::StateId find(const State& state) const {
        if (slots_.empty()) {
            return detail::no_state;
        }
        const std::size_t slot = slot_of(state, true);
        if constexpr (detail::MayIgnoreFields<State>) {
            if (slots_[slot] == detail::no_state && is_hashed_by_fields_) {
                audit(state);
            }
        }
        return slots_[slot];
    }

    /// The first few times in a process that a state is not found, this makes sure that it equals none of the map's.
    void audit(const State& missing) const {
        std::atomic<int>& left = detail::comparisons_left<PathMap>;
        if (left.load(std::memory_order_relaxed) > 0) {
            for (const Entry& entry : entries_) {
                if (entry.first == missing) {
                    detail::refuse_ignored_field();
                }
            }
            left -= static_cast<int>(std::min<std::size_t>(entries_.size(), 256));
        }
    }

    std::vector<Entry> entries_;
    std::vector<detail::StateId> parents_;
    std::vector<detail::StateId> slots_; ///< This is a hash table of positions, at most half full.
    std::function<std::uint64_t(const State&)> hash_;
    bool is_hashed_by_fields_ = false;
};

} // namespace forage
