// The breadth-first loop. Ids follow the order of discovery, so the store is its own queue.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/problem.hpp>

#include <algorithm>

namespace forage::detail {

/// A tree's states may lack `==`, and then a path's cost cannot be worked out afterwards. So they keep their costs.
template <class P, class Otherwise>
using UnweightedCost = std::conditional_t<IsTree<P>, CostOf<P>, Otherwise>;

template <class P, class Observer, class Index = PruningIndexOf<P, NoCost>>
class BreadthFirst {
public:
    using Store = StateStore<P, UnweightedCost<P, NoCostByLayers>, Index>;

    BreadthFirst(const P& problem, Budget& budget, Observer& observer)
        : expander(problem, budget), observer_(observer) {}

    /// Runs until `stop_at(state)` holds for a new state, and returns its id. It is `no_state` when the states ran out
    /// or the budget did; in that case the search can be run on.
    StateId run(auto&& stop_at) {
        StateId found = no_state;
        while (step(stop_at, found)) {
        }
        return found;
    }

    /// Expands a batch, enters its children and chooses the next batch. It returns false where `run` would end.
    [[gnu::always_inline]] bool step(auto& stop_at, StateId& found) {
        expander.start();
        for (; next_ < batch_end_ && !expander.has_enough_children(); ++next_) {
            if (!expander.budget.allow_expansion()) {
                return false;
            }
            expander.expand(next_, expander.load(next_), observer_);
        }
        Store& store = expander.store;
        const bool entered = expander.enter_children([&](auto& child, StateId id, bool is_new) {
            found = is_new && stop_at(store.state(id, child)) ? id : no_state;
            return found == no_state;
        });
        if (!entered || found != no_state || next_ == store.size()) {
            return false;
        }
        if (next_ == layer_end_) {
            layer_end_ = store.size();
            expander.budget.bound = expander.budget.bound.value_or(-1) + 1;
        }
        batch_end_ = std::min(layer_end_, next_ + static_cast<StateId>(expander.batch_size()));
        return true;
    }

    Expander<Store> expander;

protected:
    Observer& observer_;
    StateId next_ = 0;
    StateId batch_end_ = 0;
    StateId layer_end_ = 0;
};

} // namespace forage::detail
