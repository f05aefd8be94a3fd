#include "run_forage.hpp"

#include <forage/plugin.hpp>

#include <boost/json.hpp>
#include <doctest/doctest.h>

#include <random>

namespace forage::testing {
namespace {

/// A small graph with a step of 1 to 9 between some pairs of its nodes. Node 0 is the start, and the last is the goal.
struct Web {
    using State = std::size_t;
    static constexpr std::size_t size = 7;

    std::array<std::array<int, size>, size> steps{};

    [[nodiscard]] static State start() { return 0; }
    [[nodiscard]] static State goal() { return size - 1; }
    [[nodiscard]] static bool is_goal(State node) { return node == goal(); }
    [[nodiscard]] static int heuristic(State node) { return is_goal(node) ? 0 : static_cast<int>(node % 2); }
    [[nodiscard]] static std::pair<State, double> map_position(State node) { return {node, 0.5}; }
    void successors(State node, auto&& emit) const {
        for (State next = 0; next < size; ++next) {
            if (steps[node][next] != 0) {
                emit(next, steps[node][next]);
            }
        }
    }
    void predecessors(State node, auto&& emit) const {
        for (State last = 0; last < size; ++last) {
            if (steps[last][node] != 0) {
                emit(last, steps[last][node]);
            }
        }
    }
};

/// A line of this many steps, whose labels hold markup.
struct MarkedLine {
    using State = int;
    int length;

