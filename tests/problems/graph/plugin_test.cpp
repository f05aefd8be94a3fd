#include "run_forage.hpp"

#include <forage/graph/graph.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <random>

namespace forage::graph {
plugin::Plugin make_plugin();
} // namespace forage::graph

using namespace forage::graph;
using namespace forage::testing;

namespace {

Run run_graph(std::string_view input, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"graph", "--from", "a", "--to", "b"});
    return run_forage(make_plugin(), words, input);
}

constexpr Node node_count = 6;
using Matrix = std::array<std::array<std::int64_t, node_count>, node_count>; // -1 where there is no edge

// NOLINTNEXTLINE(misc-no-recursion): the oracle
void list_costs(const Matrix& matrix, Node at, unsigned seen, std::int64_t cost, std::vector<Cost>& costs) {
    if (at == node_count - 1) {
        costs.emplace_back(cost);
        return;
    }
    for (Node next = 0; next < node_count; ++next) {
        if (matrix[at][next] >= 0 && (seen & (1U << next)) == 0) {
            list_costs(matrix, next, seen | (1U << next), cost + matrix[at][next], costs);
        }
    }
}

} // namespace

TEST_CASE("every algorithm takes the cheapest of parallel edges") {
    const auto plugin = make_plugin();
    for (const std::string& algorithm : plugin.verbs[0].algorithms) {
        CHECK(run_graph("a c 9\nc b 1\na c 4\na c 6\n", {"--algorithm", algorithm}).out == "cost 5: a -> c -> b\n");
    }
}

TEST_CASE("integer costs are exact or an error") {
    CHECK(run_graph("a c 9007199254740992\nc b 1\n", {"--json"}).out ==
          "{\"status\":\"solved\",\"cost\":9007199254740993,\"path\":[\"a\",\"c\",\"b\"]}\n");
    const auto too_costly = run_graph("a c 9223372036854775800\nc b 100\n");
    CHECK(too_costly.code == 2);
    CHECK(contains(too_costly.err, "does not fit"));
}

TEST_CASE("several paths are an answer each") {
    CHECK(run_graph("a b 2.5\na c 1\nc b 1\n", {"--k", "5"}).out == "cost 2: a -> c -> b\ncost 2.5: a -> b\n");
    CHECK(run_graph("b a\n", {"--k", "2"}).code == 1);
    CHECK(run_graph("a c\nc d\nd b\n", {"--k", "2", "--max-expansions", "1"}).code == 3);
    const auto both = run_graph("a b\n", {"--k", "2", "--all-shortest"});
    CHECK(both.code == 2);
    CHECK(contains(both.err, "exclude each other"));
}

TEST_CASE("an unknown node gets the nearest match") {
    const Run run = run_forage(make_plugin(), {"graph", "--format", "dot", "--from", "Lndon", "--to", "York"},
                               "graph { London -- York }");
    CHECK(run.code == 2);
    CHECK(contains(run.err, "did you mean 'London'?"));
}

TEST_CASE("routes agree with brute force on random graphs") {
    std::mt19937 random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable
    for (int round = 0; round < 200; ++round) {
        EdgeList list{.names = std::vector<std::string>(node_count)};
        Matrix matrix{};
        std::ranges::for_each(matrix, [](auto& row) { row.fill(-1); });
        for (int edge = 0; edge < round % 30; ++edge) {
            const auto [from, to] = list.edges.emplace_back(random() % node_count, random() % node_count);
            const std::int64_t weight = std::get<0>(list.weights).emplace_back(random() % 4);
            matrix[from][to] = matrix[from][to] < 0 ? weight : std::min(matrix[from][to], weight);
        }
        std::vector<Cost> expected;
        list_costs(matrix, 0, 1, 0, expected);
        std::ranges::sort(expected);

        const Network network{list};
        std::vector<Cost> costs;
        const OnRoute keep = [&](std::span<const Node> /*path*/, Cost cost) {
            costs.push_back(cost);
            return true;
        };
        CHECK(k_shortest_routes(network, 0, node_count - 1, 1000, keep).goals == expected.size());
        CHECK(costs == expected);

        const Route route = shortest_route(network, 0, node_count - 1);
        CHECK(static_cast<bool>(route) == !expected.empty());
        costs.clear();
        CHECK(all_shortest_routes(network, 0, node_count - 1, keep).status == route.status);
        std::erase_if(expected, [&](Cost cost) { return cost > route.cost; });
        CHECK(costs == expected);
        CHECK((!route || costs.at(0) == route.cost));
    }
}

TEST_CASE("a network refuses a list that is no graph") {
    const auto with = [](Node to, std::vector<double> weights) {
        return Network{EdgeList{.names = {"a", "b"}, .edges = {{0, to}}, .weights = std::move(weights)}};
    };
    CHECK(shortest_route(with(1, {2.5}), 0, 1).cost == Cost{2.5});
    CHECK_THROWS_AS(with(2, {1}), std::invalid_argument);
    CHECK_THROWS_AS(with(1, {}), std::invalid_argument);
    CHECK_THROWS_AS(with(1, {std::numeric_limits<double>::quiet_NaN()}), std::invalid_argument);
}

