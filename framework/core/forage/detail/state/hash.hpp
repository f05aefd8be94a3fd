// Hashes a state by the problem's `hash`, else by `std::hash`, else by its own `hash()` or `hash_value`, else part by
// part.
#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/fields.hpp>

#include <bit>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <type_traits>

// Here no `hash_value` of forage's hides the user's.
namespace forage::detail::users {
void hash_value();

template <class T>
auto boost_style_hash(const T& value) -> decltype(static_cast<std::size_t>(hash_value(value))) {
    return static_cast<std::size_t>(hash_value(value));
}
} // namespace forage::detail::users

namespace forage::detail {

__extension__ using Uint128 = unsigned __int128;

/// Spreads every bit of `word` over the result.
constexpr std::uint64_t mix(std::uint64_t word) {
    constexpr std::uint64_t factor = 0x9e3779b97f4a7c15U;
    word ^= 0x2d358dccaa6c78a5U;
    // GCC would pass a named 128-bit product through memory.
    return (word * factor) ^ static_cast<std::uint64_t>(Uint128{word} * factor >> 64U);
}

[[gnu::always_inline]] inline std::uint64_t hash_bytes(std::uint64_t seed, const void* data, std::size_t size) {
    const auto* bytes = static_cast<const unsigned char*>(data);
    const auto load = [bytes](auto word, std::size_t offset) {
        std::memcpy(&word, bytes + offset, sizeof word);
        return std::uint64_t{word};
    };
    seed += size * 0xc2b2ae3d27d4eb4fU;
    // The last load overlaps the one before it, so that no size needs a loop over single bytes.
    if (size >= 8) {
        for (std::size_t offset = 0; offset + 8 < size; offset += 8) {
            seed = mix(seed ^ load(std::uint64_t{}, offset));
        }
        return mix(seed ^ load(std::uint64_t{}, size - 8));
    }
    if (size >= 4) {
        return mix(seed ^ (load(std::uint32_t{}, 0) << 32U | load(std::uint32_t{}, size - 4)));
    }
    const std::uint8_t byte = 0;
    return mix(size == 0 ? seed : seed ^ (load(byte, 0) << 16U | load(byte, size / 2) << 8U | load(byte, size - 1)));
}

template <class T>
concept HasStdHash = requires(const T& value) {
    { std::hash<T>{}(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
concept HasHashMember = requires(T& value) {
    { value.hash() } -> std::integral;
};

template <class T>
concept HasHashValue = std::is_class_v<T> && !LibraryType<T> && requires(const T& value) { //
    users::boost_style_hash(value);
};

template <class T>
concept HasOwnHash = HasStdHash<T> || HasHashMember<T> || HasHashValue<T>;

template <class T>
concept IntegerArray = requires(const T& value) {
    requires std::integral<std::remove_cvref_t<decltype(*std::data(value))>>;
    std::size(value);
};

template <class T>
concept StandardString = IntegerArray<T> && std::same_as<typename T::traits_type, std::char_traits<char>>;

template <class T>
concept TimePoint = std::same_as<T, std::chrono::time_point<typename T::clock, typename T::duration>>;

template <class T>
[[gnu::always_inline]] inline std::uint64_t hash_value(std::uint64_t seed, const T& value) {
    if constexpr (std::integral<T> && sizeof(T) <= sizeof seed) {
        // One multiplication a field is enough, since the whole is mixed at the end.
        return (std::rotl(seed, 29) ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15U;
    } else if constexpr (std::is_same_v<T, Uint128>) {
        return hash_bytes(seed, &value, sizeof value);
    } else if constexpr (StandardString<T> || (IntegerArray<T> && !HasOwnHash<T>)) {
        return hash_bytes(seed, std::data(value), std::size(value) * sizeof(*std::data(value)));
    } else if constexpr (HasStdHash<T>) {
        return mix(seed ^ std::hash<T>{}(value));
    } else if constexpr (HasHashMember<T>) {
        static_assert(requires { value.hash(); }, "forage: a state's hash must be const: `std::size_t hash() const`");
        return mix(seed ^ static_cast<std::uint64_t>(const_cast<T&>(value).hash()));
    } else if constexpr (HasHashValue<T>) {
        return mix(seed ^ users::boost_style_hash(value));
    } else if constexpr (Duration<T>) {
        return detail::hash_value(seed, value.count());
    } else if constexpr (TimePoint<T>) {
        return detail::hash_value(seed, value.time_since_epoch());
    } else if constexpr (Range<T> && requires { typename T::hasher; }) {
        // Equal unordered containers list their elements in any order.
        std::uint64_t sum = 0;
        for_each_part(value, [&](const auto& part) { sum += mix(detail::hash_value(0, part)); });
        return mix(seed ^ sum);
    } else if constexpr (Composite<T>) {
        for_each_part(value, [&](const auto& part) { seed = detail::hash_value(seed, part); });
        return seed + 1; // Marks the end, so that {{1}, {}} and {{}, {1}} differ.
    } else {
        static_assert(Composite<T>, "forage: the state, or a part of it, cannot be hashed: make it a plain struct "
                                    "with no base class, give it a member hash(), or give the problem a hash(state)");
        return seed;
    }
}

/// The result is well mixed even when the user's hash is not.
template <class P>
[[gnu::always_inline]] inline std::uint64_t hash_state(const P& problem, const typename P::State& state) {
    if constexpr (requires { problem.hash(state); }) {
        return mix(mix(static_cast<std::uint64_t>(problem.hash(state))));
    } else if constexpr (requires { problem.state_count(), problem.index(state); }) {
        return mix(mix(static_cast<std::uint64_t>(problem.index(state))));
    } else {
        return mix(detail::hash_value(0, state));
    }
}

} // namespace forage::detail
