#pragma once

#include <forage/detail/distributed/transport.hpp>

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace forage::plugin::detail {

using forage::detail::Transport;

/// Values are read from a message in the order that they were put there. All ranks run the same program.
struct Message {
    forage::detail::Bytes bytes{};
    std::size_t place = 0; ///< of the next read

    /// Appends texts and plain values.
    Message& put(const auto&... parts) {
        (put_one(parts), ...);
        return *this;
    }

    template <class T>
    T get() {
        T value{};
        std::memcpy(static_cast<void*>(&value), take(sizeof value), sizeof value);
        return value;
    }

    std::string get_text() {
        const auto size = get<std::size_t>();
        return {take(size), size};
    }

    [[nodiscard]] bool is_read() const { return place == bytes.size(); }

private:
    template <class T>
    void put_one(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            put_one(value.size());
            append(value.data(), value.size());
        } else {
            static_assert(std::is_trivially_copyable_v<T>);
            append(&value, sizeof value);
        }
    }

    [[gnu::noinline]] void append(const void* data, std::size_t size) {
        bytes.insert(bytes.end(), static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size);
    }

    const char* take(std::size_t size) {
        place += size;
        return reinterpret_cast<const char*>(bytes.data()) + place - size;
    }
};

} // namespace forage::plugin::detail
