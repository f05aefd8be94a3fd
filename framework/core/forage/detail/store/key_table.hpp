// Finds a number from a state's dominance key. It holds no keys, but asks a stored state for its own.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/dominance.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace forage::detail {

/// A key costs 16 to 32 bytes.
template <class P>
class KeyTable {
    using State = StateOf<P>;
    using Key = std::remove_cvref_t<decltype(dominance_key_of(std::declval<const P&>(), std::declval<const State&>()))>;

    /// No two such keys have the same hash, so they need no comparing.
    static constexpr bool is_small = std::integral<Key> && sizeof(Key) <= 4 && !HasConstHash<P>;

public:
    struct Slot {
        std::uint32_t hash;
        std::uint32_t number; ///< It is never 0, which marks an empty slot.
    };

    KeyTable(const P& problem, MemoryAccount& memory) : problem_(problem), memory_(memory), slots_(memory) {}

    [[gnu::always_inline]] static std::uint32_t hash_of(const P& problem, const State& state) {
        if constexpr (is_small) {
            return static_cast<std::uint32_t>(dominance_key_of(problem, state)) * 0x9e3779b1U;
        } else {
            return static_cast<std::uint32_t>(hash_dominance_key(problem, state));
        }
    }

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { __builtin_prefetch(slots_.begin() + home(hash)); }

    /// The slot of a state's key, or an empty one. `member(number)` returns a state that has a slot's key.
    [[gnu::always_inline]] Slot& find(const State& state, std::uint32_t hash, const auto& member) {
        if (keys_ == room_) [[unlikely]] {
            grow();
        }
        for (std::size_t place = home(hash);; place = (place + 1) & (slots_.size() - 1)) {
            Slot& slot = slots_[place];
            if (slot.number == 0 ||
                (slot.hash == hash &&
                 (is_small || dominance_key_of(problem_, member(slot.number)) == dominance_key_of(problem_, state)))) {
                return slot;
            }
        }
    }

    /// The number of a key that lies in its first slot and needs no comparing, or else 0.
    [[gnu::always_inline]] std::uint32_t sure_number(std::uint32_t hash) const {
        const Slot slot = slots_[home(hash)];
        return slot.number & -static_cast<std::uint32_t>(is_small && slot.hash == hash);
    }

    /// Says that the empty slot which `find` returned is about to be filled.
    void count_key() { ++keys_; }

private:
    std::size_t home(std::uint32_t hash) const { return std::size_t{hash} >> shift_; }

    [[gnu::noinline]] void grow() {
        Buffer<Slot> old(memory_);
        old.swap(slots_);
        slots_.assign_zeros(std::max<std::size_t>(2 * old.size(), 128));
        room_ = slots_.size() / 2;
        shift_ = 32 - static_cast<unsigned>(std::countr_zero(slots_.size()));
        for (const Slot& slot : old) {
            if (slot.number != 0) {
                std::size_t place = home(slot.hash);
                while (slots_[place].number != 0) {
                    place = (place + 1) & (slots_.size() - 1);
                }
                slots_[place] = slot;
            }
        }
    }

    const P& problem_;
    MemoryAccount& memory_;
    Buffer<Slot> slots_;
    std::size_t keys_ = 0;
    std::size_t room_ = 0;
    unsigned shift_ = 32;
};

} // namespace forage::detail
