#pragma once

#include <forage/detail/local/local_run.hpp>
#include <forage/local_problem.hpp>
#include <forage/options.hpp>

#include <cstdint>
#include <stdexcept>

namespace forage {

/// A cooling schedule says how a run of `anneal` cools. A temperature is a share of the typical loss of score from a
/// state to a worse neighbour, which the run measures as it goes, so scores may have any scale.
struct Cooling {
    double hottest = 0.3;  ///< A run starts at this temperature.
    double coldest = 0.03; ///< A run ends at this temperature.
    double sweeps = 20;    ///< A run tries this many times as many moves as its first state has neighbours.
};

namespace detail {

// The builtins spare every user of the library <cmath>.
template <class P>
bool cool(LocalRun<P>& run, const Cooling& cooling) {
    constexpr double remembered_losses = 100;
    const double moves = cooling.sweeps * static_cast<double>(run.neighbour_count());
    const double decay = moves < 1 ? 1 : __builtin_pow(cooling.coldest / cooling.hottest, 1 / moves);
    double temperature = cooling.hottest;
    double typical_loss = 0;
    double losses = 0;
    const auto accepts = [&](ScoreOf<P> next) {
        const double loss = static_cast<double>(run.score()) - static_cast<double>(next);
        if (next >= run.score() || __builtin_isinf(loss)) {
            return next >= run.score();
        }
        losses += losses < remembered_losses ? 1 : 0;
        typical_loss += (loss - typical_loss) / losses;
        return loss < -temperature * typical_loss * __builtin_log(1 - run.random().fraction());
    };
    for (std::uint64_t move = 0; static_cast<double>(move) < moves; ++move, temperature *= decay) {
        const std::uint64_t count = run.neighbour_count();
        if (count == 0) {
            break;
        }
        if (!run.try_neighbour(run.random().below(count), accepts)) {
            return false;
        }
    }
    return true;
}

} // namespace detail

/// Looks for the state with the highest score by simulated annealing.
///
/// Each run moves to random neighbours, to worse ones ever more rarely, and ends with a climb. It needs, returns and
/// throws what hill_climb() does, and uses memory and threads in the same way. It also throws `std::invalid_argument`
/// unless `0 < coldest <= hottest` and `sweeps >= 0`.
///
/// Before its climb, a run scores `cooling.sweeps` times as many states as its first state has neighbours.
template <LocalProblem P>
LocalResultOf<P> anneal(const P& problem, const Options& options = {}, const Restarts& restarts = {},
                        const Cooling& cooling = {}) {
    const bool cools = cooling.coldest > 0 && cooling.coldest <= cooling.hottest && cooling.sweeps >= 0;
    if (!cools) {
        detail::fail<std::invalid_argument>("forage: cooling needs 0 < coldest <= hottest, and sweeps >= 0");
    }
    return detail::search_locally<detail::LocalRun<P>>(
        problem, restarts, options, [&](auto& run) { return detail::cool(run, cooling) && run.climb(); });
}

} // namespace forage
