// A queue of open states for small integer priorities: a little over 4 bytes per entry, and constant time.
//
// Priority and tie make one key. The keys in use lie in a window, which slides over a ring of buckets; a two-level
// bitmap finds the next one that is not empty. A bucket is a stack of ids, in chunks that all buckets share.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/queue/heap_queue.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace forage::detail {

class BucketQueue {
public:
    using Entry = QueueEntry<std::uint64_t>;

    /// Fewer would not fill one word of the upper bitmap.
    static constexpr std::size_t fewest_buckets = 4096;

    explicit BucketQueue(MemoryAccount& account) : tops_(account), chunks_(account), bits_(account), words_(account) {}

    /// With no bits for ties, it ignores them.
    void reshape(std::size_t buckets, unsigned tie_bits) {
        FORAGE_DETAIL_ASSERT(empty() && std::has_single_bit(buckets));
        tops_.assign_zeros(buckets);
        bits_.assign_zeros(buckets / 64);
        words_.assign_zeros(buckets / 64 / 64);
        ring_mask_ = buckets - 1;
        tie_bits_ = tie_bits;
    }

    std::size_t buckets() const { return tops_.size(); }
    unsigned tie_bits() const { return tie_bits_; }
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }

    Entry top() const {
        const auto tie = static_cast<std::uint32_t>(lowest_ & ((std::uint64_t{1} << tie_bits_) - 1));
        return {lowest_ >> tie_bits_, tie, chunks_[tops_[lowest_ & ring_mask_] - 1]};
    }

    /// Returns false when the entry lies outside the window.
    [[gnu::always_inline]] bool try_push(std::uint64_t priority, std::uint32_t tie, StateId id) {
        tie = tie_bits_ == 0 ? 0 : tie;
        const std::uint64_t key = priority << tie_bits_ | tie;
        const std::uint64_t lowest = std::min(lowest_, key);
        const std::uint64_t highest = std::max(highest_, key);
        if (highest - lowest > ring_mask_ || tie >> tie_bits_ != 0 || key >> tie_bits_ != priority) [[unlikely]] {
            return false;
        }
        const std::size_t bucket = key & ring_mask_;
        std::uint32_t top = tops_[bucket];
        if (top % chunk_size == 0) {
            top = new_chunk(top);
            bits_[bucket / 64] |= bit(bucket);
            words_[bucket / 64 / 64] |= bit(bucket / 64);
        }
        chunks_[top] = id;
        tops_[bucket] = top + 1;
        lowest_ = lowest;
        highest_ = highest;
        ++size_;
        return true;
    }

    [[gnu::always_inline]] void pop() {
        const std::size_t bucket = lowest_ & ring_mask_;
        const std::uint32_t top = --tops_[bucket];
        --size_;
        if (top % chunk_size == 1) {
            tops_[bucket] = std::exchange(chunks_[top - 1], free_chunk_);
            free_chunk_ = top - 1;
            if (tops_[bucket] == 0) {
                leave(bucket);
            }
        }
    }

private:
    // A chunk's first word is the bucket's top before that chunk, or the next free chunk. An empty bucket's top is 0.
    static constexpr std::uint32_t chunk_size = 32;
    static constexpr std::uint32_t no_chunk = 1;

    static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position % 64; }

    std::uint32_t new_chunk(std::uint32_t previous_top) {
        std::uint32_t chunk = free_chunk_;
        if (chunk == no_chunk) {
            if (chunks_.size() >= std::numeric_limits<std::uint32_t>::max() - chunk_size) {
                throw OutOfRoom(Limit::state_ids);
            }
            chunk = static_cast<std::uint32_t>(chunks_.size());
            chunks_.reserve_more(chunk_size);
            for (std::uint32_t word = 0; word < chunk_size; ++word) {
                chunks_.emplace_reserved(no_chunk);
            }
        }
        free_chunk_ = std::exchange(chunks_[chunk], previous_top);
        return chunk + 1;
    }

    void leave(std::size_t bucket) {
        bits_[bucket / 64] &= ~bit(bucket);
        if (bits_[bucket / 64] == 0) {
            words_[bucket / 64 / 64] &= ~bit(bucket / 64);
        }
        if (size_ == 0) {
            lowest_ = std::numeric_limits<std::uint64_t>::max();
            highest_ = 0;
        } else {
            lowest_ += (next_occupied(bucket) - bucket) & ring_mask_;
        }
    }

    std::size_t next_occupied(std::size_t bucket) const {
        if (const std::uint64_t later = bits_[bucket / 64] >> bucket % 64; later != 0) {
            return bucket + static_cast<std::size_t>(std::countr_zero(later));
        }
        std::size_t word = ((bucket / 64) + 1) & (bits_.size() - 1);
        while (words_[word / 64] >> word % 64 == 0) {
            word = ((word | 63U) + 1) & (bits_.size() - 1);
        }
        word += static_cast<std::size_t>(std::countr_zero(words_[word / 64] >> word % 64));
        return (word * 64) + static_cast<std::size_t>(std::countr_zero(bits_[word]));
    }

    Buffer<std::uint32_t> tops_;
    Buffer<std::uint32_t> chunks_;
    Buffer<std::uint64_t> bits_;
    Buffer<std::uint64_t> words_;
    std::uint64_t lowest_ = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t highest_ = 0;
    std::uint64_t ring_mask_ = 0;
    std::size_t size_ = 0;
    std::uint32_t free_chunk_ = no_chunk;
    unsigned tie_bits_ = 0;
};

} // namespace forage::detail
