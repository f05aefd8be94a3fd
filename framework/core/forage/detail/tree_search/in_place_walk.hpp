// One bounded depth-first pass that applies and undoes moves on a single state, by recursion.
//
// It looks for no cycles: the bound ends those that cost something. A state with a move that costs nothing, or one too
// deep for the call stack, is handed with all below it to the walk over copies, which does look.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/tree_search/path_walk.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace forage::detail {

template <class P, bool ByCost, class Observer>
class InPlaceWalk {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    using Move = typename P::Move;
    using Measure = typename Cutoff<P, ByCost>::Measure;

public:
    InPlaceWalk(const P& problem, Budget& budget, PathWalk<P, ByCost, Observer>& copies, Pass<P, ByCost>& pass,
                const State& root)
        : problem_(problem), budget_(budget), copies_(copies), pass_(pass), state_(root) {}

    /// Searches below the root, which was admitted. It returns true when it found a goal, or the budget ran out.
    bool walk() { return visit(Measure{}, estimate(problem_, state_), nullptr, 0); }

private:
    static constexpr unsigned deepest = 256;

    /// The `emit` of `moves`.
    struct TryMove {
        InPlaceWalk& walk;
        Measure so_far;
        unsigned depth;
        std::uint64_t generated = 0;
        bool is_over = false; ///< The pass is, or at least this state's part in it.
        bool has_free_move = false;

        template <class Step = Cost, class Estimate = Cost>
        [[gnu::always_inline]] void operator()(const Move& move, Step given_step = 1, Estimate given_estimate = 0) {
            static_assert(KeepsItsFractionAs<Estimate, Cost>, "forage: a floating heuristic needs a floating Cost");
            const Cost step = checked_step<Cost>(given_step);
            const Cost h = checked_estimate<Cost>(given_estimate);
            const Measure reached = Cutoff<P, ByCost>::after(so_far, step);
            ++generated;
            if (!walk.pass_.cutoff.admits(reached, h) || is_over) {
                return;
            }
            if (ByCost && (std::is_integral_v<Cost> ? step == 0 : reached == so_far)) {
                is_over = has_free_move = true;
                return;
            }
            walk.problem_.apply(walk.state_, move);
            is_over = walk.descend(reached, h, move, depth + 1);
            walk.problem_.undo(walk.state_, move);
            if (is_over) [[unlikely]] {
                walk.note_step(step);
            }
        }
    };

    [[gnu::noinline, gnu::flatten]] bool descend(Measure so_far, Cost h, Move last, unsigned depth) {
        return visit(so_far, h, &last, depth);
    }

    [[gnu::always_inline]] bool visit(Measure so_far, Cost h, const Move* last, unsigned depth) {
        if (depth == pass_.claims.depth && !pass_.claims.claim()) [[unlikely]] {
            return false;
        }
        if (h == 0 && problem_.is_goal(std::as_const(state_))) [[unlikely]] {
            pass_.found.states.push_back(state_);
            return true;
        }
        if (depth >= depth_seen_) [[unlikely]] {
            if (depth == deepest) {
                return walk_copies(so_far, depth);
            }
            depth_seen_ = depth + 1;
            budget_.stored = std::max<std::uint64_t>(budget_.stored, depth_seen_);
        }
        if (!budget_.allow_expansion()) {
            return true;
        }
        TryMove try_move{*this, so_far, depth};
        problem_.moves(std::as_const(state_), last, h, try_move);
        budget_.generated += try_move.generated;
        return try_move.has_free_move ? walk_copies(so_far, depth) : try_move.is_over;
    }

    [[gnu::noinline]] bool walk_copies(Measure so_far, unsigned depth) { return copies_.walk(state_, so_far, depth); }

    /// Adds the current state to the path to a goal, with its step that way.
    [[gnu::noinline]] void note_step(Cost step) {
        if (pass_.has_goal()) {
            pass_.found.states.push_back(state_);
            pass_.found.steps.push_back(step);
        }
    }

    const P& problem_;
    Budget& budget_;
    PathWalk<P, ByCost, Observer>& copies_;
    Pass<P, ByCost>& pass_;
    State state_;
    unsigned depth_seen_ = 0;
};

} // namespace forage::detail
