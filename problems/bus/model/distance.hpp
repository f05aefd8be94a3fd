#pragma once

#include <forage/bus/schedule.hpp>

#include <algorithm>
#include <limits>

namespace forage::bus::detail {

/// Returns the distance between two coordinates, held at the largest time.
inline Time gap(std::int64_t one, std::int64_t other) {
    Time difference = 0;
    const bool is_too_far = __builtin_sub_overflow(std::max(one, other), std::min(one, other), &difference);
    return is_too_far ? std::numeric_limits<Time>::max() : difference;
}

/// Returns the steps between two cells of the open grid.
inline Time open_steps(Position from, Position to) { return std::max(gap(from.row, to.row), gap(from.col, to.col)); }

} // namespace forage::bus::detail
