// Turns a search loop into a result.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/misdeclared.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/problem.hpp>

#include <type_traits>
#include <utility>

namespace forage::detail {

/// The attribute lets the compiler drop a call whose value goes unused.
[[gnu::pure, gnu::noinline]] inline std::chrono::steady_clock::time_point read_clock() noexcept {
    return std::chrono::steady_clock::now();
}

/// Returns `search(budget)`. Reading the clock twice takes as long as a tiny search does, so unless a limit needs the
/// clock it is read here, in the caller's own code, and only if the caller looks at `seconds`.
[[gnu::always_inline]] inline auto with_budget(const Options& options, const auto& search) {
    const bool is_timed_here = !Budget::is_polled(options);
    const auto began = is_timed_here ? read_clock() : std::chrono::steady_clock::time_point{};
    asm volatile("" ::: "memory"); // The two readings can be neither merged nor moved.
    auto result = [&] {
        Budget budget(options, !is_timed_here);
        return search(budget);
    }();
    asm volatile("" ::: "memory");
    if (is_timed_here) {
        result.stats.seconds = std::chrono::duration<double>{read_clock() - began}.count();
    }
    return result;
}

/// `body(result)` writes the path and its cost, and says whether it found one.
template <class P>
ResultOf<P> find_path(Budget& budget, auto&& body) {
    ResultOf<P> result;
    bool solved = false;
    budget.guard([&] { solved = body(result); });
    if (!solved) {
        result.path.clear();
    }
    static_cast<Outcome&>(result) = budget.outcome(solved);
    return result;
}

void add_partial_path(const auto& search, auto& result) {
    if constexpr (requires { search.most_promising_path(); }) {
        Budget& budget = search.expander.budget;
        if (!result && (result.status != Status::no_solution || budget.options().keep_nearest)) {
            budget.guard([&] { result.partial_path = search.most_promising_path(); });
        }
    }
}

/// Runs a loop that has `run(stop_at)` and an `expander`.
auto run_to_goal(auto& search) {
    const auto& problem = search.expander.problem;
    using P = std::remove_cvref_t<decltype(problem)>;
    if constexpr (requires { search.allow_expanding_early(); }) {
        search.allow_expanding_early();
    }
    ResultOf<P> answer = find_path<P>(search.expander.budget, [&](ResultOf<P>& result) {
        const StateId goal =
            search.run([&](const StateOf<P>& state, const auto&... /*cost_and_id*/) { return problem.is_goal(state); });
        if (goal != no_state) {
            search.expander.write_path(goal, result);
        }
        return goal != no_state;
    });
    add_partial_path(search, answer);
    return answer;
}

struct AnyCallback {
    void operator()(const auto&... /*values*/) const {}
};

/// Calls a user's callback, which returns nothing, or false to stop the search.
template <class Callback, class... Arguments>
[[gnu::always_inline]] inline bool wants_more(Callback& callback, Arguments&&... arguments) {
    if constexpr (std::is_void_v<std::invoke_result_t<Callback&, Arguments...>>) {
        callback(std::forward<Arguments>(arguments)...);
        return true;
    } else {
        return static_cast<bool>(callback(std::forward<Arguments>(arguments)...));
    }
}

/// Wraps a user's callback in a function that counts, and says whether to go on.
[[gnu::always_inline]] inline auto counting(auto& callback, std::uint64_t& count) {
    return [&](const auto& found, auto... cost) __attribute__((always_inline)) {
        ++count;
        return wants_more(callback, found, cost...);
    };
}

/// `body(budget, goals)` counts what it reports, and says whether the caller's callback stopped it.
[[gnu::always_inline]] inline Enumeration enumerate(const Options& options, const auto& body) {
    return with_budget(options, [&](Budget& budget) -> Enumeration {
        std::uint64_t goals = 0;
        bool stopped_by_caller = false;
        budget.guard([&] { stopped_by_caller = body(budget, goals); });
        const bool is_cut_short = budget.stopped() && !stopped_by_caller;
        return {budget.outcome(goals > 0 && !is_cut_short), goals, !stopped_by_caller && !is_cut_short};
    });
}

} // namespace forage::detail
