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
        Budget budget(options, Budget::Untimed{});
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

template <class Search, class Result>
void add_partial_path(const Search& search, Budget& budget, Result& result) {
    if constexpr (requires { search.most_promising_path(); }) {
        if (!result && (result.status != Status::no_solution || budget.options().keep_nearest)) {
            budget.guard([&] { result.partial_path = search.most_promising_path(); });
        }
    }
}

/// Runs a loop that has `run(stop_at)` and `write_path(id, result)`.
template <class P, class Search>
ResultOf<P> run_to_goal(const P& problem, Search& search, Budget& budget) {
    if constexpr (requires { search.allow_expanding_early(); }) {
        search.allow_expanding_early();
    }
    ResultOf<P> answer = find_path<P>(budget, [&](ResultOf<P>& result) {
        const StateId goal =
            search.run([&](const StateOf<P>& state, const auto&... /*cost_and_id*/) { return problem.is_goal(state); });
        if (goal != no_state) {
            search.write_path(goal, result);
        }
        return goal != no_state;
    });
    add_partial_path(search, budget, answer);
    return answer;
}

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

/// Wraps `on_path` in a function that counts, and says whether to go on.
template <class OnPath>
auto counting_paths(OnPath& on_path, std::uint64_t& count) {
    return [&](const auto& path, auto cost) {
        ++count;
        return wants_more(on_path, path, cost);
    };
}

/// `body(goals)` counts what it reports, and says whether the caller's callback stopped it.
Enumeration enumerate(Budget& budget, auto&& body) {
    std::uint64_t goals = 0;
    bool stopped_by_caller = false;
    budget.guard([&] { stopped_by_caller = body(goals); });
    const bool is_cut_short = budget.stopped() && !stopped_by_caller;
    return {budget.outcome(goals > 0 && !is_cut_short), goals, !stopped_by_caller && !is_cut_short};
}

} // namespace forage::detail
