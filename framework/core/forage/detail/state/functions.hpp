// The layers of a problem that is made of functions. The functions are `mutable`, so that a lambda may be too.
#pragma once

#include <forage/detail/state/successors.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace forage::detail {

template <class Successors, class State>
concept ReturnsARange = requires(std::invoke_result_t<Successors&, const State&>& range) { std::ranges::begin(range); };

/// A string literal starts a search over strings, not over pointers.
template <class Start>
using StartValue = std::conditional_t<std::is_convertible_v<Start, const char*>, std::string, std::decay_t<Start>>;

/// A start of `1` must not narrow successors that are long, unsigned or real.
template <class Start, class Next>
struct WiderState : std::conditional<std::is_arithmetic_v<Start> && (sizeof(Next) > sizeof(Start)), Next, Start> {};

template <class Start, class Next>
    requires std::is_arithmetic_v<Start> && std::is_arithmetic_v<Next>
struct WiderState<Start, Next> : std::common_type<Start, Next> {};

/// Successors that emit show their type too late to widen the state's, so a number that does not fit is refused.
template <class State, class Cost, class Emitter>
struct EmitWithoutNarrowing {
    Emitter& emit;

    template <class Next = State>
    [[gnu::always_inline]] void operator()(Next next) const {
        emit(checked(next));
    }

    template <class Next = State, class Value = Cost, class... Action>
    [[gnu::always_inline]] void operator()(Next next, Value cost, Action&&... action) const {
        emit(checked(next), std::move(cost), std::forward<Action>(action)...);
    }

    template <class Next>
    [[gnu::always_inline]] static auto checked(const Next& next) {
        static_assert(!std::floating_point<Next>, "forage: a floating-point state needs such a start: 1.0, not 1");
        if constexpr (std::integral<Next> && sizeof(Next) <= sizeof(long long) && sizeof(State) <= sizeof(long long)) {
            if (std::cmp_not_equal(+static_cast<State>(next), +next)) {
                fail<std::overflow_error>("forage: a state does not fit the type of the start; write 1LL, not 1");
            }
        }
        return static_cast<std::conditional_t<std::is_convertible_v<Next, State>, State, Next>>(next);
    }
};

template <class Successors, class Start>
struct Deduced {
    using State = Start;
    using Cost = int;
};

template <class Successors, class Start>
    requires ReturnsARange<Successors, Start>
struct Deduced<Successors, Start> {
    using Element = std::remove_cvref_t<decltype(*std::ranges::begin(
        std::declval<std::invoke_result_t<Successors&, const Start&>&>()))>;

    static auto step(const Element& element) {
        if constexpr (StateWithCost<Element, Start>) {
            return std::pair{element.first, element.second};
        } else if constexpr (StepTuple<Element, Start>) {
            return std::pair{std::get<0>(element), std::get<1>(element)};
        } else {
            return std::pair{element, 1};
        }
    }

    using Step = decltype(step(std::declval<Element>()));
    using State = typename WiderState<Start, typename Step::first_type>::type;
    using Cost = typename Step::second_type;
};

/// Calls `successors` or `predecessors` in whichever form it has.
template <class Cost, class Steps, class State, class Emitter>
[[gnu::always_inline]] inline void emit_steps(Steps& steps, const State& state, Emitter& emit) {
    using Checked = std::conditional_t<std::integral<State>, EmitWithoutNarrowing<State, Cost, Emitter>, Emitter&>;
    if constexpr (ReturnsARange<Steps, State>) {
        emit_each<State>(steps(state), emit);
    } else if constexpr (std::invocable<Steps&, const State&, Checked&>) {
        Checked checked{emit};
        steps(state, checked);
    } else {
        static_assert(std::is_void_v<State>,
                      "forage: successors must take a `const State&` and return a range of states, or take a "
                      "`const State&` and `auto&& emit`");
    }
}

template <class GivenCost, class Successors, class Start>
struct FunctionSpace {
    using State = typename Deduced<Successors, Start>::State;
    using Cost = std::conditional_t<std::is_void_v<GivenCost>, typename Deduced<Successors, Start>::Cost, GivenCost>;

    mutable Successors successors_function;
    State start_state;

    const State& start() const { return start_state; }
    [[gnu::always_inline]] void successors(const State& state, auto&& emit) const {
        emit_steps<Cost>(successors_function, state, emit);
    }
};

/// A function that would change its state gets one error.
template <class Function, class... States>
[[gnu::always_inline]] inline decltype(auto) call_with(Function& function, const States&... states) {
    constexpr bool takes_const = std::is_invocable_v<Function&, const States&...>;
    static_assert(takes_const, "forage: a problem's function must take each state as `const State&`, or by value");
    if constexpr (takes_const) {
        return function(states...);
    } else {
        return 0;
    }
}

template <class Base, class IsGoal>
struct WithGoal : Base {
    mutable IsGoal goal_function;

    bool is_goal(const StateOf<Base>& state) const { return static_cast<bool>(call_with(goal_function, state)); }
};

template <class Base, class Estimate>
struct WithHeuristic : Base {
    mutable Estimate heuristic_function;

    auto heuristic(const StateOf<Base>& state) const { return call_with(heuristic_function, state); }
};

template <class Base, class States>
struct WithStarts : Base {
    States start_states;

    void starts(auto&& emit) const {
        for (const auto& start : start_states) {
            emit(start);
        }
    }
};

template <class Base, class Hasher>
struct WithHash : Base {
    mutable Hasher hash_function;

    auto hash(const StateOf<Base>& state) const { return call_with(hash_function, state); }
};

/// With this as their rule, states with equal keys dominate each other.
struct AlwaysDominates {};

template <class Base, class Functions>
struct WithDominance : Base {
    mutable Functions key_and_rule;

    decltype(auto) dominance_key(const StateOf<Base>& state) const { return call_with(key_and_rule.first, state); }
    bool dominates(const StateOf<Base>& one, const StateOf<Base>& other) const
        requires(!std::is_same_v<typename Functions::second_type, AlwaysDominates>)
    {
        return static_cast<bool>(call_with(key_and_rule.second, one, other));
    }
};

template <class Base, class Functions>
struct WithResource : Base {
    mutable Functions key_and_resource;

    decltype(auto) dominance_key(const StateOf<Base>& state) const { return call_with(key_and_resource.first, state); }
    auto resource(const StateOf<Base>& state) const { return call_with(key_and_resource.second, state); }
};

template <class Base, class Check>
struct WithStepCheck : Base {
    mutable Check check_function;

    bool is_allowed(const StateOf<Base>& from, const StateOf<Base>& to) const {
        return static_cast<bool>(call_with(check_function, from, to));
    }
};

struct OwnNumber {
    template <class State>
    std::size_t operator()(const State& state) const {
        static_assert(std::integral<State> || std::is_enum_v<State>,
                      "forage: a state that is no integer needs numbered(count, index)");
        return static_cast<std::size_t>(state);
    }
};

template <class Base, class Index>
struct WithNumbers : Base {
    mutable Index index_function;
    std::size_t count;

    std::size_t state_count() const { return count; }
    auto index(const StateOf<Base>& state) const { return call_with(index_function, state); }
};

template <class Base, class Predecessors>
struct WithPredecessors : Base {
    mutable Predecessors predecessors_function;
    StateOf<Base> goal_state;

    const StateOf<Base>& goal() const { return goal_state; }
    void predecessors(const StateOf<Base>& state, auto&& emit) const {
        emit_steps<CostOf<Base>>(predecessors_function, state, emit);
    }
};

} // namespace forage::detail
