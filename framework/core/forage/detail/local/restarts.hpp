// The loop over independent runs, which every local search shares.
//
// Run n draws on stream n of the seed, and of equal scores the earliest run's is kept, so a given number of runs has
// the same answer on any number of threads.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/search_threads.hpp>
#include <forage/local_problem.hpp>

#include <atomic>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

namespace forage::detail {

template <class Score>
Score checked_score(Score score) {
    if constexpr (std::is_floating_point_v<Score>) {
        if (__builtin_isnan(score)) {
            fail<std::domain_error>("forage: a score is not a number");
        }
    }
    return score;
}

template <class P>
struct Scored {
    StateOf<P> state;
    ScoreOf<P> score;
    std::uint64_t run;
    bool is_feasible = true;

    bool beats(const std::optional<Scored>& other) const {
        return !other || std::tie(is_feasible, score, other->run) > std::tie(other->is_feasible, other->score, run);
    }
};

/// Calls `improve(Run&)` for each run; it returns whether the run came to its end.
template <class Run, class P>
LocalResultOf<P> search_locally(const P& problem, const Restarts& restarts, const Options& options,
                                const auto& improve) {
    constexpr std::uint64_t runs_without_limits = 100;
    const bool is_limited = options.timeout || options.max_expansions;
    const std::uint64_t runs = restarts.runs.value_or(is_limited ? Budget::unlimited : runs_without_limits);
    std::atomic<std::uint64_t> begun = 0;
    std::atomic<std::uint64_t> ended = 0;
    std::vector<std::optional<Scored<P>>> bests(options.threads > 1 ? options.threads : 1);
    const auto work = [&](const P& own_problem, std::size_t worker, Budget& own) {
        for (std::uint64_t number = begun++; number < runs && own.allow_expansion(); number = begun++) {
            Run run(own_problem, own, bests[worker], restarts.seed, number);
            if (!improve(run)) {
                return;
            }
            ++ended;
        }
    };
    Budget budget(options);
    budget.guard([&] {
        if (bests.size() == 1) {
            work(problem, 0, budget);
        } else if (budget.allow_more_time()) {
            SearchThreads(budget).run([&](std::size_t worker, Budget& own) { work(P(problem), worker, own); });
        }
    });

    std::optional<Scored<P>> best;
    for (auto& found : bests) {
        if (found && found->beats(best)) {
            best = std::move(found);
        }
    }
    const Limit limit = budget.outcome(false).limit;
    const bool ran_to_its_limit = !restarts.runs && (limit == Limit::time || limit == Limit::expansions);
    if (!best) {
        if (!budget.stopped()) {
            budget.stop_at(Limit::expansions); // no runs were asked for, which proves nothing
        }
        return {budget.outcome(false)};
    }
    return {budget.outcome(ended == runs || ran_to_its_limit), std::move(best->state), best->score, ended};
}

} // namespace forage::detail
