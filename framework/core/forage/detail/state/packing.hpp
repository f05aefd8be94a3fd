// Packs a value into bits and rebuilds it, with no code of the user's.
//
// Values with equal fields get equal bits, in any process. So minus zero becomes zero, and an unordered container is
// sorted.
#pragma once

#include <forage/detail/state/bits.hpp>
#include <forage/detail/state/integer_runs.hpp>
#include <forage/detail/state/packable.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage::detail {

template <std::size_t Size>
using Unsigned = std::tuple_element_t<std::bit_width(Size) - 1,
                                      std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>>;

template <class T>
using RunOf = IntegerRun<Unsigned<integer_size<T>()>>;

template <class T>
concept ContiguousIntegers = requires(T sequence) { sequence.data(); } && integer_size<typename T::value_type>() != 0;

template <class T>
concept SetOfIntegers = Associative<T> && Integer<typename T::value_type> && sizeof(typename T::value_type) <= 8;

template <class T>
[[gnu::always_inline]] inline void write_value(BitWriter& out, const T& value);

template <class T>
[[gnu::always_inline]] inline void read_value(BitReader& in, T& value);

template <Packable T>
[[gnu::noinline]] PackedState packed(const T& value) {
    PackedState bits;
    BitWriter out(bits);
    write_value(out, value);
    out.finish();
    return bits;
}

/// It reuses the memory that `value` owns, and returns how many bytes it took. See `read_ahead`.
template <Packable T>
[[gnu::noinline]] std::size_t unpack(const std::byte* bytes, T& value) {
    BitReader in(bytes);
    read_value(in, value);
    return in.bytes_read();
}

/// Neighbours in a set lie close together, so their differences are short.
[[gnu::always_inline]] inline void write_differences(BitWriter& out, const auto& integers) {
    std::uint64_t before = 0;
    for (const auto integer : integers) {
        const auto now = static_cast<std::uint64_t>(integer); // NOLINT(bugprone-signed-char-misuse)
        out.put_number(zigzag(static_cast<std::int64_t>(now - std::exchange(before, now))));
    }
}

/// A map's key is read before its value has a place, so the two never share a run.
template <class Container>
[[gnu::always_inline]] inline void write_element(BitWriter& out, const typename Container::value_type& element) {
    if constexpr (MapLike<Container>) {
        write_value(out, element.first);
        write_value(out, element.second);
    } else {
        write_value(out, element);
    }
}

template <class T>
[[gnu::noinline]] void write_unordered(BitWriter& out, const T& container) {
    using Element = typename T::value_type;
    if constexpr (SetOfIntegers<T>) {
        std::vector<Element> sorted(container.begin(), container.end());
        std::sort(sorted.begin(), sorted.end());
        write_differences(out, sorted);
    } else {
        std::vector<std::pair<PackedState, const Element*>> sorted;
        sorted.reserve(container.size());
        for (const Element& element : container) {
            BitWriter alone(sorted.emplace_back(PackedState{}, &element).first);
            write_element<T>(alone, element);
            alone.finish();
        }
        std::sort(sorted.begin(), sorted.end(),
                  [](const auto& one, const auto& other) { return one.first < other.first; });
        for (const auto& [bits, element] : sorted) {
            write_element<T>(out, *element);
        }
    }
}

template <BitString T>
[[gnu::always_inline]] inline void write_bits(BitWriter& out, const T& bits) {
    if constexpr (Resizable<T>) {
        out.put_number(bits.size());
    }
    for (std::size_t first = 0; first < bits.size(); first += 64) {
        const auto count = static_cast<unsigned>(std::min<std::size_t>(bits.size() - first, 64));
        std::uint64_t word = 0;
        if constexpr (!Resizable<T>) {
            word = load_word(reinterpret_cast<const std::byte*>(&bits) + (first / 8));
        } else if constexpr (requires { bits.begin()._M_p; }) { // Only GCC's library shows a vector's words.
            word = bits.begin()._M_p[first / 64] & UINT64_MAX >> (64 - count);
        } else {
            for (unsigned bit = 0; bit < count; ++bit) {
                word |= std::uint64_t{bits[first + bit]} << bit;
            }
        }
        out.put(word, count);
    }
}

