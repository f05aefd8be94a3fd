#include "run_forage.hpp"

#include <doctest/doctest.h>

namespace forage::mode {
plugin::Plugin make_plugin();
} // namespace forage::mode

using forage::mode::make_plugin;
using forage::testing::contains;
using forage::testing::run_forage;

TEST_CASE("the command answers in the form of its input") {
    const auto run = run_forage(make_plugin(), {"mode"}, "a;b;a\n");
    CHECK(run.code == 0);
    CHECK(run.out == "a;a;a\n");
    CHECK(run.err.empty());
}

TEST_CASE("JSON keeps text, numbers and constants apart") {
    CHECK(run_forage(make_plugin(), {"mode", "--json"}, R"([[7, '7', 'a"b', None, True, +.5]])").out ==
          R"({"status":"solved","grid":[[7,"7","a\"b",null,true,0.5]]})"
          "\n");
    CHECK(contains(run_forage(make_plugin(), {"mode", "--json"}, "7,8\n").out, R"("grid":[["7","8"]])"));
}

TEST_CASE("a ragged grid is invalid") {
    const auto run = run_forage(make_plugin(), {"mode", "--json"}, "a,b\nc\n");
    CHECK(run.code == 2);
    CHECK(contains(run.out, R"("status":"invalid")"));
    CHECK(contains(run.err, ":2: row 2 has 1 cell"));
}

TEST_CASE("a header or a title is never smoothed into the cells") {
    for (const std::string first : {"Land,,", "Land", "a,b,c", "0,1,2", ",west,east"}) {
        const std::string grid = first + "\n1,1,2\n1,2,1\n";
        CHECK(contains(run_forage(make_plugin(), {"mode"}, grid).err, "--skip-rows 1"));
        CHECK(run_forage(make_plugin(), {"mode", "--skip-rows", "1"}, grid).out == "1,1,2\n1,1,1\n");
    }
    CHECK(run_forage(make_plugin(), {"mode"}, "west,east\nsea,sea\nsea,land\n").code == 2);
    CHECK(run_forage(make_plugin(), {"mode", "--skip-rows", "0"}, "0,1,2\n1,1,1\n").out == "1,1,1\n1,1,1\n");
    for (const char* const grid :
         {"a,b\nc,c\nc,c\n", "sea,land\n,sand\n", "sea,land\nsea,sea\n", "1,2,3\n5,5,5\n", "x,x\n1,2\n"}) {
        CHECK(run_forage(make_plugin(), {"mode"}, grid).code == 0);
    }
}

TEST_CASE("lists inside other code are refused, and a sparse grid of tabs keeps its shape") {
    for (const char* const wrapped : {"g = np.array([[1,2],[2,2]])", R"({"grid":[[1,2]]})", "g: list[int] = [[1,2]]"}) {
        CHECK(contains(run_forage(make_plugin(), {"mode"}, wrapped).err, "remove what surrounds them"));
    }
    CHECK(run_forage(make_plugin(), {"mode"}, "a\t\t\n\tb\t\n\t\tc\n").out == "\t\t\n\t\t\n\t\t\n");
}

TEST_CASE("a grid may be typed as an argument, but a mistyped file is no grid") {
    for (const char* const grid : {"[[1, 1, 2], [1, 2, 1]]", "g = [['a/b', 'c.d']]", "a b\nb b", "1.5,2.5,1.5"}) {
        const auto run = run_forage(make_plugin(), {"mode", grid});
        CHECK(run.code == 0);
        CHECK(run.out == run_forage(make_plugin(), {"mode"}, grid).out);
    }
    for (const char* const name : {"grid", "my grid", "land,old.csv", "[old] land.csv", "a,b/land"}) {
        CHECK(contains(run_forage(make_plugin(), {"mode", name}).err, "No such file"));
    }
}
