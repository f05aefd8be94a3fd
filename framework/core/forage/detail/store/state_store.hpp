// Every state of a search, stored once and named by a 32-bit id in order of discovery.
//
// A state costs its node and its share of the index: hashed, flat for densely numbered states, fronts under dominance,
// or none for a tree. States that are slow to hash keep their hash too.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/store/dense_index.hpp>
#include <forage/detail/store/fronts.hpp>
#include <forage/detail/store/hash_index.hpp>
#include <forage/detail/store/nodes.hpp>
#include <forage/problem.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage::detail {

/// In a tree every state is new.
struct NoIndex {
    NoIndex(const auto& /*problem*/, Budget& /*budget*/) {}
    static void prefetch(auto /*key*/) {}
    static StateId likely_id(auto /*key*/) { return no_state; }
    static StateId find_or_enter(auto /*key*/, StateId new_id, const auto& /*is_it*/) { return new_id; }
    static std::size_t room() { return no_state; }
    static bool reserve(std::size_t /*needed*/, StateId /*count*/, const auto& /*key_of*/) { return true; }
};

/// A search that seeks one best path needs less than one that looks at every state afterwards. Its store takes a state
/// that a stored one dominates for that one, and packs its nodes. If it keeps no costs, it must be breadth-first.
enum class Seeks : std::uint8_t { all_states, one_path };

template <class P, bool KeepsCosts, Seeks Aim = Seeks::all_states>
class StateStore {
public:
    using State = StateOf<P>;
    static constexpr bool has_fronts = Aim == Seeks::one_path && HasDominance<P>;
    static constexpr bool is_tree = IsTree<P> && !has_fronts;
    static constexpr bool is_dense = IsDense<P> && !IsTree<P> && !has_fronts;
    static constexpr bool is_hashed = !IsDense<P> && !IsTree<P> && !has_fronts;

    /// What the index knows a state by: its hash or its number.
    using Key = std::conditional_t<is_dense, std::size_t, std::uint32_t>;
    using PathCost = std::conditional_t<KeepsCosts, CostOf<P>, Absent<0>>;

private:
    template <class Store, class Child>
    friend class SharedEntry;

    static constexpr bool keeps_hashes = is_hashed && (!CopiedAsBytes<State> || sizeof(State) > 64);
    static constexpr bool is_compact = Aim == Seeks::one_path && is_hashed && !keeps_hashes;
    static constexpr bool is_packed = is_compact && FitsNarrowNodes<State, PathCost>;
    static constexpr bool guesses_parents = is_compact && !KeepsCosts;

    using Index =
        std::conditional_t<is_hashed, HashIndex,
                           std::conditional_t<is_dense, DenseIndex, std::conditional_t<is_tree, NoIndex, Fronts<P>>>>;
    using Nodes = std::conditional_t<
        is_packed, PackedNodes<State, PathCost>,
        std::conditional_t<guesses_parents, BreadthFirstNodes<State>,
                           PlainNodes<State, PathCost, std::conditional_t<keeps_hashes, std::uint32_t, Absent<1>>>>>;

public:
    StateStore(const P& problem, Budget& budget)
        : problem_(problem), budget_(budget), nodes_(budget.memory), index_(problem, budget) {}
    StateStore(const StateStore&) = delete;
    StateStore& operator=(const StateStore&) = delete;
    ~StateStore() { budget_.memory.refund(owned_); }

    StateId size() const { return size_; }

    [[gnu::always_inline]] decltype(auto) operator[](StateId id) const {
        FORAGE_DETAIL_ASSERT(id < size_);
        return nodes_[id];
    }

    [[gnu::always_inline]] Key key_of(const State& state) const {
        if constexpr (is_tree) {
            return 0;
        } else if constexpr (has_fronts) {
            return static_cast<Key>(hash_dominance_key(problem_, state));
        } else if constexpr (is_hashed) {
            return static_cast<Key>(hash_state(problem_, state));
        } else {
            return checked_number(problem_, state, index_.state_count());
        }
    }

    // This is forced inline, because GCC takes a function that only prefetches for one with no effect, and drops the
    // call.
    [[gnu::always_inline]] void prefetch_slot(Key key) const { index_.prefetch(key); }

    /// Any id will do: one that names no state fetches the first.
    [[gnu::always_inline]] void prefetch_node(StateId id) const { nodes_.prefetch(or_first(id)); }

    /// The state that most likely has this key, or else the first.
    [[gnu::always_inline]] StateId likely_match(Key key) const { return or_first(index_.likely_id(key)); }

    const Index& index() const { return index_; }

    /// Adds a copy outside a search loop, and returns its id; `no_state` when the budget interrupted it.
    StateId add(State state, StateId parent, PathCost cost) {
        return reserve_more(1) ? find_or_add(state, key_of(state), parent, cost).first : no_state;
    }

    /// Lets `count` states be added. It returns false when the budget interrupted it; call it again to go on.
    [[gnu::always_inline]] bool reserve_more(std::size_t count) {
        const std::size_t needed = size_ + count;
        return needed <= room_ || grow(needed);
    }

    /// The state's id, and whether it is new; only then is it moved from. Room must have been reserved.
    [[gnu::always_inline]] std::pair<StateId, bool> find_or_add(State& state, Key key, StateId parent, PathCost cost) {
        const StateId new_id = size();
        StateId id = new_id;
        if constexpr (is_packed) {
            nodes_.fit(cost);
        }
        if constexpr (has_fronts) {
            id = enter_front(state, key, cost);
        } else {
            id = look_up(state, key, new_id);
        }
        if (id != new_id) {
            return {id, false};
        }
        nodes_.place(id, std::move(state), parent, cost, static_cast<std::uint32_t>(key));
        if constexpr (guesses_parents) {
            nodes_.allow_for(id, parent);
        }
        nodes_.grow_to(++size_);
        charge_for(nodes_[id].state);
        return {id, true};
    }

