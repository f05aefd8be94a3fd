#include "run_forage.hpp"

#include <forage/graph/graph.hpp>
#include <forage/graph/search/preparation.hpp>

#include <doctest/doctest.h>

#include <map>
#include <random>
#include <set>

namespace forage::graph {
plugin::Plugin make_plugin();
} // namespace forage::graph

using namespace forage::graph;
using namespace forage::testing;

namespace {

/// A town has one-way streets, free ones, parallel ones, loops and islands.
template <class Weight>
struct Town {
    EdgeList list{.names = std::vector<std::string>(30), .weights = std::vector<Weight>{}};
    std::map<std::pair<Node, Node>, Weight> streets{};

    Town(std::mt19937& random, int edges, Weight unit) {
        for (int edge = 0; edge < edges; ++edge) {
            const auto ends = list.edges.emplace_back(random() % 30, random() % 30);
            const Weight weight = unit * static_cast<Weight>(random() % 4);
            std::get<std::vector<Weight>>(list.weights).push_back(weight);
            Weight& least = streets.emplace(ends, weight).first->second;
            least = std::min(least, weight);
        }
    }

    [[nodiscard]] std::map<Node, Weight> plain_dijkstra(Node from) const {
        std::map<Node, Weight> costs;
        for (std::set<std::pair<Weight, Node>> open{{0, from}}; !open.empty();) {
            const auto [cost, node] = open.extract(open.begin()).value();
            if (costs.emplace(node, cost).second) {
                for (auto at = streets.lower_bound({node, 0}); at != streets.end() && at->first.first == node; ++at) {
                    open.emplace(cost + at->second, at->first.second);
                }
            }
        }
        return costs;
    }
};

template <class Weight>
void check_town(const Town<Weight>& town, Node from) {
    const Network network{town.list};
    Router router{network};
    router.expect(from); // This many nodes get labels, or all for 0.
    REQUIRE(router.prepare());
    const auto expected = town.plain_dijkstra(from);
    CHECK(distances_from(network, from).nodes.size() == expected.size());
    for (Node to = 0; to < 30; ++to) {
        const Route route = router.route(from, to);
        REQUIRE(static_cast<bool>(route) == expected.contains(to));
        if (!route) {
            continue;
        }
        Weight walked = 0;
        for (std::size_t step = 1; step < route.path.size(); ++step) {
            walked += town.streets.at({route.path[step - 1], route.path[step]});
        }
        CHECK(static_cast<double>(walked) == doctest::Approx(static_cast<double>(expected.at(to))));
        CHECK(route.cost == shortest_route(network, from, to).cost);
        CHECK(route.cost == router.cost(from, to).cost);
        CHECK((route.path.front() == from && route.path.back() == to));
        CHECK(std::set(route.path.begin(), route.path.end()).size() == route.path.size());
    }
}

} // namespace

TEST_CASE("a hierarchy agrees with a plain Dijkstra") {
    std::mt19937 random{2}; // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable
    for (int edges = 0; edges < 150; edges += 2) {
        check_town(Town<std::int64_t>{random, edges, 1}, static_cast<Node>(edges % 30));
        check_town(Town<double>{random, edges, 0.1}, static_cast<Node>(edges % 30));
    }
}

TEST_CASE("a router obeys limits, and prepares only when that pays") {
    EdgeList list{.names = std::vector<std::string>(200), .weights = std::vector<std::int64_t>(199, 1)};
    for (Node node = 1; node < 200; ++node) {
        list.edges.emplace_back(node - 1, node);
    }
    const Network street{list};
    Router router{street};
    std::stop_source stop;
    stop.request_stop();
    CHECK(!router.prepare({.stop = stop.get_token()}));
    CHECK(!router.prepare({.max_memory = 1000}));
    CHECK(router.cost(0, 199).stats.expanded == 199);
    for (int query = 0; query < 300; ++query) {
        CHECK(router.cost(0, 199).cost == Cost{199});
    }
    CHECK(router.cost(0, 199).stats.expanded < 50);
    CHECK(router.cost(0, 199, {.max_expansions = 150}).status == forage::Status::limit_reached);
    CHECK(router.cost(0, 199, {.stop = stop.get_token()}).status == forage::Status::cancelled);
    CHECK_THROWS_AS(static_cast<void>(router.cost(0, 200)), std::out_of_range);
}