    [[nodiscard]] static State start() { return 0; }
    [[nodiscard]] bool is_goal(State at) const { return at == length; }
    [[nodiscard]] static std::string describe(State at) { return "</script><!--" + std::to_string(at); }
    static void successors(State at, auto&& emit) { emit(at + 1); }
};

template <class Offered, class P>
Run run_replay(const P& problem, const ScratchFile& page, std::vector<std::string> words) {
    const auto solve = [&](plugin::Invocation& call) {
        call.answer([&](plugin::Query& query) { plugin::write_path(query, query.search(problem, Offered{})); });
    };
    words.insert(words.begin(), {"shown", "--replay", page.path()});
    return run_forage({.name = "shown", .verbs = {{.algorithms = Offered::names(), .run = solve}}}, words);
}

boost::json::array runs_in(const ScratchFile& page) {
    const std::string html = page.content();
    const std::size_t start = html.find('>', html.find(R"(<script id="replay")")) + 1;
    return boost::json::parse(html.substr(start, html.find("</script>", start) - start)).at("runs").as_array();
}

std::size_t index_of(const boost::json::value& number) { return number.to_number<std::size_t>(); }

struct ShownNode {
    std::size_t state;
    std::int64_t parent;
    double cost;
    std::int64_t entered;
    std::int64_t left;
    bool is_backward;
};

ShownNode node_in(const boost::json::value& run, std::size_t number) {
    const boost::json::value& node = run.at("nodes").at(number);
    const std::string label{run.at("states").at(index_of(node.at(0))).at(0).as_string()};
    return {std::stoul(label),     node.at(1).as_int64(), node.at(2).to_number<double>(),
            node.at(3).as_int64(), node.at(4).as_int64(), node.at(5).as_int64() == 1};
}

/// Every expansion takes a node from the frontier, which a real step from an earlier expansion put there.
void check_tree(const Web& web, const boost::json::value& run) {
    for (std::int64_t step = 1; const boost::json::value& number : run.at("expansions").as_array()) {
        const ShownNode node = node_in(run, index_of(number));
        CHECK((node.entered < step && node.left == step));
        if (node.parent < 0) {
            CHECK((node.cost == 0 && node.state == (node.is_backward ? Web::goal() : Web::start())));
        } else {
            const ShownNode parent = node_in(run, static_cast<std::size_t>(node.parent));
            const int cost =
                node.is_backward ? web.steps[node.state][parent.state] : web.steps[parent.state][node.state];
            CHECK((cost != 0 && node.cost == parent.cost + cost && parent.left == node.entered));
        }
        ++step;
    }
    if (run.at("answer").at("ending") == "solved") {
        const ShownNode end = node_in(run, index_of(run.at("ends").at(0)));
        CHECK((end.state == Web::goal() && end.cost == run.at("answer").at("cost").to_number<double>()));
    } else {
        CHECK(run.at("ends").as_array().empty());
    }
}

std::array<int, Web::size> least_costs(const Web& web) {
    std::array<int, Web::size> least{};
    std::fill(least.begin() + 1, least.end(), 1000);
    for (std::size_t round = 0; round < Web::size * Web::size; ++round) {
        const std::size_t from = round % Web::size;
        web.successors(from, [&](std::size_t to, int cost) { least[to] = std::min(least[to], least[from] + cost); });
    }
    return least;
}

} // namespace

TEST_CASE("a replay holds the tree that each algorithm built") {
    using namespace plugin;
    using Offered = Algorithms<Dijkstra, Astar, Bfs, Dfs, Idastar, Iddfs, Bidirectional, Greedy>;
    std::mt19937 random{18};
    const ScratchFile page{"", ".html"};
    for (int trial = 0; trial < 40; ++trial) {
        Web web;
        for (auto& row : web.steps) {
            std::ranges::generate(row, [&] { return random() % 3 == 0 ? static_cast<int>(1 + (random() % 9)) : 0; });
        }
        std::string answers = run_replay<Offered>(web, page, {"--compare", "--json"}).out;
        const boost::json::array runs = runs_in(page);
        REQUIRE(runs.size() == Offered::names().size());
        for (const boost::json::value& run : runs) {
            const boost::json::value answer = boost::json::parse(answers.substr(0, answers.find('\n')));
            answers.erase(0, answers.find('\n') + 1);
            CAPTURE(trial);
            CAPTURE(std::string{run.at("algorithm").as_string()});
            CHECK(run.at("algorithm") == answer.at("algorithm"));
            CHECK(run.at("expanded").as_array().size() == index_of(answer.at("stats").at("expanded")));
            CHECK(run.at("states").at(0).at(2) == boost::json::array{0, 0.5});
            check_tree(web, run);
        }
        const auto least = least_costs(web);
        for (const boost::json::value& number : runs[0].at("expansions").as_array()) {
            const ShownNode node = node_in(runs[0], index_of(number));
            CHECK(node.cost == least[node.state]);
        }
    }
}

TEST_CASE("a replay keeps labels as text, and says what it leaves out") {
    using Offered = plugin::Algorithms<plugin::Bfs>;
    const ScratchFile page{"", ".html"};
    CHECK(run_replay<Offered>(MarkedLine{9}, page, {"--max-expansions", "3"}).code == 3);
    CHECK(runs_in(page)[0].at("expanded") == boost::json::array{"</script><!--0", "</script><!--1", "</script><!--2"});
    CHECK(runs_in(page)[0].at("answer").at("ending") == "limit reached: expansions");
    CHECK(page.content().find("<!--") == page.content().rfind("<!--")); // The one comment is the file's mark.

    const Run run = run_replay<Offered>(MarkedLine{20'005}, page, {});
    CHECK(contains(run.err, "Only the first 20,000 of 20,005 expansions are shown."));
    CHECK(contains(run.err, "Only the first 20,000 of the path's 20,006 states are shown."));
    CHECK(runs_in(page)[0].at("expanded").as_array().size() == 20'000);
}

TEST_CASE("a replay ends on the answer that was printed") {
    using namespace plugin;
    const ScratchFile page{"", ".html"};
    const auto replay = [&](const std::function<void(Query&)>& amend) {
        const auto solve = [&](Invocation& call) {
            call.answer([&](Query& query) {
                static_cast<void>(query.search(MarkedLine{3}, Algorithms<Bfs>{}));
                amend(query);
                query.write("printed");
            });
        };
        run_forage({.name = "shown", .verbs = {{.algorithms = {"bfs"}, .run = solve}}},
                   {"shown", "--replay", page.path()});
        return runs_in(page)[0];
    };
    const auto improve = [](Query& query) { query.record_optimum(2, 1); };
    CHECK(replay(improve).at("answer") ==
          boost::json::parse(R"({"ending": "not proved", "cost": 2, "expanded": 3, "text": "printed\n"})"));
    CHECK(replay(improve).at("ends").as_array().empty());
    CHECK(replay([](Query& query) { query.record(Status::no_solution); }).at("ends").as_array().empty());

    const boost::json::value run = replay([&](Query& query) {
        improve(query);
        query.show_path({{MarkedLine::describe(0)}, {MarkedLine::describe(1), 1}, {"end", 2, {}, "leap"}});
    });
    const std::size_t end = index_of(run.at("ends").at(0));
    CHECK(run.at("actions").at(end) == "leap");
    CHECK(run.at("nodes").at(end).at(1) == run.at("expansions").at(1));
}

} // namespace forage::testing
