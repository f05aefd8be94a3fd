// The depth-first loop over stored states. In a tree it keeps only the current path and the siblings along it.
#pragma once

#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/problem.hpp>

#include <utility>

namespace forage::detail {

template <class P, class Observer>
class DepthFirst {
public:
    DepthFirst(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer), expander_(problem, budget), waiting_(budget.memory) {
    }

    /// Runs until `stop_at(state)` holds for the next state to expand, and returns its id. It is `no_state` when the
    /// states ran out or the budget did; in that case the search can be run on.
    StateId run(auto&& stop_at) {
        if (!std::exchange(started_, true)) {
            expander_.collect_starts();
        }
        while (push_children() && !waiting_.empty()) {
            const StateId id = waiting_.back();
            const auto& state = expander_.load(id);
            if (stop_at(state)) {
                return id;
            }
            if (!budget_.allow_expansion()) {
                break;
            }
            waiting_.pop_back();
            if constexpr (IsTree<P>) {
                expander_.store.truncate(id + 1);
            }
            expander_.expand(id, state, observer_);
        }
        return no_state;
    }

    void write_path(StateId goal, ResultOf<P>& result) const {
        write_unweighted_path(problem_, expander_.store, goal, result);
    }

private:
    /// Pushes the last child first, so that the child emitted first is on top.
    bool push_children() {
        return expander_.template enter_children<true>([this](auto& /*child*/, StateId id, bool is_new) {
            if (is_new) {
                waiting_.emplace_back(id);
            }
            return true;
        });
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    // Few states of a tree are held at once, so packing them would only take time.
    Expander<
        StateStore<P, UnweightedCost<P, NoCost>, IndexOf<P>, std::conditional_t<IsTree<P>, WholeStates<P>, FormOf<P>>>>
        expander_;
    Buffer<StateId> waiting_;
    bool started_ = false;
};

} // namespace forage::detail
