#include "random_graph.hpp"

#include <forage/forage.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

namespace trade_offs_test {

using Pair = std::pair<int, int>;

int fuel_of(const Arc& arc) { return ((arc.from * 7) + (arc.to * 3) + static_cast<int>(arc.cost % 5)) % 6; }

/// A state is a node and the fuel used. The heuristic depends on both, so a node's states come in any order of cost.
struct Trip {
    using State = Pair;
    using Cost = long;
    const RandomGraph& graph;
    int tank;

    State start() const { return {graph.source, 0}; }
    bool is_goal(State at) const { return at.first == graph.target; }
    Cost heuristic(State at) const { return at.second % 3 == 1 ? 0 : graph.estimates[at.first]; }

    void successors(State at, auto&& emit) const {
        for (const Arc& arc : graph.leaving[at.first]) {
            if (at.second + fuel_of(arc) <= tank) {
                emit({arc.to, at.second + fuel_of(arc)}, arc.cost);
            }
        }
    }
};

struct FuelledTrip : Trip {
    int dominance_key(State at) const { return at.first; }
    int resource(State at) const { return at.second; }
};

/// The least cost for each amount of fuel at the goal, by relaxing every step until nothing changes.
std::map<int, long> least_costs(const Trip& trip) {
    std::map<Pair, long> costs{{trip.start(), 0}};
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const auto& [at, so_far] : costs) {
            trip.successors(at, [&, is_over = trip.is_goal(at), so_far = so_far](Pair next, long step) {
                if (!is_over && (!costs.contains(next) || so_far + step < costs[next])) {
                    costs[next] = so_far + step;
                    has_changed = true;
                }
            });
        }
    }
    std::map<int, long> at_goal;
    for (const auto& [at, cost] : costs) {
        if (trip.is_goal(at)) {
            at_goal[at.second] = cost;
        }
    }
    return at_goal;
}

TEST_CASE("a resource keeps the least cost, and pareto_paths gives the whole front") {
    int seed = 0;
    for (const RandomGraph& graph : small_graphs()) {
        const FuelledTrip trip{{graph, ++seed % 25}};
        std::vector<std::pair<long, int>> front;
        for (const auto& [fuel, cost] : least_costs(trip)) {
            if (front.empty() || cost < front.front().first) {
                front.insert(front.begin(), {cost, fuel});
            }
        }
        std::vector<std::pair<long, int>> found;
        const auto all = forage::pareto_paths(trip, [&](const auto& path, long cost) {
            CHECK(forage::detail::path_cost(trip, path) == cost);
            found.emplace_back(cost, path.back().second);
        });
        CHECK((found == front && all.complete && all.goals == front.size()));
        const auto cheapest = forage::astar(trip);
        CHECK((cheapest ? cheapest.cost : -1) == (front.empty() ? -1 : front.front().first));
        CHECK(bool{forage::greedy(trip)} == !front.empty());
        CHECK(forage::bfs(trip).path.size() == forage::bfs(Trip{trip}).path.size());
    }
}

TEST_CASE("a resource's front drops just the states that are dominated, in whatever order they come") {
    using Store =
        forage::detail::StateStore<FuelledTrip, long, forage::detail::ResourceFronts<FuelledTrip, long, false>>;
    const RandomGraph graph(1, 2, 1, 1);
    const FuelledTrip trip{{graph, 0}};
    const forage::Options options;
    forage::detail::Budget budget(options);
    Store store(trip, budget);
    forage::Random random{1};
    std::vector<std::pair<Pair, long>> kept;
    for (int turn = 0; turn < 1500; ++turn) {
        const auto cost = static_cast<long>(random.below(60));
        const Pair at{random.below(12), 60 - cost + static_cast<long>(random.below(12))};
        const bool is_dominated = std::ranges::any_of(kept, [&](const auto& other) {
            return other.first.first == at.first && other.first.second <= at.second && other.second <= cost;
        });
        Store::Child child(trip, at, forage::detail::no_state, cost);
        store.reserve_more(1);
        CHECK((store.find_or_add(child) == forage::detail::no_state) == is_dominated);
        kept.emplace_back(at, cost);
    }
}

