// Values and states as bytes. All ranks run the same program on the same kind of machine.
#pragma once

#include <forage/detail/distributed/transport.hpp>
#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/packing.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <utility>

namespace forage::detail {

/// Says whether a value can be seen to hold a pointer or a view, which would mean nothing in another process.
template <class Value>
consteval bool holds_an_address() {
    using T = std::remove_all_extents_t<std::remove_cvref_t<Value>>;
    if constexpr (std::ranges::borrowed_range<T>) {
        return true;
    } else if constexpr (requires { typename T::value_type; } && (Range<T> || OptionalLike<T>)) {
        return holds_an_address<typename T::value_type>();
    } else if constexpr (TupleLike<T>) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return (holds_an_address<std::tuple_element_t<Index, T>>() || ...);
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (PlainStruct<T> && requires { requires CountedByBraces<T>; }) {
        return holds_an_address<FieldTypes<T>>();
    } else {
        return std::is_pointer_v<T>;
    }
}

template <class P>
concept StateIsTriviallyCopyable = CopiedAsBytes<StateOf<P>> && !holds_an_address<StateOf<P>>();

template <class P>
concept TravelsPacked = !HasConstSerializeAndDeserialize<P> && PacksStates<P>;

template <class P>
concept StatesCanTravel =
    StateHasEquality<P> && (HasConstSerializeAndDeserialize<P> || StateIsTriviallyCopyable<P> || TravelsPacked<P>);

/// A message being written. Its vector is kept longer than its contents, so that appending is a plain store.
class MessageWriter {
public:
    std::size_t size() const { return size_; }

    [[gnu::always_inline]] void put(const CopiedAsBytes auto&... values) {
        std::byte* place = extend((sizeof values + ...));
        ((std::memcpy(place, static_cast<const void*>(&values), sizeof values), place += sizeof values), ...);
    }

    void put_bytes(std::span<const std::byte> bytes) {
        put(static_cast<std::uint32_t>(bytes.size()));
        std::ranges::copy(bytes, extend(bytes.size()));
    }

    template <class P>
    [[gnu::always_inline]] void put_state(const P& problem, const StateOf<P>& state) {
        if constexpr (HasConstSerializeAndDeserialize<P>) {
            scratch_.clear();
            problem.serialize(state, scratch_);
            put_bytes(scratch_);
        } else if constexpr (TravelsPacked<P>) {
            const PackedState bits = packed(state);
            put_bytes({bits.data(), bits.size()});
        } else {
            put(state);
        }
    }

    /// The message, which lasts until the next is written.
    std::span<const std::byte> take_back() { return {bytes_.data(), std::exchange(size_, 0)}; }

    /// Offers the message to `take(bytes)`, and starts a new one if that returns true.
    bool hand_over(const auto& take) {
        bytes_.resize(size_);
        const bool is_taken = take(bytes_);
        size_ = is_taken ? 0 : size_;
        return is_taken;
    }

private:
    [[gnu::always_inline]] std::byte* extend(std::size_t count) {
        if (size_ + count > bytes_.size()) [[unlikely]] {
            grow(size_ + count);
        }
        return bytes_.data() + std::exchange(size_, size_ + count);
    }

    [[gnu::noinline]] void grow(std::size_t needed) {
        bytes_.resize(std::max(needed + (needed / 2), bytes_.capacity()));
    }

    Bytes bytes_;
    Bytes scratch_;
    std::size_t size_ = 0;
};

class MessageReader {
public:
    explicit MessageReader(std::span<const std::byte> message) : rest_(message) {}

    bool empty() const { return rest_.empty(); }

    template <CopiedAsBytes T>
    [[gnu::always_inline]] T get() {
        alignas(T) std::array<std::byte, sizeof(T)> storage; // T need not have a default constructor.
        std::memcpy(storage.data(), take(sizeof(T)).data(), sizeof(T));
        return *std::launder(reinterpret_cast<T*>(storage.data()));
    }

    template <class P>
    [[gnu::always_inline]] StateOf<P> get_state(const P& problem) {
        if constexpr (HasConstSerializeAndDeserialize<P>) {
            return problem.deserialize(take(get<std::uint32_t>()));
        } else if constexpr (TravelsPacked<P>) {
            StateOf<P> state{};
            unpack(get_packed().data(), state);
            return state;
        } else {
            return get<StateOf<P>>();
        }
    }

    PackedState get_packed() {
        PackedState bits;
        BitWriter out(bits);
        for (std::size_t left = get<std::uint32_t>(); left > 0;) {
            const std::size_t count = std::min<std::size_t>(left, 8);
            std::uint64_t word = 0;
            std::memcpy(&word, take(count).data(), count);
            out.put(word, static_cast<unsigned>(8 * count));
            left -= count;
        }
        out.finish();
        return bits;
    }

    std::span<const std::byte> take(std::size_t count) {
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }

private:
    std::span<const std::byte> rest_;
};

} // namespace forage::detail