template <BitString T>
[[gnu::always_inline]] inline void read_bits(BitReader& in, T& bits) {
    if constexpr (Resizable<T>) {
        bits.resize(in.get_number());
    }
    for (std::size_t first = 0; first < bits.size(); first += 64) {
        const auto count = static_cast<unsigned>(std::min<std::size_t>(bits.size() - first, 64));
        const std::uint64_t word = in.get(count);
        if constexpr (!Resizable<T>) {
            std::memcpy(reinterpret_cast<std::byte*>(&bits) + (first / 8), &word, sizeof word);
        } else if constexpr (requires { bits.begin()._M_p; }) {
            bits.begin()._M_p[first / 64] = word;
        } else {
            for (unsigned bit = 0; bit < count; ++bit) {
                bits[first + bit] = (word >> bit & 1U) != 0;
            }
        }
    }
}

template <Range T>
[[gnu::always_inline]] inline void write_range(BitWriter& out, const T& range) {
    if constexpr (Associative<T> || Resizable<T>) {
        out.put_number(static_cast<std::size_t>(std::ranges::distance(range)));
    }
    if constexpr (requires { typename T::hasher; }) {
        write_unordered(out, range);
    } else if constexpr (SetOfIntegers<T>) {
        write_differences(out, range);
    } else if constexpr (ContiguousIntegers<T>) {
        using Element = typename T::value_type;
        RunOf<Element>::write(out, reinterpret_cast<const std::byte*>(range.data()),
                              range.size() * (sizeof(Element) / integer_size<Element>()));
    } else {
        for (const auto& element : range) {
            if constexpr (std::is_array_v<T>) {
                write_value(out, element);
            } else {
                write_element<T>(out, element);
            }
        }
    }
}

/// States that are read one after another share most of their keys, so a tree keeps the nodes that it can.
template <class T>
concept KeepsItsNodes = requires(T tree) { tree.key_comp(); } && !requires(T tree) { tree.capacity(); } &&
                        is_plain_value<typename T::key_type>();

/// Returns the place of a key that belongs at `hint`, and makes it there unless it is there already.
template <Associative T>
[[gnu::always_inline]] inline auto place_key(T& container, const typename T::iterator& hint,
                                             const typename T::key_type& key) {
    auto place = hint; // NOLINT(performance-unnecessary-copy-initialization): a tree moves it on
    if constexpr (KeepsItsNodes<T>) {
        const auto key_there = [&]() -> const auto& {
            if constexpr (MapLike<T>) {
                return place->first;
            } else {
                return *place;
            }
        };
        for (; place != container.end() && !container.key_comp()(key, key_there()); place = container.erase(place)) {
            if (key_there() == key) {
                return place;
            }
        }
    }
    if constexpr (MapLike<T>) {
        return container.emplace_hint(place, key, typename T::mapped_type{});
    } else {
        return container.insert(place, key);
    }
}

template <Associative T>
[[gnu::always_inline]] inline void read_associative(BitReader& in, T& container) {
    if constexpr (requires { typename T::hasher; }) {
        container = T{}; // With the old buckets, the order of the elements would depend on what it held before.
    } else if constexpr (!KeepsItsNodes<T>) {
        container.clear();
    }
    auto place = container.begin();
    typename T::key_type key{};
    [[maybe_unused]] std::uint64_t before = 0;
    for (std::size_t left = in.get_number(); left > 0; --left, ++place) {
        if constexpr (SetOfIntegers<T>) {
            key = static_cast<typename T::key_type>(before += unzigzag(in.get_number()));
        } else {
            read_value(in, key);
        }
        place = place_key(container, KeepsItsNodes<T> ? place : container.end(), key);
        if constexpr (MapLike<T>) {
            read_value(in, place->second);
        }
    }
    if constexpr (KeepsItsNodes<T>) {
        container.erase(place, container.end());
    }
}

template <Range T>
[[gnu::always_inline]] inline void read_sequence(BitReader& in, T& sequence) {
    if constexpr (Resizable<T>) {
        sequence.resize(in.get_number());
    }
    if constexpr (ContiguousIntegers<T>) {
        using Element = typename T::value_type;
        RunOf<Element>::read(in, reinterpret_cast<std::byte*>(sequence.data()),
                             sequence.size() * (sizeof(Element) / integer_size<Element>()));
    } else {
        for (auto& element : sequence) {
            read_value(in, element);
        }
    }
}

/// Round numbers end in zeros, which this moves to the front. It is its own inverse.
template <class Bits>
constexpr Bits reversed_bytes(Bits bits) {
    return static_cast<Bits>(__builtin_bswap64(bits) >> (64 - (8 * sizeof bits)));
}

