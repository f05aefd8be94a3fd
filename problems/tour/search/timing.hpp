#pragma once

#include <forage/tour/model/rules.hpp>

#include <bitset>

namespace forage::tour::detail {

using Matrix = std::vector<std::vector<double>>;

/// The windows imply these facts about every tour. The rules are those of Ascheuer, Fischetti and Grötschel.
struct Timing {
    explicit Timing(const Instance& instance);

    std::size_t count;
    Matrix travel;                        ///< A leg takes this long, with the service before it.
    Matrix quickest;                      ///< No way, direct or not, is quicker than this.
    std::vector<double> earliest, latest; ///< Service starts between these times; stop 0 has the whole tour's.
    /// These stops come before a stop. Stop 0 has no part in the order.
    std::vector<std::bitset<max_stops_to_prove>> before;
    Matrix costs; ///< A leg that no tour can use costs `unlimited`.
};

} // namespace forage::tour::detail
