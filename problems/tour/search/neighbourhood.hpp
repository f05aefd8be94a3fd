#pragma once

#include <forage/tour/model/rules.hpp>
#include <forage/tour/search/allowance.hpp>

namespace forage::tour::detail {

struct Neighbour {
    std::size_t stop;
    double cost;
};

/// Local search tries only the legs between neighbours. It sees costs rounded to a fine grid, on which sums are exact,
/// so that no move gains by rounding alone.
struct Neighbourhood {
    std::vector<std::vector<Neighbour>> after, before; ///< Each stop's are in order of cost.
    bool is_symmetric = true;
    std::size_t late_legs = 0; ///< The hours rule out this many legs.
    double typical_cost = 1;
    double grid = 1;
    double bound = 0; ///< No tour costs less.

    [[nodiscard]] double on_grid(double amount) const { return (amount + (0x1p52 * grid)) - (0x1p52 * grid); }

    /// A missing leg costs as much as millions of others.
    [[nodiscard]] double rounded(double cost) const { return on_grid(std::min(cost, 0x1p39 * grid)); }
};

/// Returns nothing if a limit comes first.
[[nodiscard]] std::optional<Neighbourhood> find_neighbours(const Instance& instance, Allowance& allowance);

} // namespace forage::tour::detail