template <class T>
[[gnu::always_inline]] inline void write_value(BitWriter& out, const T& value) {
    if constexpr (std::is_same_v<T, bool>) { // One that was never set must not spoil the bits after it.
        out.put(load_word<std::uint8_t>(reinterpret_cast<const std::byte*>(&value)) & 1U, 1);
    } else if constexpr (Integer<T> && sizeof(T) == 1) {
        out.put(static_cast<std::uint8_t>(value), 8);
    } else if constexpr (Integer<T> && sizeof(T) <= 8) {
        out.put_number(std::is_signed_v<T> ? zigzag(static_cast<std::int64_t>(value))
                                           : static_cast<std::uint64_t>(value));
    } else if constexpr (std::floating_point<T>) {
        out.put_number(value == 0 ? 0 : reversed_bytes(std::bit_cast<Unsigned<sizeof(T)>>(value)));
    } else if constexpr (Duration<T>) {
        write_value(out, value.count());
    } else if constexpr (TimePoint<T>) {
        write_value(out, value.time_since_epoch());
    } else if constexpr (BitString<T>) {
        write_bits(out, value);
    } else if constexpr (integer_size<T>() != 0) {
        RunOf<T>::write(out, reinterpret_cast<const std::byte*>(&value), sizeof(T) / integer_size<T>());
    } else if constexpr (Range<T>) {
        write_range(out, value);
    } else {
        if constexpr (OptionalLike<T> && !PlainStruct<T>) {
            write_value(out, value.has_value());
        } else if constexpr (VariantLike<T> && !PlainStruct<T>) {
            write_value(out, value.index());
        }
        for_each_part(value, [&](const auto& part) __attribute__((always_inline)) { write_value(out, part); });
    }
}

template <class T>
[[gnu::always_inline]] inline T read_new(BitReader& in) {
    T value{};
    read_value(in, value);
    return value;
}

template <class T, std::size_t... Index>
[[gnu::always_inline]] inline void read_variant(BitReader& in, T& value,
                                                std::index_sequence<Index...> /*alternatives*/) {
    const auto index = read_new<std::size_t>(in);
    if (index != value.index()) {
        ((index == Index ? void(value.template emplace<Index>()) : void()), ...);
    }
    visit([&](auto& alternative) { read_value(in, alternative); }, value);
}

template <class T>
[[gnu::always_inline]] inline void read_composite(BitReader& in, T& value) {
    const auto read_each = [&](auto&... parts) __attribute__((always_inline)) { (read_value(in, parts), ...); };
    if constexpr (Associative<T>) {
        read_associative(in, value);
    } else if constexpr (Range<T>) {
        read_sequence(in, value);
    } else if constexpr (PlainStruct<T>) {
        with_fields(value, read_each);
    } else if constexpr (TupleLike<T>) {
        std::apply(read_each, value);
    } else if constexpr (OptionalLike<T>) {
        if (!read_new<bool>(in)) {
            value.reset();
            return;
        }
        if (!value.has_value()) {
            value.emplace();
        }
        read_value(in, *value);
    } else if constexpr (VariantLike<T>) {
        [&]<class... Alternatives>(TypeList<Alternatives...>) {
            read_variant(in, value, std::index_sequence_for<Alternatives...>{});
        }(PartsOf<T>{});
    } else {
        read_value(in, Adapted<T>::container(value));
    }
}

template <class T>
[[gnu::always_inline]] inline void read_value(BitReader& in, T& value) {
    if constexpr (std::is_same_v<T, bool> || (Integer<T> && sizeof(T) == 1)) {
        value = static_cast<T>(in.get(std::is_same_v<T, bool> ? 1 : 8));
    } else if constexpr (Integer<T> && sizeof(T) <= 8) {
        value = static_cast<T>(std::is_signed_v<T> ? unzigzag(in.get_number()) : in.get_number());
    } else if constexpr (std::floating_point<T>) {
        value = std::bit_cast<T>(reversed_bytes(static_cast<Unsigned<sizeof(T)>>(in.get_number())));
    } else if constexpr (Duration<T>) {
        value = T{read_new<typename T::rep>(in)};
    } else if constexpr (TimePoint<T>) {
        value = T{read_new<typename T::duration>(in)};
    } else if constexpr (BitString<T>) {
        read_bits(in, value);
    } else if constexpr (integer_size<T>() != 0) {
        RunOf<T>::read(in, reinterpret_cast<std::byte*>(&value), sizeof(T) / integer_size<T>());
    } else {
        read_composite(in, value);
    }
}

} // namespace forage::detail