TEST_CASE("pareto_paths obeys its callback and its limits, and refuses a resource that falls") {
    const auto ring = [](int burn) {
        const auto steps = [burn](Pair at, auto&& emit) {
            emit(Pair{(at.first + 1) % 9, at.second + 1}, 5);
            emit(Pair{(at.first + 1) % 9, at.second + burn}, 1);
        };
        return forage::make_problem(steps, Pair{}, [](Pair at) { return at.first == 3; })
            .with_resource([](Pair at) { return at.first; }, [](Pair at) { return at.second; });
    };
    const auto ignore = [](const auto& /*path*/, int /*cost*/) {};
    CHECK(forage::pareto_paths(ring(4), ignore).goals == 4);
    CHECK(forage::pareto_paths(ring(4), [](const auto&, int) { return false; }).goals == 1);
    CHECK(forage::pareto_paths(ring(4), ignore, {.max_expansions = 4}).limit == forage::Limit::expansions);
    CHECK_THROWS_AS((void)forage::pareto_paths(ring(-1), ignore), std::domain_error);
}

bool is_open(int from, int to) { return ((from * 7) + (to * 3)) % 5 != 0; }

struct CheckedGraph : GraphProblem<> {
    int* checks;

    bool is_allowed(int from, int to) const {
        ++*checks;
        return is_open(from, to);
    }
};

TEST_CASE("a step that is not allowed is as good as not emitted") {
    for (const RandomGraph& graph : small_graphs()) {
        std::vector<Arc> arcs = graph.arcs;
        std::erase_if(arcs, [](const Arc& arc) { return !is_open(arc.from, arc.to); });
        const long least = oracle_costs(graph.size, arcs, graph.source)[graph.target];
        int checks = 0;
        const CheckedGraph problem{{graph}, &checks};
        auto sliced = forage::start_astar(problem);
        while (!sliced.advance(1)) {
        }
        for (const auto& route : {forage::astar(problem), sliced.result(), forage::bidirectional(problem)}) {
            CHECK((route ? route.cost : unreachable) == least);
            CHECK(forage::detail::path_cost(problem, route.path) == route.cost);
        }
        CHECK(bool{forage::bfs(problem)} == (least != unreachable));
        CHECK(forage::reach_all(problem).cost_to(graph.target).value_or(unreachable) == least);
    }
}

TEST_CASE("A* checks a step only when its end is next to be expanded") {
    std::uint64_t checks = 0;
    const auto line =
        forage::make_problem([](int n) { return std::array{n + 1, n - 1, n - 2}; }, 0, [](int n) { return n == 50; })
            .with_heuristic([](int n) { return 50 - n; })
            .with_step_check([&](int /*from*/, int /*to*/) { return ++checks != 0; });
    CHECK((forage::astar(line).cost == 50 && checks == 50));
}

TEST_CASE("A* with an exact heuristic goes straight to the goal, however many paths tie") {
    static constexpr int side = 12'000;
    const auto steps = [](Pair at) { return std::array{Pair{at.first + 1, at.second}, Pair{at.first, at.second + 1}}; };
    const auto field =
        forage::make_problem(steps, Pair{}, [](Pair at) { return at == Pair{side, side}; }).with_heuristic([](Pair at) {
            return std::abs(side - at.first) + std::abs(side - at.second);
        });
    CHECK(forage::astar(field).stats.expanded < 2 * side + 200);
}

TEST_CASE("bidirectional stops at the first contact only where no step can be cheaper") {
    // Both ends fan out a hundred ways, and the first that either expands leads across.
    const auto fan = [](int hub, int across, const auto& step) {
        return [=](int n, auto&& emit) {
            for (int way = 1; n == hub && way <= 100; ++way) {
                step(emit, hub + way, 1);
            }
            if (n > hub && n <= hub + 100) {
                step(emit, n - hub + across, n - hub == 50 ? 0 : 1);
            }
        };
    };
    const auto equal = [&] {
        const auto step = [](auto& emit, int next, int /*cost*/) { emit(next); };
        const auto forward = [=](int n, auto&& emit) { n > 1000 ? emit(1000) : fan(0, 1000, step)(n, emit); };
        return forage::bidirectional(forage::make_problem(forward, 0).with_predecessors(fan(1000, 0, step), 1000));
    }();
    CHECK((equal.cost == 3 && equal.stats.expanded == 3));
    const auto step = [](auto& emit, int next, int cost) { emit(next, cost); };
    const auto forward = [=](int n, auto&& emit) { n > 1000 ? emit(1000, 1) : fan(0, 1000, step)(n, emit); };
    CHECK(forage::bidirectional(forage::make_problem(forward, 0).with_predecessors(fan(1000, 0, step), 1000)).cost ==
          2);
}

} // namespace trade_offs_test
