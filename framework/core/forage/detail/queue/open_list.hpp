// The states that wait to be expanded, least priority first; among equals, the one nearest a goal.
#pragma once

#include <forage/detail/queue/bucket_queue.hpp>
#include <forage/detail/queue/heap_queue.hpp>
#include <forage/detail/queue/radix_queue.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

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

/// It starts with small buckets, in which ties go to the newest state. That is nearly always the one nearest a goal.
/// When it outgrows a queue it chooses again: large buckets while the priorities lie close together, or a radix queue.
class IntegerQueue {
    using Entry = QueueEntry<std::uint64_t>;

public:
    explicit IntegerQueue(MemoryAccount& account)
        : account_(account), small_(account), large_(account), radix_(account) {}

    [[gnu::always_inline]] Entry top() const {
        if (kind_ == Kind::small) [[likely]] {
            return small_.top();
        }
        return kind_ == Kind::large ? large_.top() : radix_.top();
    }

    [[gnu::always_inline]] void pop() {
        if (kind_ == Kind::small) [[likely]] {
            small_.pop();
        } else if (kind_ == Kind::large) {
            large_.pop();
        } else {
            ++pushes_to_choice_;
            radix_.pop();
        }
    }

    [[gnu::always_inline]] void push(std::uint64_t priority, std::uint32_t tie, StateId id) {
        if (kind_ == Kind::small ? small_.try_push(priority, tie, id)
                                 : kind_ == Kind::large && large_.try_push(priority, tie, id)) [[likely]] {
            return;
        }
        if (kind_ == Kind::radix && --pushes_to_choice_ != 0) {
            radix_.push(priority, tie, id);
        } else {
            push_and_choose(priority, tie, id);
        }
    }

private:
    enum class Kind : std::uint8_t { small, large, radix };

    static constexpr std::size_t most_buckets = std::size_t{1} << 20U;
    static constexpr std::size_t most_buckets_per_entry = 128;

    [[gnu::noinline]] void push_and_choose(std::uint64_t priority, std::uint32_t tie, StateId id) {
        Buffer<Entry> waiting(account_);
        for (; !small_.empty() || !large_.empty() || !radix_.empty(); pop()) {
            waiting.emplace_back(top());
        }
        std::ranges::reverse(waiting); // So that the buckets keep the order of equal entries.
        waiting.emplace_back(priority, tie, id);
        kind_ = shape_buckets(waiting) ? Kind::large : Kind::radix;
        if (kind_ == Kind::radix) {
            std::ranges::reverse(waiting); // The least come first, so that the others need no sorting yet.
        }
        for (const Entry& entry : waiting) {
            if (kind_ == Kind::radix) {
                radix_.push(entry.priority, entry.tie(), entry.id());
            } else if (!large_.try_push(entry.priority, entry.tie(), entry.id())) {
                run_out_of(Limit::state_ids);
            }
        }
    }

    /// Returns false when the entries lie too far apart for their number.
    bool shape_buckets(const Buffer<Entry>& waiting) {
        const auto [least, most] = std::ranges::minmax(waiting, {}, &Entry::priority);
        const std::uint64_t span = most.priority - least.priority + 1;
        const std::uint64_t largest_tie = std::ranges::max(waiting, {}, &Entry::rest).tie();
        pushes_to_choice_ = SIZE_MAX / 2;
        if (span > most_buckets || most.priority >> 40U != 0) {
            return false;
        }
        // There are twice as many as are needed and as last time, so that entries seldom move again.
        const bool was_without_ties = large_.buckets() != 0 && large_.tie_bits() == 0;
        auto tie_bits = std::max(static_cast<unsigned>(std::bit_width((2 * largest_tie) | 1U)), large_.tie_bits());
        // Among so many priorities ties decide little.
        if ((std::bit_ceil(2 * span) << tie_bits > most_buckets && span >= 64) || was_without_ties) {
            tie_bits = 0;
        }
        const std::size_t last_time = tie_bits == 0 && !was_without_ties ? 0 : large_.buckets();
        const std::size_t count =
            std::max({std::bit_ceil(2 * span) << tie_bits, 2 * last_time, BucketQueue<false>::fewest_buckets});
        if (count > most_buckets) {
            return false;
        }
        if (count / most_buckets_per_entry > waiting.size()) {
            pushes_to_choice_ = (count / most_buckets_per_entry) - waiting.size();
            return false;
        }
        large_.reshape(count, tie_bits);
        return true;
    }

    MemoryAccount& account_;
    BucketQueue<true> small_;
    BucketQueue<false> large_;
    RadixQueue<std::uint64_t> radix_;
    std::size_t pushes_to_choice_ = 0; ///< Once the radix queue has grown by so many entries, buckets may pay.
    Kind kind_ = Kind::small;
};

template <class Priority>
class OpenList {
public:
    explicit OpenList(MemoryAccount& account) : queue_(account) {}

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    [[gnu::always_inline]] StateId top() const { return queue_.top().id(); }
    [[gnu::always_inline]] Priority top_priority() const { return queue_.top().priority; }

    [[gnu::always_inline]] void pop() {
        --size_;
        queue_.pop();
    }

    [[gnu::always_inline]] void push(const Priority& priority, const Priority& estimate, StateId id) {
        queue_.push(priority, tie_for(estimate), id);
        ++size_;
    }

private:
    using FarApart = std::conditional_t<SortsByBits<Priority>, RadixQueue<Priority>, HeapQueue<QueueEntry<Priority>>>;

    std::conditional_t<std::integral<Priority>, IntegerQueue, FarApart> queue_;
    std::size_t size_ = 0;
};

} // namespace forage::detail
