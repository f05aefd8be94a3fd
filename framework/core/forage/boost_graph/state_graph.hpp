// A problem as a Boost.Graph graph.
#pragma once

#include <forage/detail/graph_search/step_walk.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <cstddef>
#include <vector>

namespace forage {

/// A state graph is solved when it holds a whole state space. After a limit it holds the part that was explored.
template <class State, class Cost>
struct [[nodiscard]] StateGraph : Outcome {
    /// The graph is an adjacency list whose edges have weights.
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, boost::no_property,
                                        boost::property<boost::edge_weight_t, Cost>>;

    Graph graph{};               ///< Step costs are `get(boost::edge_weight, graph)`.
    std::vector<State> states{}; ///< Each vertex has one. The starts come first, then the rest breadth-first.
};

/// Copies every state that can be reached, and every step between them, into a Boost.Graph graph.
///
/// It needs a StateSpace with finitely many states, and returns a StateGraph. It throws what Problem lists. It takes
/// O(*n* + *m*) time and memory.
template <StateSpace P>
    requires detail::StateHasEquality<P>
StateGraph<StateOf<P>, CostOf<P>> explore(const P& problem, const Options& options = {}) {
    // What an adjacency list takes, with its vectors half empty.
    constexpr std::size_t vertex_bytes = 2 * (56 + sizeof(StateOf<P>));
    constexpr std::size_t edge_bytes = 128;

    detail::Budget budget(options);
    StateGraph<StateOf<P>, CostOf<P>> explored;
    const auto add_step = [&](detail::StateId from, detail::StateId to, const StateOf<P>& next, const CostOf<P>& cost) {
        if (to == explored.states.size()) {
            budget.memory.charge(vertex_bytes + detail::owned_by_state(problem, next));
            explored.states.push_back(next);
            add_vertex(explored.graph);
        }
        if (from != detail::no_state) {
            budget.memory.charge(edge_bytes);
            add_edge(from, to, cost, explored.graph);
        }
    };
    NoObserver nobody;
    budget.guard([&] {
        detail::walk_steps<detail::HashIndex>(
            problem, budget, nobody, [](const auto&... /*any*/) { return true; }, add_step);
    });
    static_cast<Outcome&>(explored) = budget.outcome(!budget.stopped());
    return explored;
}

} // namespace forage
