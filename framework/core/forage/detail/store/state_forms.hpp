// The two forms in which a store keeps states: whole, or packed into bits.
//
// A child is `Held` while it waits to be looked up, and `Kept` in its node once it is new. Reading either takes a
// `Cursor`, in which the state may be rebuilt. To keep a state, `allocate` its `footprint`, and `keep` it there.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/packing.hpp>
#include <forage/detail/store/nodes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace forage::detail {

/// A few small integers, such as coordinates, take one multiplication each (multiply-shift hashing, by Dietzfelbinger).
/// That is quicker than mixing, and neighbouring states collide less often than at random.
template <class P>
[[gnu::always_inline]] inline std::uint32_t index_hash(const P& problem, const StateOf<P>& state) {
    if constexpr (IsKnownByItsBytes<P> && sizeof state % 4 == 0 && sizeof state <= 16) {
        if constexpr (integer_size<StateOf<P>>() <= 4) {
            constexpr std::uint64_t factors[] = {0x9e3779b97f4a7c15U, 0xc2b2ae3d27d4eb4fU, 0xd6e8feb86659fd93U,
                                                 0xa0761d6478bd642fU};
            std::uint64_t sum = 0;
#pragma GCC unroll 4
            for (std::size_t word = 0; word < sizeof state / 4; ++word) {
                sum +=
                    factors[word] * load_word<std::uint32_t>(reinterpret_cast<const std::byte*>(&state) + (4 * word));
            }
            return static_cast<std::uint32_t>(sum >> 32U);
        }
    }
    return static_cast<std::uint32_t>(hash_state(problem, state));
}

template <class P>
class WholeStates {
    using State = StateOf<P>;
    static constexpr bool is_slow_to_hash = !CopiedAsBytes<State> || sizeof(State) > 64;

public:
    static constexpr bool is_packed = false;
    using Held = State;
    using Cursor = Absent<1>;

    struct Kept {
        State state;
        [[no_unique_address]] std::conditional_t<is_slow_to_hash, std::uint32_t, Absent<1>> hash;
    };

    WholeStates(const P& problem, MemoryAccount& memory) : problem_(problem), owned_(memory) {}

    template <class Source>
    [[gnu::always_inline]] static Source&& hold(Source&& state) {
        return std::forward<Source>(state);
    }

    [[gnu::always_inline]] static CopyOrReference<State> read(const Kept& kept, Cursor& /*unused*/) {
        return kept.state;
    }
    [[gnu::always_inline]] static CopyOrReference<State> read(const Held& held, Cursor& /*unused*/) {
        return held; // NOLINT(bugprone-return-const-ref-from-parameter): a child outlasts the reading
    }

    [[gnu::always_inline]] static bool equal(const Kept& kept, const Held& held, [[maybe_unused]] std::uint32_t hash,
                                             auto& /*cursors*/) {
        if constexpr (is_slow_to_hash) {
            return kept.hash == hash && kept.state == held;
        } else {
            return static_cast<bool>(kept.state == held);
        }
    }

    static bool equal(const Held& one, const Held& other, auto& /*cursors*/) { return static_cast<bool>(one == other); }

    [[gnu::always_inline]] std::uint32_t hash(const Kept& kept) const {
        if constexpr (is_slow_to_hash) {
            return kept.hash;
        } else {
            return index_hash(problem_, kept.state);
        }
    }

    static void prefetch(const Kept& /*kept*/) {}

    [[gnu::always_inline]] std::size_t footprint(const Held& held) const { return owned_by_state(problem_, held); }

    [[gnu::always_inline]] std::size_t allocate(std::size_t bytes) {
        owned_.add(bytes);
        return 0;
    }

    static std::size_t reserve(std::size_t /*bytes*/) { return 0; }

    [[gnu::always_inline]] static Kept keep(Held&& held, std::uint32_t hash, std::size_t /*place*/) {
        return {std::move(held), decltype(Kept::hash)(hash)};
    }

    void forget(const Kept& kept) { owned_.remove(std::min(owned_.size(), footprint(kept.state))); }

private:
    const P& problem_;
    Charge owned_;
};

