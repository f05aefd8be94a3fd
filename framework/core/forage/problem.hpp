// What a problem type provides.
#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/members.hpp>
#include <forage/detail/state/mistakes.hpp>
#include <forage/result.hpp>

#include <utility>

namespace forage {

/// A state space says where to start and which steps lead on from each state. It is a Problem without a goal.
///
/// It needs these members:
///
/// - `State` is a type with `==` and a copy constructor.
/// - `start()` returns the first state. For several, `starts(emit)` calls `emit(state)` with each.
/// - `successors(state, emit)` calls `emit(next)` for a step that costs 1, `emit(next, cost)`, or `emit(next, cost,
///   action)`. Instead, `successors(state)` may return a range of states, of pairs of a state and a cost, or of
///   tuples of all three.
///
/// It may have these too:
///
/// - `Cost` is any CostType. Without it, costs are `int`.
/// - `hash(state)` comes before `std::hash`, the state's own `hash()` or `hash_value`, and hashing field by field. One
///   of the first three is needed when `==` ignores a field.
/// - `owned_memory(state)` returns the heap bytes that a state owns, where a search cannot see them.
/// - `static constexpr bool is_tree = true` promises that no state is reached twice. A search then keeps no visited
///   set, and states need no `==`.
/// - `state_count()` and `index(state)` number the states from 0, so that a search can use flat arrays. Integer states
///   need no `index`.
/// - `dominance_key(state)` lets a search for one best path drop a state when another with an equal key was reached as
///   cheaply. With `dominates(that_one, this_one)`, that must hold too. With `resource(state)` in its place, that one
///   must have no more of this number. A dominating state must have as good a way on as the dropped one.
/// - `is_allowed(from, to)` is a costly test of a step. A search acts as if a step that fails it had not been emitted.
///   It may first ask for the heuristic, the key and the resource of such a step's end.
///
/// The functions must be const and pure, because a search may call them again for the same state. References and `emit`
/// last only for the call.
template <class P>
concept StateSpace =
    detail::DeclaresState<P> && detail::StateIsCopyConstructible<P> &&
    (detail::StateHasEquality<P> || detail::IsTree<P>) && CostType<CostOf<P>> &&
    (detail::HasConstStart<P> || detail::HasConstStarts<P>) && detail::HasConstSuccessors<P> && !detail::Misdeclared<P>;

/// A problem is a StateSpace that also has `is_goal(state)`.
///
///     struct Doubling {
///         using State = int;
///         State start() const { return 1; }
///         bool is_goal(State n) const { return n == 100; }
///         void successors(State n, auto&& emit) const {
///             emit(n + 1);
///             emit(n * 2, 3); // This step costs 3.
///         }
///     };
///
/// Every search of a problem or a state space throws these exceptions, and leaks nothing when it does:
///
/// - `std::domain_error` means that a step's cost is negative or NaN, or that a heuristic is NaN.
/// - `std::overflow_error` means that the cost of a step or a path does not fit `Cost`.
/// - `std::logic_error` means that `==` ignores a field and no hash says so, or that a function is not pure.
/// - `std::out_of_range` means that a state's number is not below `state_count()`.
/// - An exception from the problem or a callback passes through, except that `std::bad_alloc` ends the search with
///   Limit::memory.
///
/// Reaching a limit in Options throws nothing: the Outcome reports it. Where a search's contract gives its time and
/// memory, *n* is the number of states that it meets, and *m* is the number of steps that it generates.
template <class P>
concept Problem = StateSpace<P> && detail::HasConstIsGoal<P>;

/// An informed problem is a Problem that also has `heuristic(state)`, which estimates the cost to the nearest goal.
///
/// The estimate must never be too high, or else a search that promises the least cost may return a dearer path. It need
/// not be consistent. The value `infinity<Cost>` marks a dead end, which is never expanded.
template <class P>
concept InformedProblem = Problem<P> && detail::HasConstHeuristic<P>;

/// A reversible problem is a StateSpace that can also be searched backwards from its one goal.
///
/// `goal()` returns that state. `predecessors` has either form of `successors`, and gives exactly the steps that lead
/// into a state, at the same costs.
template <class P>
concept ReversibleProblem =
    StateSpace<P> && detail::StateHasEquality<P> && detail::HasConstGoal<P> && detail::HasConstPredecessors<P>;

/// Does `if (keep) emit(next)`, without a branch where the search can avoid one.
template <class Emit, class State>
[[gnu::always_inline]] inline void emit_if(Emit&& emit, bool keep, State&& next) {
    if constexpr (requires { emit.when(keep, next); }) {
        emit.when(keep, next);
    } else if (keep) {
        emit(std::forward<State>(next));
    }
}

} // namespace forage
