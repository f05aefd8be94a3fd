// A growable array whose memory is charged to a search. Elements need a constructor only, never assignment.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/memory_account.hpp>
#include <forage/detail/memory/pages.hpp>
#include <forage/detail/state/fields.hpp>

#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

namespace forage::detail {

template <class T>
concept FitsRegisters = CopiedAsBytes<T> && sizeof(T) <= 32;

/// A small value is copied, so that it can stay in registers while other memory is written.
template <class T>
using CopyOrReference = std::conditional_t<FitsRegisters<T>, T, const T&>;

template <class T, std::size_t Alignment = alignof(T)>
class Buffer {
public:
    explicit Buffer(MemoryAccount& account) : account_(&account) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    [[gnu::always_inline]] ~Buffer() { give_back(); }

    T* begin() const { return begin_; }
    T* end() const { return end_; }
    bool empty() const { return begin_ == end_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
    std::size_t capacity() const { return static_cast<std::size_t>(limit_ - begin_); }
    T& operator[](std::size_t index) const {
        FORAGE_DETAIL_ASSERT(index < size());
        return begin_[index];
    }
    T& back() const { return end_[-1]; }

    /// The arguments must not refer into this buffer.
    template <class... Arguments>
    [[gnu::always_inline]] T& emplace_back(Arguments&&... arguments) {
        reserve_one();
        return emplace_reserved(std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
    [[gnu::always_inline]] T& emplace_reserved(Arguments&&... arguments) {
        FORAGE_DETAIL_ASSERT(end_ < limit_);
        T* const element = ::new (static_cast<void*>(end_)) T(std::forward<Arguments>(arguments)...);
        end_ = element + 1;
        return *element;
    }

    /// Writes the element either way, so that there is no branch to mispredict.
    [[gnu::always_inline]] void push_back_if(bool keep, const T& element)
        requires CopiedAsBytes<T>
    {
        reserve_one();
        end_ = ::new (static_cast<void*>(end_)) T(element) + static_cast<std::size_t>(keep);
    }

    /// For a loop that appends through a pointer of its own: how far it may write, and where it stopped.
    T* end_of_room() const { return limit_; }
    void set_end(T* end) { end_ = end; }

    /// Makes room after such a loop's `end`, and returns where that is now.
    [[gnu::noinline]] T* grow_past(T* end) {
        end_ = end;
        grow(1);
        return end_;
    }

    void pop_back() { std::destroy_at(--end_); }

    void truncate(std::size_t new_size) {
        FORAGE_DETAIL_ASSERT(new_size <= size());
        std::destroy(begin_ + new_size, end_);
        end_ = begin_ + new_size;
    }

    void clear() { truncate(0); }

    void reserve_more(std::size_t count) {
        if (static_cast<std::size_t>(limit_ - end_) < count) [[unlikely]] {
            grow(count);
        }
    }

    /// Removes the first `count` elements, and moves the others to the front.
    void drop_front(std::size_t count) {
        if constexpr (CopiedAsBytes<T>) {
            std::memmove(static_cast<void*>(begin_), begin_ + count, (size() - count) * sizeof(T));
            end_ -= count;
        } else {
            move_to_new_block(bytes_, count);
        }
    }

    /// Makes room for `count` elements in a buffer that has no memory yet.
    [[gnu::always_inline]] void reserve_first(std::size_t count) {
        if (!take_first_block(count)) [[unlikely]] {
            grow_block(count);
        }
    }

    /// Replaces the contents by exactly `count` zeros, freeing the old memory first.
    void assign_zeros(std::size_t count)
        requires std::is_trivial_v<T>
    {
        release();
        if (!take_first_block(count)) {
            const std::size_t bytes = block_size(count * sizeof(T));
            adopt(account_->allocate(bytes, Alignment), bytes, 0);
        }
        if (!is_mapped(bytes_)) {
            zero_bytes(begin_, count * sizeof(T));
        }
        end_ = begin_ + count;
    }

    /// Both buffers must have the same account.
    void swap(Buffer& other) noexcept {
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
        std::swap(bytes_, other.bytes_);
    }

    void release() {
        give_back();
        adopt(nullptr, 0, 0);
    }

private:
    [[gnu::always_inline]] void give_back() {
        if (begin_ != nullptr) {
            std::destroy(begin_, end_);
            account_->release(begin_, bytes_, Alignment);
        }
    }

    [[gnu::always_inline]] void reserve_one() {
        if (end_ == limit_) [[unlikely]] {
            grow(1);
        }
    }

    [[gnu::always_inline]] bool take_first_block(std::size_t count) {
        const bool fits = Alignment <= cache_line && count <= MemoryAccount::first_block / sizeof(T);
        void* const block = fits ? account_->take_first_block() : nullptr;
        if (block != nullptr) {
            adopt(block, MemoryAccount::first_block, 0);
        }
        return block != nullptr;
    }

    [[gnu::noinline]] void grow(std::size_t more) {
        if (begin_ != nullptr || !take_first_block(more)) {
            grow_block(size() + more);
        }
    }

    void grow_block(std::size_t count) {
        const bool in_place = CopiedAsBytes<T> && is_mapped(bytes_);
        const std::size_t bytes = account_->grown_size(bytes_, count * sizeof(T), in_place);
        in_place ? adopt(account_->remap(begin_, bytes_, bytes), bytes, size()) : move_to_new_block(bytes, 0);
    }

    /// Leaves the first `dropped` elements behind.
    void move_to_new_block(std::size_t bytes, std::size_t dropped) {
        Buffer larger(*account_);
        larger.adopt(account_->allocate(bytes, Alignment), bytes, 0);
        larger.end_ = std::uninitialized_move(begin_ + dropped, end_, larger.begin_);
        swap(larger);
    }

    [[gnu::always_inline]] void adopt(void* block, std::size_t bytes, std::size_t count) {
        begin_ = static_cast<T*>(block);
        end_ = begin_ + count;
        limit_ = begin_ + (bytes / sizeof(T));
        bytes_ = bytes;
    }

    T* begin_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;
    std::size_t bytes_ = 0;
    MemoryAccount* account_;
};

} // namespace forage::detail
