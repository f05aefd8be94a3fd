#pragma once

#include <forage/detail/local/local_run.hpp>
#include <forage/local_problem.hpp>
#include <forage/options.hpp>

namespace forage {

/// Looks for the state with the highest score by hill climbing with restarts.
///
/// It needs a LocalProblem. Each run starts at a random state and moves to the first better neighbour that it finds,
/// until there is none. It returns a LocalResult with the best state of all runs, and proves nothing about it. It
/// throws `std::domain_error` for a score that is NaN, and what the problem throws.
///
/// Its time goes to scoring states, each of which counts as one expansion. Each thread holds three states, which
/// `max_memory` does not count. Threads share the runs, and a given seed and number of runs have the same answer on any
/// number of threads.
///
///     auto found = forage::hill_climb(packing, {}, {.seed = 1, .runs = 20});
///     if (found) std::cout << found.score;
template <LocalProblem P>
LocalResultOf<P> hill_climb(const P& problem, const Options& options = {}, const Restarts& restarts = {}) {
    return detail::search_locally<detail::LocalRun<P>>(problem, restarts, options,
                                                       [](auto& run) { return run.climb(); });
}

} // namespace forage
