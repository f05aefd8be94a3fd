#include <forage/mode/formats/table.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

forage::mode::Table table_of(std::string_view input) {
    auto lines = forage::text::LineReader::from_string(input, "grid");
    return forage::mode::read_table(lines);
}

std::string smoothed(std::string_view input) {
    std::string output;
    auto table = table_of(input);
    forage::mode::detail::replace_with_modes(table.cells);
    write_table(table, [&](std::string_view piece) { output += piece; });
    return output;
}

} // namespace

TEST_CASE("CSV keeps its separator and gets the quotes that it needs") {
    CHECK(smoothed("a,b,a\n") == "a,a,a\n");
    CHECK(smoothed("1,5;2,5;1,5\n1,5;1,5;7\n") == "\"1,5\";\"1,5\";\"1,5\"\n\"1,5\";\"1,5\";\"1,5\"\n");
    CHECK(smoothed("dry land\tsea\tdry land\r\n") == "dry land\tdry land\tdry land\n");
    CHECK(smoothed("  a  b a\n\n") == "a a a\n");
    CHECK(smoothed("a\nb\na") == "a\na\na\n");
    CHECK(smoothed("| a | b | a |\n|---|---|---|\n| a | a | a |\n") == "a|a|a\na|a|a\n");
    CHECK(smoothed("# . #\n# # #\n") == "# # #\n# # #\n");
}

TEST_CASE("empty rows and columns are cells only between others") {
    for (const char* padded : {"a,b,a,\na,a,a,\n", ",,a,b,a\n,,a,a,a\n", ",,\na,b,a\na,a,a\n,,\n", "a,b,a,,\na,a,a\n",
                               "\u00a0,\u202f,\n\u200b,a,b,a,\u00a0\n,a,a,a,\n"}) {
        CHECK(smoothed(padded) == "a,a,a\na,a,a\n");
    }
    CHECK(smoothed(",a,a\n,,\n,a,\n") == "a,a\n,\n,\n");
}

TEST_CASE("the cells of CSV are text") {
    CHECK(table_of("7,07,7.0,\"7\"").values.size() == 3);
    CHECK(table_of("\u00e9,e\u0301").values.size() == 1);
}

TEST_CASE("nested lists keep their name, layout and comments") {
    CHECK(smoothed("# land\nmap = [\n  ('a', 7, \"a\"),  # north\n  ('a', 'a', None),\n]") ==
          "# land\nmap = [\n  ('a', 'a', 'a'),  # north\n  ('a', 'a', 'a'),\n]\n");
}

TEST_CASE("the cells of nested lists are equal by value") {
    CHECK(table_of("[[7, 7.0, +7, 0.7e1]]").values.size() == 1);
    CHECK(table_of("[[0, -0, -0.0, 00]]").values.size() == 1);
    CHECK(table_of("[[true, True, null, None]]").values.size() == 2);
    CHECK(table_of("[[7, '7', -7, 7.5, true, 'true', 1, '']]").values.size() == 8);
    CHECK(table_of("[[90071992547409930001, 90071992547409930002]]").values.size() == 2);
}

TEST_CASE("output longer than one piece is whole") {
    std::string csv;
    std::string lists = "[";
    for (int row = 0; row < 4000; ++row) {
        csv += "meadow,meadow,meadow\n";
        lists += "['meadow', 'meadow'],";
    }
    lists += "]\n";
    CHECK(smoothed(csv) == csv);
    CHECK(smoothed(lists) == lists);
}

TEST_CASE("what is not a grid is refused, with the place") {
    CHECK_THROWS_WITH(table_of("a,b\n\nc,d\ne\n"), "grid:4: row 3 has 1 cell, but a row above has 2");
    CHECK_THROWS_WITH(table_of("\n[[1],\n [2, 3]]"), "grid:3:7: row 2 has 2 cells, but the first row has 1");
    CHECK_THROWS_WITH(table_of("[[], [1]]"), "grid:1:8: row 2 has 1 cell, but the first row has 0");
    CHECK_THROWS_WITH(table_of("[1, 2]"), "grid:1:2: expected a row in brackets: a grid is a list of lists");
    CHECK_THROWS_WITH(table_of("[[[1]]]"), "grid:1:3: a cell cannot be a list: a grid is a list of lists");
    CHECK_THROWS_WITH(table_of("[[]]"), "grid: the grid has no cells");
    CHECK_THROWS_WITH(table_of("\n"), "grid: the grid has no cells");
}
