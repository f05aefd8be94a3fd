// Drives the breadth-first loop to a goal. Threads expand a wide layer, a round at a time.
#pragma once

#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/store/shared_expansion.hpp>

#include <cstddef>
#include <memory>

namespace forage::detail {

template <class P, class Observer>
class SharedBreadthFirst : public BreadthFirst<P, Observer> {
    using Search = BreadthFirst<P, Observer>;

public:
    SharedBreadthFirst(const P& problem, Budget& budget, Observer& observer)
        : Search(problem, budget, observer), problem_(problem), budget_(budget),
          may_share_(may_share_rounds(budget.options(), observer)) {}

    /// `is_goal` is the problem's.
    StateId run(const auto& is_goal) {
        StateId found = no_state;
        while (found == no_state && this->step(is_goal, found)) {
            if (may_share_ && this->is_batch_full()) {
                found = expand_round();
            }
        }
        return found;
    }

private:
    /// Returns a goal among the new states, if there is one.
    [[gnu::noinline]] StateId expand_round() {
        if (!shared_) {
            shared_ =
                std::make_unique<SharedExpansion<typename Search::Store, StateId>>(problem_, this->expander, budget_);
        }
        if (!shared_->is_worthwhile()) {
            return no_state;
        }
        const std::pair ids = this->take_from_layer(shared_->most_states());
        shared_->expand(ids.second - ids.first, [&](const Rounds::Stride& stride, auto& cursor, const auto& expand) {
            for (std::size_t place = stride.first; place < stride.end; ++place) {
                const auto id = static_cast<StateId>(ids.first + place);
                expand(id, this->expander.store.state(id, cursor));
            }
        });
        StateId found = no_state;
        const auto note_goal = [this](Buffer<StateId>& goals, StateId id, const StateOf<P>& state, auto /*cost*/) {
            if (problem_.is_goal(state)) {
                goals.emplace_back(id);
            }
        };
        shared_->enter(note_goal, [&found](StateId goal) { found = goal; });
        return found;
    }

    const P& problem_;
    Budget& budget_;
    bool may_share_;
    std::unique_ptr<SharedExpansion<typename Search::Store, StateId>> shared_;
};

} // namespace forage::detail
