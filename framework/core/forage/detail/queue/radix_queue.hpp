// A queue of open states for priorities that lie far apart, in the same order as HeapQueue: 24 bytes per entry.
//
// Only the entries up to a limit are in a heap. Each of the others waits in the list for the highest six-bit digit in
// which it differs from that limit. Priorities that mostly rise, as in A*, move a few times and are seldom compared.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/queue/heap_queue.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace forage::detail {

template <class Priority>
class RadixQueue {
    using Entry = QueueEntry<Priority>;

public:
    explicit RadixQueue(MemoryAccount& account) : front_(account), links_(account) {}

    bool empty() const { return front_.empty(); }
    const Entry& top() const { return front_.top(); }

    /// It takes an entry in parts, since g++ stores a whole one in halves and then stalls on loading it at once.
    [[gnu::noinline]] void push(Priority priority, std::uint32_t tie, StateId id) {
        const Entry entry{priority, tie, id};
        limit_ = empty() ? entry.bits() : limit_;
        if (entry.bits() <= limit_) {
            front_.push(priority, tie, id);
        } else if (free_ != none) {
            links_[free_].entry = entry;
            enlist(std::exchange(free_, links_[free_].next));
        } else {
            enlist(new_link(entry));
        }
    }

    [[gnu::noinline]] void pop() {
        front_.pop();
        if (front_.empty() && levels_ != 0) {
            refill();
        }
    }

private:
    struct Link {
        Entry entry;
        std::uint32_t next;
    };

    static constexpr std::uint32_t none = 0;
    static constexpr unsigned digit_bits = 6;
    static constexpr std::size_t levels = 11;
    static constexpr std::size_t few = 4;

    std::uint32_t new_link(Entry entry) {
        if (links_.empty()) {
            digits_ = {};
            heads_ = {};
            links_.emplace_back(Link{entry, none}); // Link 0 ends every list.
        } else if (links_.size() == UINT32_MAX) {
            run_out_of(Limit::state_ids);
        }
        links_.emplace_back(Link{entry, none});
        return static_cast<std::uint32_t>(links_.size() - 1);
    }

    [[gnu::always_inline]] void enlist(std::uint32_t link) {
        const std::uint64_t bits = links_[link].entry.bits();
        const unsigned level = (63U - static_cast<unsigned>(std::countl_zero(bits ^ limit_))) / digit_bits;
        const std::uint64_t digit = bits >> (level * digit_bits) & 63U;
        links_[link].next = std::exchange(heads_[level][digit], link);
        digits_[level] |= std::uint64_t{1} << digit;
        levels_ |= 1U << level;
    }

    /// Moves the lowest list to the front; of a long one only the least priority, and the rest to lower levels.
    void refill() {
        const auto level = static_cast<unsigned>(std::countr_zero(levels_));
        const auto digit = static_cast<unsigned>(std::countr_zero(digits_[level]));
        digits_[level] &= digits_[level] - 1;
        levels_ ^= static_cast<unsigned>(digits_[level] == 0) << level;
        const std::uint32_t first = std::exchange(heads_[level][digit], none);

        std::uint64_t least = UINT64_MAX;
        std::uint64_t most = 0;
        std::size_t count = 0;
        for (std::uint32_t link = first; link != none; link = links_[link].next, ++count) {
            least = std::min(least, links_[link].entry.bits());
            most = std::max(most, links_[link].entry.bits());
        }
        limit_ = count <= few ? most : least;
        for (std::uint32_t next = first; next != none;) {
            const std::uint32_t link = std::exchange(next, links_[next].next);
            if (const Entry& entry = links_[link].entry; entry.bits() <= limit_) {
                front_.push(entry.priority, entry.tie(), entry.id());
                links_[link].next = std::exchange(free_, link);
            } else {
                enlist(link);
            }
        }
    }

    HeapQueue<Entry> front_;
    Buffer<Link> links_;
    std::array<std::array<std::uint32_t, 64>, levels> heads_;
    std::array<std::uint64_t, levels> digits_; // A bit for each list in use,
    unsigned levels_ = 0;                      // and one for each level.
    std::uint32_t free_ = none;
    std::uint64_t limit_ = 0;
};

} // namespace forage::detail
