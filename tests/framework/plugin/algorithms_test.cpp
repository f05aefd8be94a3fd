#include "run_forage.hpp"

#include <forage/plugin.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace forage::testing {
namespace {

/// Nothing writes a path of these states.
struct Undescribed {
    enum class State : std::uint8_t { first, last };

    [[nodiscard]] static State start() { return State::first; }
    [[nodiscard]] static bool is_goal(State at) { return at == State::last; }
    [[nodiscard]] static std::string describe(State /*at*/) { throw std::logic_error{"described"}; }
    static void successors(State /*at*/, auto&& emit) { emit(State::last); }
};

/// The direct step from 0 to 2 looks best to a weighted search, and is not.
struct Detour {
    using State = int;

    State start() const { return 0; }
    bool is_goal(State node) const { return node == 2; }
    int heuristic(State node) const { return node == 1 ? 9 : 0; }
    void successors(State node, auto&& emit) const {
        emit(node + 1, node == 0 ? 1 : 9);
        emit(2, 14);
    }
};

Run run_detour(std::vector<std::string> words) {
    using Offered = plugin::Algorithms<plugin::Astar, plugin::WeightedAstar, plugin::Beam, plugin::Anytime>;
    const auto solve = [](plugin::Invocation& call) {
        call.answer([](plugin::Query& query) { query.json().field("cost", query.search(Detour{}, Offered{}).cost); });
    };
    words.insert(words.begin(), {"detour", "--json"});
    return run_forage({.name = "detour", .verbs = {{.algorithms = Offered::names(), .run = solve}}}, words);
}

} // namespace

TEST_CASE("an algorithm's own option chooses it") {
    CHECK(run_detour({}).out == "{\"status\":\"solved\",\"cost\":10}\n");
    CHECK(run_detour({"--suboptimality", "3"}).out == "{\"status\":\"solved\",\"cost\":14,\"suboptimality\":3}\n");
    CHECK(run_detour({"--suboptimality", "3", "--algorithm", "astar"}).out == run_detour({"--suboptimality", "3"}).out);
    CHECK(run_detour({"--beam-width", "1"}).out == "{\"status\":\"solved\",\"cost\":14}\n");
    CHECK(
        fails_with(run_detour({"--beam-width", "1", "--algorithm", "astar"}), "--beam-width is for --algorithm beam"));
    CHECK(fails_with(run_detour({"--suboptimality", "0.5"}), "is not a number from 1 up"));
}

TEST_CASE("an optimisation's answer has its bound, and says whether it is proved") {
    const auto run = [](std::vector<std::string> words) {
        using Offered = plugin::Algorithms<plugin::Maximize, plugin::Minimize>;
        const auto solve = [](plugin::Invocation& call) {
            call.answer([](plugin::Query& query) {
                const auto steps = [](int node, auto&& emit) {
                    emit(node + 1, 1, "walk");
                    emit(node + 1, 3, "ride");
                    emit(node + 2, 4, "fly");
                };
                const auto trip = make_problem(steps, 0, [](int node) { return node >= 3; });
                plugin::write_path(query, query.search(trip, Offered{}));
            });
        };
        words.insert(words.begin(), "trip");
        return run_forage({.name = "trip", .verbs = {{.algorithms = Offered::names(), .run = solve}}}, words).out;
    };
    CHECK(contains(run({"--json"}), R"("actions":["ride","ride","fly"],"bound":10,"optimal":true})"));
    CHECK(contains(run({"--json", "--algorithm", "minimize"}), R"("bound":3,"optimal":true})"));
    const std::string cut = run({"--json", "--max-expansions", "2"});
    CHECK((contains(cut, R"({"status":"solved","limit":"expansions")") && contains(cut, R"(null,"optimal":false)")));
    CHECK(contains(run({"--compare", "--json"}), R"("guarantee":"greatest_cost")"));
    CHECK(contains(run({"--compare", "--max-expansions", "2"}), "not proved: expansions"));
    CHECK(contains(run({}), "cost 10\nno path is better\n"));
}

