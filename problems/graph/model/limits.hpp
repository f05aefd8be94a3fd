#pragma once

// Several formats share these limits.

#include <cstddef>

namespace forage::graph::detail {

inline constexpr std::size_t max_nodes = 200'000'000;

/// An edge that goes both ways counts twice.
inline constexpr std::size_t max_edges = 1'000'000'000;

/// Graphs may nest this deep in GraphML, and so may values in JSON.
inline constexpr std::size_t max_nesting = 100;

} // namespace forage::graph::detail
