// A problem from functions, with no type to write. Each `with_` wraps the problem in a layer that adds one member.
#pragma once

#include <forage/detail/state/functions.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage {

/// make_problem() returns this. It fits every search that its members allow, and owns its functions. Each member below
/// returns a new problem, and leaves a named one as it was.
template <class Members>
class FunctionProblem : public Members {
    using Self = FunctionProblem;

public:
    /// States have the type of the start, or the wider number type that `successors` returns.
    using State = typename Members::State;

    /// Adds `estimate(state)` as the heuristic, which `astar` needs. It must never overestimate the cost to a goal.
    template <class Estimate>
    [[nodiscard]] auto with_heuristic(Estimate estimate) const& {
        return Self(*this).with_heuristic(std::move(estimate));
    }
    /// This form moves from a temporary problem.
    template <class Estimate>
    [[nodiscard]] auto with_heuristic(Estimate estimate) && {
        static_assert(detail::FitsCost<std::remove_cvref_t<decltype(detail::call_with(estimate, this->start_state))>,
                                       CostOf<Members>>,
                      "forage: the heuristic must return the problem's Cost; for a floating-point one, call "
                      "make_problem<double>(...)");
        return add<detail::WithHeuristic>(std::move(estimate));
    }

    /// Replaces the start by a copy of a range of states.
    template <class Range = std::vector<State>>
    [[nodiscard]] auto with_starts(Range&& starts) const& {
        return Self(*this).with_starts(std::forward<Range>(starts));
    }
    /// This form moves from a temporary problem.
    template <class Range = std::vector<State>>
    [[nodiscard]] auto with_starts(Range&& starts) && {
        std::vector<State> states;
        for (auto&& start : starts) {
            states.push_back(start); // NOLINT(performance-inefficient-vector-operation): a range may have no size
        }
        return add<detail::WithStarts>(std::move(states));
    }

    /// Hashes states by `hash(state)`, as is needed when `==` ignores a field.
    template <class Hasher>
    [[nodiscard]] auto with_hash(Hasher hasher) const& {
        return Self(*this).with_hash(std::move(hasher));
    }
    /// This form moves from a temporary problem.
    template <class Hasher>
    [[nodiscard]] auto with_hash(Hasher hasher) && {
        return add<detail::WithHash>(std::move(hasher));
    }

    /// Lets a search drop a state when another with the same `key(state)` was reached as cheaply, and `rule(that_one,
    /// this_one)` holds. Without a rule, equal keys are enough.
    template <class Key, class Rule = detail::AlwaysDominates>
    [[nodiscard]] auto with_dominance(Key key, Rule rule = {}) const& {
        return Self(*this).with_dominance(std::move(key), std::move(rule));
    }
    /// This form moves from a temporary problem.
    template <class Key, class Rule = detail::AlwaysDominates>
    [[nodiscard]] auto with_dominance(Key key, Rule rule = {}) && {
        return add<detail::WithDominance>(std::pair<Key, Rule>{std::move(key), std::move(rule)});
    }

    /// Lets a search drop a state when another with the same `key(state)` was reached as cheaply, and has no more of
    /// the number `amount(state)`. pareto_paths() needs this.
    template <class Key, class Amount>
    [[nodiscard]] auto with_resource(Key key, Amount amount) const& {
        return Self(*this).with_resource(std::move(key), std::move(amount));
    }
    /// This form moves from a temporary problem.
    template <class Key, class Amount>
    [[nodiscard]] auto with_resource(Key key, Amount amount) && {
        return add<detail::WithResource>(std::pair<Key, Amount>{std::move(key), std::move(amount)});
    }

    /// Leaves out the steps for which `check(from, to)` is false. astar() and dijkstra() call it as late as they can.
    template <class Check>
    [[nodiscard]] auto with_step_check(Check check) const& {
        return Self(*this).with_step_check(std::move(check));
    }
    /// This form moves from a temporary problem.
    template <class Check>
    [[nodiscard]] auto with_step_check(Check check) && {
        return add<detail::WithStepCheck>(std::move(check));
    }

    /// Says that `index(state)` numbers the states from 0 up to `count`, so that a search can use flat arrays. Integer
    /// states need no `index`.
    template <class Index = detail::OwnNumber>
    [[nodiscard]] auto numbered(std::size_t count, Index numbering = {}) const& {
        return Self(*this).numbered(count, std::move(numbering));
    }
    /// This form moves from a temporary problem.
    template <class Index = detail::OwnNumber>
    [[nodiscard]] auto numbered(std::size_t count, Index numbering = {}) && {
        return add<detail::WithNumbers>(std::move(numbering), count);
    }

    /// Adds what `bidirectional` needs: the one goal, and the steps into a state, in any form that `successors` has.
    template <class Predecessors>
    [[nodiscard]] auto with_predecessors(Predecessors steps, State target) const& {
        return Self(*this).with_predecessors(std::move(steps), std::move(target));
    }
    /// This form moves from a temporary problem.
    template <class Predecessors>
    [[nodiscard]] auto with_predecessors(Predecessors steps, State target) && {
        return add<detail::WithPredecessors>(std::move(steps), std::move(target));
    }

private:
    template <template <class, class> class Layer, class Added>
    FunctionProblem<Layer<Members, Added>> add(Added added, auto... more) {
        return {{static_cast<Members&&>(*this), std::move(added), std::move(more)...}};
    }
};

/// Makes a StateSpace from a function and a start, for searches that need no goal, such as reach_all().
///
/// `successors(state)` returns a range of states, of pairs of a state and a cost, or of tuples that add an action.
/// Instead, `successors(state, emit)` may call `emit(next)`, `emit(next, cost)` or `emit(next, cost, action)`. Costs
/// have the type in that range, or the one given as `make_problem<double>(...)`, and are otherwise `int`.
///
/// It returns a FunctionProblem, which owns the function and the start, and it searches nothing yet. States have the
/// type of the start. A search throws `std::overflow_error` if an integer is emitted that does not fit that type, so
/// start from `1LL` where numbers grow large.
template <class Cost = void, class Successors, class Start>
[[nodiscard]] auto make_problem(Successors successors, Start&& start) {
    using Space = detail::FunctionSpace<Cost, Successors, detail::StartValue<Start>>;
    return FunctionProblem<Space>{{std::move(successors), StateOf<Space>(std::forward<Start>(start))}};
}

/// Makes a Problem whose goals are the states for which `is_goal(state)` holds. The rest is as in the form without a
/// goal.
///
///     auto doubling = forage::make_problem([](int n) { return std::array{n + 1, n * 2}; }, 1,
///                                          [](int n) { return n == 100; });
///     auto route = forage::bfs(doubling);
template <class Cost = void, class Successors, class Start, class IsGoal>
[[nodiscard]] auto make_problem(Successors successors, Start&& start, IsGoal is_goal) {
    using Space = detail::FunctionSpace<Cost, Successors, detail::StartValue<Start>>;
    return FunctionProblem<detail::WithGoal<Space, IsGoal>>{
        {{std::move(successors), StateOf<Space>(std::forward<Start>(start))}, std::move(is_goal)}};
}

} // namespace forage
