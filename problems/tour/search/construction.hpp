#pragma once

#include <forage/tour/model/rules.hpp>
#include <forage/tour/search/allowance.hpp>

namespace forage::tour::detail {

/// Returns the best of a few greedy rounds and the stops' own order. It may be late, or need a missing leg.
[[nodiscard]] Round first_round(const Instance& instance, Allowance& allowance);

} // namespace forage::tour::detail
