#pragma once

#include <forage/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace forage::tour {

/// No tour can serve this stop, whatever the order of the others.
struct ImpossibleStop {
    enum class Cause : std::uint8_t { no_way_there, no_way_on, closed_on_arrival, no_time_to_finish };

    std::size_t stop = 0;
    Cause cause{};
    double time = 0; ///< It is the tour's earliest end for `no_time_to_finish`, and otherwise the earliest arrival.
};

/// A tour is solved once one is known, even if a limit ended the search for a cheaper one.
struct [[nodiscard]] Tour : Outcome {
    std::vector<std::size_t> order{}; ///< It runs from stop 0 to the instance's end, and is empty unless solved.
    double cost = 0;                  ///< This is the sum of its legs.
    double bound = 0;                 ///< No tour costs less.
    bool is_optimal = false;          ///< It is proved that no tour is cheaper.
    std::optional<ImpossibleStop> impossible{};
    /// With no tour and no impossible stop, this is the order that came nearest: it is late, or needs a missing leg.
    std::vector<std::size_t> nearest_order{};
};

} // namespace forage::tour
