// Finds a state's id from its hash: open addressing over groups of eight 32-bit slots, compared at once.
//
// The top of a hash picks the group. A slot is zero, or holds id + 1 in its low bits and the bottom of the hash in the
// bits that ids do not need yet. A large table is between 54% and 81% full, so a state costs 5 to
// 7.4 bytes. Nothing is ever erased, and the table grows by being freed and refilled from the states, so two tables
// never exist at once. The newest state is refilled first, so that it is found before a twin that it has superseded.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace forage::detail {

class HashIndex {
public:
    template <class P>
    HashIndex(const P& /*problem*/, Budget& budget) : slots_(budget.memory), budget_(budget) {}

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const {
        __builtin_prefetch(slots_.begin() + place_of(hash));
    }

    /// The id of the state that most likely has this hash, or a value that is no id. It takes no branch.
    [[gnu::always_inline]] StateId likely_id(std::uint32_t hash) const {
        const std::size_t home = home_of(hash);
        const std::uint32_t* const group = &slots_[home];
        const std::uint32_t* const second = &slots_[home ^ group_size];
        // If this cache line is full, a probe will go on to the next.
        const bool is_full = std::min(group[group_size - 1], second[group_size - 1]) != 0;
        __builtin_prefetch(&slots_[home ^ (static_cast<std::size_t>(is_full) * 2 * group_size)]);
        const unsigned further = slots_with(second, ~id_mask_, tag_of(hash)) & -unsigned{group[group_size - 1] != 0};
        const unsigned matches = slots_with(group, ~id_mask_, tag_of(hash)) | further << group_size;
        const std::uint32_t slot = slots_[home ^ static_cast<unsigned>(std::countr_zero(matches | 0x8000U))];
        return (slot & id_mask_ & -static_cast<std::uint32_t>(matches != 0)) - 1;
    }

    /// The id for which `is_it(id)` holds. If there is none, `new_id` is entered (unless it is `no_state`) and
    /// returned.
    [[gnu::always_inline]] StateId find_or_enter(std::uint32_t hash, StateId new_id, const auto& is_it) {
        return probe_any(hash, new_id, is_it).first;
    }

    void rename(std::uint32_t hash, StateId id, StateId new_id) {
        *probe_any(hash, no_state, [id](StateId other) { return other == id; }).second += new_id - id;
    }

    /// A table of 32 blocks or more has a multiple of 32, so a part is a run of whole blocks.
    static std::size_t part_of(std::uint32_t hash, std::size_t parts) { return (hash >> 27U) * parts / 32; }

    /// Works as `find_or_enter` does, within the hash's own block, and returns the slot too. Adding to a slot adds to
    /// its id. The slot is null if the block is full.
    [[gnu::always_inline]] std::pair<StateId, std::uint32_t*> claim(std::uint32_t hash, StateId new_id,
                                                                    const auto& is_it) {
        return probe<true>(hash, new_id, is_it);
    }

    std::size_t room() const { return room_; }

    /// Makes room for `needed` states, of which `count` exist. When the budget interrupts it, call it again.
    bool reserve(std::size_t needed, StateId count, const auto& hash_of) {
        if (needed > room_) {
            resize(needed, count);
        }
        while (missing_ > 0) {
            const StateId first = missing_ - std::min(missing_, poll_interval);
            refill<false>(first, missing_, [](std::uint32_t /*hash*/) { return true; }, hash_of);
            missing_ = first;
            if (missing_ > 0 && !budget_.allow_more_time()) {
                return false;
            }
        }
        return true;
    }

