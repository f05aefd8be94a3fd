#include "output/progress_line.hpp"

#include "run_forage.hpp"

#include <forage/plugin.hpp>

#include <doctest/doctest.h>

namespace forage::testing {
namespace {

/// Steps of one and of two along a line; the long one costs more than two short ones.
struct Hops {
    using State = int;

    int goal = 2;
    int guess_at_one = 0;

    [[nodiscard]] static State start() { return 0; }
    [[nodiscard]] bool is_goal(State at) const { return at == goal; }
    [[nodiscard]] int heuristic(State at) const { return at == 1 ? guess_at_one : 0; }
    [[nodiscard]] static std::string describe(State at) { return at == 1 ? "<b>&\"\\\x01" : std::to_string(at); }
    static void successors(State at, auto&& emit) {
        if (at < 30'000) {
            emit(at + 1, 1);
            emit(at + 2, 3);
        }
    }
};

/// Each line of the input is a goal.
Run run_hops(std::vector<std::string> words, std::string_view goals, int guess_at_one = 0) {
    using Offered = plugin::Algorithms<plugin::Astar, plugin::Dijkstra, plugin::Bfs>;
    const auto answer = [=](const plugin::Entry& entry, plugin::Query& query) {
        plugin::write_path(query, query.search(Hops{std::stoi(std::string{entry.text}), guess_at_one}, Offered{}));
    };
    const auto solve = [&](plugin::Invocation& call) {
        call.answer_each(call.open_path("-"), [&]() -> plugin::Solver { return answer; });
    };
    words.insert(words.begin(), "hops");
    return run_forage({.name = "hops", .verbs = {{.algorithms = Offered::names(), .run = solve}}}, words, goals);
}

/// A problem that searches by its own means.
Run run_own(std::vector<std::string> words, const std::function<void(plugin::Query&)>& answer) {
    const auto solve = [&](plugin::Invocation& call) { call.answer(answer); };
    words.insert(words.begin(), "own");
    return run_forage({.name = "own", .verbs = {{.algorithms = {"own"}, .run = solve}}}, words);
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace

TEST_CASE("--compare answers each entry with each algorithm") {
    const Run run = run_hops({"--compare", "--json"}, "2\n3\n");
    CHECK(run.code == 0);
    CHECK(run.err.empty());
    CHECK(occurrences(run.out, R"("stats":{)") == 6);
    CHECK(contains(run.out, R"("cost":2,"path":[0,1,2],"algorithm":"dijkstra","guarantee":"least_cost")"));
    CHECK(contains(run.out, R"("cost":3,"path":[0,2],"algorithm":"bfs","guarantee":"fewest_steps")"));
    CHECK(occurrences(run_hops({"--compare"}, "2\n3\n").out, "\n") == 10);
}

TEST_CASE("the table of --compare has a cost, a score or neither") {
    const auto table = [](const std::function<void(plugin::Query&)>& answer) {
        return run_own({"--compare"}, answer).out;
    };
    const std::string costs = table([](plugin::Query& query) { query.record_cost(77, plugin::Guarantee::none); });
    CHECK((contains(costs, " cost ") && contains(costs, " 77 ")));
    const std::string scores = table([](plugin::Query& query) { query.record_score(88); });
    CHECK((contains(scores, " score ") && contains(scores, " 88 ")));
    const std::string plain = table([](plugin::Query&) {});
    CHECK((contains(plain, "solved") && !contains(plain, "cost") && !contains(plain, " - ")));
}

TEST_CASE("--explored says why it holds no states") {
    const ScratchFile dot{"", ".dot"};
    const auto remark_after = [&](Status status) {
        return run_own({"--explored", dot.path()}, [=](plugin::Query& query) { query.record(status); }).err;
    };
    CHECK(contains(remark_after(Status::limit_reached), "the query was stopped"));
    CHECK(contains(remark_after(Status::no_solution), "without a search that shows them"));
}

TEST_CASE("--compare gives away a heuristic that overestimates") {
    CHECK(contains(run_hops({"--compare"}, "2\n", 9).err, "dijkstra found 2, astar 3; does the heuristic"));
}

TEST_CASE("the exit code of --compare is that of the best outcome") {
    const Run mixed = run_hops({"--compare", "--max-expansions", "1"}, "2\n");
    CHECK(contains(mixed.out, "limit reached: expansions"));
    CHECK(mixed.code == 0);
    CHECK(run_hops({"--compare", "--max-expansions", "1"}, "9\n").code == 3);
    CHECK(run_hops({"--compare"}, "-1\n").code == 1);
    const Run invalid = run_hops({"--compare", "--json"}, "x\n");
    CHECK(fails_with(invalid, "<stdin>:1: stoi"));
    CHECK(occurrences(invalid.out, "\n") == 1);
}

TEST_CASE("--compare runs the algorithms that are listed, in their order") {
    const std::string table = run_hops({"--compare", "--algorithm", "bfs, astar"}, "2\n").out;
    CHECK(table.find("bfs") < table.find("astar"));
    CHECK((contains(table, "astar") && !contains(table, "dijkstra")));
    CHECK(occurrences(run_hops({"--compare", "--json", "--algorithm", "bfs"}, "2\n").out, "\n") == 1);
    CHECK(fails_with(run_hops({"--algorithm", "bfs,astar"}, "2\n"), "add --compare"));
    CHECK(fails_with(run_hops({"--compare", "--algorithm", "bfs,astra"}, "2\n"), "did you mean astar?"));
    CHECK(fails_with(run_hops({"--compare", "--algorithm", "bfs,"}, "2\n"), "does not fit here"));
}

TEST_CASE("--explored marks the solution and keeps labels as text") {
    const ScratchFile dot{"", ".dot"};
    CHECK(run_hops({"--explored", dot.path()}, "2\n").out == run_hops({}, "2\n").out);
    CHECK(contains(dot.content(), "label=\"<b>&amp;\\\"\\\\\uFFFD\""));
    CHECK(occurrences(dot.content(), "solution=true") == 5);
    CHECK(occurrences(dot.content(), "->") == 4);
    const ScratchFile graphml{"", ".graphml"};
    CHECK(contains(run_hops({"--explored", graphml.path()}, "2\n9\n").err, "only the first entry"));
    CHECK(contains(graphml.content(), "&lt;b&gt;&amp;&quot;\\\uFFFD<"));
    CHECK(occurrences(graphml.content(), "<node ") == 4);
}

TEST_CASE("--explored says when the search saw more, and still holds the goal") {
    const ScratchFile dot{"", ".dot"};
    CHECK(contains(run_hops({"--explored", dot.path(), "--algorithm", "bfs"}, "11000\n").err, "first 10,000 states"));
    CHECK(occurrences(dot.content(), " [label=") == 10'000);
    CHECK(contains(dot.content(), "[label=\"11000\", solution=true"));
}

TEST_CASE("--explored holds as much beside --replay") {
    const ScratchFile alone{"", ".dot"};
    const ScratchFile beside{"", ".dot"};
    const ScratchFile page{"", ".html"};
    for (const char* goal : {"9\n", "11000\n"}) {
        run_hops({"--explored", alone.path(), "--algorithm", "bfs"}, goal);
        run_hops({"--explored", beside.path(), "--algorithm", "bfs", "--replay", page.path()}, goal);
        CHECK(contains(alone.content(), "solution=true"));
        for (const char* part : {" [label=", "->", "solution=true", "dashed"}) {
            CHECK(occurrences(alone.content(), part) == occurrences(beside.content(), part));
        }
    }
}

TEST_CASE("--explored fails aloud, and bad input leaves its file alone") {
    const ScratchFile dot{plugin::file_mark, ".dot"};
    CHECK(fails_with(run_hops({"--explored", dot.path()}, "x\n"), "<stdin>:1: stoi"));
    CHECK(dot.content() == plugin::file_mark);
    CHECK(fails_with(run_hops({"--explored", dot.path() + "/below.dot"}, "2\n"), "cannot write"));
    CHECK(contains(run_hops({"--explored", "graph.png"}, "2\n").err, ".graphml"));
}

TEST_CASE("progress reads well") {
    using namespace plugin::detail;
    const Progress progress{.stats = {.expanded = 3'000'000, .peak_memory = 3U << 19U, .seconds = 2}, .bound = 48};
    CHECK(describe_search("astar", progress) == "astar: 3.0M states, 1.5M/s, 1.5 MiB, bound 48");
    CHECK(describe_batch(600, 0.25, 30) == "[######------------------] 25%, 1:30 left, 600 answered, 20/s");
    CHECK(describe_batch(600, 0, 30) == "600 answered, 20/s");
    CHECK(estimate_lines(ScratchFile{"a\r\nb\r\nc\r\n"}.descriptor()) == 3);
}

} // namespace forage::testing
