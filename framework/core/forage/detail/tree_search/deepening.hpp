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
#include <cstdint>
#include <numeric>
#include <utility>

namespace forage::detail {

template <class P, bool ByCost, class Observer>
class Deepening {
    using Measure = typename Cutoff<P, ByCost>::Measure;

public:
    Deepening(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), runner_(problem, budget, observer) {}

    bool find(ResultOf<P>& result) {
        while (proved_ < best_measure_ && !budget_.stopped()) {
            run_pass();
        }
        if (best_.states.empty() || budget_.stopped()) {
            return false;
        }
        result.path = best_.take_states();
        if constexpr (!ByCost && StateHasEquality<P>) {
            result.cost = path_cost(problem_, result.path); // Of parallel steps, the pass took the first.
        } else {
            result.cost = best_.cost();
        }
        return true;
    }

private:
    static constexpr std::uint64_t least_work_to_judge = 32;
    static constexpr std::uint64_t most_growth_of_a_leap = 8;

    void run_pass() {
        Pass<P, ByCost> pass{{.bound = next_bound()}};
        const Cutoff<P, ByCost>& cutoff = pass.cutoff;
        const bool is_leap = cutoff.bound > proved_;
        budget_.bound = static_cast<double>(proved_);
        const std::uint64_t before = budget_.expanded();
        if (runner_.run(pass, is_leap ? most_growth_of_a_leap * last_work_ : Budget::unlimited)) {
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
        if (pass.has_goal()) {
            best_ = std::move(pass.found);
            // A path found without a leap is the best, whatever a faulty heuristic or rounding says of its cost.
            const auto add = [](Measure so_far, CostOf<P> step) { return Cutoff<P, ByCost>::after(so_far, step); };
            best_measure_ =
                is_leap ? std::accumulate(best_.steps.rbegin(), best_.steps.rend(), Measure{}, add) : proved_;
        }
    }

    /// The bound is at least `proved_`, and below the best path so far.
    Measure next_bound() const {
        const Measure room = (std::min(best_measure_, Cutoff<P, ByCost>::largest) - proved_) / 2;
        const Measure bound = proved_ + std::min(stride_, room);
        return bound < best_measure_ ? bound : proved_;
    }

    const P& problem_;
    Budget& budget_;
    PassRunner<P, ByCost, Observer> runner_;
    Measure proved_{}; ///< No path measures less.
    Measure stride_{};
    std::uint64_t last_work_ = 0;
    FoundPath<P> best_;
    Measure best_measure_ = infinity<Measure>;
};

/// Walks a space that has no goal twice more: for its least heuristic, and then to a state that has it.
template <class P, class Observer>
[[gnu::cold]] std::vector<StateOf<P>> path_to_nearest(const P& problem, Budget& budget, Observer& observer) {
    budget.start_slice(Budget::unlimited);
    Pass<P, true> pass;
    PathWalk copies(problem, budget, observer, pass);
    CostOf<P> least = infinity<CostOf<P>>;
    for (const bool knows_least : {false, true}) {
        const auto is_nearest = [&](const StateOf<P>& state) {
            const CostOf<P> h = estimate(problem, state);
            least = std::min(least, h);
            return knows_least && h == least;
        };
        for_each_start(problem, [&](const StateOf<P>& start, auto /*unused*/) {
            if (!pass.has_goal() && !budget.stopped() && pass.cutoff.admits({}, estimate(problem, start))) {
                copies.walk(start, {}, 0, is_nearest);
            }
        });
    }
    return pass.found.take_states();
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