    /// Grows the table if it must, and lets each of `parts` owners refill its own part. `reserve` does what is left.
    void reserve_together(std::size_t needed, StateId count, auto& rounds, std::size_t parts, const auto& hash_of) {
        if (needed <= room_) {
            return;
        }
        resize(needed, count);
        FORAGE_DETAIL_ASSERT(slots_.size() % (32 * block_slots) == 0);
        std::atomic<bool> has_overflowed{false};
        while (missing_ > 0) {
            const auto first = static_cast<StateId>(missing_ - std::min(std::size_t{missing_}, parts * poll_interval));
            const auto refill_part = [&](std::size_t number) {
                const auto owns = [=](std::uint32_t hash) { return part_of(hash, parts) == number; };
                if (!refill<true>(first, missing_, owns, hash_of)) {
                    has_overflowed = true;
                }
            };
            rounds.run(parts, std::cref(refill_part));
            missing_ = first;
        }
        if (has_overflowed) { // The hash is so poor that one thread must start again.
            slots_.assign_zeros(slots_.size());
            missing_ = count;
        }
    }

private:
    static constexpr std::uint32_t group_size = 8;
    static constexpr std::size_t block_slots = 1024; ///< A probe tries all of its block before it leaves.
    static constexpr std::size_t large_size = std::size_t{1} << 22U;
    static constexpr std::size_t largest_small_size = std::size_t{1} << 14U;
    static constexpr StateId poll_interval = 1U << 16U;

    [[gnu::always_inline]] std::size_t place_of(std::uint32_t hash) const { return hash * size_ >> 32U; }
    [[gnu::always_inline]] std::size_t home_of(std::uint32_t hash) const {
        return place_of(hash) / group_size * group_size;
    }
    [[gnu::always_inline]] std::uint32_t tag_of(std::uint32_t hash) const { return hash * (id_mask_ + 1); }

    /// A small table is kept so empty that the first slot tried nearly always decides.
    [[gnu::always_inline]] std::pair<StateId, std::uint32_t*> probe_any(std::uint32_t hash, StateId new_id,
                                                                        const auto& is_it) {
        const std::uint32_t mask = id_mask_;
        if (mask >= largest_small_size) {
            return probe<false>(hash, new_id, is_it);
        }
        const std::uint32_t tag = tag_of(hash);
        for (std::size_t place = place_of(hash);; place = (place + 1) & mask) {
            std::uint32_t* const slot = slots_.begin() + place;
            if (*slot == 0) {
                if (new_id != no_state) {
                    *slot = tag | (new_id + 1);
                }
                return {new_id, slot};
            }
            if (const StateId id = (*slot ^ tag) - 1; id < mask && is_it(id)) [[likely]] {
                return {id, slot};
            }
        }
    }

    template <bool StaysInBlock>
    [[gnu::always_inline]] std::pair<StateId, std::uint32_t*> probe(std::uint32_t hash, StateId new_id,
                                                                    const auto& is_it) {
        const std::uint32_t tag = tag_of(hash);
        // Exclusive or, unlike addition, keeps the second group tried in the cache line of the first.
        for (std::size_t home = home_of(hash), distance = 0;;) {
            std::uint32_t* const group = &slots_[home ^ distance];
            const unsigned empty = slots_with(group, ~0U, 0);
            for (unsigned matches = slots_with(group, ~id_mask_, tag) & ~empty; matches != 0; matches &= matches - 1) {
                std::uint32_t* const slot = group + std::countr_zero(matches);
                if (const StateId id = (*slot & id_mask_) - 1; is_it(id)) {
                    return {id, slot};
                }
            }
            if (empty != 0) [[likely]] {
                std::uint32_t* const slot = group + std::countr_zero(empty);
                if (new_id != no_state) {
                    *slot = tag | (new_id + 1);
                }
                return {new_id, slot};
            }
            distance = (distance + group_size) % block_slots;
            if (distance == 0) [[unlikely]] {
                if constexpr (StaysInBlock) {
                    return {};
                }
                home = (home + block_slots) % slots_.size();
            }
        }
    }

