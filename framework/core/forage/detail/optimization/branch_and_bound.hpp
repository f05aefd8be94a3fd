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
        TrailStep way{no_state, 0};
        for_each_start(problem,
                       [&](const StateOf<P>& start, const Cost& /*unused*/) { collect(start, {}, way, list); });
    }

    /// Adds a state's children to a list, and returns how many. It changes nothing else, so threads may call it.
    std::uint32_t expand(const StateOf<P>& state, const Cost& cost, StateId step, Buffer<Child>& list,
                         auto& observer) const {
        notify_expand(observer, state);
        TrailStep way{step, 0};
        const auto on_step = [&, so_far = cost](auto&& next, const Cost& more) __attribute__((always_inline)) {
            notify_generate(observer, state, std::as_const(next), more);
            collect(std::forward<decltype(next)>(next), checked_sum(so_far, more), way, list);
        };
        for_each_successor(problem, state, WithLosses<Objective::takes_losses, decltype(on_step)>{on_step});
        return way.choice;
    }

    /// Takes the goals in a list, calls `take(child)` for the others, and empties it.
    [[gnu::always_inline]] void drain(Buffer<Child>& list, const auto& take) {
        std::size_t owned = 0;
        for (const Child& child : list) {
            owned += owned_by_state(problem, child.state);
        }
        Charge(budget.memory, owned).clear();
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
    template <class Source>
    [[gnu::always_inline]] void collect(Source&& next, const Cost& cost, TrailStep& way, Buffer<Child>& list) const {
        Child& child = list.emplace_back(Arrival<Cost>{cost, {}, way}, std::forward<Source>(next));
        ++way.choice;
        child.hash = LabelTable<P, Objective>::hash_of(problem, child.state);
        if (problem.is_goal(std::as_const(child.state))) {
            child.close();
        }
    }

    Cost bound_ = Objective::loosest_bound();
    Cost slack_{};
    bool has_open_labels_ = true;
};

} // namespace forage::detail
