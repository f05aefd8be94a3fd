// Counts the bytes that a search holds, and supplies the blocks of its tables.
//
// A table's first block lies inside the account, so a tiny search allocates nothing. Later blocks come from the
// workspace's pool if there is one, and otherwise from the system.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/block_pool.hpp>
#include <forage/detail/memory/pages.hpp>
#include <forage/result.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <optional>
#include <utility>

namespace forage::detail {

/// This is thrown when a table cannot grow, so that it ends a search just as a failed allocation does.
struct OutOfRoom : std::bad_alloc {
    explicit OutOfRoom(Limit reached) : limit(reached) {}
    Limit limit;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void run_out_of(Limit limit) { throw OutOfRoom(limit); }

class MemoryAccount {
public:
    static constexpr std::size_t first_block = 1024;

    explicit MemoryAccount(std::optional<std::size_t> limit, BlockPool* pool = nullptr)
        : limit_(limit.value_or(std::numeric_limits<std::size_t>::max())), pool_(pool) {}
    MemoryAccount(const MemoryAccount&) = delete;
    MemoryAccount& operator=(const MemoryAccount&) = delete;

    std::size_t available() const { return limit_ - used_; }
    BlockPool* pool() const { return pool_; }
    std::size_t peak() const { return peak_; }

    void charge(std::size_t bytes) {
        if (bytes == 0) { // So states that own nothing cost no instruction.
            return;
        }
        if (bytes > available()) {
            run_out_of(Limit::memory);
        }
        used_ += bytes;
        peak_ = std::max(peak_, used_);
    }

    void refund(std::size_t bytes) {
        FORAGE_DETAIL_ASSERT(bytes <= used_);
        used_ -= bytes;
    }

    /// Returns a block of `first_block` bytes, or null when none is left or the limit calls for smaller ones.
    [[gnu::always_inline]] void* take_first_block() {
        if (idle_blocks_ == 0 || available() < 16 * first_block) [[unlikely]] {
            return nullptr;
        }
        charge(first_block);
        const auto index = static_cast<std::size_t>(std::countr_zero(idle_blocks_));
        idle_blocks_ &= idle_blocks_ - 1;
        return blocks_ + (index * first_block);
    }

    [[gnu::noinline]] void* allocate(std::size_t bytes, std::size_t alignment) {
        if (bytes > available()) {
            run_out_of(Limit::memory);
        }
        void* const block = is_pooled(bytes, alignment) ? pool_->take(bytes) : allocate_block(bytes, alignment);
        charge(bytes);
        return block;
    }

    [[gnu::always_inline]] void release(void* block, std::size_t bytes, std::size_t alignment) {
        refund(bytes);
        const auto offset = reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(blocks_);
        if (offset < sizeof blocks_) {
            idle_blocks_ |= 1U << (offset / first_block);
        } else {
            release_outside(block, bytes, alignment);
        }
    }

    /// Grows a mapped block without a copy. On failure the block is left as it was.
    [[gnu::noinline]] void* remap(void* block, std::size_t bytes, std::size_t new_bytes) {
        if (new_bytes - bytes > available()) {
            run_out_of(Limit::memory);
        }
        void* const larger = remap_pages(block, bytes, new_bytes);
        charge(new_bytes - bytes);
        return larger;
    }

    /// The size that a table of `bytes` should grow to. `in_place` says that it grows without a copy.
    [[gnu::noinline]] std::size_t grown_size(std::size_t bytes, std::size_t needed, bool in_place) const {
        std::size_t step = bytes < 64 * first_block ? 3 * bytes : bytes;
        step = in_place ? bytes / 8 : step;
        // Near the memory limit, smaller steps let the search use what is left.
        const std::size_t kept = in_place ? bytes : 0;
        while (step > 0 && block_size(bytes + step) - kept > available() / 2) {
            step /= 2;
        }
        const std::size_t first = std::min(first_block, available() / 16);
        return block_size(std::max({needed, bytes + std::max(step, in_place ? 0 : bytes / 8), first}));
    }

private:
    bool is_pooled(std::size_t bytes, std::size_t alignment) const {
        return pool_ != nullptr && BlockPool::serves(bytes, alignment);
    }

    [[gnu::noinline]] void release_outside(void* block, std::size_t bytes, std::size_t alignment) {
        is_pooled(bytes, alignment) ? pool_->give_back(block, bytes) : free_block(block, bytes, alignment);
    }

    static constexpr unsigned block_count = 6;

    std::size_t limit_;
    std::size_t used_ = 0;
    std::size_t peak_ = 0;
    BlockPool* pool_;
    unsigned idle_blocks_ = (1U << block_count) - 1;
    alignas(cache_line) std::byte blocks_[block_count * first_block];
};

/// Bytes outside any Buffer, which count as a search's memory while this lasts.
class Charge {
public:
    explicit Charge(MemoryAccount& account, std::size_t bytes = 0) : account_(account) { add(bytes); }
    Charge(Charge&& other) noexcept : account_(other.account_), bytes_(std::exchange(other.bytes_, 0)) {}
    ~Charge() { clear(); }

    std::size_t size() const { return bytes_; }
    void clear() { remove(bytes_); }
    void swap(Charge& other) noexcept { std::swap(bytes_, other.bytes_); }

    void add(std::size_t bytes) {
        account_.charge(bytes);
        bytes_ += bytes;
    }

    void remove(std::size_t bytes) {
        account_.refund(bytes);
        bytes_ -= bytes;
    }

private:
    MemoryAccount& account_;
    std::size_t bytes_ = 0;
};

} // namespace forage::detail
