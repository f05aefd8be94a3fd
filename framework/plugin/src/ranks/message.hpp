#pragma once

// A message is a plain struct of numbers, texts and lists, which travels packed as a state does.

#include <forage/detail/distributed/transport.hpp>
#include <forage/detail/state/packing.hpp>

namespace forage::plugin::detail {

using forage::detail::Bytes;
using forage::detail::Transport;

/// The result is never empty, and has the room that unpacking reads beyond its end.
Bytes encode(const auto& message) {
    const forage::detail::PackedState bits = forage::detail::packed(message);
    Bytes bytes(bits.size() + forage::detail::read_ahead);
    std::copy_n(bits.data(), bits.size(), bytes.begin());
    return bytes;
}

template <class T>
T decode(const Bytes& bytes) {
    T message{};
    forage::detail::unpack(bytes.data(), message);
    return message;
}

} // namespace forage::plugin::detail
