// What all passes of one optimisation share: how a label gets its children, the best path so far, and the bound.
#pragma once

#include <forage/detail/optimization/gain_checks.hpp>
#include <forage/detail/queue/priority.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/observer.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

namespace forage::detail {

template <class P, class Objective>
class BranchAndBound {
    using Cost = CostOf<P>;

public:
    using Child = Label<StateOf<P>, Cost>;

    BranchAndBound(const P& given, Budget& limits) : problem(given), budget(limits), trail(limits.memory) {}

    void collect_starts(Buffer<Child>& list) const {
        NoObserver nobody;
        for_each_start(problem, Collector<NoObserver>{problem, list, nobody, nullptr, {}, {no_state, 0}});
    }

    /// Adds a state's children to a list, and returns how many. It changes nothing else, so threads may call it.
    template <class Observer>
    std::uint32_t expand(const StateOf<P>& state, const Cost& cost, StateId step, Buffer<Child>& list,
                         Observer& observer) const {
        notify_expand(observer, state);
        Collector<Observer> collector{problem, list, observer, &state, cost, {step, 0}};
        for_each_successor(problem, state, collector);
        return collector.way.choice;
    }

    /// Takes the goals in a list, calls `take(child)` for the others, and empties it.
    [[gnu::always_inline]] void drain(Buffer<Child>& list, const auto& take) {
        if constexpr (!CopiedAsBytes<StateOf<P>>) {
            std::size_t owned = 0;
            for (const Child& child : list) {
                owned += owned_by_state(problem, child.state);
            }
            budget.memory.charge(owned);
            budget.memory.refund(owned);
        }
        for (Child& child : list) {
            child.is_closed() ? offer(child.cost, child.way) : take(child);
        }
        list.clear();
    }

    void offer(const Cost& cost, TrailStep way) {
        if (could_win(cost)) {
            best = {cost, way};
            budget.best = as_number(magnitude(cost));
        }
    }

    /// Gives a child its promise, and says whether that could beat the best path.
    [[gnu::always_inline]] bool is_promising(Child& child) const {
        return Objective::promise(problem, child.state, child.cost, child.promise) && could_win(child.promise);
    }

    [[gnu::always_inline]] bool could_win(const Cost& cost) const {
        return !best || Objective::is_better(cost, best->cost);
    }

    /// A better path must pass through some open label, of which the best has this promise.
    void tighten_bound(const std::optional<Cost>& promise) {
        has_open_labels_ = has_open_labels_ && promise;
        if (promise && Objective::is_better(bound_, *promise)) {
            bound_ = *promise;
            budget.bound = as_number(magnitude(bound_));
        }
    }

    bool is_proved() const { return !has_open_labels_ || !could_win(bound_); }
    Cost bound() const { return !is_proved() ? bound_ : best ? best->cost : Objective::bound_of_nothing(); }

    /// A search that is caught in a cycle that gains never leaves it, so a look now and then is enough.
    void check_for_gaining_cycle([[maybe_unused]] TrailStep way) {
        if constexpr (Objective::takes_losses) {
            slack_ = std::max(slack_, refuse_gaining_cycle(problem, trail.plan_to(problem, way), budget.memory));
        }
    }

    /// Once a cycle has gained by rounding, a label must beat an earlier one by more than that.
    bool is_no_better(LabelTable<P, Objective>& earlier, const Child& child) const {
        if constexpr (std::floating_point<Cost>) {
            return earlier.has_as_good(child.state, child.hash, child.cost - slack_);
        } else {
            return earlier.has_as_good(child.state, child.hash, child.cost);
        }
    }

    struct Best {
        Cost cost;
        TrailStep way;
    };

    const P& problem;
    Budget& budget;
    Trail trail;
    std::optional<Best> best;

private:
    template <class Observer>
    struct Collector {
        static constexpr bool takes_losses = Objective::takes_losses;
        const P& problem;
        Buffer<Child>& list;
        Observer& observer;
        const StateOf<P>* parent; ///< The starts have none.
        Cost so_far;
        TrailStep way;

        template <class Source>
        [[gnu::always_inline]] void operator()(Source&& next, const Cost& step) {
            if (parent != nullptr) {
                notify_generate(observer, *parent, std::as_const(next), step);
            }
            const Cost cost = parent != nullptr ? checked_sum(so_far, step) : Cost{};
            Child& child = list.emplace_back(Arrival<Cost>{cost, {}, way}, std::forward<Source>(next));
            ++way.choice;
            child.hash = LabelTable<P, Objective>::hash_of(problem, child.state);
            if (problem.is_goal(std::as_const(child.state))) {
                child.close();
            }
        }
    };

    Cost bound_ = Objective::loosest_bound();
    Cost slack_{};
    bool has_open_labels_ = true;
};

} // namespace forage::detail
