// Finds a number from a state's dominance key. It holds no keys, but asks its owner to compare them.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/dominance.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace forage::detail {

template <class P>
[[gnu::always_inline]] inline bool have_one_key(const P& problem, const StateOf<P>& one, const StateOf<P>& other) {
    return static_cast<bool>(dominance_key_of(problem, one) == dominance_key_of(problem, other));
}

/// No two such keys have the same hash, so they need no comparing.
template <class P>
concept HasSmallKeys = !HasConstHash<P> && requires(const P& problem, const StateOf<P>& state) {
    requires std::integral<std::remove_cvref_t<decltype(dominance_key_of(problem, state))>>;
    requires sizeof(dominance_key_of(problem, state)) <= 4;
};

/// A key costs 16 to 32 bytes.
template <class P, bool IsSmall = HasSmallKeys<P>>
class KeyTable {
public:
    struct Slot {
        std::uint32_t hash;
        std::uint32_t number; ///< It is never 0, which marks an empty slot.
    };

    explicit KeyTable(MemoryAccount& memory) : memory_(memory), slots_(memory) {}

    [[gnu::always_inline]] static std::uint32_t hash_of(const P& problem, const StateOf<P>& state) {
        if constexpr (IsSmall) {
            return static_cast<std::uint32_t>(dominance_key_of(problem, state)) * 0x9e3779b1U;
        } else {
            return static_cast<std::uint32_t>(hash_dominance_key(problem, state));
        }
    }

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { __builtin_prefetch(slots_.begin() + home(hash)); }

    /// The slot of a state's key, or an empty one. `has_key(number)` compares that key with a slot's.
    [[gnu::always_inline]] Slot& find(std::uint32_t hash, const auto& has_key) {
        if (2 * keys_ >= mask_) [[unlikely]] {
            grow();
        }
        for (std::size_t place = home(hash);; place = (place + 1) & mask_) {
            Slot& slot = slots_[place];
            if (slot.number == 0 || (slot.hash == hash && (IsSmall || has_key(slot.number)))) {
                return slot;
            }
        }
    }

    /// The number of a key that lies in its first slot and needs no comparing, or else 0.
    [[gnu::always_inline]] std::uint32_t sure_number(std::uint32_t hash) const {
        const Slot slot = slots_[home(hash)];
        return slot.number & -static_cast<std::uint32_t>(IsSmall && slot.hash == hash);
    }

    /// Writes to the slot that `find` returned.
    [[gnu::always_inline]] void set(Slot& slot, std::uint32_t hash, std::uint32_t number) {
        keys_ += slot.number == 0 ? 1 : 0;
        slot = {hash, number};
    }

    /// Keeps the slots unless they are far too many, so that emptying them costs no more than filling them did.
    void clear() {
        if (keys_ > 0) {
            assign_empty(slots_.size() > 16 * keys_ ? std::bit_ceil(4 * keys_) : slots_.size());
            keys_ = 0;
        }
    }

private:
    std::size_t home(std::uint32_t hash) const { return std::size_t{hash} >> shift_; }

    void assign_empty(std::size_t count) {
        count = std::max<std::size_t>(count, 128);
        if (count == slots_.size()) {
            zero_bytes(slots_.begin(), count * sizeof(Slot));
        } else {
            slots_.assign_zeros(count);
            mask_ = count - 1;
            shift_ = 32 - static_cast<unsigned>(std::countr_zero(count));
        }
    }

    [[gnu::noinline]] void grow() {
        Buffer<Slot> old(memory_);
        old.swap(slots_);
        assign_empty(2 * old.size());
        for (const Slot& slot : old) {
            if (slot.number != 0) {
                std::size_t place = home(slot.hash);
                while (slots_[place].number != 0) {
                    place = (place + 1) & mask_;
                }
                slots_[place] = slot;
            }
        }
    }

    MemoryAccount& memory_;
    Buffer<Slot> slots_;
    std::size_t keys_ = 0;
    std::size_t mask_ = 0;
    unsigned shift_ = 32;
};

} // namespace forage::detail
