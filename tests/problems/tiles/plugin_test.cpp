#include "run_forage.hpp"

#include <doctest/doctest.h>

namespace forage::tiles {
plugin::Plugin make_plugin();
} // namespace forage::tiles

namespace {

forage::testing::Run run_tiles(std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), "tiles");
    return forage::testing::run_forage(forage::tiles::make_plugin(), words, input);
}

} // namespace

TEST_CASE("algorithms answer with the tiles slid, on packed and on large boards") {
    for (const char* algorithm : {"idastar", "astar", "dijkstra", "bfs", "iddfs", "bidirectional", "greedy",
                                  "weighted-astar", "beam", "anytime"}) {
        const auto run =
            run_tiles({"--algorithm", algorithm, "--json"},
                      "1 2 3 4 5 6 0 7 8\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 0 21 22 23 24 20");
        CHECK(run.code == 0);
        CHECK(run.out.find(R"("cost":2,"moves":[7,8])") != std::string::npos);
        CHECK(run.out.find(R"("cost":1,"moves":[20])") != std::string::npos);
        CHECK(run.out.find("actions") == std::string::npos);
    }
}

TEST_CASE("marked rows give the shape") {
    for (const char* board : {"1 2 3/4 0 5", "[[1, 2, 3], [4, 0, 5]]", "1,2,3;4,0,5"}) {
        CHECK(run_tiles({}, board).out == "1 move: 5\n");
    }
}

TEST_CASE("wrong parity has no solution") { CHECK(run_tiles({"2 1 3 0"}).code == 1); }

TEST_CASE("a bad board is refused with its cause") {
    for (const auto& [run, cause] :
         {std::pair{run_tiles({}, "1 2 2 0"), "1:5: 2 appears twice"},
          {run_tiles({}, "1 2 3 4"), "no tile 4"},
          {run_tiles({}, "1 2 3 4 0"), "--size"},
          {run_tiles({}, "1 2 -3 0"), "not a tile"},
          {run_tiles({}, "1 2 3/0"), "each row"},
          {run_tiles({}, "1230 4"), "a square board has 4, 9, 16 or 25 numbers, not 2"},
          {run_tiles({"--size", "6x2"}, "1 0"), "'6x2' is not a size"},
          {run_tiles({"--size", "3x2"}, "1 2 3/4 0 5"), "1:5: each row must have 2 numbers"}}) {
        CHECK(run.code == 2);
        CHECK(run.err.find(cause) != std::string::npos);
    }
}

TEST_CASE("a board may be a run of digits, quoted, or have _ for the blank") {
    for (const char* board :
         {"123456708", "\"1 2 3 4 5 6 7 0 8\"", R"("1","2","3","4","5","6","7","0","8")", "1 2 3 4 5 6 7 _ 8"}) {
        CHECK(run_tiles({}, board).out == "1 move: 8\n");
    }
}

TEST_CASE("a board may be a square of rows, among boards of one line") {
    for (const char* board : {"1 2 3\n4 5 6\n7 0 8", "1;2;3\n\n4;5;6\n7;0;8\n;;", "sep=;\n1;2;3;4;5;6;7;0;8",
                              "# one\nboard = [\n [1, 2, 3],\n [4, 5, 6],\n [7, 0, 8],\n]"}) {
        CAPTURE(board);
        CHECK(run_tiles({}, board).out == "1 move: 8\n");
    }
    CHECK(run_tiles({}, "1 2 0 3\n1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n1;2;0;3\n1 2\n0 3\n1 2 3 0").out ==
          "1 move: 3\n3 moves: 4 8 12\n1 move: 3\n1 move: 3\n0 moves\n");
    CHECK(run_tiles({"board = [[1, 2], [0, 3]]"}).out == "1 move: 3\n");
    CHECK(run_tiles({"--size", "2x3"}, "1 2 3\n4 0 5\n1 2 3 4 0 5").out == "1 move: 5\n1 move: 5\n");
}

TEST_CASE("a bad board of rows is one entry, and its error names the line") {
    const auto run = run_tiles({}, "1 2 3\n\n4 5 6\n7 0 7\n1 2 3\n4 0 5\n1 2 0 3");
    CHECK(run.out == "invalid\ninvalid\n1 move: 3\n");
    CHECK(run.err.find(":4:5: 7 appears twice") != std::string::npos);
    CHECK(run.err.find(":5: the board ends after 2 of 3 rows") != std::string::npos);
    CHECK(run_tiles({}, "1 2" + std::string(70'000, ' ') + "0 3").err.find("limit of 65536") != std::string::npos);
}

TEST_CASE("rows may be runs of digits") {
    for (const char* board : {"123/405", "123 405", "123/4_5", "123\n456\n708", "12/03", "12\n03", "01/00/02"}) {
        CAPTURE(board);
        CHECK(run_tiles({}, board).out.starts_with("1 move: "));
    }
    CHECK(forage::testing::fails_with(run_tiles({"123/404"}), "4 appears twice"));
}

TEST_CASE("a line above a board may give its size") {
    for (const char* board : {"2 3\n1 2 3\n4 0 5", "2x3\n1 2 3 4 0 5", "2,3,\n1,2,3\n4,0,5", "2 3\n123405",
                              "2 3\n123/405", "3 2\n1 2\n3 4\n0 5"}) {
        CAPTURE(board);
        CHECK(run_tiles({}, board).out == "1 move: 5\n");
    }
    CHECK(run_tiles({}, "3\n 1 2 3\n 4 5 6\n 7 0 8\n\n2\n1 2\n0 3\n2 2\n1 2 0 3").out ==
          "1 move: 8\n1 move: 3\n1 move: 3\n");
    CHECK(run_tiles({"--size", "3x2"}, "3x2\n1 2\n3 4\n0 5").out == "1 move: 5\n");
    CHECK(run_tiles({}, "2 3\n1 0\n3 2\n0 1").out == run_tiles({}, "2 3 1 0\n3 2 0 1").out);
    CHECK(forage::testing::fails_with(run_tiles({}, "4\n1 2 3 4 5 6 7 0 8"), "a 4x4 board has 16 numbers"));
    CHECK(forage::testing::fails_with(run_tiles({}, "3 2\n0 1\n2 3\n4 5"), "write the size as 3x2"));
    CHECK(run_tiles({"--goal", "blank-first"}, "3x2\n0 1\n2 3\n4 5").out == "0 moves\n");
    CHECK(forage::testing::fails_with(run_tiles({"--size", "2x3"}, "2\n1 2\n0 3"), "but --size is 2x3"));
}
