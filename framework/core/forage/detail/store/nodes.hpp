// Three ways to lay out a store's nodes: what is `kept` of a state, its parent and its cost. `nodes[id]` reads the same
// in each.
//
// `place` writes a node into reserved room, and may be called on several threads for different ids. `grow_to` then
// makes those nodes count.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace forage::detail {

/// A field that takes no room. Two of them share an address only if their tags differ.
template <int Tag>
struct Absent {
    Absent() = default;
    explicit Absent(auto /*ignored*/) {}

    /// Where no cost is kept, no path is cheaper than another.
    constexpr bool operator<(Absent /*other*/) const { return false; }
};

using NoCost = Absent<0>;

/// This also promises that states are stored in breadth-first order.
using NoCostByLayers = Absent<2>;

/// An element may straddle two cache lines.
template <class T>
[[gnu::always_inline]] inline void prefetch_whole(const T* element) {
    __builtin_prefetch(element);
    if constexpr (cache_line % sizeof(T) != 0) {
        __builtin_prefetch(reinterpret_cast<const char*>(element + 1) - 1);
    }
}

/// Any state fits here.
template <class State, class Cost>
class PlainNodes {
public:
    struct Node {
        StateId parent() const { return link & no_state; }
        bool is_closed() const { return link > no_state; }
        void close() { link |= ~no_state; }

        State kept;
        std::uint32_t link; ///< The parent's id, and a top bit for "expanded at this cost".
        [[no_unique_address]] Cost cost;
    };

    explicit PlainNodes(MemoryAccount& memory) : nodes_(memory) {}

    [[gnu::always_inline]] Node& operator[](StateId id) const { return nodes_.begin()[id]; }
    [[gnu::always_inline]] void prefetch(StateId id) const { prefetch_whole(nodes_.begin() + id); }
    std::size_t capacity() const { return nodes_.capacity(); }
    void reserve_more(std::size_t count) { nodes_.reserve_more(count); }

    static bool fits(const Cost& /*cost*/) { return true; }
    static void fit(const Cost& /*cost*/) {}

    [[gnu::always_inline]] void place(StateId id, State&& state, StateId parent, const Cost& cost) {
        ::new (static_cast<void*>(nodes_.begin() + id)) Node{std::move(state), parent, cost};
    }

    [[gnu::always_inline]] void grow_to(StateId size) { nodes_.set_end(nodes_.begin() + size); }
    void pop_back() { nodes_.pop_back(); }

    [[gnu::always_inline]] void relink(StateId id, StateId parent, const Cost& cost) {
        Node& node = (*this)[id];
        node.link = parent;
        node.cost = cost;
    }

private:
    Buffer<Node> nodes_;
};

/// A node is a small state, its parent and its cost, with no padding. An integer cost takes two bytes, and one that
/// needs more lies in an array of its own.
template <class State, class Cost>
class NarrowNodes {
    static constexpr bool is_shortened = std::integral<Cost> && sizeof(Cost) > 2;
    static constexpr std::uint16_t too_long = UINT16_MAX;

    struct [[gnu::packed]] Stored {
        std::byte state[sizeof(State)];
        std::uint32_t link;
        std::conditional_t<is_shortened, std::uint16_t, Cost> cost;
    };

public:
    /// This is a copy, of which a compiler loads only what is used.
    struct Node {
        StateId parent() const { return stored->link & no_state; }
        bool is_closed() const { return stored->link > no_state; }
        void close() const { stored->link |= ~no_state; }

        State kept;
        Cost cost;
        Stored* stored;
    };

    explicit NarrowNodes(MemoryAccount& memory) : nodes_(memory), long_costs_(memory) {}

    [[gnu::always_inline]] Node operator[](StateId id) const {
        Stored* const stored = nodes_.begin() + id;
        alignas(State) std::byte copy[sizeof(State)];
        const void* const state = std::memcpy(copy, stored->state, sizeof copy);
        const bool is_long = __builtin_expect(is_shortened && stored->cost == too_long, 0);
        return {*static_cast<const State*>(state), is_long ? long_costs_.begin()[id] : Cost(stored->cost), stored};
    }

    [[gnu::always_inline]] void prefetch(StateId id) const {
        prefetch_whole(nodes_.begin() + id);
        if (has_long_costs()) {
            __builtin_prefetch(long_costs_.begin() + id);
        }
    }

    std::size_t capacity() const { return nodes_.capacity(); }

    void reserve_more(std::size_t count) {
        nodes_.reserve_more(count);
        if (has_long_costs()) {
            reserve_long_costs();
        }
    }

