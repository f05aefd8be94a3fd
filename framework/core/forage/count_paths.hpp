#pragma once

#include <forage/detail/graph_search/step_graph.hpp>
#include <forage/detail/graph_search/step_walk.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstdint>

namespace forage {

/// `count_paths` returns this. It is solved when there is a path. After a limit the count is 0.
struct [[nodiscard]] CountedPaths : Outcome {
    std::uint64_t count = 0; ///< This many paths lead from a start to a goal.
};

/// Counts all paths from a start to a goal, whatever they cost.
///
/// It needs a Problem with finitely many states, and returns CountedPaths. A path ends at its first goal, and two steps
/// between the same states make two paths. Besides what Problem lists, it throws `std::overflow_error` for a count past
/// 64 bits, and `std::domain_error` when a cycle on the way to a goal makes the count endless.
///
/// It lists no path, and takes O(*n* + *m*) time and memory.
///
///     auto stairs = forage::make_problem(
///         [](int left, auto&& emit) {
///             if (left >= 1) emit(left - 1);
///             if (left >= 2) emit(left - 2);
///         },
///         10, [](int left) { return left == 0; });
///     std::cout << forage::count_paths(stairs).count; // It prints 89.
template <Problem P, class Observer = NoObserver>
CountedPaths count_paths(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    using detail::StateId;
    detail::Budget budget(options);
    detail::PathCount count;
    budget.guard([&] {
        detail::StepGraph graph(budget);
        const auto goes_on = [&](StateId id, const StateOf<P>& state) {
            const bool is_goal = problem.is_goal(state);
            if (is_goal) {
                graph.add_goal(id);
            }
            return !is_goal;
        };
        const auto add_step = [&](StateId from, StateId to, const auto&... /*state_and_cost*/) {
            from == detail::no_state ? graph.add_start(to) : graph.add_step(from, to);
        };
        detail::walk_steps<detail::IndexOf<P>>(problem, budget, observer, goes_on, add_step);
        if (graph.find_useful_states()) {
            count = graph.count_paths();
        }
    });
    return {budget.outcome(count.checked() > 0), count.paths};
}

} // namespace forage
