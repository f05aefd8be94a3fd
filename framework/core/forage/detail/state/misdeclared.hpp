// Gives a mistake in a problem one short error, where a failed concept would give twenty lines.
//
// Each search gets overloads that take only such a problem. They say what to write, and return something that causes no
// second error.
#pragma once

#include <forage/options.hpp>
#include <forage/problem.hpp>

namespace forage {

#define FORAGE_DETAIL_EXPLAIN(search)                                                                                  \
    template <detail::Misdeclared P>                                                                                   \
    ResultOf<P> search(const P&, const Options& = {}) {                                                                \
        return detail::explain_mistake<P>();                                                                           \
    }                                                                                                                  \
    template <detail::Misdeclared P>                                                                                   \
    ResultOf<P> search(const P&, const auto&, const auto&...) {                                                        \
        return detail::explain_mistake<P>();                                                                           \
    }

FORAGE_DETAIL_EXPLAIN(all_shortest_paths)
FORAGE_DETAIL_EXPLAIN(anytime)
FORAGE_DETAIL_EXPLAIN(astar)
FORAGE_DETAIL_EXPLAIN(beam)
FORAGE_DETAIL_EXPLAIN(best_paths)
FORAGE_DETAIL_EXPLAIN(bfs)
FORAGE_DETAIL_EXPLAIN(bidirectional)
FORAGE_DETAIL_EXPLAIN(count_goals)
FORAGE_DETAIL_EXPLAIN(count_paths)
FORAGE_DETAIL_EXPLAIN(depths)
FORAGE_DETAIL_EXPLAIN(dfs)
FORAGE_DETAIL_EXPLAIN(dijkstra)
FORAGE_DETAIL_EXPLAIN(distances)
FORAGE_DETAIL_EXPLAIN(enumerate_goals)
FORAGE_DETAIL_EXPLAIN(explore)
FORAGE_DETAIL_EXPLAIN(find_cycle)
FORAGE_DETAIL_EXPLAIN(greedy)
FORAGE_DETAIL_EXPLAIN(idastar)
FORAGE_DETAIL_EXPLAIN(iddfs)
FORAGE_DETAIL_EXPLAIN(k_shortest_paths)
FORAGE_DETAIL_EXPLAIN(maximize)
FORAGE_DETAIL_EXPLAIN(minimize)
FORAGE_DETAIL_EXPLAIN(pareto_paths)
FORAGE_DETAIL_EXPLAIN(reach_all)
FORAGE_DETAIL_EXPLAIN(reach_within)
FORAGE_DETAIL_EXPLAIN(start_astar)
FORAGE_DETAIL_EXPLAIN(start_bfs)
FORAGE_DETAIL_EXPLAIN(start_dfs)
FORAGE_DETAIL_EXPLAIN(start_dijkstra)
FORAGE_DETAIL_EXPLAIN(start_greedy)
FORAGE_DETAIL_EXPLAIN(start_weighted_astar)
FORAGE_DETAIL_EXPLAIN(weighted_astar)
#undef FORAGE_DETAIL_EXPLAIN

} // namespace forage
