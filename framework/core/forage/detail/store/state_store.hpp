// Every state of a search, stored once and named by a 32-bit id in order of discovery.
//
// A state costs its node, what its form takes beside that, and its share of the index.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/equality_audit.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/store/dense_index.hpp>
#include <forage/detail/store/hash_index.hpp>
#include <forage/detail/store/nodes.hpp>
#include <forage/detail/store/resource_fronts.hpp>
#include <forage/detail/store/state_forms.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage::detail {

/// In a tree every state is new.
struct NoIndex {
    NoIndex(const auto& /*problem*/, Budget& /*budget*/) {}
    static void prefetch(auto /*key*/) {}
};

/// The index that tells all of a problem's states apart.
template <class P>
using IndexOf = std::conditional_t<IsTree<P>, NoIndex, std::conditional_t<IsDense<P>, DenseIndex, HashIndex>>;

/// The index of a search for one best path, which may drop dominated states.
template <class P, class Cost, bool IsLate = false>
using PruningIndexOf =
    std::conditional_t<HasDominance<P> || (IsLate && !IsTree<P>), FrontsOf<P, Cost, IsLate>, IndexOf<P>>;

/// `PathCost` is the problem's `Cost`, `NoCost`, or `NoCostByLayers`.
template <class P, class PathCost, class Index = IndexOf<P>, class Form = FormOf<P>>
class StateStore {
public:
    using Problem = P;
    using State = StateOf<P>;
    using Cost = PathCost;
    using Cursor = typename Form::Cursor;
    using Cursors = std::array<Cursor, 2>;

    static constexpr bool is_hashed = std::is_same_v<Index, HashIndex>;
    static constexpr bool is_dense = std::is_same_v<Index, DenseIndex>;
    static constexpr bool has_fronts = requires { Index::is_late; };
    static constexpr bool is_packed = Form::is_packed;

    /// What the index knows a state by: its number, or its hash.
    using Key = std::conditional_t<is_dense, std::size_t, std::uint32_t>;

    /// A state that waits to be looked up.
    struct Child {
        template <class Source>
        [[gnu::always_inline]] Child(const P& problem, Source&& next, StateId from, PathCost path_cost)
            : Child(key_of(problem, next), std::forward<Source>(next), from, std::move(path_cost)) {
            if constexpr (hashes_bits) {
                key = static_cast<Key>(hash_packed(held.data(), held.size()));
            }
        }

        /// `next` is a state, or is held already.
        template <class Source>
        [[gnu::always_inline]] Child(Key its_key, Source&& next, StateId from, PathCost path_cost)
            : held(Form::hold(std::forward<Source>(next))), key(its_key), parent(from), cost(std::move(path_cost)) {}

        typename Form::Held held;
        Key key;
        StateId parent;
        [[no_unique_address]] PathCost cost;
    };

    StateStore(const P& problem, Budget& budget)
        : problem_(problem), budget_(budget), form_(problem, budget.memory), nodes_(budget.memory),
          index_(problem, budget) {}

    StateId size() const { return size_; }

    /// Where the key is a hash of the packed bits, this leaves it to the child.
    [[gnu::always_inline]] static Key key_of([[maybe_unused]] const P& problem, [[maybe_unused]] const State& state) {
        if constexpr (is_dense) {
            return checked_number(problem, state, static_cast<std::size_t>(problem.state_count()));
        } else if constexpr (has_fronts) {
            return KeyTable<P>::hash_of(problem, state);
        } else if constexpr (is_hashed && !hashes_bits) {
            return index_hash(problem, state);
        } else {
            return 0;
        }
    }

    /// A node has a `cost`, a `parent()`, `is_closed()` and `close()`.
    [[gnu::always_inline]] decltype(auto) operator[](StateId id) const {
        FORAGE_DETAIL_ASSERT(id < size_);
        return nodes_[id];
    }

    /// The state lasts until the cursor is used again, or the store grows.
    [[gnu::always_inline]] decltype(auto) state(StateId id, Cursor& cursor) const {
        return form_.read(nodes_[id].kept, cursor);
    }
    [[gnu::always_inline]] decltype(auto) state(StateId id) const { return state(id, cursors_[0]); }
    [[gnu::always_inline]] decltype(auto) state(const Child& child) const {
        return form_.read(child.held, cursors_[1]);
    }

