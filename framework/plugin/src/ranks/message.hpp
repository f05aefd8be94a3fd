#pragma once

// A message is a plain struct of numbers, texts and lists. All ranks run the same program, so they agree on its layout.

#include <forage/detail/distributed/transport.hpp>

#include <boost/pfr/core.hpp>

#include <algorithm>
#include <type_traits>

namespace forage::plugin::detail {

using forage::detail::Bytes;
using forage::detail::Transport;

/// Calls `copy` with each run of a value's bytes, which it may read or write. A list's size comes before its items.
template <class T>
void for_each_run(T& value, const auto& copy) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        copy(std::as_writable_bytes(std::span<T, std::dynamic_extent>{&value, 1}));
    } else if constexpr (std::is_aggregate_v<T>) {
        boost::pfr::for_each_field(value, [&](auto& field) { for_each_run(field, copy); });
    } else {
        std::size_t size = value.size();
        for_each_run(size, copy);
        value.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            copy(std::as_writable_bytes(std::span{value}));
        } else {
            std::ranges::for_each(value, [&](auto& item) { for_each_run(item, copy); });
        }
    }
}

Bytes encode(auto&& message) {
    Bytes bytes;
    for_each_run(message, [&bytes](std::span<std::byte> run) { bytes.insert(bytes.end(), run.begin(), run.end()); });
    return bytes;
}

template <class T>
T decode(std::span<const std::byte> bytes) {
    T message{};
    for_each_run(message, [&bytes](std::span<std::byte> run) {
        std::ranges::copy(bytes.first(run.size()), run.begin());
        bytes = bytes.subspan(run.size());
    });
    return message;
}

} // namespace forage::plugin::detail
