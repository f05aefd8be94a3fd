// A packed state as a string of bits, with its writer and its reader.
#pragma once

#include <forage/detail/state/hash.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

namespace forage::detail {

/// Packed bytes are read a word at a time, so this many bytes after them must be readable too.
inline constexpr std::size_t read_ahead = 8;

template <class Word = std::uint64_t>
[[gnu::always_inline]] inline Word load_word(const std::byte* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// `count` is below 64.
constexpr std::uint64_t low_bits(std::uint64_t word, std::size_t count) {
    return word & ((std::uint64_t{1} << count) - 1);
}

/// Reads the one to eight bytes that end a state of `size` bytes.
[[gnu::always_inline]] inline std::uint64_t last_word(const std::byte* bytes, std::size_t size) {
    return load_word(bytes) & UINT64_MAX >> (-size * 8 % 64);
}

/// Its code says where it ends, so no packed state begins with another of its type.
class PackedState {
public:
    const std::byte* data() const { return reinterpret_cast<const std::byte*>(words()); }
    std::size_t size() const { return size_; }

    /// Says whether this is the packed state that starts at `bytes`.
    [[gnu::always_inline]] bool is_at(const std::byte* bytes) const {
        const std::uint64_t* word = words();
        for (const std::uint64_t* const last = word + ((size_ - 1) / 8); word != last; ++word, bytes += 8) {
            if (*word != load_word(bytes)) {
                return false;
            }
        }
        return *word == last_word(bytes, size_);
    }

    bool operator==(const PackedState& other) const { return is_at(other.data()); }
    bool operator<(const PackedState& other) const {
        return std::lexicographical_compare(data(), data() + size_, other.data(), other.data() + other.size_);
    }

private:
    friend class BitWriter;

    const std::uint64_t* words() const { return long_ ? long_.get() : short_.data(); }

    std::size_t size_ = 0;
    std::unique_ptr<std::uint64_t[]> long_;
    std::array<std::uint64_t, 8> short_{};
};

[[gnu::always_inline]] inline std::uint64_t hash_packed(const std::byte* bytes, std::size_t size) {
    std::uint64_t seed = 0;
    for (; size > 8; size -= 8, bytes += 8) {
        seed = mix(seed ^ load_word(bytes));
    }
    return mix(mix(seed ^ last_word(bytes, size)));
}

class BitWriter {
public:
    /// `out` must be new.
    explicit BitWriter(PackedState& out) : out_(out), words_(out.short_.data()), room_(out.short_.size()) {}

    /// `bits` has no more than `count` bits, and `count` is at most 64.
    [[gnu::always_inline]] void put(std::uint64_t bits, unsigned count) {
        const unsigned before = used_;
        word_ |= bits << before;
        used_ += count;
        if (used_ >= 64) {
            words_[full_++] = word_;
            word_ = bits >> 1U >> (63 - before);
            used_ -= 64;
            if (full_ + 2 == room_) [[unlikely]] {
                words_ = grow(out_, full_, room_ *= 4);
            }
        }
    }

    /// A number takes four bits for each three of its own. The zeros at the start of its code give its length.
    [[gnu::always_inline]] void put_number(std::uint64_t number) {
        if (number < 64) [[likely]] {
            const unsigned is_long = number < 8 ? 0 : 1;
            put(((2 * number) + 1) << is_long, 4U << is_long);
        } else if (const auto groups = static_cast<unsigned>(std::bit_width(number) + 2) / 3; groups <= most_groups) {
            put(((2 * number) + 1) << (groups - 1), 4 * groups);
        } else {
            put(1U << most_groups, most_groups + 1);
            put(number, 64);
        }
    }

    [[gnu::always_inline]] void finish() {
        words_[full_] = word_;
        words_[full_ + 1] = 0;
        out_.size_ = std::max<std::size_t>((8 * full_) + ((used_ + 7) / 8), 1);
    }

    static constexpr unsigned most_groups = 12;

private:
    [[gnu::noinline]] static std::uint64_t* grow(PackedState& out, std::size_t full, std::size_t room) {
        auto longer = std::make_unique_for_overwrite<std::uint64_t[]>(room);
        std::copy_n(out.words(), full, longer.get());
        out.long_ = std::move(longer);
        return out.long_.get();
    }

    PackedState& out_;
    std::uint64_t* words_;
    std::size_t room_;
    std::size_t full_ = 0;
    std::uint64_t word_ = 0;
    unsigned used_ = 0;
};

class BitReader {
public:
    explicit BitReader(const std::byte* bytes) : bytes_(bytes) {}

    [[gnu::always_inline]] std::uint64_t get(unsigned count) {
        if (count > 56) [[unlikely]] {
            const std::uint64_t low = get_few(32);
            return get_few(count - 32) << 32U | low;
        }
        return get_few(count);
    }

    [[gnu::always_inline]] std::uint64_t get_number() {
        const std::uint64_t bits = peek();
        const auto groups = static_cast<unsigned>(__builtin_ctzll(bits)) + 1;
        if (groups > BitWriter::most_groups) [[unlikely]] {
            position_ += groups;
            return get(64);
        }
        position_ += std::size_t{4} * groups;
        return low_bits(bits >> groups, std::size_t{3} * groups);
    }

    std::size_t bytes_read() const { return std::max<std::size_t>((position_ + 7) / 8, 1); }

private:
    [[gnu::always_inline]] std::uint64_t peek() const { return load_word(bytes_ + (position_ / 8)) >> position_ % 8; }

    [[gnu::always_inline]] std::uint64_t get_few(unsigned count) {
        const std::uint64_t bits = low_bits(peek(), count);
        position_ += count;
        return bits;
    }

    const std::byte* bytes_;
    std::size_t position_ = 0;
};

/// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small negative numbers are short too.
constexpr std::uint64_t zigzag(std::int64_t number) {
    return static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63U);
}

constexpr std::uint64_t unzigzag(std::uint64_t code) { return code >> 1U ^ -(code & 1U); }

} // namespace forage::detail
