// A binary heap of open states, for priorities of any type.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/state_id.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>

namespace forage::detail {

/// A priority is never negative, so the bits of these types sort as their values do.
template <class Priority>
concept SortsByBits = std::same_as<Priority, std::uint64_t> || std::same_as<Priority, double>;

/// Entries are ordered by priority, then by the smaller `tie`, then newest first.
template <class Priority>
struct QueueEntry {
    QueueEntry(Priority its_priority, std::uint32_t its_tie, StateId its_id)
        : rest(std::uint64_t{its_tie} << 32U | ~its_id), priority(its_priority) {}

    std::uint32_t tie() const { return static_cast<std::uint32_t>(rest >> 32U); }
    StateId id() const { return ~static_cast<StateId>(rest); }
    std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(priority); }

    [[gnu::always_inline]] bool operator<(const QueueEntry& other) const {
        if constexpr (SortsByBits<Priority>) { // One wide comparison has no branch.
            return (Uint128{bits()} << 64U | rest) < (Uint128{other.bits()} << 64U | other.rest);
        } else {
            return priority < other.priority || (priority == other.priority && rest < other.rest);
        }
    }

    std::uint64_t rest;
    Priority priority;
};

template <class Entry>
class HeapQueue {
public:
    explicit HeapQueue(MemoryAccount& account) : entries_(account) {}

    bool empty() const { return entries_.empty(); }
    const Entry& top() const { return entries_[0]; }

    [[gnu::always_inline]] void push(const auto&... parts) {
        entries_.emplace_back(Entry{parts...});
        std::push_heap(entries_.begin(), entries_.end(), is_later);
    }

    [[gnu::always_inline]] void pop() {
        std::pop_heap(entries_.begin(), entries_.end(), is_later);
        entries_.pop_back();
    }

private:
    static constexpr auto is_later = [](const Entry& one, const Entry& other) { return other < one; };

    Buffer<Entry> entries_;
};

} // namespace forage::detail
