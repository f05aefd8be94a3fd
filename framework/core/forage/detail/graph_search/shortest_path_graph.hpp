// The states and steps of every cheapest path, from one best-first search. It goes on until no open state can lie on
// such a path. The steps that lie on one are then those whose cost is the difference of their ends' costs, and that
// lead to a goal.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/graph_search/step_graph.hpp>

#include <limits>

namespace forage::detail {

template <class P, class Observer>
class ShortestPathGraph {
    using State = StateOf<P>;
    using Cost = CostOf<P>;

public:
    ShortestPathGraph(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), search_(problem, budget, observer), steps_(budget) {}

    /// Returns false when there is no path, or the budget ran out.
    bool build() { return find_goals() && collect_steps() && steps_.find_useful_states(); }

    const Cost& least_cost() const { return least_; }
    StepGraph& steps() { return steps_; }
    auto& store() { return search_.store(); }

    /// Calls `on_step(next, id)` for each successor of a stored state that it reaches at its least cost. Of `no_state`
    /// they are the starts.
    void for_each_tight_step(const State* state, StateId id, const auto& on_step) {
        const auto sink = [&](const State& next, const Cost& step) {
            const StateId to = store().find(next);
            if (to != no_state &&
                (state == nullptr || is_at_most(wide_sum(store()[id].cost, step), store()[to].cost))) {
                on_step(next, to);
            }
        };
        state == nullptr ? for_each_start(problem_, sink) : for_each_successor(problem_, *state, sink);
    }

private:
    /// Real costs that differ only by rounding count as equal.
    static bool is_at_most(const WideCost<Cost>& cost, const Cost& limit) {
        if constexpr (std::floating_point<Magnitude<Cost>>) {
            return cost <= widened(limit) * (1 + (64 * std::numeric_limits<Magnitude<Cost>>::epsilon()));
        } else {
            return !(widened(limit) < cost);
        }
    }

    bool find_goals() {
        bool has_goal = false;
        const auto costs_too_much = [&](const State& state, const Cost& cost) {
            return has_goal && !is_at_most(wide_sum(cost, estimate(problem_, state)), least_);
        };
        const auto stop_at = [&](const State& state, const Cost& cost, StateId /*id*/) {
            return costs_too_much(state, cost) || problem_.is_goal(state);
        };
        for (StateId id = search_.run(stop_at); id != no_state && !costs_too_much(store().state(id), store()[id].cost);
             id = search_.run(stop_at)) {
            least_ = std::exchange(has_goal, true) ? least_ : store()[id].cost;
            steps_.add_goal(id);
            search_.pass_over(id);
        }
        return has_goal && !budget_.stopped();
    }

    bool collect_steps() {
        if constexpr (!IsTree<P>) {
            for_each_tight_step(nullptr, no_state, [&](const State& /*start*/, StateId id) { steps_.add_start(id); });
        }
        for (StateId id = 0; id < store().size(); ++id) {
            if (id % 64 == 63 && !budget_.allow_more_time()) {
                return false;
            }
            const auto& node = store()[id];
            if constexpr (IsTree<P>) {
                node.parent() == no_state ? steps_.add_start(id) : steps_.add_step(node.parent(), id);
            } else if (node.is_closed()) {
                const auto& state = search_.expander.load(id);
                const bool is_superseded = store().distinct_states() < store().size() && store().find(state) != id;
                if (!is_superseded && !problem_.is_goal(state)) {
                    for_each_tight_step(&state, id,
                                        [&](const State& /*next*/, StateId to) { steps_.add_step(id, to); });
                }
            }
        }
        return true;
    }

    const P& problem_;
    Budget& budget_;
    BestFirst<P, BestOptimalOrder<P>, Observer> search_;
    StepGraph steps_;
    Cost least_{};
};

} // namespace forage::detail
