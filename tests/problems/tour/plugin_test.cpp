#include "run_forage.hpp"

#include <doctest/doctest.h>

namespace forage::tour {
plugin::Plugin make_plugin();
} // namespace forage::tour

namespace {

using forage::testing::contains;
using forage::testing::fails_with;

forage::testing::Run run_tour(std::vector<std::string> words, std::string_view input) {
    words.insert(words.begin(), "tour");
    return forage::testing::run_forage(forage::tour::make_plugin(), words, input);
}

constexpr std::string_view errands = "name,x,y,opens,closes\nHome,0,0,8:00\n<Mill>,3,4,10:00\nBank,3,0,,8:30\n";

} // namespace

TEST_CASE("people get each arrival and wait") {
    CHECK(run_tour({"--speed", "6"}, errands).out == "cost 12, proved the least\n"
                                                     "Home    start  8:00\n"
                                                     "Bank    arrive 8:30\n"
                                                     "<Mill>  arrive 9:10, wait 0:50\n"
                                                     "Home    arrive 10:50\n");
    CHECK(run_tour({"--speed", "5"}, errands).code == 1);
    CHECK(fails_with(run_tour({"--speed", "0"}, errands), "--speed"));
}

TEST_CASE("each algorithm proves the same tour") {
    for (const char* algorithm : {"minimize", "astar", "dijkstra"}) {
        const std::string out = run_tour({"--speed", "6", "--json", "--algorithm", algorithm}, errands).out;
        for (const char* field :
             {R"("cost":12)", R"("bound":12)", R"("optimal":true)", R"("tour":["Home","Bank","<Mill>","Home"])"}) {
            CHECK(contains(out, field));
        }
    }
}

TEST_CASE("a picture needs coordinates, and keeps names as text") {
    const forage::testing::ScratchFile picture{"", ".svg"};
    CHECK(run_tour({"--speed", "6", "--svg", picture.path()}, errands).code == 0);
    CHECK(contains(picture.content(), "&lt;Mill"));
    CHECK(fails_with(run_tour({"--svg", picture.path()}, "1\n0\n"), "coordinates"));
}

TEST_CASE("a tour may end elsewhere, and CSV has a row for each visit") {
    constexpr std::string_view roads = "km,A,B,C\nA,0,1,5\nB,5,0,1\nC,1,5,0\n";
    CHECK(run_tour({"--end", "anywhere"}, roads).out == "cost 2 km, proved the least\n"
                                                        "A  start  0 km\n"
                                                        "B  arrive 1 km\n"
                                                        "C  arrive 2 km\n");
    const std::string table = run_tour({"--end", "B", "--csv"}, roads).out;
    CHECK((table.starts_with("stop,arrival,wait,travelled,") && contains(table, "\nB,10,0,10,")));
    CHECK(fails_with(run_tour({"--end", "D"}, roads), "no stop 'D'"));
}

TEST_CASE("an answer without a tour says what stands in the way") {
    CHECK(run_tour({"--speed", "5"}, errands).out ==
          "no solution: at speed 5, Bank cannot be reached before 8:36, and it closes at 8:30\n");
    CHECK(contains(run_tour({"--speed", "5", "--json"}, errands).out, R"("impossible":"Bank")"));
    CHECK(contains(run_tour({}, "name,x,y,closes\nHome,0,0,\nEast,2,0,2\nWest,-1,0,2\n").out,
                   "reaches East at 4, which closes at 2"));
}

TEST_CASE("the labels of stops in one place do not overlap") {
    const forage::testing::ScratchFile picture{"", ".svg"};
    std::string stops = "name,x,y\nHome,9,9\n";
    for (int flat = 0; flat < 8; ++flat) {
        stops += "Flat,0,0\n";
    }
    CHECK(run_tour({"--svg", picture.path()}, stops).code == 0);
    const std::string svg = picture.content();
    std::vector<std::pair<double, double>> places;
    for (auto at = svg.find(": Flat"); at != std::string::npos; at = svg.find(": Flat", at + 1)) {
        const double x = std::stod(svg.substr(svg.rfind(" x=\"", at) + 4));
        const double y = std::stod(svg.substr(svg.rfind(" y=\"", at) + 4));
        for (const auto& [other_x, other_y] : places) {
            CHECK((std::abs(x - other_x) > 50 || std::abs(y - other_y) > 12));
        }
        places.emplace_back(x, y);
    }
    CHECK(places.size() == 8);
}
