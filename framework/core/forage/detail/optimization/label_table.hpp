// Labels grouped by their dominance key. A key's front has those of its labels that no other has made needless.
//
// A front is a linked list until it gets crowded, and is then sorted by cost.
#pragma once

#include <forage/detail/optimization/labels.hpp>
#include <forage/detail/optimization/sorted_front.hpp>
#include <forage/detail/state/equality_audit.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace forage::detail {

template <class P, class Objective>
class LabelTable {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    using Sorted = SortedFront<Objective>;

public:
    /// In a tree with no dominance key, no state stands for another.
    static constexpr bool merges = HasDominance<P> || !IsTree<P>;

    LabelTable(const P& problem, MemoryAccount& memory)
        : labels(problem, memory), problem_(problem), keys_(memory), whole_states_(memory), sorted_bytes_(memory) {}

    [[gnu::always_inline]] static std::uint32_t hash_of(const P& problem, const State& state) {
        if constexpr (merges) {
            return KeyTable<P>::hash_of(problem, state);
        } else {
            return 0;
        }
    }

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { keys_.prefetch(hash); }

    /// Adds a label and closes those that it dominates, unless it is dominated itself or `is_wanted()` says no.
    template <class Source>
    [[gnu::always_inline]] bool admit(const Arrival<Cost>& arrival, Source&& state, const auto& is_wanted) {
        if (labels.size() >= next_check_) [[unlikely]] {
            check_growth();
        }
        if constexpr (merges) {
            auto& slot = slot_in(keys_, state, arrival.hash);
            if constexpr (can_crowd) {
                if (is_sorted(slot.number)) {
                    return admit_sorted(sorted_[slot.number - first_sorted], arrival, state, is_wanted);
                }
            }
            if (list_has_as_good(slot.number, state, arrival.cost) || !is_wanted()) {
                return false;
            }
            keys_.set(slot, arrival.hash, add_to_list(slot.number, arrival, std::forward<Source>(state)));
        } else if (is_wanted()) {
            labels.add(arrival, std::forward<Source>(state));
        } else {
            return false;
        }
        return true;
    }

    bool admit(const Arrival<Cost>& arrival, const State& state) {
        return admit(arrival, state, [] { return true; });
    }

    /// Returns some label with the state's key, or `no_state`.
    StateId find_key(const State& state, std::uint32_t hash) {
        const std::uint32_t front = front_of(state, hash);
        return front == 0 ? no_state : member_of(front);
    }

    /// Says whether a label dominates the state at this cost.
    bool has_as_good(const State& state, std::uint32_t hash, const Cost& cost) {
        const std::uint32_t front = front_of(state, hash);
        if (!is_sorted(front)) {
            return list_has_as_good(front, state, cost);
        }
        const Sorted& sorted = sorted_[front - first_sorted];
        return sorted_has_as_good(sorted, sorted.place_of(cost), reach_in(sorted), state, cost);
    }

    /// Empties the table, and gives its open labels to a layer. Crowded fronts come in order, so that their children
    /// will meet the same few neighbours.
    void pour_into(Labels<P>& layer) {
        layer.clear();
        for (const Sorted& front : sorted_) {
            front.for_each([&](StateId id) { layer.take(labels, id); });
        }
        for (StateId id = 0; id < labels.size(); ++id) {
            layer.take(labels, id);
        }
        clear();
    }

    void clear() {
        labels.clear();
        keys_.clear();
        whole_states_.clear();
        sorted_.clear();
        sorted_bytes_.clear();
    }

    Labels<P> labels; ///< The closed ones are still among them.

private:
    /// A front is named by the id of its list's first label plus one, or by this plus its index among the sorted ones.
    static constexpr std::uint32_t first_sorted = 1U << 31U;
    static constexpr bool can_crowd = HasResource<P> || HasConstDominates<P>;
    static constexpr std::size_t longest_list = 8;
    static constexpr std::size_t longest_full_scan = 500;
    static constexpr std::size_t short_scan = 2;
    static constexpr std::size_t most_fruitless_scans = 2000;
    static constexpr StateId audited_labels = 1000;

    static bool is_sorted(std::uint32_t front) { return can_crowd && front >= first_sorted; }
    StateId member_of(std::uint32_t front) const {
        return is_sorted(front) ? sorted_[front - first_sorted].best() : front - 1;
    }

    [[gnu::always_inline]] auto& slot_in(auto& table, const State& state, std::uint32_t hash) {
        return table.find(hash, [&](std::uint32_t front) __attribute__((always_inline)) {
            return labels.has_key_of(labels[member_of(front)], state);
        });
    }

    /// It is 0 for a key that has no labels.
    std::uint32_t front_of([[maybe_unused]] const State& state, [[maybe_unused]] std::uint32_t hash) {
        if constexpr (merges) {
            return slot_in(keys_, state, hash).number;
        } else {
            return 0;
        }
    }

    [[gnu::always_inline]] bool is_as_good(StateId id, const State& state, const Cost& cost) {
        return !Objective::is_better(cost, labels[id].cost) &&
               (!can_crowd || dominates(problem_, labels.state(labels[id]), state));
    }

    [[gnu::always_inline]] bool close_if_dominated(StateId id, const State& state, const Cost& cost) {
        const bool is_dominated = !Objective::is_better(labels[id].cost, cost) &&
                                  (!can_crowd || dominates(problem_, state, labels.state(labels[id])));
        if (is_dominated) {
            labels[id].close();
        }
        return is_dominated;
    }

