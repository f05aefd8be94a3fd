// The states that wait to be expanded, least priority first; among equals, the one nearest a goal.
//
// It starts as a ring of lists for integer priorities, and otherwise as a heap; neither costs a small search anything
// to set up. As it grows it chooses again: buckets while integer priorities lie close together, or else a radix queue.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/queue/bucket_queue.hpp>
#include <forage/detail/queue/heap_queue.hpp>
#include <forage/detail/queue/radix_queue.hpp>
#include <forage/detail/queue/ring_queue.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace forage::detail {

/// The tie is exact for small integers, and otherwise keeps their order.
template <class Estimate>
std::uint32_t tie_for(const Estimate& estimate) {
    constexpr std::uint32_t exact_below = 1U << 31U;
    if constexpr (std::integral<Estimate>) {
        return estimate < exact_below ? static_cast<std::uint32_t>(estimate)
                                      : exact_below | std::bit_cast<std::uint32_t>(static_cast<float>(estimate));
    } else if constexpr (std::floating_point<Estimate>) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(std::min<Estimate>(estimate, 1e38)));
    } else {
        return 0;
    }
}

/// `Priority` is `std::uint64_t` or `double`, and never negative, so that its bits sort as its value does.
template <class Priority>
class OpenList {
    using Entry = QueueEntry<std::uint64_t>;

public:
    explicit OpenList(MemoryAccount& account) : ring_(account), heap_(account), buckets_(account), radix_(account) {}

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    [[gnu::always_inline]] StateId top() const { return uses_ring() ? ring_.top() : top_entry().id(); }
    [[gnu::always_inline]] Priority top_priority() const {
        return std::bit_cast<Priority>(uses_ring() ? ring_.top_priority() : top_entry().priority);
    }

    [[gnu::always_inline]] void pop() {
        FORAGE_DETAIL_ASSERT(size_ > 0 && (uses_ring() || size_ == heap_.size() + buckets_.size() + radix_.size()));
        --size_;
        if (uses_ring()) {
            ring_.pop(size_ == 0);
        } else if (uses_buckets()) {
            buckets_.pop();
        } else if (kind_ == Kind::radix) {
            radix_.pop();
        } else {
            heap_.pop();
        }
    }

    [[gnu::always_inline]] void push(Priority priority, Priority estimate, StateId id) {
        const auto bits = std::bit_cast<std::uint64_t>(priority);
        const std::uint32_t tie = tie_for(estimate);
        ++size_;
        if (uses_ring() ? ring_.try_push(bits, tie, id) : uses_buckets() && buckets_.try_push(bits, tie, id))
            [[likely]] {
            return;
        }
        if (kind_ == Kind::radix && size_ < next_choice_) {
            radix_.push(bits, tie, id);
        } else {
            push_and_choose(bits, tie, id);
        }
    }

private:
    enum class Kind : std::uint8_t { ring, heap, buckets, radix };

    static constexpr std::size_t most_buckets = std::size_t{1} << 20U;
    static constexpr std::size_t most_buckets_per_entry = 128;

    bool is_without_ties() const { return buckets_.buckets() != 0 && buckets_.tie_bits() == 0; }
    bool uses_ring() const { return std::integral<Priority> && kind_ == Kind::ring; }
    bool uses_buckets() const { return std::integral<Priority> && kind_ == Kind::buckets; }

    [[gnu::always_inline]] Entry top_entry() const {
        return uses_buckets() ? buckets_.top() : kind_ == Kind::radix ? radix_.top() : heap_.top();
    }

    [[gnu::noinline]] void push_and_choose(std::uint64_t priority, std::uint32_t tie, StateId id) {
        heap_.push(priority, tie, id);
        if (uses_ring()) {
            for (; heap_.size() < size_; ring_.pop(heap_.size() == size_)) {
                heap_.push({ring_.top_priority(), ring_.top_tie(), ring_.top()});
            }
            ring_.release();
            kind_ = Kind::heap;
        }
        if (kind_ == Kind::heap && size_ < next_choice_) {
            return;
        }
        for (; !buckets_.empty(); buckets_.pop()) {
            heap_.push(buckets_.top());
        }
        for (; radix_.size() > 0; radix_.pop()) {
            heap_.push(radix_.top());
        }
        next_choice_ = std::numeric_limits<std::size_t>::max();
        kind_ = std::integral<Priority> && shape_buckets() ? Kind::buckets : Kind::radix;
        if (kind_ == Kind::radix) {
            radix_.push(heap_.top()); // The least comes first, so that the others need no sorting yet.
            heap_.pop();
        }
        for (const Entry& waiting : heap_) {
            kind_ == Kind::radix ? radix_.push(waiting)
                                 : void(buckets_.try_push(waiting.priority, waiting.tie(), waiting.id()));
        }
        heap_.release();
    }

    /// Returns false when the heap's entries lie too far apart for their number.
    bool shape_buckets() {
        std::uint64_t highest = 0;
        std::uint64_t largest_tie = 0;
        for (const Entry& entry : heap_) {
            highest = std::max(highest, entry.priority);
            largest_tie = std::max<std::uint64_t>(largest_tie, entry.tie());
        }
        const std::uint64_t span = highest - heap_.top().priority + 1;
        if (span > most_buckets || highest >> 40U != 0) {
            return false;
        }
        // There are twice as many as are needed and as last time, so that entries seldom move again.
        auto tie_bits = std::max(static_cast<unsigned>(std::bit_width((2 * largest_tie) | 1U)), buckets_.tie_bits());
        // Among so many priorities ties decide little. The newest state then comes first, as in the ring.
        if ((std::bit_ceil(2 * span) << tie_bits > most_buckets && span >= 64) || is_without_ties()) {
            tie_bits = 0;
        }
        const std::size_t last_time = tie_bits == 0 && !is_without_ties() ? 0 : buckets_.buckets();
        const std::size_t count =
            std::max({std::bit_ceil(2 * span) << tie_bits, 2 * last_time, BucketQueue::fewest_buckets});
        if (count > most_buckets) {
            return false;
        }
        if (count > most_buckets_per_entry * size_) {
            next_choice_ = count / most_buckets_per_entry;
            return false;
        }
        buckets_.reshape(count, tie_bits);
        return true;
    }

    RingQueue ring_;
    HeapQueue<std::uint64_t> heap_;
    BucketQueue buckets_;
    RadixQueue radix_;
    std::size_t size_ = 0;
    std::size_t next_choice_ = 32;
    Kind kind_ = std::integral<Priority> ? Kind::ring : Kind::heap;
};

/// The bits of a long double, or of a cost that is no number, cannot be sorted.
template <class Priority>
    requires(!std::same_as<Priority, std::uint64_t> && !std::same_as<Priority, double>)
class OpenList<Priority> {
public:
    explicit OpenList(MemoryAccount& account) : heap_(account) {}

    bool empty() const { return heap_.empty(); }
    std::size_t size() const { return heap_.size(); }
    StateId top() const { return heap_.top().id(); }
    const Priority& top_priority() const { return heap_.top().priority; }
    void pop() { heap_.pop(); }
    void push(const Priority& priority, const Priority& estimate, StateId id) {
        heap_.push({priority, tie_for(estimate), id});
    }

private:
    HeapQueue<Priority> heap_;
};

} // namespace forage::detail
