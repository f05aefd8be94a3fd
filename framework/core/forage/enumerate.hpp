// Searches for every goal, rather than for a path to one.
#pragma once

#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/detail/tree_search/parallel_count.hpp>
#include <forage/detail/tree_search/tree_walk.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstdint>
#include <type_traits>

namespace forage {

/// Reports each goal that can be reached, also through other goals.
///
/// It needs a Problem. It calls `on_goal(state)` once per goal; that returns nothing, or false to stop. It returns a
/// Traversal, whose `goals` counts the calls. It throws what Problem lists.
///
/// It takes O(*m*) time, on the calling thread. It walks a tree depth-first, and holds only the states that wait to be
/// expanded; if `on_goal` returns nothing, the goals may come in any order. It walks any other problem breadth-first,
/// in O(*n*) memory.
///
///     forage::enumerate_goals(maze, [](const auto& goal) { highlight(goal); });
template <Problem P, class OnGoal, class Observer = NoObserver>
inline Traversal enumerate_goals(const P& problem, OnGoal&& on_goal, const Options& options = {},
                                 Observer&& observer = {}) {
    return {detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& goals) {
        const auto stop_at = [&](const StateOf<P>& state) __attribute__((always_inline)) {
            return problem.is_goal(state) && !detail::counting(on_goal, goals)(state);
        };
        if constexpr (detail::IsTree<P>) {
            detail::TreeWalk walk(problem, budget, observer);
            walk.push_starts();
            if constexpr (std::is_void_v<std::invoke_result_t<OnGoal&, const StateOf<P>&>> &&
                          detail::FitsRegisters<StateOf<P>>) {
                walk.run_in_any_order(detail::counting(on_goal, goals));
                return false;
            } else {
                return walk.run(stop_at);
            }
        } else {
            // A dominated goal is still a goal, so the store must not drop it.
            detail::BreadthFirst<P, std::remove_reference_t<Observer>, detail::IndexOf<P>> search(problem, budget,
                                                                                                  observer);
            return search.run(stop_at) != detail::no_state;
        }
    })};
}

/// Counts the goals that can be reached, and stops when it has `limit` of them.
///
/// It returns an Enumeration with the count in `goals`. It needs, throws and costs what enumerate_goals() does, except
/// that threads share a tree.
///
///     bool is_unique = forage::count_goals(maze, 2).goals == 1;
template <Problem P, class Observer = NoObserver>
Enumeration count_goals(const P& problem, std::uint64_t limit = UINT64_MAX, const Options& options = {},
                        Observer&& observer = {}) {
    if (limit == 0) {
        return {{.status = Status::solved}};
    }
    if constexpr (detail::IsTree<P>) {
        if (detail::may_use_threads(options.threads, observer)) {
            return detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& goals) {
                return detail::ParallelCount(problem, budget, limit).count(goals);
            });
        }
    }
    return enumerate_goals(problem, [&](const StateOf<P>& /*goal*/) { return --limit != 0; }, options, observer);
}

/// Counts all the goals that can be reached.
template <Problem P, class Given = Options, class Observer = NoObserver>
    requires std::same_as<Given, Options>
Enumeration count_goals(const P& problem, const Given& options, Observer&& observer = {}) {
    return count_goals(problem, UINT64_MAX, options, observer);
}

} // namespace forage