    /// Reading bits that were only just copied would stall, so a child that is packed is read where it was.
    [[gnu::always_inline]] decltype(auto) state([[maybe_unused]] StateId id,
                                                [[maybe_unused]] const Child& just_added) const {
        if constexpr (is_packed) {
            return state(just_added);
        } else {
            return state(id);
        }
    }

    // This is forced inline, because GCC takes a function that only prefetches for one with no effect, and drops the
    // call.
    [[gnu::always_inline]] void prefetch_slot(Key key) const { index_.prefetch(key); }

    /// Any id will do: one that names no state fetches the first.
    [[gnu::always_inline]] void prefetch_node(StateId id) const { nodes_.prefetch(or_first(id)); }
    [[gnu::always_inline]] void prefetch_bits(StateId id) const { form_.prefetch(nodes_[id].kept); }
    StateId or_first(StateId id) const { return id & -static_cast<StateId>(id < size_); }

    Index& index() { return index_; }
    const Index& index() const { return index_; }

    /// Lets `count` states be added. It returns false when the budget interrupted it; call it again to go on.
    [[gnu::always_inline]] bool reserve_more(std::size_t count) {
        const std::size_t needed = size_ + count;
        return needed <= room_ || grow(needed);
    }

    /// Returns the child's id, which for a new one is the size so far; only then is it moved from. The id of a
    /// dominated child is `no_state`. Room must have been reserved.
    [[gnu::always_inline]] StateId find_or_add(Child& child) {
        if (size_ == no_state) {
            __builtin_unreachable();
        }
        if constexpr (has_fronts) {
            if (!admit(state(child), child.key, child.cost, Index::is_late ? no_state : size_)) {
                return no_state;
            }
        } else if constexpr (is_hashed || is_dense) {
            if (const StateId id = look_up(child, size_); id != size_) {
                return id;
            }
        }
        return append(child);
    }

    /// Returns a state's id, which is `size()` for a new one, or `no_state` when the budget interrupted it.
    StateId find_or_add(const State& state) {
        Child child(problem_, state, no_state, {});
        return reserve_more(1) ? find_or_add(child) : no_state;
    }

    /// Returns `no_state` when it is not stored.
    [[gnu::always_inline]] StateId find(const Child& child) { return size_ == 0 ? no_state : look_up(child, no_state); }
    StateId find(const State& state) { return find(Child(problem_, state, no_state, {})); }

    /// Takes the child's way to a stored state instead, and returns the state's id from now on. If the old node has
    /// children, or its state may differ from the child, it stays as it is, so that every path is made of real steps.
    [[gnu::always_inline]] StateId reroute(StateId id, Child& child) {
        if (can_relink(id)) {
            nodes_.relink(id, child.parent, child.cost);
            return id;
        }
        nodes_[id].close();
        index_.rename(child.key, id, size_);
        ++superseded_;
        return append(child);
    }

    /// Adds a stored state to late fronts, or returns false if it is dominated. Without `adds` it only asks.
    [[gnu::always_inline]] bool settle(StateId id, const State& state, bool adds) {
        return admit(state, key_of(problem_, state), nodes_[id].cost, adds ? id : no_state);
    }

    void report_size() const { budget_.stored = std::max<std::uint64_t>(budget_.stored, distinct_states()); }
    StateId distinct_states() const { return size_ - superseded_; }

    /// Forgets the newest states of a tree.
    void truncate(StateId count) {
        for (; size_ > count; --size_, nodes_.pop_back()) {
            form_.forget(nodes_[size_ - 1].kept);
        }
    }

    /// A state may lack assignment, so the path is written in order.
    std::vector<State> path_to(StateId last) const {
        MemoryAccount unlimited(std::nullopt, budget_.memory.pool());
        Buffer<StateId> backwards(unlimited);
        for (StateId id = last; id != no_state; id = parent_of(id)) {
            backwards.emplace_back(id);
        }
        std::vector<State> path;
        for (path.reserve(backwards.size()); !backwards.empty(); backwards.pop_back()) {
            path.push_back(state(backwards.back()));
        }
        return path;
    }

private:
    template <class Store, class Note>
    friend class SharedExpansion;

