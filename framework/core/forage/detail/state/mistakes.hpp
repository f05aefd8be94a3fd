// Finds the first mistake in how a problem declares its members, and says what to write. An optional member that is
// declared wrongly must not pass for an absent one.
#pragma once

#include <forage/detail/state/members.hpp>

namespace forage::detail {

template <class P>
concept HasConstSuccessors = HasConstSuccessorsThatReturnARange<P> || HasConstSuccessorsThatEmit<P>;

template <class P>
concept NamesDominanceKey =
    requires { &P::dominance_key; } || requires(P& problem, StateOf<P>& state) { problem.dominance_key(state); };

template <class P>
concept NamesDominates =
    requires { &P::dominates; } || requires(P& problem, StateOf<P>& state) { problem.dominates(state, state); };

template <class P>
concept NamesResource = requires(P& problem, StateOf<P>& state) { problem.resource(state); };

template <class P>
concept NamesHeuristic =
    requires { &P::heuristic; } || requires(P& problem, StateOf<P>& state) { problem.heuristic(state); };

enum class Mistake : std::uint8_t {
    none,
    equality,
    start,
    starts,
    successors,
    predecessors,
    is_goal,
    heuristic,
    heuristic_type,
    hash,
    owned_memory,
    numbering,
    is_tree,
    moves,
    dominance_key,
    dominates,
    resource,
    no_key,
    two_rules,
    is_allowed,
    owner_key,
    serialize
};

/// Each row has a member that can be called in some way, but not in the right one.
template <class P, class State = StateOf<P>, class Emit = AnyEmit<State>>
consteval Mistake first_mistake() {
    // clang-format off
    const std::pair<Mistake, bool> checks[] = {
        {Mistake::is_tree, requires { &P::is_tree; } && !IsTreeIsAStaticConstant<P>},
        {Mistake::equality, !StateHasEquality<P> && !requires { &P::is_tree; }},
        {Mistake::start, !HasConstStart<P> && !HasConstStarts<P> && requires(P& p) { p.start(); }},
        {Mistake::starts, requires(P& p, Emit& emit) { requires !HasConstStarts<P>; p.starts(emit); }},
        {Mistake::successors, requires(P& p, State& s) { requires !HasConstSuccessors<P>; p.successors(s); } ||
                              requires(P& p, State& s, Emit& emit) { requires !HasConstSuccessors<P>; p.successors(s, emit); }},
        {Mistake::predecessors, requires(P& p, State& s) { requires !HasConstPredecessors<P>; p.predecessors(s); } ||
                                requires(P& p, State& s, Emit& emit) { requires !HasConstPredecessors<P>; p.predecessors(s, emit); }},
        {Mistake::is_goal, !HasConstIsGoal<P> && requires(P& p, State& s) { p.is_goal(s); }},
        {Mistake::heuristic, !HasConstHeuristic<P> && NamesHeuristic<P>},
        {Mistake::heuristic_type, HasConstHeuristic<P> && !HeuristicFitsCost<P>},
        {Mistake::hash, !HasConstHash<P> && requires(P& p, State& s) { p.hash(s); }},
        {Mistake::owned_memory, !HasConstOwnedMemory<P> && requires(P& p, State& s) { p.owned_memory(s); }},
        {Mistake::numbering, requires(P& p) { p.state_count(); } &&
                             (!IsDense<P> || (!HasConstIndex<P> && requires(P& p, State& s) { p.index(s); }))},
        {Mistake::moves, !HasConstMovesApplyAndUndo<P> && requires(P& p, State& s, typename P::Move& move) { p.undo(s, move); }},
        {Mistake::dominance_key, !HasDominance<P> && NamesDominanceKey<P>},
        {Mistake::dominates, !HasConstDominates<P> && NamesDominates<P>},
        {Mistake::resource, !HasResource<P> && NamesResource<P>},
        {Mistake::no_key, !HasDominance<P> && (HasConstDominates<P> || HasResource<P>)},
        {Mistake::two_rules, HasConstDominates<P> && HasResource<P>},
        {Mistake::is_allowed, !HasStepCheck<P> && (requires(P& p, State& s) { p.is_allowed(s, s); } ||
                                                   requires(P& p, State& s) { p.is_allowed(s); })},
        {Mistake::owner_key, !HasConstOwnerKey<P> && requires(P& p, State& s) { p.owner_key(s); }},
        {Mistake::serialize, !HasConstSerializeAndDeserialize<P> &&
                             requires(P& p, State& s, std::vector<std::byte>& bytes) { p.serialize(s, bytes); }},
    };
    for (const auto& [mistake, is_made] : checks) {
        if (is_made) {
            return mistake;
        }
    }
    return Mistake::none;
}
// clang-format on

template <class P>
concept Misdeclared = DeclaresState<P> && first_mistake<P>() != Mistake::none;

template <class P>
ResultOf<P> explain_mistake() {
    using enum Mistake;
    constexpr Mistake made = first_mistake<P>();
    static_assert(made != equality, "forage: a state needs ==; add `bool operator==(const State&) const = default;`");
    static_assert(made != start, "forage: start must be const: write `State start() const`");
    static_assert(made != starts, "forage: starts must be const: write `void starts(auto&& emit) const`");
    static_assert(made != successors, "forage: successors must be const, and take a const state: write "
                                      "`void successors(const State& state, auto&& emit) const`");
    static_assert(made != predecessors, "forage: write `void predecessors(const State& state, auto&& emit) const`");
    static_assert(made != is_goal, "forage: write `bool is_goal(const State& state) const`");
    static_assert(made != heuristic, "forage: write `Cost heuristic(const State& state) const`");
    static_assert(made != heuristic_type, "forage: the heuristic must return the problem's Cost; for a floating-point "
                                          "one, declare `using Cost = double;`");
    static_assert(made != hash, "forage: write `std::size_t hash(const State& state) const`");
    static_assert(made != owned_memory, "forage: write `std::size_t owned_memory(const State& state) const`");
    static_assert(made != numbering, "forage: numbered states need `std::size_t state_count() const` and "
                                     "`std::size_t index(const State& state) const`");
    static_assert(made != is_tree, "forage: write `static constexpr bool is_tree = true;`");
    static_assert(made != moves, "forage: moves in place need `void moves(const State&, const Move* last, Cost h, "
                                 "auto&& emit) const`, and apply and undo as `void undo(State&, const Move&) const`");
    static_assert(made != dominance_key, "forage: dominance_key must be const, and return something with ==: write "
                                         "`Key dominance_key(const State& state) const`");
    static_assert(made != dominates, "forage: write `bool dominates(const State& one, const State& other) const`");
    static_assert(made != resource, "forage: resource must return a number: write `int resource(const State&) const`");
    static_assert(made != no_key, "forage: dominates and resource compare only states with equal keys: add "
                                  "`Key dominance_key(const State& state) const`");
    static_assert(made != two_rules, "forage: resource stands in for dominates, so remove one of the two");
    static_assert(made != is_allowed, "forage: write `bool is_allowed(const State& from, const State& to) const`, or "
                                      "give a function of your own another name");
    static_assert(made != owner_key, "forage: write `Key owner_key(const State& state) const`");
    static_assert(made != serialize, "forage: write `void serialize(const State&, std::vector<std::byte>&) const` and "
                                     "`State deserialize(std::span<const std::byte>) const`");
    return {};
}

} // namespace forage::detail
