// The numbers of the states that a walk has seen: one bit for each state that the problem has.
//
// A workspace lends bits that are all zero, and gets them back so. Otherwise the first few numbers lie in a hash table,
// so that a small walk does not pay for clearing the bits.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/store/dense_index.hpp>

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace forage::detail {

class NumberSet {
public:
    /// `Few` and `Many` are copied into a loop, where their members can stay in registers. `insert` says whether the
    /// number is new, with no branch that depends on the answer.
    struct Few {
        std::uint64_t* slots; ///< A slot holds a number plus one.
        unsigned shift;

        [[gnu::always_inline]] bool insert(std::size_t number) const {
            const std::uint64_t key = number + 1;
            std::size_t slot = key * golden_ratio >> shift;
            while (std::min(slots[slot], slots[slot] ^ key) != 0) [[unlikely]] {
                slot = (slot + 1) & (UINT64_MAX >> shift);
            }
            return std::exchange(slots[slot], key) == 0;
        }
    };

    struct Many {
        std::uint64_t* words;

        [[gnu::always_inline]] bool contains(std::size_t number) const {
            return (words[number / 64] >> number % 64 & 1U) != 0;
        }
        [[gnu::always_inline]] void prefetch(std::size_t number) const { __builtin_prefetch(words + (number / 64)); }

        [[gnu::always_inline]] bool insert(std::size_t number) const {
            const std::uint64_t before = words[number / 64];
            const std::uint64_t after = before | std::uint64_t{1} << number % 64;
            words[number / 64] = after;
            return before < after;
        }

        [[gnu::always_inline]] bool insert_atomically(std::size_t number) const {
            const std::atomic_ref word{words[number / 64]};
            const std::uint64_t bit = std::uint64_t{1} << number % 64;
            return (word.load(std::memory_order_relaxed) & bit) == 0 &&
                   (word.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
        }
    };

    NumberSet(std::size_t state_count, Budget& budget)
        : word_count_((state_count / 64) + 1), memory_(budget.memory), workspace_(budget.options().workspace),
          words_(budget.memory) {}

    bool has_many() const { return bits_ != nullptr; }
    bool exceeds_cache() const { return has_many() && word_count_ * sizeof(std::uint64_t) >= huge_page; }
    Few few() const { return {words_.begin(), static_cast<unsigned>(std::countl_zero(words_.size())) + 1}; }
    Many many() const { return {bits_}; }

    /// How many numbers fit.
    std::size_t room() const { return has_many() ? SIZE_MAX : words_.size() / 2; }

    /// Makes room for the first numbers.
    [[gnu::always_inline]] void open() {
        const std::size_t bytes = word_count_ * sizeof(std::uint64_t);
        if (workspace_ != nullptr && bytes < huge_page && bytes <= memory_.available() / 2) {
            borrowed_.swap(workspace_->zeros_);
            if (borrowed_.size() < word_count_) [[unlikely]] {
                borrowed_.resize(word_count_);
            }
            memory_.charge(bytes);
            bits_ = borrowed_.data();
        } else if (word_count_ > first_size) {
            words_.assign_zeros(first_size);
        } else {
            grow();
        }
    }

    /// A walk should keep this many of its states for `close`, since clearing all the bits takes longer.
    std::size_t numbers_worth_keeping() const { return borrowed_.empty() ? 0 : word_count_ / 8; }

    /// Gives borrowed bits back. `states` are all that were inserted, or else `is_whole` is false.
    [[gnu::always_inline]] void close(const auto& states, bool is_whole, const auto& number_of) {
        if (borrowed_.empty()) {
            return;
        }
        if (is_whole) {
            for (const auto& state : states) {
                bits_[number_of(state) / 64] = 0;
            }
        } else {
            zero_bytes(bits_, word_count_ * sizeof(std::uint64_t));
        }
        borrowed_.swap(workspace_->zeros_);
    }

    /// Makes room for more numbers.
    [[gnu::noinline]] void grow() {
        Buffer<std::uint64_t> keys(memory_);
        for (const std::uint64_t key : words_) {
            keys.push_back_if(key != 0, key);
        }
        const std::size_t size = std::max(first_size, 8 * words_.size());
        const bool takes_bits =
            word_count_ <= size || (word_count_ <= 4 * size && word_count_ <= memory_.available() / 16);
        words_.assign_zeros(takes_bits ? word_count_ : size);
        bits_ = takes_bits ? words_.begin() : nullptr;
        for (const std::uint64_t key : keys) {
            takes_bits ? many().insert(key - 1) : few().insert(key - 1);
        }
    }

private:
    static constexpr std::size_t first_size = MemoryAccount::first_block / sizeof(std::uint64_t);

    std::size_t word_count_;
    MemoryAccount& memory_;
    Workspace* workspace_;
    Buffer<std::uint64_t> words_;
    std::vector<std::uint64_t> borrowed_;
    std::uint64_t* bits_ = nullptr;
};

} // namespace forage::detail
