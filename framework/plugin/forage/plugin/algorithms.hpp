#pragma once

// The table of algorithms that `--algorithm` can name. A search is compiled only for the rows that a plugin lists.

#include <forage/forage.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace forage::plugin {

enum class Guarantee : std::uint8_t { least_cost, fewest_steps, none, greatest_cost };

namespace detail {

/// The values of the options that only some algorithms take.
struct Tuning {
    double suboptimality = 2;
    std::size_t beam_width = 1000;
    /// Hears of each better path or bound that an anytime search finds.
    std::function<void(double cost, double suboptimality)> on_better{};
};

/// A misdeclared problem is let in too, so that it gets one error that says what to write.
template <class P>
concept MeantAsProblem = forage::detail::Misdeclared<P> || Problem<P>;

template <class P>
concept NumericProblem = Problem<P> && forage::detail::Number<CostOf<P>>;

template <class P>
concept InformedNumericProblem = InformedProblem<P> && NumericProblem<P>;

} // namespace detail

// Defines a row: its type, its name, its guarantee, the concept that a problem needs, and the call that runs it.
// NOLINTBEGIN(bugprone-macro-parentheses): a concept's name cannot take them
#define FORAGE_ALGORITHM(Row, its_name, its_guarantee, Needs, ...)                                                     \
    struct Row {                                                                                                       \
        static constexpr std::string_view name = its_name;                                                             \
        static constexpr Guarantee guarantee = Guarantee::its_guarantee;                                               \
        template <class P>                                                                                             \
        static constexpr bool fits = Needs<P>;                                                                         \
        static auto run(const auto& problem, [[maybe_unused]] const detail::Tuning& tuning, const Options& options,    \
                        auto&& observer) {                                                                             \
            return forage::__VA_ARGS__;                                                                                \
        }                                                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Each algorithm has a type, with the `name` that `--algorithm` takes and the `guarantee` that `--compare` checks.
FORAGE_ALGORITHM(Astar, "astar", least_cost, InformedProblem, astar(problem, options, observer));
FORAGE_ALGORITHM(Dijkstra, "dijkstra", least_cost, Problem, dijkstra(problem, options, observer));
FORAGE_ALGORITHM(Bfs, "bfs", fewest_steps, Problem, bfs(problem, options, observer));
FORAGE_ALGORITHM(Dfs, "dfs", none, Problem, dfs(problem, options, observer));
FORAGE_ALGORITHM(Idastar, "idastar", least_cost, detail::InformedNumericProblem, idastar(problem, options, observer));
FORAGE_ALGORITHM(Iddfs, "iddfs", fewest_steps, detail::NumericProblem, iddfs(problem, options, observer));
FORAGE_ALGORITHM(Bidirectional, "bidirectional", least_cost, ReversibleProblem,
                 bidirectional(problem, options, observer));
FORAGE_ALGORITHM(Greedy, "greedy", none, InformedProblem, greedy(problem, options, observer));
FORAGE_ALGORITHM(WeightedAstar, "weighted-astar", none, detail::InformedNumericProblem,
                 weighted_astar(problem, tuning.suboptimality, options, observer));
FORAGE_ALGORITHM(Beam, "beam", none, detail::InformedNumericProblem,
                 beam(problem, tuning.beam_width, options, observer));
FORAGE_ALGORITHM(
    Anytime, "anytime", none, detail::InformedNumericProblem,
    anytime(
        problem, [&](const auto& better) { tuning.on_better(static_cast<double>(better.cost), better.suboptimality); },
        options, observer));

// These two keep their guarantee when the answer is `optimal`. A plugin that wants them lists them itself.
FORAGE_ALGORITHM(Minimize, "minimize", least_cost, Problem, minimize(problem, options, observer));
FORAGE_ALGORITHM(Maximize, "maximize", greatest_cost, detail::NumericProblem, maximize(problem, options, observer));

#undef FORAGE_ALGORITHM

/// This is a list of algorithms, with the default first: `Algorithms<Astar, Bfs>`.
template <class... Rows>
struct Algorithms {
    /// Returns the names, for `Verb::algorithms`.
    static std::vector<std::string> names() { return {std::string{Rows::name}...}; }
};

/// This lists every algorithm that seeks a path, in order of preference. A later release may add to it.
using AllAlgorithms =
    Algorithms<Astar, Dijkstra, Bfs, Dfs, Idastar, Iddfs, Bidirectional, Greedy, WeightedAstar, Beam, Anytime>;

/// Returns the names of all algorithms that fit problem type `P`, the best first.
template <detail::MeantAsProblem P>
std::vector<std::string> algorithms_for() {
    if constexpr (forage::detail::Misdeclared<P>) {
        static_cast<void>(forage::detail::explain_mistake<P>());
    }
    return []<class... Rows>(Algorithms<Rows...> /*all*/) {
        std::vector<std::string> fitting;
        ((Rows::template fits<P> ? void(fitting.emplace_back(Rows::name)) : void()), ...);
        return fitting;
    }(AllAlgorithms{});
}

} // namespace forage::plugin
