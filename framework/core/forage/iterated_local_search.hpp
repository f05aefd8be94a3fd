// Local search for states that are too large to copy and score for each neighbour.
#pragma once

#include <forage/detail/local/iterated_run.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/local_problem.hpp>
#include <forage/options.hpp>

namespace forage {

/// A move problem asks for the state with the highest score, and changes one state in place.
///
/// It has the types `State` and `Move`, and these const members. A place is a part of a state, such as a seat or a
/// stop, and is numbered from 0. A move's gain is the change of score that it brings.
///
/// - `random_state(random)` makes the state that a run starts from, and `score(state)` returns a signed number.
/// - `place_count()` says how many places there are.
/// - `moves(state, place, offer)` calls `offer(move, gain)` for moves at a place. It may leave out those that gain
///   nothing, and must leave out those that gain only by rounding.
/// - `apply(state, move)` makes a move, and `undo(state, move)` takes it back.
/// - `touched(state, move, touch)` calls `touch(place)` for each place that may have new gains after the move.
/// - `kick(state, random, make)` calls `make(move, gain)` for a few random moves. Each is applied to `state` at once.
/// - `is_feasible(state)` is optional, for a score with a penalty. A feasible state then beats all that are not.
///
/// Each thread works on its own copy of the problem.
template <class P>
concept MoveProblem = detail::DeclaresState<P> && std::copyable<StateOf<P>> && std::is_copy_constructible_v<P> &&
                      detail::HasConstRandomState<P> && std::is_signed_v<ScoreOf<P>> &&
                      requires(const P& problem, StateOf<P>& state, const typename P::Move& move, Random& random,
                               detail::AnyCallback callback) {
                          { problem.place_count() } -> std::integral;
                          problem.moves(std::as_const(state), problem.place_count(), callback);
                          problem.apply(state, move);
                          problem.undo(state, move);
                          problem.touched(std::as_const(state), move, callback);
                          problem.kick(std::as_const(state), random, callback);
                      };

/// These say how long a run of `iterated_local_search` lasts, and which losses it accepts.
struct Kicks {
    /// A run ends when this many kicks for each place have found no better state. With 0 it only climbs.
    double patience = 100;
    /// A run that is stuck accepts losses of about this share of a kick's typical loss, and then ever smaller ones.
    double heat = 0.5;
};

/// Looks for the state with the highest score by iterated local search.
///
/// It needs a MoveProblem. A run makes the best move at each place until none gains. Then, again and again, it kicks
/// the state, climbs from the touched places alone, and keeps or undoes the result. A kick thus takes the same time in
/// a state of any size. A run takes the same steps whatever the limits, so more time never gives a worse answer.
///
/// It returns and throws what hill_climb() does, and uses threads in the same way. It also throws `std::logic_error` if
/// whole-number gains do not add up to the score. A kick and a look at a place each count as one expansion. Each thread
/// holds three states and one climb's moves, which `max_memory` does not count.
///
///     auto found = forage::iterated_local_search(seating, {.timeout = std::chrono::seconds{1}});
template <MoveProblem P>
LocalResultOf<P> iterated_local_search(const P& problem, const Options& options = {}, const Restarts& restarts = {},
                                       const Kicks& kicks = {}) {
    return detail::search_locally<detail::IteratedRun<P>>(
        problem, restarts, options, [&](auto& run) { return run.improve(kicks.patience, kicks.heat); });
}

} // namespace forage