    using Kept = typename Form::Kept;
    static constexpr bool hashes_bits = is_hashed && is_packed && HasNoTwins<P>;
    static constexpr bool guesses_parents = is_hashed && std::is_same_v<PathCost, NoCostByLayers> && HasNoTwins<P>;

    using Nodes =
        std::conditional_t<guesses_parents, BreadthFirstNodes<Kept>,
                           std::conditional_t<is_hashed && FitsRegisters<Kept> && std::is_arithmetic_v<PathCost>,
                                              NarrowNodes<Kept, PathCost>, PlainNodes<Kept, PathCost>>>;

    [[gnu::always_inline]] Key key_of_stored(StateId id, [[maybe_unused]] Cursor& cursor) const {
        if constexpr (is_dense) {
            return number_of(problem_, state(id, cursor));
        } else {
            return form_.hash(nodes_[id].kept);
        }
    }

    [[gnu::always_inline]] bool holds(StateId id, const Child& child, Cursors& cursors) const {
        if constexpr (is_dense) {
            return key_of_stored(id, cursors[0]) == child.key;
        } else {
            return form_.equal(nodes_[id].kept, child.held, child.key, cursors);
        }
    }

    [[gnu::always_inline]] StateId look_up(const Child& child, StateId new_id) {
        return index_.find_or_enter(
            child.key, new_id, [&](StateId id) __attribute__((always_inline)) { return holds(id, child, cursors_); });
    }

    [[gnu::always_inline]] bool admit([[maybe_unused]] const State& state, [[maybe_unused]] Key key,
                                      [[maybe_unused]] const PathCost& cost, [[maybe_unused]] StateId id) {
        if constexpr (has_fronts) {
            return index_.admit(*this, state, key, typename Index::Price(cost), id);
        }
        return true;
    }

    [[gnu::always_inline]] bool can_relink(StateId id) const { return HasNoTwins<P> && !nodes_[id].is_closed(); }

    [[gnu::always_inline]] StateId append(Child& child) {
        const StateId id = size_;
        nodes_.fit(child.cost);
        const std::size_t place = form_.allocate(form_.footprint(child.held));
        nodes_.place(id, form_.keep(std::move(child.held), static_cast<std::uint32_t>(child.key), place), child.parent,
                     child.cost);
        if constexpr (guesses_parents) {
            nodes_.allow_for(id, child.parent);
        }
        nodes_.grow_to(size_ = id + 1);
        return id;
    }

    /// Where several ids could be the parent's, it is the first that has a step to this state.
    StateId parent_of(StateId id) const {
        StateId parent = nodes_[id].parent();
        if constexpr (guesses_parents) {
            const auto& child = state(id, cursors_[1]);
            while (parent + Nodes::parent_period < id && !step_cost(problem_, state(parent), child)) {
                parent += Nodes::parent_period;
            }
            parent = nodes_.is_start(id) ? no_state : parent;
        }
        return parent;
    }

    [[gnu::noinline]] bool grow(std::size_t needed) {
        if (needed >= no_state) {
            run_out_of(Limit::state_ids);
        }
        room_ = 0;
        nodes_.reserve_more(needed - size_);
        std::size_t room = std::min<std::size_t>(nodes_.capacity(), no_state - 1);
        if constexpr (is_hashed || is_dense) {
            if (!index_.reserve(needed, size_, [this](StateId id) { return key_of_stored(id, cursors_[0]); })) {
                return false;
            }
            room = std::min(room, index_.room());
        }
        if constexpr ((is_hashed || (has_fronts && !HasDominance<P>)) && NeedsEqualityAudit<P>) {
            room =
                audit_store(*this, cursors_[1], audited_) ? 0 : room; // With no room, the next states come back here.
        }
        room_ = room;
        return true;
    }

    const P& problem_;
    Budget& budget_;
    Form form_;
    Nodes nodes_;
    [[no_unique_address]] Index index_;
    mutable Cursors cursors_{};
    StateId size_ = 0;
    StateId superseded_ = 0; ///< So many nodes have left the index to a cheaper twin.
    StateId audited_ = 0;
    std::size_t room_ = 0; ///< The tables can hold this many states.
};

/// It numbers states in the order that they are first seen, whatever hints their problem gives.
template <class P>
using StateNumbering = StateStore<P, NoCost, HashIndex>;

} // namespace forage::detail