    /// Returns `no_state` when it is not stored.
    StateId find(const State& state) { return size_ == 0 ? no_state : look_up(state, key_of(state), no_state); }

    /// Opens a stored state again, as reached by a cheaper way. Equal states may differ in fields that say how they
    /// were reached, so the state is replaced too.
    [[gnu::always_inline]] void reopen(StateId id, State&& equal, StateId parent, const PathCost& cost) {
        FORAGE_DETAIL_ASSERT(cost < nodes_[id].cost);
        refund_for(nodes_[id].state);
        nodes_.reopen(id, std::move(equal), parent, cost);
        charge_for(nodes_[id].state);
    }

    /// Forgets the newest states of a tree.
    void truncate(StateId count)
        requires is_tree
    {
        for (; size_ > count; --size_, nodes_.pop_back()) {
            refund_for(nodes_[size_ - 1].state);
        }
    }

    std::vector<State> path_to(StateId last) const {
        std::vector<State> path;
        if constexpr (std::is_trivial_v<State> && std::is_copy_assignable_v<State> && !guesses_parents) {
            std::size_t length = 0;
            for (StateId id = last; id != no_state; id = nodes_[id].parent()) {
                ++length;
                FORAGE_DETAIL_ASSERT(length <= size()); // Parents never form a cycle.
            }
            path.resize(length);
            for (StateId id = last; id != no_state; id = nodes_[id].parent()) {
                path[--length] = nodes_[id].state;
            }
        } else { // Such a state may lack assignment, so the path is written in order.
            MemoryAccount unlimited(std::nullopt, budget_.memory.pool());
            Buffer<StateId> backwards(unlimited);
            for (StateId id = last; id != no_state; id = parent_of(id)) {
                backwards.emplace_back(id);
            }
            for (path.reserve(backwards.size()); !backwards.empty(); backwards.pop_back()) {
                path.push_back(nodes_[backwards.back()].state);
            }
        }
        return path;
    }

private:
    /// Where several ids could be the parent's, it is the first that has a step to this state.
    StateId parent_of(StateId id) const {
        StateId parent = nodes_[id].parent();
        if constexpr (guesses_parents) {
            while (parent + Nodes::parent_period < id && !step_cost(problem_, nodes_[parent].state, nodes_[id].state)) {
                parent += Nodes::parent_period;
            }
            parent = nodes_.is_start(id) ? no_state : parent;
        }
        return parent;
    }

    [[gnu::always_inline]] Key key_of_stored(StateId id) const {
        if constexpr (keeps_hashes) {
            return nodes_[id].hash;
        } else {
            return key_of(nodes_[id].state);
        }
    }

    [[gnu::noinline]] bool grow(std::size_t needed) {
        if (needed >= no_state) {
            run_out_of(Limit::state_ids);
        }
        room_ = 0;
        nodes_.reserve_more(needed - size_);
        bool is_ready = true;
        if constexpr (has_fronts) {
            index_.reserve_more(needed - size_);
        } else {
            is_ready = index_.reserve(needed, size_, [this](StateId id) { return key_of_stored(id); });
        }
        room_ = is_ready ? std::min<std::size_t>({nodes_.capacity(), index_.room(), no_state - 1}) : 0;
        return is_ready;
    }

    StateId or_first(StateId id) const { return id & -static_cast<StateId>(id < size()); }

    [[gnu::always_inline]] StateId look_up(const State& state, Key key, StateId new_id) {
        return index_.find_or_enter(key, new_id, [&](auto id) {
            if constexpr (is_dense) {
                return number_of(problem_, nodes_[id].state) == key;
            } else if constexpr (keeps_hashes) {
                return nodes_[id].hash == key && nodes_[id].state == state;
            } else {
                return static_cast<bool>(nodes_[id].state == state);
            }
        });
    }

    /// Returns a state that makes this one needless, or else the next id. It closes those that this one makes needless.
    /// Without costs, states come in order of depth, so an older one is never dearer and never closed.
    [[gnu::always_inline]] StateId enter_front(const State& state, Key key, const PathCost& cost) {
        auto& front = index_.front_of(state, key, [this](StateId id) -> const State& { return nodes_[id].state; });
        const StateId better = index_.find(front, [&](StateId id) {
            return !(cost < nodes_[id].cost) && dominates(problem_, nodes_[id].state, state);
        });
        if (better != no_state) {
            return better;
        }
        index_.add(front, key, [&](StateId id) {
            const bool is_needless = !(nodes_[id].cost < cost) && dominates(problem_, state, nodes_[id].state);
            if (KeepsCosts && is_needless) {
                nodes_[id].close();
            }
            return is_needless;
        });
        return size();
    }

    void charge(std::size_t bytes) {
        budget_.memory.charge(bytes);
        owned_ += bytes;
    }

    void refund(std::size_t bytes) {
        bytes = std::min(owned_, bytes);
        budget_.memory.refund(bytes);
        owned_ -= bytes;
    }

    void charge_for(const State& state) {
        if constexpr (!CopiedAsBytes<State>) {
            charge(owned_by_state(problem_, state));
        }
    }

    void refund_for(const State& state) {
        if constexpr (!CopiedAsBytes<State>) {
            refund(owned_by_state(problem_, state));
        }
    }

    const P& problem_;
    Budget& budget_;
    Nodes nodes_;
    [[no_unique_address]] Index index_;
    StateId size_ = 0;
    std::size_t room_ = 0; ///< Both tables can hold this many states.
    std::size_t owned_ = 0;
};

} // namespace forage::detail
