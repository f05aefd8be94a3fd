// Three ways to lay out a store's nodes: what is `kept` of a state, its parent and its cost. `nodes[id]` reads the same
// in each.
//
// `place` writes a node into reserved room, and may be called on several threads for different ids. `grow_to` then
// makes those nodes count.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <bit>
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

template <class State, class Cost>
concept FitsNarrowNodes = CopiedAsBytes<State> && sizeof(State) <= 32 && std::is_arithmetic_v<Cost> &&
                          sizeof(Cost) <= 8 && std::endian::native == std::endian::little;

/// A node is 4 bytes for its parent, an integer cost in as few bytes as the dearest needs, and a small state, with no
/// padding. A cost is read and written whole, and reaches into the state's bytes.
template <class State, class Cost>
class NarrowNodes {
    using Bits =
        std::conditional_t<sizeof(Cost) == 8, std::uint64_t,
                           std::conditional_t<sizeof(Cost) == 4, std::uint32_t,
                                              std::conditional_t<sizeof(Cost) == 2, std::uint16_t, std::uint8_t>>>;

public:
    /// This is a copy, of which a compiler loads only what is used.
    struct Node {
        StateId parent() const { return load<std::uint32_t>(bytes) & no_state; }
        bool is_closed() const { return load<std::uint32_t>(bytes) > no_state; }
        void close() const { store(bytes, load<std::uint32_t>(bytes) | ~no_state); }

        State kept;
        Cost cost;
        std::byte* bytes;
    };

    explicit NarrowNodes(MemoryAccount& memory) : bytes_(memory) {}

    [[gnu::always_inline]] Node operator[](StateId id) const {
        std::byte* const node = address(id);
        return {load<State>(node + state_offset_), std::bit_cast<Cost, Bits>(load<Bits>(node + link_size) & mask_),
                node};
    }

    [[gnu::always_inline]] void prefetch(StateId id) const {
        __builtin_prefetch(address(id));
        __builtin_prefetch(address(id) + stride() - 1);
    }

    std::size_t capacity() const { return bytes_.capacity() / stride(); }
    void reserve_more(std::size_t count) { bytes_.reserve_more(count * stride()); }

    bool fits(Cost cost) const { return std::bit_cast<Bits>(cost) <= mask_; }

    /// Lets a node hold this cost, and keeps the capacity.
    [[gnu::always_inline]] void fit(Cost cost) {
        if (!fits(cost)) [[unlikely]] {
            widen(std::bit_cast<Bits>(cost));
        }
    }

    [[gnu::always_inline]] void relink(StateId id, StateId parent, Cost cost) {
        place(id, (*this)[id].kept, parent, cost);
    }

    [[gnu::always_inline]] void grow_to(StateId size) { bytes_.set_end(address(size)); }

    [[gnu::always_inline]] void place(StateId id, const State state, StateId parent, Cost cost) {
        std::byte* const node = address(id);
        std::byte* const its_state = node + state_offset_;
        store(node, parent);
        store(node + link_size, cost);
        store(its_state, state);
    }

private:
    static constexpr std::size_t link_size = sizeof(std::uint32_t);
    static constexpr std::size_t least_width =
        std::integral<Cost> ? sizeof(Cost) - std::min(sizeof(Cost) - 1, sizeof(State)) : sizeof(Cost);

    template <class T>
    [[gnu::always_inline]] static T load(const std::byte* bytes) {
        alignas(T) std::byte copy[sizeof(T)];
        const void* const value = std::memcpy(copy, bytes, sizeof(T));
        return *static_cast<const T*>(value);
    }

    [[gnu::always_inline]] static void store(std::byte* bytes, const auto& value) {
        std::memcpy(bytes, static_cast<const void*>(&value), sizeof value);
    }

    static constexpr Bits mask_for(std::size_t width) { return static_cast<Bits>(UINT64_MAX >> (64 - (8 * width))); }
    std::size_t stride() const { return state_offset_ + sizeof(State); }
    [[gnu::always_inline]] std::byte* address(StateId id) const { return bytes_.begin() + (id * stride()); }

    /// Moves the nodes apart where they lie, the last one first.
    [[gnu::noinline]] void widen(Bits cost) {
        const std::size_t width = (static_cast<std::size_t>(std::bit_width(cost)) + 7) / 8;
        const std::size_t narrow = stride();
        const std::size_t wide = link_size + width + sizeof(State);
        const auto count = static_cast<StateId>(bytes_.size() / narrow);
        bytes_.reserve_more((capacity() * wide) - bytes_.size());
        for (StateId id = count; id-- > 0;) {
            const Node node = (*this)[id];
            std::byte* const moved = bytes_.begin() + (id * wide);
            store(moved, load<std::uint32_t>(node.bytes));
            store(moved + link_size, node.cost);
            store(moved + link_size + width, node.kept);
        }
        state_offset_ = link_size + width;
        mask_ = mask_for(width);
        grow_to(count);
    }

    Buffer<std::byte> bytes_;
    std::size_t state_offset_ = link_size + least_width;
    Bits mask_ = mask_for(least_width);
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
