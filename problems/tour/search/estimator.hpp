#pragma once

#include <forage/tour/search/assignment.hpp>
#include <forage/tour/search/stop_set.hpp>

#include <algorithm>

namespace forage::tour::detail {

/// A stop and a number that ranks it. A list of them ends with stop 0.
struct Ranked {
    double value;
    std::size_t stop;

    bool operator<(const Ranked& other) const { return value < other.value; }
};

/// Returns the value of the first stop of a list that is in a set, which must hold stop 0.
template <std::size_t Words>
double first_among(const std::vector<Ranked>& list, const StopSet<Words>& stops) {
    const Ranked* entry = list.data();
    while (!stops.has(entry->stop)) {
        ++entry;
    }
    return entry->value;
}

/// The rest of a tour pays the price of each stop that it leaves and enters. On top of that, each of those stops pays
/// the least excess over the prices among the legs that it can still use.
template <std::size_t Words>
class Estimator {
public:
    using Stops = StopSet<Words>;

    explicit Estimator(const Timing& timing) : sums_(8 * Words), ways_in_(timing.count), ways_out_(timing.count) {
        const auto prices = assignment_prices(timing.costs);
        if (!prices) {
            ends_.assign(timing.count, unlimited);
            return;
        }
        for (std::size_t stop = 0; stop < timing.count; ++stop) {
            ends_.push_back(prices->leaving[stop] + prices->entering[0]);
            for (std::size_t byte = 0; byte < 256; ++byte) {
                const bool holds = ((byte >> (stop % 8)) & 1U) != 0;
                sums_[stop / 8][byte] += holds ? prices->leaving[stop] + prices->entering[stop] : 0;
            }
            rank_legs(timing, *prices, stop);
        }
        for (std::size_t at = 0; at < timing.count; ++at) {
            find_affected(timing, at);
            const auto later = std::ranges::count_if(timing.before, [&](const auto& stops) { return stops[at]; });
            is_early_.push_back(at == 0 || later > 5 ? 1 : 0);
        }
    }

    /// Returns no more than it costs to go from `at` through `left` to stop 0.
    [[nodiscard]] double operator()(const Stops& left, std::size_t at) const {
        double prices = ends_[at];
        if (prices == unlimited) {
            return unlimited;
        }
        for (std::size_t word = 0; word < Words; ++word) {
            std::size_t place = 8 * word;
            for (std::uint64_t bits = left.words[word]; bits != 0; bits >>= 8U) {
                prices += sums_[place++][bits & 255U];
            }
        }
        if (is_early_[at] != 0) {
            return std::max(prices, 0.0);
        }
        Stops ends = left;
        ends.flip(0);
        Stops starts = ends;
        starts.flip(at);
        double in = first_among(ways_in_[0], starts);
        double out = first_among(ways_out_[at], ends);
        (left & affected_[at]).for_each([&](std::size_t stop) {
            in += first_among(ways_in_[stop], starts);
            out += first_among(ways_out_[stop], ends);
        });
        return std::max(prices + std::max(in, out), 0.0);
    }

private:
    /// No leg leaves stop 0 after the first, so there it only ends the list.
    void rank_legs(const Timing& timing, const Prices& prices, std::size_t stop) {
        const auto excess = [&](std::size_t from, std::size_t to) {
            return std::max(timing.costs[from][to] - prices.leaving[from] - prices.entering[to], 0.0);
        };
        for (std::size_t other = 0; other < timing.count; ++other) {
            if (other != 0 && timing.costs[other][stop] != unlimited) {
                ways_in_[stop].push_back({excess(other, stop), other});
            }
            if (other == 0 || timing.costs[stop][other] != unlimited) {
                ways_out_[stop].push_back({excess(stop, other), other});
            }
        }
        ways_in_[stop].push_back({unlimited, 0});
        std::stable_sort(ways_in_[stop].begin(), ways_in_[stop].end());
        std::stable_sort(ways_out_[stop].begin(), ways_out_[stop].end());
    }

    /// A stop pays no excess while its best legs join it to stops that must be still to come.
    void find_affected(const Timing& timing, std::size_t at) {
        Stops& affected = affected_.emplace_back();
        for (std::size_t stop = 1; stop < timing.count; ++stop) {
            if (!timing.before[ways_in_[stop][0].stop][at] || !timing.before[ways_out_[stop][0].stop][at]) {
                affected.flip(stop);
            }
        }
    }

    std::vector<std::array<double, 256>> sums_; // These add the prices of eight stops at once.
    std::vector<double> ends_;
    std::vector<std::vector<Ranked>> ways_in_, ways_out_;
    std::vector<Stops> affected_;
    std::vector<char> is_early_; // So many stops must follow that the excess would cost more time than it saves.
};

} // namespace forage::tour::detail
