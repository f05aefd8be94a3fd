// The breadth-first loop. Ids follow the order of discovery, so the store is its own queue.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace forage::detail {

/// A tree's states may lack `==`, and then a path's cost cannot be worked out afterwards. So they keep their costs.
template <class P, class Otherwise>
using UnweightedCost = std::conditional_t<IsTree<P>, CostOf<P>, Otherwise>;

template <class P, class Store>
void write_unweighted_path(const P& problem, const Store& store, StateId goal, ResultOf<P>& result) {
    result.path = store.path_to(goal);
    if constexpr (IsTree<P>) {
        result.cost = store[goal].cost;
    } else {
        result.cost = path_cost(problem, result.path);
    }
}

template <class P, class Observer, class Index = PruningIndexOf<P, NoCost>>
class BreadthFirst {
public:
    using Store = StateStore<P, UnweightedCost<P, NoCostByLayers>, Index>;

    BreadthFirst(const P& problem, Budget& budget, Observer& observer)
        : expander(problem, budget), problem_(problem), budget_(budget), observer_(observer) {}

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
        if (!std::exchange(started_, true)) {
            expander.collect_starts();
        }
        for (; next_ < batch_end_ && !expander.has_enough_children(); ++next_) {
            if (!budget_.allow_expansion()) {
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
            budget_.bound = budget_.bound.value_or(-1) + 1;
        }
        batch_end_ = std::min(layer_end_, next_ + static_cast<StateId>(expander.batch_size()));
        return true;
    }

    bool is_batch_full() const { return batch_end_ - next_ == largest_batch; }

    /// Hands over up to `most` states of the layer, in place of the batch. It returns their first id and their end.
    std::pair<StateId, StateId> take_from_layer(std::size_t most) {
        const StateId first = next_;
        batch_end_ = next_ += static_cast<StateId>(std::min<std::size_t>(layer_end_ - next_, most));
        return {first, next_};
    }

    void write_path(StateId goal, ResultOf<P>& result) const {
        write_unweighted_path(problem_, expander.store, goal, result);
    }

    Expander<Store> expander;

private:
    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    StateId next_ = 0;
    StateId batch_end_ = 0;
    StateId layer_end_ = 0;
    bool started_ = false;
};

template <class P, class Observer>
using BreadthFirstToGoal = BreadthFirst<P, Observer>;

} // namespace forage::detail
