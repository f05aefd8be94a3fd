// Twins are states that are equal, but differ in a field that `==` ignores.
#include "random_graph.hpp"

#include <forage/forage.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace twins_test {

/// The note says how the node was reached. As a string it is packed, and as a number it is not.
template <class Note>
struct Visit {
    int node = 0;
    Note note{};

    bool operator==(const Visit& other) const { return node == other.node; }
    std::size_t hash() const { return node % 7; }
};

/// Which steps a node has, and what they cost, depends on the note.
template <class Note>
struct Drive {
    using State = Visit<Note>;
    using Cost = long;
    const RandomGraph& graph;

    static Note noted(int number) {
        if constexpr (std::is_same_v<Note, int>) {
            return number;
        } else {
            return Note(number, 'x');
        }
    }

    State start() const { return {graph.source}; }
    bool is_goal(const State& at) const { return at.node == graph.target; }
    Cost heuristic(const State& at) const { return graph.estimates[at.node]; }

    void successors(const State& at, auto&& emit) const {
        int way = 0;
        for (const Arc& arc : graph.leaving[at.node]) {
            if (noted(++way % 5) != at.note) {
                emit({arc.to, noted((arc.from + way) % 3)}, arc.cost + (at.note == noted(1) ? 2 : 0));
            }
        }
    }
};

template <class P>
void check_real_steps(const P& problem, const forage::ResultOf<P>& route) {
    long total = 0;
    for (std::size_t step = 1; step < route.path.size(); ++step) {
        long least = unreachable;
        problem.successors(route.path[step - 1], [&](const forage::StateOf<P>& next, long cost) {
            least = next == route.path[step] && next.note == route.path[step].note ? std::min(least, cost) : least;
        });
        REQUIRE(least != unreachable);
        total += least;
    }
    CHECK(total == route.cost);
}

TEST_CASE_TEMPLATE("a path is made of real steps, at the cost reported", Note, int, std::string) {
    for (const RandomGraph& graph : small_graphs()) {
        const Drive<Note> drive{graph};
        for (const auto& route : {forage::astar(drive), forage::bfs(drive), forage::find_cycle(drive)}) {
            check_real_steps(drive, route);
        }
    }
}

struct Counted {
    int cell = 0;
    int steps = 0;

    bool operator==(const Counted& other) const { return cell == other.cell; }
};

TEST_CASE("an == that ignores a field, with no hash, is refused") {
    const auto onward = [](Counted at) {
        return std::vector<Counted>(at.cell < 9 ? 1 : 0, {at.cell + 1, at.steps + 1});
    };
    const auto back = [](Counted at) {
        return std::vector<Counted>(at.cell > 0 ? 1 : 0, {at.cell - 1, at.steps + 20});
    };
    const auto line = forage::make_problem(onward, Counted{});
    CHECK_THROWS_AS((void)forage::bidirectional(line.with_predecessors(back, Counted{9, 0})), std::logic_error);
    CHECK_THROWS_AS((void)forage::reach_all(line).contains({5, 0}), std::logic_error);

    const auto ring =
        forage::make_problem([](Counted at) { return std::array{Counted{(at.cell + 1) % 100, at.steps + 1}}; },
                             Counted{}, [](Counted) { return false; });
    const auto checked = ring.with_step_check([](Counted, Counted) { return true; });
    CHECK_THROWS_AS((void)forage::dijkstra(checked, {.max_expansions = 1000}), std::logic_error);

    // The first twins of this space come after thousands of states.
    const auto late = [](Counted at) {
        return std::vector<Counted>{{at.cell + 1, at.steps + 1}, {at.cell + (at.cell < 5000 ? 1 : 2), at.steps + 1}};
    };
    CHECK_THROWS_AS((void)forage::reach_all(forage::make_problem(late, Counted{}), {.max_expansions = 100'000}),
                    std::logic_error);
}

TEST_CASE("a key alone merges symmetric states, in greedy search too") {
    using Piles = std::vector<int>;
    const auto grow = [](const Piles& piles, auto&& emit) {
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            Piles next = piles;
            if (++next[pile] < 4) {
                emit(next, 1 + static_cast<int>(pile));
            }
        }
    };
    const auto game = forage::make_problem(grow, Piles(4), [](const Piles&) {
                          return false;
                      }).with_heuristic([](const Piles& piles) {
                            return piles[0];
                        }).with_dominance([](const Piles& piles) { return std::multiset(piles.begin(), piles.end()); });
    CHECK(forage::greedy(game).stats.expanded == 35);
    CHECK(forage::bfs(game).stats.expanded == 35);
}

TEST_CASE("packed states count as the bytes that they take") {
    const auto add = [](const std::set<int>& chosen, auto&& emit) {
        for (int item = 0; item < 12; ++item) {
            std::set<int> more = chosen;
            more.insert(item);
            emit(more);
        }
    };
    const auto all =
        forage::bfs(forage::make_problem(add, std::set<int>{}, [](const auto& set) { return set.size() == 12; }),
                    {.max_memory = 4096 * 50});
    CHECK((all.cost == 12 && all.stats.stored == 4096));
}

} // namespace twins_test
