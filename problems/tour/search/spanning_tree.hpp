#pragma once

#include <forage/tour/model/rules.hpp>
#include <forage/tour/search/allowance.hpp>

namespace forage::tour::detail {

struct Link {
    std::size_t stop, nearest;
    double cost;
};

/// Returns Prim's tree over the stops from `first` up to `end`, or nothing if a limit comes first.
std::optional<std::vector<Link>> spanning_tree(std::size_t first, std::size_t end, Allowance& allowance,
                                               const auto& cost_of) {
    std::vector<Link> links;
    for (std::size_t stop = first + 1; stop < end; ++stop) {
        links.push_back({stop, first, unlimited});
    }
    std::size_t newest = first;
    for (auto outside = links.begin(); outside != links.end(); newest = outside++->stop) {
        if ((outside - links.begin()) % 32 == 0 && !allowance.may_go_on()) {
            return std::nullopt;
        }
        for (Link& link : std::span{outside, links.end()}) {
            if (const double cost = cost_of(newest, link.stop); cost < link.cost) {
                link = {link.stop, newest, cost};
            }
        }
        std::iter_swap(outside, std::ranges::min_element(outside, links.end(), {}, &Link::cost));
    }
    return links;
}

/// Returns a cost that no tour is below but by rounding, by Held and Karp's 1-trees. It ignores the hours. `ceiling` is
/// about the cost of the best tour, and only sets the size of the steps.
[[nodiscard]] double held_karp_bound(const Instance& instance, double ceiling, Allowance& allowance);

} // namespace forage::tour::detail
