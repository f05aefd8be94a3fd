// The depth-first loop over stored states. In a tree it keeps only the current path and the siblings along it.
#pragma once

#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/problem.hpp>

#include <type_traits>

namespace forage::detail {

template <class P, class Observer>
class DepthFirst {
public:
    DepthFirst(const P& problem, Budget& budget, Observer& observer)
        : expander(problem, budget), observer_(observer), waiting_(budget.memory) {}

    /// Runs until `stop_at(state)` holds for the next state to expand, and returns its id. It is `no_state` when the
    /// states ran out or the budget did; in that case the search can be run on.
    StateId run(auto&& stop_at) {
        expander.start();
        while (push_children() && !waiting_.empty()) {
            const StateId id = waiting_.back();
            const auto& state = expander.load(id);
            if (stop_at(state)) {
                return id;
            }
            if (!expander.budget.allow_expansion()) {
                break;
            }
            waiting_.pop_back();
            if constexpr (IsTree<P>) {
                expander.store.truncate(id + 1);
            }
            expander.expand(id, state, observer_);
        }
        return no_state;
    }

    // Few states of a tree are held at once, so packing them would only take time.
    Expander<
        StateStore<P, UnweightedCost<P, NoCost>, IndexOf<P>, std::conditional_t<IsTree<P>, WholeStates<P>, FormOf<P>>>>
        expander;

private:
    /// Pushes the last child first, so that the child emitted first is on top.
    bool push_children() {
        return expander.template enter_children<true>([this](auto& /*child*/, StateId id, bool is_new) {
            if (is_new) {
                waiting_.emplace_back(id);
            }
            return true;
        });
    }

    Observer& observer_;
    Buffer<StateId> waiting_;
};

} // namespace forage::detail
