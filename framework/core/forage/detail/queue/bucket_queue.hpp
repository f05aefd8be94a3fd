// A queue of open states for integer priorities that lie close together, in constant time.
//
// Priority and tie make one key. The keys in use lie in a window, which slides over a ring of buckets; a two-level
// bitmap finds the next one that is not empty. A bucket is a stack of ids, in chunks that all buckets share.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/queue/heap_queue.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace forage::detail {

/// A large one takes a little over 4 bytes per entry. One that `IsSmall` has a fixed shape, ignores ties, and gives
/// each entry a new chunk, so that it has no branch that is hard to predict.
template <bool IsSmall>
class BucketQueue {
public:
    static constexpr std::size_t fewest_buckets = IsSmall ? 256 : 4096;

    explicit BucketQueue(MemoryAccount& account) : tops_(account), chunks_(account), bits_(account) {}

    /// The queue must be empty. With no bits for ties, the newest state of a priority comes first.
    void reshape(std::size_t count, unsigned bits_for_ties) {
        tops_.assign_zeros(count);
        bits_.assign_zeros((count / 64) + (count / 64 / 64));
        tie_bits_ = bits_for_ties;
    }

    std::size_t buckets() const { return IsSmall ? fewest_buckets : tops_.size(); }
    unsigned tie_bits() const { return IsSmall ? 0 : tie_bits_; }
    bool empty() const { return lowest_ > highest_; }

    QueueEntry<std::uint64_t> top() const {
        const std::uint32_t top = tops_[bucket_of(lowest_)];
        const auto tie = IsSmall ? chunks_[top] : static_cast<std::uint32_t>(lowest_ & (bit(tie_bits()) - 1));
        return {lowest_ >> tie_bits(), tie, chunks_[top - 1]};
    }

    /// Returns false when the entry lies outside the window, or a small queue is full.
    [[gnu::always_inline]] bool try_push(std::uint64_t priority, std::uint32_t tie, StateId id) {
        const std::uint32_t sorted_tie = tie_bits() == 0 ? 0 : tie;
        const std::uint64_t key = priority << tie_bits() | sorted_tie;
        const std::uint64_t lowest = std::min(lowest_, key);
        const std::uint64_t highest = std::max(highest_, key);
        if (highest - lowest >= buckets() || sorted_tie >> tie_bits() != 0 || key >> tie_bits() != priority ||
            (chunks_.end_of_room() - chunks_.end() < chunk_size && !make_room())) [[unlikely]] {
            return false;
        }
        const std::size_t bucket = bucket_of(key);
        std::uint32_t top = tops_[bucket];
        if (IsSmall || top % chunk_size == 0) {
            top = new_chunk(top);
            bits_[bucket / 64] |= bit(bucket);
            if constexpr (IsSmall) {
                chunks_[top + 1] = tie; // The next queue will want it.
            } else {
                summary(bucket / 64) |= bit(bucket / 64);
            }
        }
        chunks_[top] = id;
        tops_[bucket] = static_cast<Top>(top + 1);
        lowest_ = lowest;
        highest_ = highest;
        return true;
    }

    [[gnu::always_inline]] void pop() {
        const std::size_t bucket = bucket_of(lowest_);
        const std::uint32_t top = --tops_[bucket];
        if (IsSmall || top % chunk_size == 1) {
            tops_[bucket] = static_cast<Top>(chunks_[top - 1]);
            if constexpr (!IsSmall) {
                chunks_[top - 1] = std::exchange(free_, top);
            }
            bits_[bucket / 64] ^= static_cast<std::uint64_t>(tops_[bucket] == 0) << bucket % 64;
            const std::uint64_t later = bits_[bucket / 64] >> bucket % 64;
            lowest_ = later != 0 ? lowest_ + static_cast<unsigned>(std::countr_zero(later)) : leave_word(bucket / 64);
        }
    }

private:
    /// A small queue's tables lie inside it, which saves a small search their setting up.
    template <class T, std::size_t Size>
    struct Fixed : std::array<T, Size> {
        explicit Fixed(MemoryAccount& /*account*/) {
            Size > 4 ? zero_bytes(this->data(), Size * sizeof(T)) : this->fill(0);
        }
    };

    template <class T, std::size_t SmallSize>
    using Table = std::conditional_t<IsSmall, Fixed<T, SmallSize>, Buffer<T>>;
    using Top = std::conditional_t<IsSmall, std::uint16_t, std::uint32_t>;

    // A chunk's first word is the bucket's top before that chunk, or the next value of `free_`.
    static constexpr std::uint16_t chunk_size = IsSmall ? 3 : 32;

    static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position % 64; }
    std::size_t bucket_of(std::uint64_t key) const { return key & (buckets() - 1); }
    std::uint64_t& summary(std::size_t word) { return bits_[(buckets() + word) / 64]; }

    [[gnu::noinline]] bool make_room() {
        if (chunks_.size() >= (IsSmall ? 8192 * chunk_size : INT32_MAX)) {
            return false;
        }
        chunks_.reserve_more(chunk_size);
        return true;
    }

    /// Returns the place for its first id.
    [[gnu::always_inline]] std::uint32_t new_chunk(std::uint32_t previous_top) {
        if (!IsSmall && free_ != 0) {
            return std::exchange(free_, std::exchange(chunks_[free_ - 1], previous_top));
        }
        const auto chunk = static_cast<std::uint32_t>(chunks_.size());
        chunks_.emplace_reserved(previous_top);
        chunks_.set_end(chunks_.end() + (chunk_size - 1));
        return chunk + 1;
    }

    /// Returns the next key in use, which lies past this word of the bitmap.
    std::uint64_t leave_word(std::size_t word) {
        if (!IsSmall && bits_[word] == 0) {
            summary(word) &= ~bit(word);
        }
        if (lowest_ == highest_) {
            highest_ = 0;
            return UINT64_MAX;
        }
        std::uint64_t key = (lowest_ | 63U) + 1;
        for (word = bucket_of(key) / 64; bits_[word] == 0; word = bucket_of(key) / 64) {
            const std::uint64_t later = IsSmall ? 2 : summary(word) >> word % 64;
            key += 64 * (later != 0 ? static_cast<unsigned>(std::countr_zero(later)) : 64 - (word % 64));
        }
        return key + static_cast<unsigned>(std::countr_zero(bits_[word]));
    }

    Table<Top, 256> tops_; ///< An empty bucket's top is 0.
    Buffer<std::uint32_t> chunks_;
    Table<std::uint64_t, 4> bits_; ///< It has a bit for each bucket, and then a summary with one for each word.
    std::uint64_t lowest_ = UINT64_MAX;
    std::uint64_t highest_ = 0;
    std::uint32_t free_ = 0; ///< This is the place for the first id of a free chunk, or 0.
    unsigned tie_bits_ = 0;
};

} // namespace forage::detail
