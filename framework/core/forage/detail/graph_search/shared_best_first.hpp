// Drives the best-first loop to a goal. Where many states have the least priority, threads expand them as a round.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/detail/store/shared_expansion.hpp>

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <memory>

namespace forage::detail {

template <class P, class Order, class Observer>
class SharedBestFirst : public BestFirstToGoal<P, Order, Observer> {
    using Search = BestFirstToGoal<P, Order, Observer>;
    using Cost = CostOf<P>;

public:
    using Search::Search, Search::batch, Search::expander, Search::open_list, Search::store;

    /// `is_goal` is the problem's.
    StateId run(const auto& is_goal) {
        expander.start();
        while (this->open_children() && this->select()) {
            const StateId goal = batch.is_full() && take_round() ? expand_round() : this->expand_batch(is_goal);
            if (goal != no_state || !batch.empty()) {
                return goal;
            }
        }
        return no_state;
    }

private:
    /// Where sums are rounded, a state can wait twice at one priority. Only one thread may then close states.
    static constexpr bool has_exact_priorities =
        std::integral<Cost> && (std::signed_integral<Cost> || sizeof(Cost) < 8);

    struct Opened {
        StateId id;
        Cost cost;
        Cost estimate;
    };

    /// Takes over the batch and more states of its priority, or returns false if one thread should expand it.
    [[gnu::noinline]] bool take_round() {
        if (!(batch.priority() == priority_) || settled_ == 0) {
            priority_ = batch.priority();
            settled_ = store().size();
        }
        const auto has_more = [this] { return !open_list.empty() && open_list.top_priority() == priority_; };
        if (!has_more() || !is_worth_sharing(rounds_, expander.budget, this->observer_, expander)) {
            return false;
        }
        for (ids_.clear(); !batch.empty(); batch.pop_front()) {
            ids_.emplace_back(batch.front());
        }
        // A round defeats tie-breaking, so it is kept small beside the work that lower priorities needed anyway.
        const std::size_t most = std::min(rounds_->most_states(), Order::uses_heuristic ? settled_ / 128 : SIZE_MAX);
        for (; ids_.size() < most && has_more(); open_list.pop()) {
            ids_.emplace_back(open_list.top());
        }
        if constexpr (!has_exact_priorities) {
            ids_.set_end(std::remove_if(ids_.begin(), ids_.end(), [this](StateId id) { return !try_close(id); }));
        }
        return true;
    }

    [[gnu::always_inline]] bool try_close(StateId id) {
        const bool was_open = !store()[id].is_closed();
        if (was_open) {
            store()[id].close();
        }
        return was_open;
    }

    /// Returns a goal among those states, or else opens their children.
    [[gnu::noinline]] StateId expand_round() {
        std::atomic<StateId> goal{no_state};
        rounds_->generate(ids_.size(), [&](const Rounds::Stride& stride, auto& cursor, const auto& expand) {
            const std::size_t last = stride.slice_end - 1;
            for (std::size_t place = stride.first; place < stride.end; ++place) {
                store().prefetch_node(ids_[std::min(place + 32, last)]);
                store().prefetch_bits(ids_[std::min(place + 16, last)]);
                const StateId id = ids_[place];
                if (has_exact_priorities && !try_close(id)) {
                    continue;
                }
                if (const auto& state = store().state(id, cursor); expander.problem.is_goal(state)) {
                    goal = id;
                } else {
                    expand(id, state);
                }
            }
        });
        if (goal == no_state) {
            rounds_->enter(
                [this](Buffer<Opened>& opened, StateId id, const StateOf<P>& state, const Cost& cost) {
                    append_shared(opened,
                                  Opened{id, cost, Order::uses_heuristic ? estimate(expander.problem, state) : Cost{}});
                },
                [this](const Opened& state) { this->open(state.id, state.cost, state.estimate); });
        }
        return goal;
    }

    std::unique_ptr<SharedExpansion<typename Search::Store, Opened>> rounds_;
    Buffer<StateId> ids_{expander.budget.memory};
    typename Search::Priority priority_{};
    std::size_t settled_ = 0; ///< So many states were stored when the search came to this priority.
};

template <class P, class Order, class Observer>
[[gnu::always_inline]] inline ResultOf<P> best_first(const P& problem, Order order, const Options& options,
                                                     Observer& observer) {
    using Alone = BestFirstToGoal<P, Order, Observer>;
    // Other orders may find paths of different costs when they break ties differently.
    constexpr bool can_share = (std::is_same_v<Order, ByCost> || std::is_same_v<Order, ByCostAndEstimate>) &&
                               !Alone::judges_late && !AlwaysObserves<Observer>;
    return with_budget(options, [&](Budget& budget) {
        std::conditional_t<can_share, SharedBestFirst<P, Order, Observer>, Alone> search(problem, budget, observer,
                                                                                         order);
        return run_to_goal(search);
    });
}

} // namespace forage::detail
