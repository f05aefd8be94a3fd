// Iterative deepening: depth-first passes under a rising bound, until a path is proved the best.
//
// The classic next bound is the least value that the last pass cut off. On long corridors and with real costs that adds
// a state or two a pass, which takes quadratic time. So while passes grow slowly the bound leaps further, by a stride
// that doubles. A leap that proves too long (its pass grows too much, or finds a path that may not be the best) is
// given up, and the stride shrinks.
#pragma once

#include <forage/detail/run/run_search.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/tree_search/bounded_pass.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace forage::detail {

template <class P, bool ByCost, class Observer>
class Deepening {
    using Measure = typename Cutoff<P, ByCost>::Measure;

public:
    Deepening(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), pass_(problem, budget, observer) {}

    bool find(ResultOf<P>& result) {
        while (proved_ < best_measure_ && !budget_.stopped()) {
            run_pass();
        }
        if (!best_ || budget_.stopped()) {
            return false;
        }
        if constexpr (!ByCost && StateHasEquality<P>) {
            result.cost = path_cost(problem_, best_->states); // Of parallel steps, the pass took the first.
        } else {
            result.cost = best_->cost();
        }
        result.path = std::move(best_->states);
        return true;
    }

private:
    static constexpr std::uint64_t least_work_to_judge = 32;
    static constexpr std::uint64_t most_growth_of_a_leap = 8;

    void run_pass() {
        Cutoff<P, ByCost> cutoff{.bound = next_bound()};
        const bool is_leap = cutoff.bound > proved_;
        budget_.bound = static_cast<double>(proved_);
        const std::uint64_t before = budget_.expanded();
        std::optional<CostedPath<P>> found;
        if (pass_.run(cutoff, is_leap ? most_growth_of_a_leap * last_work_ : Budget::unlimited, found)) {
            const std::uint64_t work = budget_.expanded() - before;
            if (work >= least_work_to_judge && work < last_work_ + (last_work_ / 2)) {
                stride_ = std::max(stride_ + std::min(stride_, Cutoff<P, ByCost>::largest - stride_),
                                   cutoff.least_beyond - cutoff.bound);
            } else if (work > 3 * last_work_) {
                stride_ /= 2;
            }
            last_work_ = work;
            proved_ = cutoff.least_beyond;
            return;
        }
        stride_ = (cutoff.bound - proved_) / 4;
        if (found) {
            // A path found without a leap is the best, whatever a faulty heuristic or rounding says of its cost.
            best_measure_ = is_leap ? measure_of(*found) : proved_;
            best_ = std::move(found);
        }
    }

    /// The bound is at least `proved_`, and below the best path so far.
    Measure next_bound() const {
        const Measure room = (std::min(best_measure_, Cutoff<P, ByCost>::largest) - proved_) / 2;
        const Measure bound = proved_ + std::min(stride_, room);
        return bound < best_measure_ ? bound : proved_;
    }

    static Measure measure_of(const CostedPath<P>& path) {
        Measure total{};
        for (std::size_t step = 1; step < path.steps.size(); ++step) {
            total = Cutoff<P, ByCost>::after(total, path.steps[step]);
        }
        return total;
    }

    const P& problem_;
    Budget& budget_;
    AdaptivePass<P, ByCost, Observer> pass_;
    Measure proved_{}; ///< No path measures less.
    Measure stride_{};
    std::uint64_t last_work_ = 0;
    std::optional<CostedPath<P>> best_;
    Measure best_measure_ = infinity<Measure>;
};

/// Walks a space that has no goal twice more: for its least heuristic, and then to a state that has it.
template <class P, class Observer>
[[gnu::cold]] std::vector<StateOf<P>> path_to_nearest(const P& problem, Budget& budget, Observer& observer) {
    budget.end_pauses();
    PathWalk<P, true, Observer> copies(problem, budget, observer);
    CostedPath<P> nearest;
    CostOf<P> least = infinity<CostOf<P>>;
    for (const bool knows_least : {false, true}) {
        const auto is_nearest = [&](const StateOf<P>& state) {
            const CostOf<P> h = estimate(problem, state);
            least = std::min(least, h);
            return knows_least && h == least;
        };
        for_each_start(problem, [&](const StateOf<P>& start, auto /*unused*/) {
            Cutoff<P, true> cutoff{.bound = Cutoff<P, true>::largest};
            SubtreeClaims everything;
            if (nearest.states.empty() && !budget.stopped() && cutoff.admits({}, estimate(problem, start)) &&
                copies.walk(start, {}, 0, cutoff, everything, is_nearest) && copies.has_goal()) {
                copies.append_path(nearest, true);
            }
        });
    }
    return std::move(nearest.states);
}

template <bool ByCost, class P, class Observer>
ResultOf<P> deepen(const P& problem, const Options& options, Observer& observer) {
    Budget budget(options);
    Deepening<P, ByCost, Observer> search(problem, budget, observer);
    return find_path<P>(budget, [&](ResultOf<P>& result) {
        const bool is_solved = search.find(result);
        if constexpr (ByCost) {
            if (!is_solved && !budget.stopped() && options.keep_nearest) {
                result.partial_path = path_to_nearest(problem, budget, observer);
            }
        }
        return is_solved;
    });
}

} // namespace forage::detail