TEST_CASE("a climb that runs out of memory leaves no label") {
    namespace inner = forage::graph::detail;
    std::mt19937 random{4};
    const Network network{Town<std::int64_t>{random, 90, 1}.list};
    const forage::Options ample;
    const forage::Options scant{.max_memory = 1};
    forage::SearchSeries series{ample};
    inner::Contraction contraction{network.storage(), SIZE_MAX};
    REQUIRE(contraction.advance(UINT64_MAX, series) == inner::Contraction::Stage::finished);
    inner::Hierarchy hierarchy = contraction.take();
    const inner::LabelLimits all{UINT64_MAX, UINT64_MAX, UINT64_MAX};

    forage::SearchSeries starved{scant};
    inner::add_labels(hierarchy, all, starved);
    CHECK(hierarchy.first_labelled == inner::no_node);
    CHECK(hierarchy.labels[inner::from_start].starts.size() == 1);
    inner::add_labels(hierarchy, all, series);
    CHECK(hierarchy.first_labelled == 0);
}

TEST_CASE("a matrix agrees with a plain Dijkstra, on any number of threads") {
    std::mt19937 random{3};
    for (unsigned round = 0; round < 6; ++round) {
        const Town<std::int64_t> town{random, 40 + 4 * static_cast<int>(round), 1};
        std::vector<Node> origins(round == 0 ? 3 : 600);
        std::vector<Node> destinations(20);
        std::ranges::generate(origins, [&] { return static_cast<Node>(random() % 30); });
        std::ranges::generate(destinations, [&] { return static_cast<Node>(random() % 30); });
        std::size_t rows = 0;
        const auto check_row = [&](std::size_t origin, const CostRow& row) {
            const auto least = town.plain_dijkstra(origins[origin]);
            std::vector<std::optional<Cost>> expected(destinations.size());
            std::ranges::transform(destinations, expected.begin(), [&](Node node) {
                return least.contains(node) ? std::optional{Cost{least.at(node)}} : std::nullopt;
            });
            CHECK((origin == rows++ && row.costs == expected));
            return true;
        };
        cost_matrix(Network{town.list}, origins, destinations, check_row, {.threads = 1 + round % 3});
        CHECK(rows == origins.size());
    }
}

TEST_CASE("a matrix and a batch name their nodes") {
    const ScratchFile roads{"a b 1.1\nb c 2.2\n"};
    const auto run = [&](std::vector<std::string> words, std::string_view input) {
        words.insert(words.begin(), "graph");
        return run_forage(make_plugin(), words, input);
    };
    CHECK(run({"matrix", roads.path(), "--origins", "-", "--csv"}, "node\na\nc\n").out == ",a,c\na,0,3.3\nc,,0\n");
    CHECK(fails_with(run({"matrix", roads.path(), "--origins", "-"}, "a\nx\n"), "no node 'x'"));
    CHECK(run({roads.path(), "--pairs", "-"}, "a c\nc a\n").out == "cost 3.3 from a to c\nno path from c to a\n");
    CHECK(contains(run({roads.path(), "--pairs", "-", "--json"}, "a x\n").out, R"("from":"a","to":"x")"));
}

TEST_CASE("a bad pair costs one row") {
    const ScratchFile roads{"a b 2\nb c 3\n"};
    const Run run = run_forage(make_plugin(), {"graph", roads.path(), "--pairs", "-", "--paths"},
                               "to,from\nc,a\n\"c,a\nc\nc,a,b\nx,a\n\na,c\n\"b\",a\n");
    CHECK(run.out.starts_with("cost 5: a -> b -> c\ninvalid\ninvalid\ninvalid\ninvalid\n"));
    CHECK(run.out.ends_with("cost 2: a -> b\n"));
    CHECK(fails_with(run, ":6: the graph has no node 'x'"));
}

TEST_CASE("distances are listed nearest first, up to a cost") {
    CHECK(run_forage(make_plugin(), {"graph", "distances", "--from", "a", "--within", "7"},
                     "a b 9\na c 3\nc b 4\nb d 1\n")
              .out == "cost 0: a\ncost 3: c\ncost 7: b\n");
}
