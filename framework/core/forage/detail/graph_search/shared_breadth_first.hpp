// Drives the breadth-first loop to a goal. Threads expand a wide layer, a round at a time.
#pragma once

#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/store/shared_expansion.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>

namespace forage::detail {

template <class P, class Observer>
class SharedBreadthFirst : public BreadthFirst<P, Observer> {
public:
    using BreadthFirst<P, Observer>::BreadthFirst;
    using BreadthFirst<P, Observer>::expander;

    /// `is_goal` is the problem's.
    StateId run(const auto& is_goal) {
        StateId found = no_state;
        while (found == no_state && this->step(is_goal, found)) {
            if (this->batch_end_ - this->next_ == largest_batch &&
                is_worth_sharing(rounds_, expander.budget, this->observer_, expander)) {
                found = expand_round();
            }
        }
        return found;
    }

private:
    /// Takes states of the layer in place of the batch. Returns a goal among the new states, if there is one.
    [[gnu::noinline]] StateId expand_round() {
        const StateId first = this->next_;
        const std::size_t count = std::min<std::size_t>(this->layer_end_ - first, rounds_->most_states());
        this->batch_end_ = this->next_ += static_cast<StateId>(count);
        rounds_->generate(count, [&](const Rounds::Stride& stride, auto& cursor, const auto& expand) {
            for (std::size_t place = stride.first; place < stride.end; ++place) {
                const auto id = static_cast<StateId>(first + place);
                expand(id, expander.store.state(id, cursor));
            }
        });
        StateId found = no_state;
        const auto note_goal = [this](Buffer<StateId>& goals, StateId id, const StateOf<P>& state, auto /*cost*/) {
            if (expander.problem.is_goal(state)) {
                goals.emplace_back(id);
            }
        };
        rounds_->enter(note_goal, [&found](StateId goal) { found = goal; });
        return found;
    }

    std::unique_ptr<SharedExpansion<typename BreadthFirst<P, Observer>::Store, StateId>> rounds_;
};

} // namespace forage::detail
