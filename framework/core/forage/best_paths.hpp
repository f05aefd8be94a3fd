#pragma once

#include <forage/detail/graph_search/shortest_path_graph.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace forage {

/// This describes all the cheapest paths together. Unless it is solved, it has no states and a count of 0.
template <class State, class Cost = int>
class [[nodiscard]] BestPaths : public Outcome {
public:
    BestPaths() = default;
    /// \private Only `best_paths` calls this.
    BestPaths(Cost least, std::vector<State> states, detail::PathCount count)
        : cost(std::move(least)), states_(std::move(states)), count_(count) {}

    Cost cost{}; ///< This is the least cost of a path.

    /// Returns each state that lies on a path of that cost, once, nearest first.
    const std::vector<State>& states() const& { return states_; }
    /// A temporary result gives its states away.
    std::vector<State> states() && { return std::move(states_); }

    /// Returns the number of such paths. It throws `std::overflow_error` if that does not fit, and `std::domain_error`
    /// if a cycle of zero cost makes it endless.
    std::uint64_t count() const { return count_.checked(); }

private:
    std::vector<State> states_;
    detail::PathCount count_;
};

/// Finds the least cost to a goal, the states on any path of that cost, and the number of such paths.
///
/// It needs a Problem, with any CostType, and uses its heuristic if it has one. It returns BestPaths. A path ends at
/// its first goal, and two steps between the same states make two paths. It throws what Problem lists.
///
/// It lists no path, so beyond one search for the least cost it takes O(*m*) memory and about as much time.
///
///     auto best = forage::best_paths(maze);
///     std::cout << best.count() << " paths cross " << best.states().size() << " states";
template <Problem P, class Observer = NoObserver>
BestPaths<StateOf<P>, CostOf<P>> best_paths(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    detail::Budget budget(options);
    BestPaths<StateOf<P>, CostOf<P>> best;
    budget.guard([&] {
        detail::ShortestPathGraph graph(problem, budget, observer);
        if (!graph.build()) {
            return;
        }
        const detail::PathCount count = graph.steps().count_paths();
        const auto& store = graph.store();
        const auto& ids = graph.steps().useful_states();
        std::sort(ids.begin(), ids.end(), [&](detail::StateId one, detail::StateId other) {
            return store[one].cost == store[other].cost ? one < other : store[one].cost < store[other].cost;
        });
        std::vector<StateOf<P>> states;
        states.reserve(ids.size());
        for (const detail::StateId id : ids) {
            states.push_back(store.state(id));
        }
        if (!budget.stopped()) {
            best = {graph.least_cost(), std::move(states), count};
        }
    });
    static_cast<Outcome&>(best) = budget.outcome(!best.states().empty());
    return best;
}

} // namespace forage
