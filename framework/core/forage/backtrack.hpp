// Backtracking, for a tree whose states are too large to copy, and restarts for searches that can be unlucky.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace forage {

namespace detail {

template <class P>
bool is_allowed_move([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& from,
                     [[maybe_unused]] const typename P::Move& move) {
    if constexpr (HasStepCheck<P> && StateIsCopyConstructible<P>) {
        StateOf<P> to = from;
        problem.apply(to, move);
        return static_cast<bool>(problem.is_allowed(from, std::as_const(to)));
    } else {
        static_assert(
            !requires(P& any, StateOf<P>& state) { any.is_allowed(state, state); },
            "forage: write `bool is_allowed(const State& from, const State& to) const`, for a state that can "
            "be copied, or test the move in moves()");
        return true;
    }
}

// Visits every state of a tree by applying and undoing moves on one state. It holds the moves of the states along the
// current path, on the heap, so a path may have any length.
/// Returns true as soon as `stop_at(state)` does, and false when the states or the budget run out.
template <class P>
bool backtrack_until(const P& problem, typename P::State& state, Budget& budget, auto&& stop_at) {
    struct Choice {
        std::size_t taken; // Both are places in `moves`.
        std::size_t siblings_end;
    };
    Buffer<typename P::Move> moves(budget.memory);
    Buffer<Choice> path(budget.memory);
    while (!stop_at(std::as_const(state))) {
        if (!budget.allow_expansion()) {
            return false;
        }
        std::size_t next = moves.size();
        problem.moves(std::as_const(state), [&](const typename P::Move& move) {
            if (is_allowed_move(problem, state, move)) {
                moves.emplace_back(move);
            }
        });
        budget.generated += moves.size() - next;
        budget.stored = std::max<std::uint64_t>(budget.stored, moves.size());
        while (next == moves.size()) {
            if (path.empty()) {
                return false;
            }
            const Choice last = path.back();
            path.pop_back();
            moves.truncate(last.siblings_end);
            problem.undo(state, std::as_const(moves[last.taken]));
            next = last.taken + 1;
        }
        path.emplace_back(Choice{next, moves.size()});
        problem.apply(state, std::as_const(moves[next]));
    }
    return true;
}

} // namespace detail

/// A backtracking problem is a tree that is searched by changing one state in place.
///
/// It has the types `State` and `Move`, and four const members. `is_goal(state)` tests a state. `moves(state, emit)`
/// calls `emit(move)` for each move, in the order to try them. `apply(state, move)` makes a move, and `undo(state,
/// move)` takes it back. The state needs neither `==` nor a copy constructor. With `is_allowed(from, to)`, it is copied
/// for each move.
template <class P>
concept BacktrackingProblem =
    detail::HasConstIsGoal<P> && requires(const P& problem, StateOf<P>& state, const typename P::Move& move,
                                          detail::AnyEmit<typename P::Move> emit) {
        problem.moves(std::as_const(state), emit);
        problem.apply(state, move);
        problem.undo(state, move);
    };

/// Reports each goal at or below `state`, depth-first, and never copies the state.
///
/// It needs a BacktrackingProblem. It calls `on_goal(state)` for each goal; that returns nothing, or false to stop. It
/// returns an Enumeration, and leaves the state where the search ended, which is the root if it was complete. It throws
/// only what the problem and `on_goal` throw.
///
/// The state may also hold what the search has learned, such as the best cost so far: `apply` and `on_goal` add to
/// that, `undo` leaves it, and `moves` prunes by it.
///
/// It applies and undoes each move of the tree once. It holds only the moves of the states along the current path,
/// which may have any length. `max_memory` counts those, and not the caller's state.
template <BacktrackingProblem P, class OnGoal>
Enumeration backtrack(const P& problem, StateOf<P>& state, OnGoal&& on_goal, const Options& options = {}) {
    return detail::enumerate(options, [&](detail::Budget& budget, std::uint64_t& goals) {
        return detail::backtrack_until(problem, state, budget, [&](const StateOf<P>& reached) {
            return problem.is_goal(reached) && !detail::counting(on_goal, goals)(reached);
        });
    });
}

/// Tries several cases in turn, with ever more work for each, so that one unlucky search cannot stall the rest.
///
/// `search(one_case, round, options)` returns an Outcome, and should vary its order of moves with the round. It gets
/// `cutoff` expansions in round 0, and half as many again in each later one. A case that has no solution drops out.
/// `on_round(round)` comes before each round, and returns nothing, or false to stop.
///
/// It returns true once a case is solved, and false when none is left or the series stops. It throws only what the two
/// functions throw.
template <class Case>
bool search_with_restarts(SearchSeries& series, std::vector<Case> cases, std::uint64_t cutoff, auto&& search,
                          auto&& on_round) {
    for (std::uint32_t round = 0; !cases.empty() && detail::wants_more(on_round, std::as_const(round)); ++round) {
        std::vector<Case> undecided;
        for (Case& one : cases) {
            const Outcome outcome = series.run(
                [&](const Options& options) { return search(std::as_const(one), std::as_const(round), options); },
                cutoff);
            if (outcome || !series.may_go_on()) {
                return static_cast<bool>(outcome);
            }
            if (outcome.status != Status::no_solution) {
                undecided.push_back(std::move(one));
            }
        }
        cases = std::move(undecided);
        cutoff += std::min(std::max<std::uint64_t>(cutoff / 2, 1), SearchSeries::unlimited - cutoff);
    }
    return false;
}

} // namespace forage