    [[gnu::always_inline]] bool list_has_as_good(StateId link, const State& state, const Cost& cost) {
        while (link != 0 && !is_as_good(link - 1, state, cost)) {
            link = labels[link - 1].next;
        }
        return link != 0;
    }

    /// Returns the front's name from now on.
    template <class Source>
    [[gnu::always_inline]] std::uint32_t add_to_list(StateId first, const Arrival<Cost>& arrival, Source&& state) {
        std::size_t length = 1;
        for (StateId* link = &first; *link != 0;) {
            if (const StateId next = labels[*link - 1].next; close_if_dominated(*link - 1, state, arrival.cost)) {
                *link = next;
            } else {
                link = &labels[*link - 1].next;
                ++length;
            }
        }
        labels.add(arrival, std::forward<Source>(state)).next = first;
        return can_crowd && length > longest_list ? sort_list(labels.size() - 1) : labels.size();
    }

    [[gnu::noinline]] std::uint32_t sort_list(StateId first) {
        sorted_bytes_.add(256);
        Sorted& front = sorted_.emplace_back(typename Sorted::Member{labels[first].cost, first});
        for (StateId link = labels[first].next; link != 0; link = labels[link - 1].next) {
            const Cost& cost = labels[link - 1].cost;
            front.add(front.place_of(cost), {cost, link - 1}, 0, [](StateId /*id*/) { return false; });
        }
        return first_sorted + static_cast<std::uint32_t>(sorted_.size() - 1);
    }

    /// Says how many neighbours to compare with. While long scans find nothing that short ones miss, few are long.
    std::size_t reach_in(const Sorted& front) {
        if constexpr (HasResource<P>) {
            return 1;
        } else {
            if (front.size() > longest_full_scan) {
                return short_scan;
            }
            ++fruitless_;
            const bool is_long = fruitless_ < most_fruitless_scans || fruitless_ % 64 == 0;
            return is_long ? front.size() : short_scan;
        }
    }

    auto noting_far_finds(const auto& finds) {
        return [this, &finds, misses = std::size_t{0}](StateId id) mutable {
            const bool is_found = finds(id);
            misses += is_found ? 0 : 1;
            if (!HasResource<P> && is_found && misses >= short_scan) {
                fruitless_ = 0;
            }
            return is_found;
        };
    }

    bool sorted_has_as_good(const Sorted& front, typename Sorted::Place place, std::size_t reach, const State& state,
                            const Cost& cost) {
        return front.any_before(place, reach,
                                noting_far_finds([&](StateId id) { return is_as_good(id, state, cost); }));
    }

    [[gnu::noinline]] bool admit_sorted(Sorted& front, const Arrival<Cost>& arrival, const State& state,
                                        const auto& is_wanted) {
        const Cost& cost = arrival.cost;
        const auto place = front.place_of(cost, fingers_[arrival.way.choice % fingers_.size()]);
        const std::size_t reach = reach_in(front);
        if (sorted_has_as_good(front, place, reach, state, cost) || !is_wanted()) {
            return false;
        }
        if (reach < front.size() && !replace_equal(state, cost)) {
            return false;
        }
        sorted_bytes_.add(sizeof(typename Sorted::Member) * 3 / 2);
        front.add(place, {cost, labels.size()}, reach,
                  noting_far_finds([&](StateId id) { return close_if_dominated(id, state, cost); }));
        labels.add(arrival, state).next = 0;
        return true;
    }

    /// A short scan may miss an equal state, which a search with no rule would merge. Returns false if that is better.
    bool replace_equal([[maybe_unused]] const State& state, [[maybe_unused]] const Cost& cost) {
        if constexpr (HasConstDominates<P> && (HasConstHash<P> || HasOwnHash<State> || Packable<State>)) {
            const auto hash = static_cast<std::uint32_t>(hash_state(problem_, state));
            auto& slot = slot_in(whole_states_, state, hash);
            if (slot.number != 0) {
                if (is_as_good(slot.number - 1, state, cost)) {
                    return false;
                }
                close_if_dominated(slot.number - 1, state, cost);
            }
            whole_states_.set(slot, hash, labels.size() + 1);
        }
        return true;
    }

    /// An `==` that ignores a field can make the search endless, but never wrong, so only a large table is audited.
    [[gnu::noinline]] void check_growth() {
        if (labels.size() + 1 >= no_state) {
            run_out_of(Limit::state_ids);
        }
        next_check_ = std::min(2 * labels.size(), no_state - 1);
        if constexpr (merges && !HasDominance<P> && NeedsEqualityAudit<P>) {
            const State newest = labels.state(labels[labels.size() - 1]);
            for (StateId id = labels.size() - audited_labels; id < labels.size(); ++id) {
                audit_equality(newest, labels.state(labels[id]));
            }
        }
    }

    const P& problem_;
    KeyTable<P> keys_;
    KeyTable<P, false> whole_states_; ///< It finds the latest label of a state in a crowded front.
    std::vector<Sorted> sorted_;
    std::array<typename Sorted::Place, 4> fingers_{}; ///< The same choice from a sorted layer gives sorted children.
    Charge sorted_bytes_;
    StateId next_check_ = audited_labels;
    std::size_t fruitless_ = 0;
};

} // namespace forage::detail
