// Optimisation: a good path at once, better ones as time allows, and at the end a proof that none is better.
#pragma once

#include <forage/detail/optimization/widening_beam.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <type_traits>

namespace forage {

/// `minimize` and `maximize` return this type for `P`.
template <class P>
using OptimumOf = Optimum<StateOf<P>, CostOf<P>>;

namespace detail {

template <class T>
concept NotOptions = !std::is_same_v<std::remove_cvref_t<T>, Options>;

} // namespace detail

/// Finds a path of least cost by ever wider beams, so that it has an answer long before it has a proof.
///
/// It needs a Problem with finitely many states, which emits a state's successors in the same order each time. A path
/// ends at its first goal. These members are optional, and save much work:
///
/// - `heuristic(state)` never overestimates.
/// - `dominance_key(state)` returns a value that can be hashed and compared. Of states with equal keys, one may be
///   dropped when the path to another is as good.
/// - `dominates(one, other)` narrows that rule. It promises that for each way on from `other`, `one` has a way that is
///   as good and has no more steps. Past 500 undominated states of one key, only those of similar cost are compared.
/// - `resource(state)` stands in for a `dominates` that compares one number, of which less is better.
/// - `known_path()` returns a `std::vector<State>` from a start to a goal, which is the first path to beat, or an empty
///   one. Any other is `std::invalid_argument`.
///
/// It calls `on_better(optimum)` with each better path; that returns nothing, or false to stop. It returns an Optimum.
/// Once there is a path the status is `solved`, even if a limit or a stop request ends the search, so ask `is_optimal`
/// whether it is proved best. `bound` holds in any case. It throws what Problem lists.
///
/// A proof takes a beam wide enough for every state that could still beat the best path, so give a hard problem a
/// timeout. Memory follows the widest layer, and threads share wide layers. If states turn up at several depths, a pass
/// that keeps them all gets half of the work, so that time and memory stay in line with the states and steps.
///
///     auto best = forage::minimize(maze, {.timeout = std::chrono::seconds{1}});
///     if (best) std::cout << best.cost << (best.is_optimal ? " is the least" : " is the least so far");
template <Problem P, detail::NotOptions OnBetter, class Observer = NoObserver>
OptimumOf<P> minimize(const P& problem, OnBetter&& on_better, const Options& options = {}, Observer&& observer = {}) {
    return detail::WideningBeam(problem, options, observer, detail::Minimum<P>{}).run(on_better);
}

/// This form has no callback.
template <Problem P, class Observer = NoObserver>
OptimumOf<P> minimize(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    return minimize(problem, detail::AnyCallback{}, options, observer);
}

/// Finds the path whose steps have the greatest sum, by ever wider beams.
///
/// It needs, returns, throws and costs what minimize() does, with three differences. `Cost` must be a number. A step
/// may have either sign, but no cycle may gain. A heuristic must never be below what can still be gained; without one,
/// `bound` is `infinity<Cost>` until the end. It throws `std::domain_error` when it meets a cycle that gains, or a path
/// that gains more than the heuristic allowed.
template <Problem P, detail::NotOptions OnBetter, class Observer = NoObserver>
OptimumOf<P> maximize(const P& problem, OnBetter&& on_better, const Options& options = {}, Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    return detail::WideningBeam(problem, options, observer, detail::Maximum<P>{}).run(on_better);
}

/// This form has no callback.
template <Problem P, class Observer = NoObserver>
OptimumOf<P> maximize(const P& problem, const Options& options = {}, Observer&& observer = {}) {
    return maximize(problem, detail::AnyCallback{}, options, observer);
}

} // namespace forage
