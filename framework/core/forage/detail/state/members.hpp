// Finds the members of a problem. Each has a concept of its own, so that an error names the member at fault.
#pragma once

#include <forage/cost.hpp>
#include <forage/result.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage {

namespace detail {

template <class P>
struct DeclaredCost : std::type_identity<int> {};

template <class P>
    requires requires { typename P::Cost; }
struct DeclaredCost<P> : std::type_identity<typename P::Cost> {};

/// Stands for `emit` when a declaration is checked.
template <class State>
struct AnyEmit {
    void operator()(const State& /*next*/, auto&&... /*cost_and_action*/) const {}
};

} // namespace detail

/// This is a problem's type of state.
template <class P>
using StateOf = typename P::State;

/// This is a problem's type of cost: `P::Cost`, or `int` when it names none.
template <class P>
using CostOf = typename detail::DeclaredCost<P>::type;

/// A search for a path through `P` returns this type.
template <class P>
using ResultOf = Result<StateOf<P>, CostOf<P>>;

namespace detail {

template <class P>
concept DeclaresState = requires { typename P::State; };

template <class P>
concept StateIsCopyConstructible = std::is_copy_constructible_v<StateOf<P>>;

template <class P>
concept StateHasEquality = requires(const StateOf<P>& state) { static_cast<bool>(state == state); };

template <class P>
concept HasConstStart = requires(const P& problem) {
    { problem.start() } -> std::convertible_to<StateOf<P>>;
};

template <class P>
concept HasConstStarts = requires(const P& problem, AnyEmit<StateOf<P>>& emit) { problem.starts(emit); };

template <class P>
concept HasConstSuccessorsThatEmit =
    requires(const P& problem, const StateOf<P>& state, AnyEmit<StateOf<P>>& emit) { problem.successors(state, emit); };

template <class P>
concept HasConstSuccessorsThatReturnARange =
    requires(const P& problem, const StateOf<P>& state, decltype(problem.successors(state))& range) {
        std::ranges::begin(range);
    };

template <class P>
concept HasConstIsGoal =
    requires(const P& problem, const StateOf<P>& state) { static_cast<bool>(problem.is_goal(state)); };

template <class P>
concept HasConstHeuristic = requires(const P& problem, const StateOf<P>& state) {
    requires std::is_arithmetic_v<std::remove_cvref_t<decltype(problem.heuristic(state))>> ||
                 CostType<std::remove_cvref_t<decltype(problem.heuristic(state))>>;
};

template <class P>
concept HeuristicFitsCost = requires(const P& problem, const StateOf<P>& state) {
    requires FitsCost<std::remove_cvref_t<decltype(problem.heuristic(state))>, CostOf<P>>;
};

template <class P>
concept HasConstHash = requires(const P& problem, const StateOf<P>& state) {
    { problem.hash(state) } -> std::integral;
};

template <class P>
concept HasConstOwnedMemory = requires(const P& problem, const StateOf<P>& state) {
    { problem.owned_memory(state) } -> std::integral;
};

template <class P>
concept HasConstStateCount = requires(const P& problem) {
    { problem.state_count() } -> std::integral;
};

template <class P>
concept HasConstIndex = requires(const P& problem, const StateOf<P>& state) {
    { problem.index(state) } -> std::integral;
};

template <class P>
concept IsTreeIsAStaticConstant = requires { typename std::bool_constant<P::is_tree>; };

template <class P>
concept IsTree = IsTreeIsAStaticConstant<P> && P::is_tree;

template <class P>
concept IsDense = HasConstStateCount<P> && (HasConstIndex<P> || std::integral<StateOf<P>>);

template <class P>
concept HasConstMovesApplyAndUndo = requires(const P& problem, StateOf<P>& state, const typename P::Move& move,
                                             CostOf<P> estimate, AnyEmit<typename P::Move>& emit) {
    problem.moves(std::as_const(state), &move, estimate, emit);
    problem.apply(state, move);
    problem.undo(state, move);
};

template <class P>
concept HasDominance = requires(const P& problem, const StateOf<P>& state) {
    static_cast<bool>(problem.dominance_key(state) == problem.dominance_key(state));
};

template <class P>
concept HasConstDominates =
    requires(const P& problem, const StateOf<P>& state) { static_cast<bool>(problem.dominates(state, state)); };

template <class P>
concept HasResource = requires(const P& problem, const StateOf<P>& state) {
    requires Quantity<std::remove_cvref_t<decltype(problem.resource(state))>>;
};

template <class P>
concept HasStepCheck =
    requires(const P& problem, const StateOf<P>& state) { static_cast<bool>(problem.is_allowed(state, state)); };

template <class P>
concept HasConstOwnerKey = requires(const P& problem, const StateOf<P>& state) { problem.owner_key(state); };

template <class P>
concept HasConstSerializeAndDeserialize =
    requires(const P& problem, const StateOf<P>& state, std::vector<std::byte>& out, std::span<const std::byte> in) {
        problem.serialize(state, out);
        { problem.deserialize(in) } -> std::convertible_to<StateOf<P>>;
    };

template <class P>
concept HasConstGoal = requires(const P& problem) {
    { problem.goal() } -> std::convertible_to<StateOf<P>>;
};

template <class P>
concept HasConstPredecessorsThatEmit = requires(const P& problem, const StateOf<P>& state, AnyEmit<StateOf<P>>& emit) {
    problem.predecessors(state, emit);
};

template <class P>
concept HasConstPredecessorsThatReturnARange =
    requires(const P& problem, const StateOf<P>& state, decltype(problem.predecessors(state))& range) {
        std::ranges::begin(range);
    };

template <class P>
concept HasConstPredecessors = HasConstPredecessorsThatReturnARange<P> || HasConstPredecessorsThatEmit<P>;

} // namespace detail

} // namespace forage
