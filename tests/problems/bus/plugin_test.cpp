#include "run_forage.hpp"

#include <forage/text/lines.hpp>

#include <doctest/doctest.h>

namespace forage::bus {
plugin::Plugin make_plugin();
} // namespace forage::bus

using namespace forage::testing;

namespace {

Run run_bus(std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), {"bus", "--from", "0,0"});
    return run_forage(forage::bus::make_plugin(), words, input);
}

} // namespace

TEST_CASE("every algorithm answers with the time and the path") {
    for (const char* algorithm : {"direct", "astar", "dijkstra", "bfs"}) {
        const Run run = run_bus({"--schedule", "9, 9", "--schedule", "-2, -t", "--algorithm", algorithm, "--json"});
        CHECK(run.code == 0);
        CHECK(run.out == "{\"status\":\"solved\",\"time\":2,\"path\":[[0,0],[-1,-1],[-2,-2]]}\n");
    }
}

TEST_CASE("the default has its own name, and its own statistics under a recording") {
    CHECK(contains(run_bus({"--help"}).out, "how to search: direct,"));
    CHECK(contains(run_bus({"--schedule", "1, t-3", "--compare", "--json"}).out, R"("algorithm":"direct")"));
    const ScratchFile page{"", ".html"};
    CHECK(contains(run_bus({"--schedule", "1, t-3", "--json", "--stats", "--replay", page.path()}).out,
                   R"("expanded":0)"));
}

TEST_CASE("people get a table") {
    CHECK(run_bus({"--timetable", "-", "--repeat", "2"}, "0,1,1").out == "time  walker  bus\n"
                                                                         "   0     0,0  1,1\n"
                                                                         "   1     1,0    -\n"
                                                                         "   2     1,1  1,1\n"
                                                                         "Caught the bus at time 2, at 1,1.\n");
}

TEST_CASE("the exit code tells how it ended") {
    for (const char* algorithm : {"direct", "astar", "bfs"}) {
        CHECK(run_bus({"--timetable", "-", "--algorithm", algorithm}, "2,5,5").code == 1);
        const Run run = run_bus({"--schedule", "0, t+1", "--horizon", "5", "--algorithm", algorithm, "--json"});
        CHECK(run.code == 3);
        CHECK(contains(run.out, "horizon"));
    }
    for (const auto& [run, cause] :
         {std::pair{run_bus({}), "say where the bus goes"},
          {run_bus({"--schedule", "0, 0", "--repeat", "2"}), "--repeat needs --timetable"},
          {run_bus({"--timetable", "-", "--repeat", "0"}, "0,0,0"), "--repeat: '0' is not a whole number"}}) {
        CHECK(run.code == 2);
        CHECK(contains(run.err, cause));
    }
}

TEST_CASE("errors name their cause") {
    CHECK(
        contains(run_bus({"--schedule", "0, 0", "--map", "-"}, "#.").err, "the start at row 0, column 0 is in a wall"));
    CHECK(contains(run_bus({"--schedule", "0, 0", "--schedule", "0, t/2"}).err, "--schedule 2:1:5"));
    CHECK(contains(run_bus({"--schedule", "0, t/2", "--json"}).out, "\"invalid\""));
}

TEST_CASE("the picture of a long chase is small, and shows how far a looping bus goes") {
    const ScratchFile file{"", ".svg"};
    REQUIRE(run_bus({"--schedule", "20000, t % 67", "--json", "--svg", file.path()}).code == 0);
    const std::string svg = forage::text::read_text(file.path());
    CHECK(contains(svg, "Caught at time 20000, at 20000,34"));
    CHECK(contains(svg, ">66</text>"));
    CHECK(svg.size() < 40'000);
}

TEST_CASE("the default walk cuts a corner only when time is short") {
    CHECK(contains(run_bus({"--schedule", "1, t-3", "--json"}).out, "[[0,0],[1,0],[1,-1]]"));
    CHECK(contains(run_bus({"--timetable", "-", "--json"}, "3,2,2").out, "[[0,0],[1,1],[2,1],[2,2]]"));
}

TEST_CASE("a header with other names needs --columns") {
    const std::string table = "Zeile;Spalte;Zeit\n1;2;3\n";
    CHECK(fails_with(run_bus({"--timetable", "-"}, table), "--columns"));
    CHECK(contains(run_bus({"--timetable", "-", "--columns", "time=Zeit,row=Zeile,col=Spalte"}, table).out,
                   "at time 3, at 1,2."));
    CHECK(run_bus({"--timetable", "-"}, "My bus\ntime row col\n3 1 2\n").code == 0);
}

TEST_CASE("a replay leaves the answer as it is, and shows the start of a chase that has none") {
    const ScratchFile page{"", ".html"};
    CHECK(contains(run_bus({"--schedule", "3, t-40", "--json", "--replay", page.path()}).out, R"("time":20)"));
    CHECK(contains(page.content(), "t=20 at 3,-20"));
    CHECK(run_bus({"--schedule", "0, t+1", "--horizon", "9", "--replay", page.path()}).code == 3);
    CHECK(contains(page.content(), "t=0 at 0,0"));
}

TEST_CASE("options give a timetable's layout") {
    const Run run = run_bus({"--timetable", "-", "--skip-rows", "1", "--columns", "t,x,y"}, "1\nt,x,y\n3.0e+00,1,2\n");
    CHECK(contains(run.out, "at time 3, at 1,2."));
    CHECK(run.err.empty());
}
