// The best-first loop: select the open states of least priority, test and expand each, and open their children.
// Dijkstra's algorithm, A*, weighted A* and greedy search differ only in their `Order`.
#pragma once

#include <forage/detail/queue/batch.hpp>
#include <forage/detail/queue/open_list.hpp>
#include <forage/detail/queue/priority.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/problem.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace forage::detail {

/// A search that `Prunes` seeks only the best paths to a goal, so it need not tell all states apart.
template <class P, class Order, class Observer, bool Prunes = false>
class BestFirst {
    using State = StateOf<P>;
    using Cost = CostOf<P>;

public:
    /// Such a search stores each way to a state as a node of its own, and judges it only when its turn has come.
    static constexpr bool judges_late = Prunes && Order::seeks_least_cost && (HasResource<P> || HasStepCheck<P>);
    static constexpr bool checks_steps_late = judges_late && HasStepCheck<P>;

    using Priority = WideCost<Cost>;
    using Store = StateStore<
        P, Cost,
        std::conditional_t<Prunes,
                           PruningIndexOf<P, std::conditional_t<Order::seeks_least_cost, Cost, NoCost>, judges_late>,
                           IndexOf<P>>>;

    BestFirst(const P& problem, Budget& budget, Observer& observer, Order order = {})
        : expander(problem, budget), open_list(budget.memory), observer_(observer), order_(order) {}

    /// Runs until `stop_at(state, cost, id)` holds for the next state to expand, and returns its id. It is `no_state`
    /// when the states ran out or the budget did; in that case the search can be run on.
    StateId run(auto&& stop_at) {
        expander.start();
        while (!batch.empty() || (open_children() && select())) {
            const StateId found = expand_batch(stop_at);
            if (!batch.empty()) {
                return found;
            }
        }
        return no_state;
    }

    /// Takes the next batch from the open list, unless that is empty.
    [[gnu::always_inline]] bool select() {
        if (open_list.empty()) {
            return false;
        }
        expander.budget.bound = as_number(open_list.top_priority());
        // A search that keeps coming nearer to a goal has found its way, and a batch would only stray from it.
        if (Order::seeks_least_cost && expander.batch_size() > 1 &&
            (!Order::uses_heuristic || std::exchange(nearest_, promising_.id()) == promising_.id())) {
            batch.take_many(open_list, store(), may_expand_early_);
        } else {
            batch.take_one(open_list);
        }
        return true;
    }

    /// Tests and expands the states of the batch. The batch is left with the state that `stop_at` chose, which is
    /// returned, or with the one that the budget refused.
    [[gnu::always_inline]] StateId expand_batch(auto&& stop_at) {
        for (; !batch.empty(); batch.pop_front()) {
            const StateId id = batch.front();
            if (store()[id].is_closed()) { // A cheaper way to this state has outdated the entry.
                continue;
            }
            const auto& state = expander.load(id);
            if (!is_fit(id, state)) {
                continue;
            }
            if (stop_at(state, Cost(store()[id].cost), id)) {
                if (!batch.is_front_early()) {
                    return id;
                }
                // A cheaper goal may still turn up, so this one waits its turn.
                open(id, store()[id].cost, Order::uses_heuristic ? estimate(expander.problem, state) : Cost{});
            } else if (expander.budget.allow_expansion()) {
                store()[id].close();
                expander.expand(id, state, observer_);
            } else {
                break;
            }
        }
        return no_state;
    }

    /// Relaxes the steps to the collected children, and calls `on_open(id)` for each that is new or cheaper. It returns
    /// false when the budget ran out.
    [[gnu::always_inline]] bool open_children(const auto&... on_open) {
        return expander.enter_children([&](auto& child, StateId id, bool is_new) __attribute__((always_inline)) {
            if (!is_new) {
                if constexpr (Store::is_hashed || Store::is_dense) {
                    const auto& known = store()[id];
                    if (!(child.cost < known.cost) || (!Order::seeks_least_cost && known.is_closed())) {
                        return true;
                    }
                    // Even an expanded state is opened again, so a heuristic need not be consistent.
                    id = store().reroute(id, child);
                } else {
                    return true; // It is dominated.
                }
            }
            if constexpr (Order::uses_heuristic) {
                open(id, child.cost, estimate(expander.problem, store().state(id, child)));
            } else {
                open(id, child.cost, Cost{});
            }
            (on_open(id), ...);
            return true;
        });
    }

    /// Queues a stored state, whose cost so far is g and whose heuristic is h.
    [[gnu::always_inline]] void open(StateId id, const Cost& g, const Cost& h) {
        if constexpr (Order::uses_heuristic && !checks_steps_late) {
            promising_.consider(id, h);
        }
        const Priority priority = order_(g, h);
        if (!is_dead_end(h) && (!ceiling_ || priority < *ceiling_)) {
            open_list.push(priority, widened(h), id);
        }
    }

    /// States of this priority or more are no longer opened.
    void prune_from(Priority ceiling) { ceiling_ = ceiling; }

    /// Lets a large search fill its batches with states of slightly higher priority, so that real or widely spread
    /// costs overlap their cache misses too. `stop_at` is then asked out of turn, and must be pure; it only counts in
    /// turn.
    void allow_expanding_early() { may_expand_early_ = Store::is_hashed; }

    /// Lets the search go on without expanding the state at which it stopped.
    void pass_over(StateId id) { store()[id].close(); }

    std::vector<State> most_promising_path() const { return expander.store.path_to(promising_.id()); }
    Store& store() { return expander.store; }

    Expander<Store, !checks_steps_late> expander;
    OpenList<Priority> open_list;
    Batch<Priority> batch;

protected:
    Observer& observer_;

private:
    /// Says whether a state whose turn has come is neither dominated nor reached by a step that is not allowed.
    [[gnu::always_inline]] bool is_fit([[maybe_unused]] StateId id, [[maybe_unused]] const State& state) {
        if constexpr (judges_late) {
            if (std::exchange(judged_, id) == id) { // The search was paused at this state.
                return true;
            }
            if constexpr (checks_steps_late) {
                const StateId parent = store()[id].parent();
                if (!store().settle(id, state, false) ||
                    (parent != no_state && !expander.problem.is_allowed(store().state(parent), state))) {
                    return false;
                }
                if constexpr (Order::uses_heuristic) {
                    promising_.consider(id, estimate(expander.problem, state));
                }
            }
            return store().settle(id, state, true);
        }
        return true;
    }

    [[no_unique_address]] Order order_;
    std::optional<Priority> ceiling_;
    MostPromising<Cost> promising_;
    StateId nearest_ = no_state;
    StateId judged_ = no_state;
    bool may_expand_early_ = false;
};

/// A* where the problem has a heuristic, and otherwise Dijkstra's algorithm.
template <class P>
using BestOptimalOrder = std::conditional_t<HasConstHeuristic<P>, ByCostAndEstimate, ByCost>;

template <class P, class Order, class Observer>
using BestFirstToGoal = BestFirst<P, Order, Observer, true>;

} // namespace forage::detail
