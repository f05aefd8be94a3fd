#include "run_forage.hpp"

#include <forage/text/lines.hpp>

#include <doctest/doctest.h>

namespace forage::boggle {
plugin::Plugin make_plugin();
}

namespace {

forage::testing::Run run_boggle(std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), "boggle");
    words.insert(words.end(), {"--dict", "data/boggle/words.txt"});
    return forage::testing::run_forage(forage::boggle::make_plugin(), words, input);
}

void check_boggle_refuses(std::vector<std::string> words, std::string_view cause) {
    const auto run = run_boggle(std::move(words));
    CHECK(run.code == 2);
    CHECK_MESSAGE(forage::testing::contains(run.err, cause), run.err);
}

} // namespace

TEST_CASE("the command lists words and paths") {
    CHECK(run_boggle({"--file", "data/boggle/board.txt", "--at", "0,0"}).out ==
          "ten\ntens\n4x4 board: 2 words, score 2\n");
    CHECK(run_boggle({"son/", "--paths", "--json"}).out ==
          R"({"status":"solved","words":["son"],"score":1,"count":1,"paths":{"son":[[0,0],[0,1],[0,2]]}})"
          "\n");
    CHECK(run_boggle({"--json"}, "xx\nxx\n").out == "{\"status\":\"solved\",\"words\":[],\"score\":0,\"count\":0}\n");
}

TEST_CASE("a row of CSV has its word's path") {
    using forage::testing::contains;
    CHECK(contains(run_boggle({"son/", "--paths", "--csv"}).out, "words,path,"));
    CHECK(contains(run_boggle({"son/", "--paths", "--csv"}).out, R"(son,"0,0 0,1 0,2",)"));
    CHECK(contains(run_boggle({"son/", "--word", "son", "--csv"}).out, R"(,"0,0 0,1 0,2")"));
}

TEST_CASE("a batch goes on past a bad board") {
    const auto run = run_boggle({"score", "--q-is-qu"}, "qi/te\nabc/de\nso/ng\n");
    CHECK(run.code == 2);
    CHECK(run.out.starts_with("qi/te\t5\n"));
    CHECK(run.out.ends_with("\nso/ng\t2\n"));
    CHECK(forage::testing::contains(run.err, "row 2"));
}

TEST_CASE("breadth-first search of the plain problem lists the same words") {
    const auto run = run_boggle({"data/boggle/board.txt", "--algorithm", "bfs"});
    CHECK(run.out == run_boggle({"data/boggle/board.txt"}).out);
    CHECK(run.out.ends_with("12 words, score 12\n"));
}

TEST_CASE("--word says whether a word is on the board, and whether it counts") {
    const auto ask = [](std::vector<std::string> words) {
        words.insert(words.begin(), {"data/boggle/board.txt", "--word"});
        return run_boggle(words);
    };
    CHECK(ask({"TEN"}).out == "ten is on the board at 0,0 1,0 1,1 (1 point)\n");
    CHECK(ask({"ten", "--json"}).out ==
          R"({"status":"solved","word":"ten","in_word_list":true,"score":1,"path":[[0,0],[1,0],[1,1]]})"
          "\n");
    CHECK(ask({"hc"}).out == "hc is on the board at 1,3 2,2 (not in the word list)\n");
    CHECK(ask({"sees"}).out == "sees is not on the board\n");
    CHECK(ask({"ten", "--at", "2,1", "--algorithm", "bfs"}).code == 1);
    CHECK(forage::testing::fails_with(ask({"t3n"}), "--word"));
}

TEST_CASE("the command refuses what it cannot use") {
    check_boggle_refuses({"ab/cd", "--at", "2,0"}, "2,0 is outside the 2x2 board");
    check_boggle_refuses({"ab/cd", "--file", "data/boggle/board.txt"}, "a board or --file, not both");
    check_boggle_refuses({"nones.txt"}, "No such file");
    CHECK(run_boggle({"data/boggle/board.txt", "--max-expansions", "3"}).code == 3);
}

TEST_CASE("the picture shows the longest word, or the chosen one") {
    const forage::testing::ScratchFile file("", ".svg");
    const forage::testing::ScratchFile words("cat\ncats\ndog\n");
    const auto draw = [&](std::vector<std::string> line) {
        line.insert(line.begin(), {"boggle", "ca/ts", "--dict", words.path(), "--svg", file.path()});
        const auto run = forage::testing::run_forage(forage::boggle::make_plugin(), line);
        return run.code == 0 ? forage::text::read_text(file.path()) : run.err;
    };
    CHECK(forage::testing::contains(draw({}), ">cats</text>"));
    CHECK(forage::testing::contains(draw({"--word", "CAT"}), ">cat</text>"));
    CHECK(forage::testing::contains(draw({"--word", "tac"}), ">not in the word list</text>"));
}

TEST_CASE("an optimized board of any shape reads back with its score") {
    for (const char* size : {"1x1", "1x4", "4x1", "2x3"}) {
        const auto best = run_boggle({"optimize", "--size", size, "--seed", "1", "--max-expansions", "300"});
        CHECK(best.code == 0);
        CHECK(run_boggle({"score", "--size", size}, best.out.substr(0, best.out.find('\t'))).out == best.out);
    }
}

