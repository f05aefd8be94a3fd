#pragma once

// Decimal weights become whole numbers of a small unit, so that they add as they are written, in any order.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace forage::graph::detail {

/// Weights and answers have 63 bits. The spare one lets a search add any weight to any cost that could be an answer.
using Units = std::uint64_t;

/// Up to this cost, a few paths can be added with no test for overflow.
inline constexpr Units safe_cost = Units{1} << 61U;

struct ScaledWeights {
    std::vector<Units> weights;
    int exponent; ///< The unit is this power of ten.
};

/// The unit is the last digit of any weight, or the least in which the `longest` path is a safe cost. There is no
/// result if that rounds away digits that matter.
std::optional<ScaledWeights> scale_to_units(std::span<const double> weights, long double longest);

/// The result is the double that is nearest to so many units.
double to_real(Units units, int exponent);

} // namespace forage::graph::detail