TEST_CASE("the table of algorithms gives each one's name and guarantee") {
    using namespace plugin;
    const auto names = Algorithms<Dfs, Idastar, Iddfs, Bidirectional, Greedy>::names();
    CHECK(fmt::format("{}", fmt::join(names, " ")) == "dfs idastar iddfs bidirectional greedy");
    CHECK((Idastar::guarantee == Guarantee::least_cost && Bidirectional::guarantee == Guarantee::least_cost));
    CHECK(Iddfs::guarantee == Guarantee::fewest_steps);
    CHECK((Dfs::guarantee == Guarantee::none && Greedy::guarantee == Guarantee::none));

    auto fitting = AllAlgorithms::names();
    CHECK(std::erase(fitting, "bidirectional") == 1); // A detour has no predecessors.
    CHECK(algorithms_for<Detour>() == fitting);
}

TEST_CASE("an anytime search reports its improvements") {
    const Run run = run_detour({"--algorithm", "anytime"});
    CHECK(run.out == "{\"status\":\"solved\",\"cost\":10,\"suboptimality\":1}\n");
    CHECK(run.err.starts_with("forage: cost 14, at most 5 times the least\n"));
}

TEST_CASE("an answer has the actions that its steps name, unless the plugin writes that field") {
    const auto run_with = [](const std::string& key, std::vector<std::string> words) {
        const auto steps = [](int n, auto&& emit) {
            emit(n + 1, std::chrono::minutes{2}, n == 0 ? "\"actions\":" : "up");
        };
        const auto climb = make_problem<std::chrono::seconds>(steps, 0, [](int n) { return n == 2; });
        const auto solve = [&](plugin::Invocation& call) {
            call.answer([&](plugin::Query& query) {
                plugin::write_path(query, query.search(climb));
                if (query.wants_json()) {
                    query.json().key(key).begin_object().field("actions", 0).end_object();
                }
            });
        };
        words.insert(words.begin(), "climb");
        return run_forage({.name = "climb",
                           .verbs = {{.algorithms = plugin::algorithms_for<decltype(climb)>(), .run = solve}}},
                          words)
            .out;
    };
    const std::string start = R"({"status":"solved","cost":240,"path":[0,1,2],)";
    CHECK(run_with("more", {"--json"}) == start + R"("more":{"actions":0},"actions":["\"actions\":","up"]})" + '\n');
    CHECK(run_with("actions", {"--json"}) == start + R"("actions":{"actions":0}})" + '\n');
    CHECK(run_with("", {}).ends_with("\n2 by \"up\"\n"));
}

TEST_CASE("an action may be optional, or hold something that is") {
    const auto actions_of = [](auto action) {
        const auto hop =
            make_problem([&](int n, auto&& emit) { emit(n + 1, 1, action); }, 0, [](int n) { return n == 1; });
        const auto solve = [&](plugin::Query& query) {
            static_cast<void>(query.search(hop, plugin::Algorithms<plugin::Bfs>{}));
        };
        return run_forage({.name = "hop", .verbs = {{.run = [&](plugin::Invocation& call) { call.answer(solve); }}}},
                          {"hop", "--json"})
            .out;
    };
    CHECK(contains(actions_of(std::optional{3}), R"("actions":[3])"));
    CHECK(contains(actions_of(std::pair{'a', std::optional<int>{}}), R"("actions":[["a",null]])"));
}

TEST_CASE("states are not described for a plugin that writes its own answer") {
    const auto solve = [](plugin::Query& query) {
        query.print("{}", query.search(Undescribed{}, plugin::Algorithms<plugin::Bfs>{}).cost);
    };
    CHECK(
        run_forage({.name = "own", .verbs = {{.run = [&](plugin::Invocation& call) { call.answer(solve); }}}}, {"own"})
            .out == "1\n");
}

} // namespace forage::testing