TEST_CASE("optimize compares scores, and explores nothing") {
    const forage::testing::ScratchFile file("", ".dot");
    check_boggle_refuses({"optimize", "--explored", file.path()}, "--explored and --replay have nothing to show");
    const auto table = run_boggle({"optimize", "--compare", "--max-expansions", "50"});
    CHECK(forage::testing::contains(table.out, " score "));
    CHECK_FALSE(forage::testing::contains(table.out, " - "));
    const auto run = run_boggle({"optimize", "--compare", "--json", "--max-expansions", "50"});
    CHECK(forage::testing::contains(run.out, R"("score":)"));
    CHECK(forage::testing::contains(run.out, R"("algorithm":"hill-climb")"));
}

TEST_CASE("a row that lost a letter is named") {
    for (const auto& [board, naming] : {std::pair{"twyr enph gsc onse", "'gsc'"},
                                        {"twy enph gscr onse", "'twy'"},
                                        {"ab cd e fg", "'e'"},
                                        {"['twyr', 'enph', 'gsc', 'onse']", "'gsc'"}}) {
        check_boggle_refuses({"solve", board}, naming);
        check_boggle_refuses({"score", board}, naming);
    }
    CHECK(run_boggle({"twyr enph gsc onse", "--size", "2x2"}).code == 0);
    CHECK(run_boggle({"Qu i Th e"}).code == 0);
}

TEST_CASE("rows may be separate arguments") {
    const std::string whole = run_boggle({"twyr/enph/gscr/onse"}).out;
    CHECK(run_boggle({"twyr", "enph", "gscr", "onse"}).out == whole);
    CHECK(run_boggle({"solve", "TWYR", "e n p h", "--size", "4x4", "gscr/", "onse"}).out == whole);
    CHECK(run_boggle({"Qu i", "t e"}).out == run_boggle({"Qu i/t e"}).out);
    CHECK(run_boggle({"Qu", "i", "t", "e"}).out == run_boggle({"Qu i/t e"}).out);
    // A folder is no board, and one argument after a verb is still a whole board.
    CHECK(forage::testing::contains(run_boggle({"data", "docs"}).out, "2x4 board"));
    CHECK(forage::testing::contains(run_boggle({"solve", "roll"}).out, "2x2 board"));
}

TEST_CASE("arguments that are not the rows of one board are refused") {
    check_boggle_refuses({"twyr", "enph", "gsc", "onse"}, "row 3 ('gsc') has 3 tiles");
    check_boggle_refuses({"ab", "", "cd"}, "is empty");
    check_boggle_refuses({"ab/cd", "ef/gh"}, "'ab/cd' holds more than one row");
    check_boggle_refuses({"abcdefghi", "words.txt"}, "'words.txt' is the name of a file");
    check_boggle_refuses({"abcdefghijk", "meson.build"}, "'meson.build' is the name of a file");
    check_boggle_refuses({"ab", "cd", "--file", "data/boggle/board.txt"}, "a board or --file, not both");
    check_boggle_refuses({"scor", "twyr/enph/gscr/onse"}, "did you mean score?");
    check_boggle_refuses({"scroe", "data/boggle/boards.txt"}, "did you mean score?");
}

TEST_CASE("--sort score puts longer words first, and --top cuts only the list") {
    // The accent adds a byte to its word, but no letter.
    const forage::testing::ScratchFile words("abc\nbcd\nbcdé\nabcde\ncdefg\nabcdefgh\n");
    const auto list = [&](std::vector<std::string> line) {
        line.insert(line.begin(), {"boggle", "abcdefgh/", "--dict", words.path()});
        return forage::testing::run_forage(forage::boggle::make_plugin(), line).out;
    };
    CHECK(list({"--sort", "score"}) == "abcdefgh  11 points\nabcde      2 points\ncdefg      2 points\n"
                                       "bcdé       1 point\nabc        1 point\nbcd        1 point\n"
                                       "1x8 board: 6 words, score 18\n");
    CHECK(list({"--top", "2"}) == "abc\nabcde\n1x8 board: 6 words (2 shown), score 18\n");
    CHECK(list({"--top", "0"}) == "1x8 board: 6 words (0 shown), score 18\n");
    CHECK(list({"--top", "7", "--sort", "alphabet"}) == list({}));
    CHECK(list({"--sort", "score", "--top", "1", "--at", "0,1", "--paths"}) ==
          "bcdé   1 point   0,1 0,2 0,3 0,4\n1x8 board: 2 words (1 shown), score 2\n");
    CHECK(list({"--sort", "score", "--top", "1", "--at", "0,1", "--paths", "--json"}) ==
          R"({"status":"solved","words":["bcdé"],"score":2,"count":2,"paths":{"bcdé":[[0,1],[0,2],[0,3],[0,4]]}})"
          "\n");
    check_boggle_refuses({"ab/cd", "--top", "-1"}, "--top");
    check_boggle_refuses({"ab/cd", "--sort", "length"}, "choose from alphabet, score");
}
