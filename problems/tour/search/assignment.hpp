#pragma once

// This is the Hungarian method, in which a row is a stop to leave and a column is a stop to enter.

#include <forage/tour/search/timing.hpp>

namespace forage::tour::detail {

/// No leg costs less than the price of leaving its start plus the price of entering its end.
struct Prices {
    std::vector<double> leaving, entering;
};

/// Gives one more row a column. The spare column at the end holds the row until then.
inline bool assign_row(const Matrix& costs, std::size_t new_row, std::vector<std::size_t>& row_of, Prices& prices) {
    const std::size_t spare = costs.size();
    std::vector<double> slack(spare + 1, unlimited);
    std::vector<std::size_t> previous(spare + 1, spare);
    std::vector<char> is_tight(spare + 1);
    row_of[spare] = new_row;
    std::size_t column = spare;
    while (row_of[column] != spare) {
        is_tight[column] = 1;
        const std::size_t row = row_of[column];
        std::size_t nearest = spare;
        for (std::size_t other = 0; other < spare; ++other) {
            const double excess = costs[row][other] - prices.leaving[row] - prices.entering[other];
            if (is_tight[other] == 0 && excess < slack[other]) {
                slack[other] = excess;
                previous[other] = column;
            }
            nearest = is_tight[other] == 0 && slack[other] < slack[nearest] ? other : nearest;
        }
        if (nearest == spare) {
            return false;
        }
        const double rise = slack[nearest];
        for (std::size_t other = 0; other <= spare; ++other) {
            if (is_tight[other] != 0) {
                prices.leaving[row_of[other]] += rise;
                prices.entering[other] -= rise;
            } else {
                slack[other] -= rise;
            }
        }
        column = nearest;
    }
    for (; column != spare; column = previous[column]) {
        row_of[column] = row_of[previous[column]];
    }
    return true;
}

/// Returns the prices with the greatest sum, which is the cost of the cheapest way to give each stop a next stop of its
/// own. Returns nothing if there is no way, and so no tour.
[[nodiscard]] inline std::optional<Prices> assignment_prices(const Matrix& costs) {
    const std::size_t count = costs.size();
    Prices prices{std::vector<double>(count), std::vector<double>(count + 1)};
    std::vector<std::size_t> row_of(count + 1, count);
    for (std::size_t row = 0; row < count; ++row) {
        if (!assign_row(costs, row, row_of, prices)) {
            return std::nullopt;
        }
    }
    prices.entering.pop_back();
    return prices;
}

} // namespace forage::tour::detail
