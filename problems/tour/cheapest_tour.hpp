#pragma once

#include <forage/options.hpp>
#include <forage/tour/instance.hpp>
#include <forage/tour/result.hpp>

namespace forage::tour {

/// Finds the cheapest tour, or the best that the limits allow. Without a limit, a proof may take very long. Throws
/// `std::invalid_argument` for an instance that makes no sense.
Tour cheapest_tour(const Instance& instance, const Options& options = {});

} // namespace forage::tour
