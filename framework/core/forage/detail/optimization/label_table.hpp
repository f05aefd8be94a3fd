// Labels grouped by their dominance key. A key's front has those of its labels that no other has made needless.
//
// A front is a linked list until it gets crowded, and is then sorted by cost.
#pragma once

#include <forage/detail/optimization/labels.hpp>
#include <forage/detail/optimization/sorted_front.hpp>
#include <forage/detail/state/equality_audit.hpp>

#include <algorithm>
#include <array>
#include <bit>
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
        : labels(problem, memory), problem_(problem), memory_(memory), slots_(memory) {}
    LabelTable(const LabelTable&) = delete;
    LabelTable& operator=(const LabelTable&) = delete;
    ~LabelTable() { memory_.refund(sorted_bytes_); }

    [[gnu::always_inline]] static std::uint32_t hash_of(const P& problem, const State& state) {
        if constexpr (merges) {
            return static_cast<std::uint32_t>(hash_dominance_key(problem, state)) & ~top_bit;
        } else {
            return 0;
        }
    }

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const {
        __builtin_prefetch(slots_.begin() + (hash & mask_));
    }

    /// Adds a label and closes those that it dominates, unless it is dominated itself or `is_wanted()` says no.
    template <class Source>
    [[gnu::always_inline]] bool admit(const Arrival<Cost>& arrival, Source&& state, const auto& is_wanted) {
        if (labels.size() + 1 >= no_state) [[unlikely]] {
            run_out_of(Limit::state_ids);
        }
        if constexpr (merges) {
            if (2 * (keys_ + 2) >= slots_.size()) [[unlikely]] {
                rehash();
            }
            Slot& slot = slot_of(state, arrival.hash);
            if constexpr (can_crowd) {
                if (is_sorted(slot)) {
                    return admit_sorted(sorted_[slot.first - top_bit], arrival, state, is_wanted);
                }
            }
            if (list_has_as_good(slot, state, arrival.cost) || !is_wanted()) {
                return false;
            }
            add_to_list(slot, arrival, std::forward<Source>(state));
            return true;
        } else {
            return is_wanted() && (labels.add(arrival, std::forward<Source>(state)), true);
        }
    }

    bool admit(const Arrival<Cost>& arrival, const State& state) {
        return admit(arrival, state, [] { return true; });
    }

    /// Returns some label with the state's key, or `no_state`.
    StateId find_key(const State& state, std::uint32_t hash) {
        if constexpr (merges) {
            if (keys_ > 0) {
                const Slot& slot = slot_of(state, hash);
                return slot.first == 0 ? no_state : member_of(slot);
            }
        }
        return no_state;
    }

    /// Says whether a label dominates the state at this cost.
    bool has_as_good(const State& state, std::uint32_t hash, const Cost& cost) {
        if constexpr (merges) {
            if (keys_ > 0) {
                const Slot& slot = slot_of(state, hash);
                if (!is_sorted(slot)) {
                    return list_has_as_good(slot, state, cost);
                }
                const Sorted& front = sorted_[slot.first - top_bit];
                return sorted_has_as_good(front, front.place_of(cost), reach_in(front), state, cost);
            }
        }
        return false;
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

    /// Keeps the table unless it is far too large, so that emptying it costs no more than filling it did.
    void clear() {
        if (slots_.size() > 16 * std::max<std::size_t>(keys_, 16)) {
            assign_empty(2 * keys_);
        } else if (keys_ > 0) {
            zero_bytes(slots_.begin(), slots_.size() * sizeof(Slot));
        }
        keys_ = 0;
        labels.clear();
        sorted_.clear();
        memory_.refund(std::exchange(sorted_bytes_, 0));
    }

    Labels<P> labels; ///< The closed ones are still among them.

private:
    /// `first` is 0 in an empty slot, or a label's id plus one, or `top_bit` plus the index of a sorted front. A hash
    /// with `top_bit` is that of a whole state, whose slot names its latest label.
    struct Slot {
        std::uint32_t hash;
        std::uint32_t first;
    };

    static constexpr std::uint32_t top_bit = 1U << 31U;
    static constexpr bool can_crowd = HasResource<P> || HasConstDominates<P>;
    static constexpr std::size_t longest_list = 8;
    static constexpr std::size_t longest_full_scan = 500;
    static constexpr std::size_t short_scan = 2;
    static constexpr std::size_t most_fruitless_scans = 2000;

    static bool is_sorted(const Slot& slot) { return can_crowd && slot.first >= top_bit; }
    StateId member_of(const Slot& slot) const {
        return is_sorted(slot) ? sorted_[slot.first - top_bit].best() : slot.first - 1;
    }

    [[gnu::always_inline]] Slot& slot_of(const State& state, std::uint32_t hash) {
        for (std::size_t place = hash;; ++place) {
            Slot& slot = slots_[place & mask_];
            if (slot.first == 0 || (slot.hash == hash && labels.has_key_of(labels[member_of(slot)], state))) {
                return slot;
            }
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

    [[gnu::always_inline]] bool list_has_as_good(const Slot& slot, const State& state, const Cost& cost) {
        StateId link = slot.first;
        while (link != 0 && !is_as_good(link - 1, state, cost)) {
            link = labels[link - 1].next;
        }
        return link != 0;
    }

    template <class Source>
    [[gnu::always_inline]] void add_to_list(Slot& slot, const Arrival<Cost>& arrival, Source&& state) {
        keys_ += slot.first == 0 ? 1 : 0;
        std::size_t length = 1;
        for (StateId* link = &slot.first; *link != 0;) {
            if (const StateId next = labels[*link - 1].next; close_if_dominated(*link - 1, state, arrival.cost)) {
                *link = next;
            } else {
                link = &labels[*link - 1].next;
                ++length;
            }
        }
        labels.add(arrival, std::forward<Source>(state)).next = slot.first;
        slot = {arrival.hash, labels.size()};
        if (can_crowd && length > longest_list) [[unlikely]] {
            sort_list(slot);
        }
    }

    [[gnu::noinline]] void sort_list(Slot& slot) {
        charge_sorted(256);
        Sorted& front = sorted_.emplace_back(typename Sorted::Member{labels[slot.first - 1].cost, slot.first - 1});
        for (StateId link = labels[slot.first - 1].next; link != 0; link = labels[link - 1].next) {
            const Cost& cost = labels[link - 1].cost;
            front.add(front.place_of(cost), {cost, link - 1}, 0, [](StateId /*id*/) { return false; });
        }
        slot.first = top_bit + static_cast<std::uint32_t>(sorted_.size() - 1);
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
        charge_sorted(sizeof(typename Sorted::Member) * 3 / 2);
        front.add(place, {cost, labels.size()}, reach,
                  noting_far_finds([&](StateId id) { return close_if_dominated(id, state, cost); }));
        labels.add(arrival, state).next = 0;
        return true;
    }

    /// A short scan may miss an equal state, which a search with no rule would merge. Returns false if that is better.
    bool replace_equal([[maybe_unused]] const State& state, [[maybe_unused]] const Cost& cost) {
        if constexpr (HasConstDominates<P> && (HasConstHash<P> || HasOwnHash<State> || Packable<State>)) {
            const std::uint32_t hash = static_cast<std::uint32_t>(hash_state(problem_, state)) | top_bit;
            Slot& slot = slot_of(state, hash);
            if (slot.first == 0) {
                ++keys_;
            } else if (is_as_good(slot.first - 1, state, cost)) {
                return false;
            } else {
                close_if_dominated(slot.first - 1, state, cost);
            }
            slot = {hash, labels.size() + 1};
        }
        return true;
    }

    void charge_sorted(std::size_t bytes) {
        memory_.charge(bytes);
        sorted_bytes_ += bytes;
    }

    void assign_empty(std::size_t keys) {
        slots_.assign_zeros(std::bit_ceil(std::max<std::size_t>((2 * keys) + 5, 64)));
        mask_ = slots_.size() - 1;
    }

    /// An `==` that ignores a field can make the search endless, but never wrong, so only a large table is audited.
    void audit() {
        if constexpr (!HasDominance<P> && NeedsEqualityAudit<P>) {
            if (labels.size() >= 1000) {
                const State newest = labels.state(labels[labels.size() - 1]);
                for (StateId id = labels.size() - 1000; id < labels.size(); ++id) {
                    audit_equality(newest, labels.state(labels[id]));
                }
            }
        }
    }

    [[gnu::noinline]] void rehash() {
        audit();
        Buffer<Slot> old(memory_);
        old.swap(slots_);
        assign_empty(keys_);
        for (const Slot& slot : old) {
            if (slot.first != 0) {
                std::size_t place = slot.hash;
                for (; slots_[place & mask_].first != 0; ++place) {
                }
                slots_[place & mask_] = slot;
            }
        }
    }

    const P& problem_;
    MemoryAccount& memory_;
    Buffer<Slot> slots_;
    std::vector<Sorted> sorted_;
    std::array<typename Sorted::Place, 4> fingers_{}; ///< The same choice from a sorted layer gives sorted children.
    std::size_t mask_ = 0;
    std::size_t keys_ = 0;
    std::size_t sorted_bytes_ = 0;
    std::size_t fruitless_ = 0;
};

} // namespace forage::detail