/// The states lie in one array of records. A record is a byte for its size and then the bits. Where the hash cannot be
/// worked out from those, the byte is `has_hash`, and the hash follows it.
template <class P>
class PackedStates {
    using State = StateOf<P>;

public:
    static constexpr bool is_packed = true;
    using Held = PackedState;
    using Cursor = State;

    /// This is the place of a record, in 40 bits.
    struct Kept {
        std::array<std::byte, 5> place;
    };

    PackedStates(const P& /*problem*/, MemoryAccount& memory) : records_(memory) {}

    [[gnu::always_inline]] static Held hold(const State& state) { return packed(state); }
    static Held hold(Held&& held) { return std::move(held); }

    [[gnu::always_inline]] const State& read(const Kept& kept, Cursor& cursor) const {
        unpack(bits_of(record(kept)), cursor);
        return cursor;
    }

    [[gnu::always_inline]] static const State& read(const Held& held, Cursor& cursor) {
        unpack(held.data(), cursor);
        return cursor;
    }

    [[gnu::always_inline]] bool equal(const Kept& kept, const Held& held, std::uint32_t its_hash, auto& cursors) const {
        return held.is_at(bits_of(record(kept))) ||
               (!HasNoTwins<P> && hash(kept) == its_hash && read(kept, cursors[0]) == read(held, cursors[1]));
    }

    static bool equal(const Held& one, const Held& other, auto& cursors) {
        return one == other || (!HasNoTwins<P> && read(one, cursors[0]) == read(other, cursors[1]));
    }

    [[gnu::always_inline]] std::uint32_t hash(const Kept& kept) const {
        const std::byte* const head = record(kept);
        return *head == has_hash ? load_word<std::uint32_t>(head + 1)
                                 : static_cast<std::uint32_t>(hash_packed(head + 1, std::to_integer<unsigned>(*head)));
    }

    [[gnu::always_inline]] void prefetch(const Kept& kept) const {
        __builtin_prefetch(record(kept));
        __builtin_prefetch(record(kept) + 16);
    }

    static std::size_t footprint(const Held& held) { return held.size() + (needs_hash(held) ? 5 : 1); }

    /// Returns the place of that many new bytes.
    [[gnu::always_inline]] std::size_t allocate(std::size_t bytes) {
        const std::size_t place = reserve(bytes);
        records_.set_end(records_.end() + bytes);
        return place;
    }

    /// Lets threads keep states after the place returned, and `allocate` what they used afterwards.
    [[gnu::always_inline]] std::size_t reserve(std::size_t bytes) {
        if ((records_.size() + bytes) >> 40U != 0) {
            run_out_of(Limit::memory);
        }
        records_.reserve_more(bytes + read_ahead);
        return records_.size();
    }

    [[gnu::always_inline]] Kept keep(const Held& held, std::uint32_t hash, std::size_t place) {
        std::byte* const head = records_.begin() + place;
        *head = needs_hash(held) ? has_hash : static_cast<std::byte>(held.size());
        if (needs_hash(held)) {
            std::memcpy(head + 1, &hash, sizeof hash);
        }
        std::byte* const bits = head + footprint(held) - held.size();
        for (std::size_t done = 0; done < held.size(); done += 8) { // There is room to write as far as to read.
            std::memcpy(bits + done, held.data() + done, 8);
            asm(""); // The compiler would call memcpy, which takes longer for so few.
        }
        Kept kept;
        std::memcpy(kept.place.data(), &place, kept.place.size());
        return kept;
    }

private:
    static constexpr std::byte has_hash{255};

    static bool needs_hash(const Held& held) { return !HasNoTwins<P> || held.size() >= 255; }
    static const std::byte* bits_of(const std::byte* head) { return head + (*head == has_hash ? 5 : 1); }

    [[gnu::always_inline]] const std::byte* record(const Kept& kept) const {
        const std::uint64_t low = load_word<std::uint32_t>(kept.place.data());
        return records_.begin() + (low | std::to_integer<std::uint64_t>(kept.place[4]) << 32U);
    }

    Buffer<std::byte> records_;
};

template <class P>
using FormOf = std::conditional_t<PacksStates<P>, PackedStates<P>, WholeStates<P>>;

} // namespace forage::detail
