// Calls a problem's functions in whichever form it wrote them, and checks the costs that come back.
#pragma once

#include <forage/cost.hpp>
#include <forage/problem.hpp>

#include <tuple>
#include <type_traits>
#include <utility>

namespace forage::detail {

struct NoAction {};

template <class P>
struct DeclaredAction : std::type_identity<NoAction> {};

template <class P>
    requires requires { typename P::Action; }
struct DeclaredAction<P> : std::type_identity<typename P::Action> {};

template <class P>
using ActionOf = typename DeclaredAction<P>::type;

/// This is apart from `Emit`, so that a search with several sinks gives the error once.
template <class Other, class State>
void refuse_as_state() {
    static_assert(std::is_convertible_v<Other, State>,
                  "forage: emit takes a state, of the type that the start has: write emit(State{...})");
}

/// The `emit` that a problem receives. It passes each state on as `sink(state, cost)`, or with its action as
/// `sink.with_action(state, cost, action)` if the sink has that. A sink that `takes_losses` may get negative costs.
template <class P, class Sink, bool IsStart = false>
struct Emit {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    static constexpr bool takes_losses = requires { requires Sink::takes_losses; };
    Sink& sink;

    // No type need be deduced, so that emit({row, col}) works, and braces round a cost or an action too.
    [[gnu::always_inline]] void operator()(const State& next) const { sink(next, unit_cost()); }
    [[gnu::always_inline]] void operator()(State&& next) const { sink(std::move(next), unit_cost()); }

    template <class Value = Cost>
    [[gnu::always_inline]] void operator()(const State& next, Value cost) const {
        sink(next, given(cost));
    }

    template <class Value = Cost>
    [[gnu::always_inline]] void operator()(State&& next, Value cost) const {
        sink(std::move(next), given(cost));
    }

    template <class Next = State, class Value = Cost, class Action = ActionOf<P>>
    [[gnu::always_inline]] void operator()(Next&& next, Value cost, [[maybe_unused]] Action&& action) const {
        if constexpr (requires { sink.with_action(next, Cost{}, action); }) {
            sink.with_action(next, given(cost), std::forward<Action>(action));
        } else {
            (*this)(std::forward<Next>(next), std::move(cost));
        }
    }

    template <class Other, class... Value>
        requires(!std::is_convertible_v<Other, State> && sizeof...(Value) < 2)
    void operator()(Other&& /*next*/, const Value&... /*cost*/) const {
        refuse_as_state<std::remove_cvref_t<Other>, State>();
    }

    template <class Value>
    [[gnu::always_inline]] static Cost given(const Value& cost) {
        if constexpr (requires { Sink::note_cost(); }) {
            Sink::note_cost();
        }
        return checked_step<Cost, takes_losses>(cost);
    }

    static constexpr Cost unit_cost() {
        static_assert(Number<Cost> || IsStart, "forage: where Cost is no number, give each step one: emit(next, cost)");
        if constexpr (Number<Cost>) {
            return 1;
        } else {
            return {};
        }
    }

    [[gnu::always_inline]] void when(bool keep, const State& next) const
        requires requires { sink.when(keep, next); }
    {
        sink.when(keep, next);
    }
};

template <class Element, class State>
concept StateWithCost = !std::is_same_v<Element, State> && requires(Element element) {
    requires std::is_convertible_v<decltype(element.first), State>;
    requires std::is_arithmetic_v<decltype(element.second)> || !std::is_convertible_v<Element, State>;
};

/// A tuple of a state, a cost and perhaps an action.
template <class Element, class State>
concept StepTuple = !std::is_convertible_v<Element, State> && requires {
    requires std::tuple_size<Element>::value == 2 || std::tuple_size<Element>::value == 3;
    requires std::is_convertible_v<std::tuple_element_t<0, Element>, State>;
};

template <class State, class Elements, class Emitter>
[[gnu::always_inline]] inline void emit_each(Elements&& elements, const Emitter& emit) {
    // Only a container that was returned by value may be moved from; a view's elements belong to the problem.
    constexpr bool owned = !std::is_reference_v<Elements> && requires { elements.get_allocator(); };
    for (auto&& element : elements) {
        using Element = std::remove_reference_t<decltype(element)>;
        using Passed = std::conditional_t<owned, Element&&, Element&>;
        if constexpr (StateWithCost<std::remove_cv_t<Element>, State>) {
            emit(static_cast<Passed>(element).first, element.second);
        } else if constexpr (StepTuple<std::remove_cv_t<Element>, State>) {
            std::apply(emit, static_cast<Passed>(element));
        } else {
            emit(static_cast<Passed>(element));
        }
    }
}

/// This includes the steps that `is_allowed` would refuse.
template <class P, class Sink>
[[gnu::always_inline]] inline void for_each_unchecked_successor(const P& problem, const StateOf<P>& state,
                                                                Sink&& sink) {
    Emit<P, std::remove_reference_t<Sink>> emit{sink};
    if constexpr (HasConstSuccessorsThatReturnARange<P>) {
        emit_each<StateOf<P>>(problem.successors(state), emit);
    } else {
        problem.successors(state, emit);
    }
}

template <class P>
[[gnu::always_inline]] inline bool is_step_allowed([[maybe_unused]] const P& problem,
                                                   [[maybe_unused]] const StateOf<P>& from,
                                                   [[maybe_unused]] const StateOf<P>& to) {
    if constexpr (HasStepCheck<P>) {
        return static_cast<bool>(problem.is_allowed(from, to));
    } else {
        return true;
    }
}

/// Passes on to `sink` the steps that `is_allowed`.
template <class P, class Sink>
struct AllowedSteps {
    static constexpr bool takes_losses = requires { requires Sink::takes_losses; };
    const P& problem;
    const StateOf<P>& from;
    Sink& sink;

    template <class Next>
    [[gnu::always_inline]] void operator()(Next&& next, const CostOf<P>& cost) const {
        if (problem.is_allowed(from, std::as_const(next))) {
            sink(std::forward<Next>(next), cost);
        }
    }

    template <class Action>
    void with_action(const StateOf<P>& next, const CostOf<P>& cost, Action&& action) const
        requires requires { sink.with_action(next, cost, action); }
    {
        if (problem.is_allowed(from, next)) {
            sink.with_action(next, cost, std::forward<Action>(action));
        }
    }
};

template <class P, class Sink>
[[gnu::always_inline]] inline void for_each_successor(const P& problem, const StateOf<P>& state, Sink&& sink) {
    if constexpr (HasStepCheck<P>) {
        for_each_unchecked_successor(problem, state,
                                     AllowedSteps<P, std::remove_reference_t<Sink>>{problem, state, sink});
    } else {
        for_each_unchecked_successor(problem, state, sink);
    }
}

/// `sink` gets a cost too, which means nothing for a start.
template <class P, class Sink>
[[gnu::always_inline]] inline void for_each_start(const P& problem, Sink&& sink) {
    Emit<P, std::remove_reference_t<Sink>, true> emit{sink};
    if constexpr (HasConstStarts<P>) {
        problem.starts(emit);
    } else {
        emit(problem.start());
    }
}

/// The heuristic, or zero for a problem without one.
template <class P>
[[gnu::always_inline]] inline CostOf<P> estimate(const P& problem, const StateOf<P>& state) {
    if constexpr (HasConstHeuristic<P>) {
        return checked_estimate<CostOf<P>>(problem.heuristic(state));
    } else {
        return {};
    }
}

} // namespace forage::detail
