// A round is a tree over the other stops and two legs at stop 0. A toll on each stop adds the same to every round, and
// the tolls are moved so that the cheapest such tree comes near to being one.

#include <forage/tour/search/spanning_tree.hpp>

#include <array>
#include <cmath>
#include <numeric>

namespace forage::tour::detail {
namespace {

/// Returns the cheapest legs from and to stop 0 that have different stops at their other ends.
std::array<Link, 2> legs_at_start(const Instance& instance, const std::vector<double>& tolls) {
    std::vector<Link> out;
    std::vector<Link> back;
    for (std::size_t stop = 1; stop < tolls.size(); ++stop) {
        out.push_back({stop, 0, cost_in_round(instance, 0, stop) + tolls[stop]});
        back.push_back({stop, 0, cost_in_round(instance, stop, 0) + tolls[stop]});
    }
    std::ranges::partial_sort(out, out.begin() + 2, {}, &Link::cost);
    std::ranges::partial_sort(back, back.begin() + 2, {}, &Link::cost);
    if (out[0].stop != back[0].stop) {
        return {out[0], back[0]};
    }
    return out[0].cost + back[1].cost < out[1].cost + back[0].cost ? std::array{out[0], back[1]}
                                                                   : std::array{out[1], back[0]};
}

} // namespace

double held_karp_bound(const Instance& instance, double ceiling, Allowance& allowance) {
    const std::size_t count = instance.stops.size();
    const std::size_t rounds = std::min<std::size_t>(300, 80'000'000 / (count * count));
    if (rounds < 30 || count < 3) {
        return 0;
    }
    std::vector<double> costs(count * count);
    bool are_whole = true;
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            const double cost = from == to ? 0 : instance.cost(from, to);
            are_whole = are_whole && cost == std::floor(cost);
            costs[(from * count) + to] = cost;
            if (to < from) {
                costs[(from * count) + to] = costs[(to * count) + from] = std::min(cost, costs[(to * count) + from]);
            }
        }
    }
    std::vector<double> tolls(count);
    std::vector<double> pull(count);
    double bound = 0;
    for (std::size_t round = 0; round < rounds && bound < ceiling; ++round) {
        auto tree = spanning_tree(1, count, allowance, [&](std::size_t from, std::size_t to) {
            return costs[(from * count) + to] + tolls[from] + tolls[to];
        });
        if (!tree) {
            break;
        }
        std::ranges::copy(legs_at_start(instance, tolls), std::back_inserter(*tree));
        double value = -2 * std::reduce(tolls.begin(), tolls.end());
        std::vector<double> excess(count, -2);
        for (const Link& link : *tree) {
            value += link.cost;
            ++excess[link.stop];
            ++excess[link.nearest];
        }
        bound = std::max(bound, value);
        const double strain = std::inner_product(excess.begin(), excess.end(), excess.begin(), 0.0);
        if (strain == 0 || bound >= ceiling) {
            break;
        }
        const double pace = std::pow(0.003, static_cast<double>(round) / static_cast<double>(rounds));
        for (std::size_t stop = 1; stop < count; ++stop) {
            pull[stop] = excess[stop] + (0.5 * pull[stop]); // Momentum damps the zigzag of plain steps.
            tolls[stop] += pace * (ceiling - bound) / strain * pull[stop];
        }
    }
    // Rounding must not lift it past a whole number, nor keep it just below a tour that it proves.
    return are_whole ? std::ceil(bound * (1 - 1e-12)) : bound * (1 + 1e-13);
}

} // namespace forage::tour::detail
