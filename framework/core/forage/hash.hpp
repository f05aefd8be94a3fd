#pragma once

#include <forage/detail/state/hash.hpp>

#include <cstddef>

namespace forage {

/// Hashes a value as a search hashes a state, for containers of your own: `std::unordered_set<Cell, forage::Hash>`.
struct Hash {
    /// Returns the hash of any value that can be a state.
    std::size_t operator()(const auto& value) const { return detail::mix(detail::hash_value(0, value)); }
};

} // namespace forage
