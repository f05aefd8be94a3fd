#pragma once

#include <forage/options.hpp>
#include <forage/tour/instance.hpp>
#include <forage/tour/result.hpp>

namespace forage::tour::detail {

/// Looks for a stop that even the quickest ways there and to the end cannot serve.
[[nodiscard]] std::optional<ImpossibleStop> find_impossible_stop(const Instance& instance, Options limits);

} // namespace forage::tour::detail
