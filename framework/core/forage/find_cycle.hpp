#pragma once

#include <forage/detail/graph_search/step_walk.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace forage {

namespace detail {

/// Returns the path up to and with the repeated state, or an empty one.
template <class P>
std::vector<StateOf<P>> path_round_cycle(const P& problem, Budget& budget, auto& observer) {
    enum class Mark : std::uint8_t { seen, on_path, finished };
    struct Visit {
        StateId id;
        bool is_expanded = false;
    };
    StateStore<P, NoCost> store(problem, budget);
    Buffer<Mark> marks(budget.memory);
    Buffer<Visit> stack(budget.memory);
    std::optional<StateOf<P>> repeated;
    const auto push = [&](const StateOf<P>& next, const CostOf<P>& /*step*/) {
        StateId id = enter_state(store, next);
        if constexpr (!HasNoTwins<P> && !IsTree<P>) {
            // The twin that this path leads to is the one to expand.
            if (id < marks.size() && marks[id] == Mark::seen) {
                typename StateStore<P, NoCost>::Child twin(problem, next, no_state, {});
                marks[id] = Mark::finished;
                id = store.reroute(id, twin);
            }
        }
        if (id == marks.size()) {
            marks.emplace_back(Mark::seen);
        } else if (marks[id] == Mark::on_path) {
            repeated.emplace(next);
        }
        stack.emplace_back(Visit{id});
    };
    for_each_start(problem, push);
    std::reverse(stack.begin(), stack.end()); // The first to be emitted goes on top.
    while (!stack.empty() && !repeated) {
        if (Visit& visit = stack.back(); marks[visit.id] != Mark::seen) {
            marks[visit.id] = Mark::finished;
            stack.pop_back();
        } else {
            visit.is_expanded = true;
            marks[visit.id] = Mark::on_path;
            const std::size_t first = stack.size();
            take_steps(problem, StateOf<P>(store.state(visit.id)), budget, observer, push);
            std::reverse(stack.begin() + first, stack.end());
        }
    }
    std::vector<StateOf<P>> path;
    for (const Visit& visit : stack) {
        if (visit.is_expanded) {
            path.push_back(store.state(visit.id));
        }
    }
    if (repeated) {
        path.push_back(*repeated);
    }
    return path;
}

} // namespace detail

/// Finds a path from a start that comes back to one of its own states, such as a livelock or a circular dependency.
///
/// It needs a StateSpace, and ignores goals. It returns a Result whose path ends at the first repeat, so its last state
/// also stands once before. `no_solution` proves that no cycle can be reached. It throws what Problem lists.
///
/// It searches depth-first and stores each state once, in O(*m*) time.
template <StateSpace P, class Observer = NoObserver>
    requires detail::StateHasEquality<P>
ResultOf<P> find_cycle(const P& space, const Options& options = {}, Observer&& observer = {}) {
    detail::Budget budget(options);
    return detail::find_path<P>(budget, [&](ResultOf<P>& result) {
        result.path = detail::path_round_cycle(space, budget, observer);
        result.cost = detail::path_cost(space, result.path);
        return !result.path.empty();
    });
}

} // namespace forage