    /// Enters those states from `first` to `end` whose hash it `owns`, each some time after it has fetched their slot.
    /// It returns false if it must stay in a block that is full.
    template <bool StaysInBlock>
    bool refill(StateId first, StateId end, const auto owns, const auto& hash_of) {
        constexpr std::size_t lead = 48;
        std::array<std::uint32_t, 256> hashes; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::array<StateId, 256> ids;          // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (std::size_t found = 0, fetched = 0, entered = 0; first < end || entered < found;) {
            for (const StateId last = end - std::min(end - first, 128U); end > last;) {
                const std::uint32_t hash = hashes[found % 256] = hash_of(--end);
                ids[found % 256] = end;
                found += owns(hash) ? 1 : 0;
            }
            for (; entered < found && (fetched < found || first == end); ++entered) {
                for (; fetched < std::min(found, entered + lead); ++fetched) {
                    prefetch(hashes[fetched % 256]);
                }
                const auto never = [](StateId /*id*/) { return false; };
                if constexpr (!StaysInBlock) {
                    probe_any(hashes[entered % 256], ids[entered % 256], never);
                } else if (probe<true>(hashes[entered % 256], ids[entered % 256], never).second == nullptr) {
                    return false;
                }
            }
        }
        return true;
    }

    /// A bit for each slot of the group whose `mask` bits equal `value`.
    [[gnu::always_inline]] static unsigned slots_with(const std::uint32_t* group, std::uint32_t mask,
                                                      std::uint32_t value) {
#ifdef __SSE2__
        const auto half = [&](const std::uint32_t* four) {
            const __m128i slots = _mm_load_si128(reinterpret_cast<const __m128i*>(four));
            return _mm_cmpeq_epi32(_mm_and_si128(slots, _mm_set1_epi32(static_cast<int>(mask))),
                                   _mm_set1_epi32(static_cast<int>(value)));
        };
        const __m128i words = _mm_packs_epi32(half(group), half(group + 4));
        return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(words, _mm_setzero_si128())));
#else
        unsigned found = 0;
        for (std::uint32_t slot = 0; slot < group_size; ++slot) {
            found |= static_cast<unsigned>((group[slot] & mask) == value) << slot;
        }
        return found;
#endif
    }

    void resize(std::size_t needed, StateId count) {
        const std::size_t old_size = slots_.size();
        const std::size_t affordable = old_size + (budget_.memory.available() / sizeof(std::uint32_t));
        const std::size_t doubled = old_size == 0 ? first_size(affordable) : 2 * old_size;
        std::size_t size =
            std::bit_ceil(std::max({needed + (needed / 3) + 1, std::min(3 * needed, 2 * largest_small_size), doubled}));
        if (old_size >= large_size) {
            const std::size_t bytes = std::max(needed + (needed / 3), old_size / 5 * 8) * sizeof(std::uint32_t);
            size = std::min<std::size_t>(block_size(bytes) / sizeof(std::uint32_t), std::size_t{1} << 32U);
        } else if (old_size != 0 && size <= large_size / 4 && size <= affordable / 16) {
            size *= 2; // Small tables grow faster, since refilling costs more than their memory does.
        }
        // Near the memory limit a fuller table, though slower, holds more states than a larger one leaves room for.
        const std::size_t fullest = old_size - (old_size / 16);
        if (size > affordable / 2 && needed < fullest) {
            room_ = fullest;
            return;
        }
        slots_.assign_zeros(size);
        room_ = size <= largest_small_size ? size / 3 : size / 16 * (size >= large_size ? 13 : 12);
        id_mask_ = static_cast<std::uint32_t>(std::bit_ceil(size) - 1);
        size_ = size;
        missing_ = count;
        if (Workspace* const workspace = budget_.options().workspace; workspace != nullptr && old_size != 0) {
            workspace->index_slots_ = (2 * std::min(size, largest_small_size)) - 1;
        }
    }

    /// Clearing a table is far quicker than refilling one, so a search begins with the size that those before it
    /// needed. That shrinks while none needs more.
    std::size_t first_size(std::size_t affordable) {
        Workspace* const workspace = budget_.options().workspace;
        const std::size_t usual = workspace != nullptr ? workspace->index_slots_ -= workspace->index_slots_ / 64 : 0;
        return std::max<std::size_t>(std::bit_floor(std::min(usual, affordable / 16)), 256);
    }

    Buffer<std::uint32_t, cache_line> slots_;
    std::uint32_t id_mask_ = 0;
    std::uint64_t size_ = 0;
    std::size_t room_ = 0;
    StateId missing_ = 0; ///< The ids below this wait to be refilled.
    Budget& budget_;
};

} // namespace forage::detail