TEST_CASE("a name is found alike before and after the names are indexed") {
    const Network network{EdgeList{.names = {"a", "b", "b"}}};
    for (int round = 0; round < 10; ++round) {
        CHECK(network.find("b") == Node{1});
        CHECK_FALSE(network.find("c"));
    }
}

TEST_CASE("decimal weights add as written") {
    const auto plugin = make_plugin();
    for (const std::string& algorithm : plugin.verbs[0].algorithms) {
        CHECK(contains(run_graph("a c 1.1\nc b 2.2\n", {"--algorithm", algorithm, "--json"}).out, R"("cost":3.3,)"));
    }
    CHECK(run_graph("a c 0.1\nc b 0.2\na b 0.3\n", {"--all-shortest"}).out.size() ==
          std::string_view{"cost 0.3: a -> b\ncost 0.3: a -> c -> b\n"}.size());
    for (const std::string weight : {"0.30000000000000004", "1e-300", "1.5e+300"}) {
        CHECK(contains(run_graph("a b " + weight + "\n", {"--json"}).out, ":" + weight + ","));
    }
    CHECK(contains(run_graph("a c 1.1\nc b 2.2\nb d 1234.5678901234567\n", {"--json"}).out, ":3.3,"));
    CHECK(contains(run_graph("a b 1.25e-9\nb c 1e30\n", {"--json"}).out, ":1.25e-09,"));
}

TEST_CASE("a sum that overflows is an error only if the answer needs it") {
    const std::string far = "a x 9223372036854775807\nx y 9223372036854775807\ny z 9223372036854775807\n";
    const std::string far_reals = "a x 1e308\nx y 1e308\ny z 1e308\n";
    std::vector<std::vector<std::string>> ways{{"--k", "1"}, {"--all-shortest"}};
    const auto plugin = make_plugin();
    for (const std::string& algorithm : plugin.verbs[0].algorithms) {
        ways.push_back({"--algorithm", algorithm});
    }
    for (const std::vector<std::string>& words : ways) {
        CAPTURE(words.back());
        for (const std::string& side : {far, far_reals}) {
            CHECK(run_graph(side + "a c 1\nc x 9223372036854775807\nc d 1\nd e 0\ne f 0\nf b 1\n", words).out ==
                  "cost 3: a -> c -> d -> e -> f -> b\n");
            CHECK(run_graph(side + "b a 1\n", words).code == 1);
            CHECK(fails_with(run_graph(side + "z b 1\n", words), "does not fit"));
        }
    }
    CHECK(run_graph("a c 1e308\nc x 1e308\nc b 1e307\n").out == "cost 1.1e+308: a -> c -> b\n");
    CHECK(run_graph(far + "z b 1\na b 1\na c 1\nc b 1\n", {"--k", "2"}).out == "cost 1: a -> b\ncost 2: a -> c -> b\n");
    CHECK(run_graph("a b 9223372036854775806\na c 9223372036854775806\nc b 1\n", {"--all-shortest"}).out ==
          "cost 9223372036854775806: a -> b\n");
    CHECK(run_forage(make_plugin(), {"graph", "distances", "--from", "a", "--within", "1.5e308"}, far_reals).out ==
          "cost 0: a\ncost 1e+308: x\n");
}

TEST_CASE("estimates guide a search") {
    const std::string roads = "a c 1\na d 2\nc b 9\nd b 2\n";
    const ScratchFile estimates{"node,estimate\nc,1.2\nd,1.4\n"};
    CHECK(run_graph(roads, {"--estimates", estimates.path()}).out == "cost 4: a -> d -> b\n");
    CHECK(run_graph(roads, {"--estimates", estimates.path(), "--algorithm", "greedy"}).out == "cost 10: a -> c -> b\n");
    CHECK(run_graph(roads, {"--estimates", ScratchFile{"d inf\n"}.path()}).out == "cost 10: a -> c -> b\n");
    CHECK(fails_with(run_graph(roads, {"--estimates", ScratchFile{"c 1\ne 2\n"}.path()}), "no node 'e'"));
    CHECK(fails_with(run_graph(roads, {"--estimates", ScratchFile{"c 1\nc 2\n"}.path()}), "another estimate"));
}

TEST_CASE("an explored graph reads back with its weights") {
    for (const char* extension : {".dot", ".graphml"}) {
        const ScratchFile explored{"", extension};
        REQUIRE(run_graph("a c 1.1\nc b 2000.2\n", {"--explored", explored.path()}).code == 0);
        auto lines = forage::text::LineReader::open(explored.path());
        CHECK(shortest_route(Network{read_graph(lines, format_of(extension))}, 0, 2).cost == Cost{2001.3});
    }
}
