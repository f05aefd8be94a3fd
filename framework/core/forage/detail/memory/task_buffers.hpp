// Buffers that threads fill side by side, with no lock.
#pragma once

#include <forage/detail/memory/buffer.hpp>

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace forage::detail {

/// Another core has read this buffer since it was last filled. Taking its lines back ahead of time keeps the writes
/// from waiting. On x86-64, `__builtin_prefetch` would only fetch them for reading.
template <class T>
[[gnu::always_inline]] inline void append_shared(Buffer<T>& buffer, T&& item) {
    [[maybe_unused]] const T* const last = &buffer.emplace_back(std::forward<T>(item));
#ifdef __x86_64__
    asm("prefetchw 1024(%0)" : : "r"(last));
#endif
}

/// Each task of a round writes to buffers of its own, one for each of its `lanes`. The search is charged for them after
/// the round.
template <class T>
class TaskBuffers {
public:
    TaskBuffers(std::size_t tasks, std::size_t lanes, MemoryAccount& memory) : lanes_(lanes), charged_(memory) {
        while (accounts_.size() < tasks) {
            MemoryAccount& account = accounts_.emplace_back(std::nullopt);
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                buffers_.push_back(std::make_unique<Lane>(account));
            }
        }
    }

    std::size_t size() const { return accounts_.size(); }
    Buffer<T>& at(std::size_t task, std::size_t lane = 0) const { return *buffers_[(task * lanes_) + lane]; }
    const auto* lanes_of(std::size_t task) const { return &buffers_[task * lanes_]; }

    /// Returns how many items there are in all.
    std::size_t settle() {
        std::size_t items = 0;
        std::size_t bytes = 0;
        for (const auto& buffer : buffers_) {
            items += buffer->size();
            bytes += buffer->capacity() * sizeof(T);
        }
        charged_.add(bytes - charged_.size());
        return items;
    }

    /// Calls `take(item)` for each, in order, and empties the buffers.
    void drain(const auto& take) {
        for (const auto& buffer : buffers_) {
            for (T& item : *buffer) {
                take(item);
            }
            buffer->clear();
        }
    }

private:
    struct alignas(cache_line) Lane : Buffer<T> {
        using Buffer<T>::Buffer;
    };

    std::size_t lanes_;
    std::deque<MemoryAccount> accounts_;
    std::vector<std::unique_ptr<Lane>> buffers_;
    Charge charged_;
};

} // namespace forage::detail