    bool fits(Cost cost) const { return is_short(cost) || has_long_costs(); }

    /// Lets a node hold this cost.
    [[gnu::always_inline]] void fit(Cost cost) {
        if (!fits(cost)) [[unlikely]] {
            reserve_long_costs();
        }
    }

    [[gnu::always_inline]] void place(StateId id, const State state, StateId parent, Cost cost) {
        std::memcpy(nodes_.begin()[id].state, static_cast<const void*>(&state), sizeof state);
        relink(id, parent, cost);
    }

    [[gnu::always_inline]] void relink(StateId id, StateId parent, Cost cost) {
        Stored& stored = nodes_.begin()[id];
        stored.link = parent;
        stored.cost = static_cast<decltype(stored.cost)>(cost);
        if (!is_short(cost)) [[unlikely]] {
            stored.cost = static_cast<decltype(stored.cost)>(too_long);
            long_costs_.begin()[id] = cost;
        }
    }

    [[gnu::always_inline]] void grow_to(StateId size) { nodes_.set_end(nodes_.begin() + size); }

private:
    static bool is_short(Cost cost) { return !is_shortened || cost < static_cast<Cost>(too_long); }
    bool has_long_costs() const { return is_shortened && long_costs_.begin() != nullptr; }

    [[gnu::noinline]] void reserve_long_costs() {
        long_costs_.reserve_more(nodes_.capacity() - long_costs_.size());
        long_costs_.set_end(long_costs_.begin() + nodes_.capacity());
    }

    Buffer<Stored> nodes_;
    Buffer<Cost> long_costs_;
};

/// In breadth-first order, neighbouring states have neighbouring parents. So a node keeps only the low byte of its
/// parent's id, and each block of nodes keeps its least parent.
template <class State>
class BreadthFirstNodes {
public:
    /// The parent is `parent()`, or else lies a multiple of this after it.
    static constexpr StateId parent_period = 256;

    struct Node {
        StateId parent() const {
            const StateId least = nodes.least_parents_.begin()[id / block_size];
            return least + ((nodes.low_bytes_.begin()[id] - least) % parent_period);
        }

        const State& kept;
        [[no_unique_address]] NoCostByLayers cost;
        const BreadthFirstNodes& nodes;
        StateId id;
    };

    explicit BreadthFirstNodes(MemoryAccount& memory) : states_(memory), low_bytes_(memory), least_parents_(memory) {}

    [[gnu::always_inline]] Node operator[](StateId id) const { return {states_.begin()[id], {}, *this, id}; }
    [[gnu::always_inline]] void prefetch(StateId id) const { prefetch_whole(states_.begin() + id); }
    bool is_start(StateId id) const { return id < starts_; }

    std::size_t capacity() const {
        return std::min({states_.capacity(), low_bytes_.capacity(), least_parents_.capacity() * block_size});
    }

    void reserve_more(std::size_t count) {
        const std::size_t size = states_.size();
        low_bytes_.set_end(low_bytes_.begin() + size);
        least_parents_.set_end(least_parents_.begin() + ((size + block_size - 1) / block_size));
        states_.reserve_more(count);
        low_bytes_.reserve_more(count);
        least_parents_.reserve_more((count / block_size) + 1);
    }

    static bool fits(NoCostByLayers /*cost*/) { return true; }
    static void fit(NoCostByLayers /*cost*/) {}

    [[gnu::always_inline]] void place(StateId id, State&& state, StateId parent, NoCostByLayers /*cost*/) {
        if (parent == no_state) [[unlikely]] {
            parent = 0;
            ++starts_;
        }
        ::new (static_cast<void*>(states_.begin() + id)) State(std::move(state));
        low_bytes_.begin()[id] = static_cast<std::uint8_t>(parent);
        if (id % block_size == 0) {
            least_parents_.begin()[id / block_size] = parent;
        }
    }

    /// One thread must call this for each placed node whose parent may come before that of the node before it.
    [[gnu::always_inline]] void allow_for(StateId id, StateId parent) {
        StateId& least = least_parents_.begin()[id / block_size];
        least = std::min(least, parent);
    }

    [[gnu::always_inline]] void grow_to(StateId size) { states_.set_end(states_.begin() + size); }

private:
    static constexpr StateId block_size = 32;

    Buffer<State> states_;
    Buffer<std::uint8_t> low_bytes_;
    Buffer<StateId> least_parents_;
    StateId starts_ = 0;
};

} // namespace forage::detail
