#include "helpers.hpp"

#include <forage/text/error.hpp>

#include <doctest/doctest.h>

#include <stdexcept>

using namespace forage::boggle;

namespace {

std::string board_error(std::string_view text, const BoardFormat& format = {}) {
    try {
        (void)read_board(text, format);
    } catch (const forage::text::InputError& error) {
        return std::to_string(error.line()) + ":" + std::to_string(error.column()) + " " + error.cause();
    }
    return "accepted";
}

} // namespace

TEST_CASE("every spelling of a board reads alike") {
    const Board expected({{"a", "b", "c"}, {"d", ".", "f"}, {"g", "h", "i"}});
    for (const std::string text :
         {"abc/d.f/ghi", "ABC / D.F / GHI/", "abcd.fghi", "abc d.f ghi", "abc,d.f,ghi", "a b c d . f g h i",
          "a,b,c/d,.,f/g, h, i", "\nabc\r\n\r\nd.f\r\nghi\r\n", ",,,\n,a,b,c\n,d,.,f\n,g,h,i",
          "a;b;c;\nd;.;f;\ng\th\ti\n;;;", "\"a\",\"b\",\"c\"\nd,.,f\ng,h,i", "3 3\nA B C\nD . F\nG H I\n",
          "3 3 a b c d . f g h i", R"([["a","b","c"],["d","","f"],["g","h","i"]])",
          "board = [('a','b','c'), ('d','.','f'), ('g','h','i'),]", "['abc', 'd.f', 'ghi']",
          "['a','b','c','d','.','f','g','h','i']"}) {
        CAPTURE(text);
        CHECK(read_board(text) == expected);
    }
}

TEST_CASE("qu is one tile only where nothing else fits") {
    const Board quite({{"qu", "i"}, {"t", "e"}});
    for (const char* text : {"qu i/t e", "qui/te", "Quite", "QUI TE", "Qu i t e"}) {
        CHECK(read_board(text) == quite);
    }
    CHECK(read_board("qi/te", {.size = {}, .q_is_qu = true}) == quite);
    CHECK(read_board("quit") == Board({{"q", "u"}, {"i", "t"}}));
    CHECK(read_board("quit", {.size = Size{1, 3}}) == Board({{"qu", "i", "t"}}));
}

TEST_CASE("a size settles what one line means") {
    CHECK(read_board("cart", {.size = Size{1, 4}}) == read_board("cart/"));
    CHECK(read_board("c a r t", {.size = Size{4, 1}}) == read_board("c/a/r/t"));
    CHECK(read_board("qu th er in").tiles().rows() == 4);
    CHECK(read_board("qu th er in", {.size = Size{2, 2}}) == Board({{"qu", "th"}, {"er", "in"}}));
    CHECK(detail::parse_size("3X12") == Size{3, 12});
    for (const char* text : {"", "4", "0x4", "4x-1", "4x4x4", "9999x9999", "4294967296x4294967296"}) {
        CHECK_THROWS_AS((void)detail::parse_size(text), forage::text::InputError);
    }
}

TEST_CASE("a title as wide as the board is no row") {
    CHECK(board_error("Game\nabcd\nefgh\nijkl\nmnop\n") == "1:1 'Game' may be a title: remove it, or give --size 5x4");
    for (const char* text : {"Big\nABC\nDEF\nGHI", "BIG\nabc\ndef\nghi", "big,,\na,b,c\nd,e,f",
                             "big\r\n\r\nabc\r\ndef\r\nghi", "abc\ndef\nghi\nEnd", "Да\nко\nты"}) {
        CAPTURE(text);
        CHECK(board_error(text).find("may be a title") != std::string::npos);
    }
    CHECK(board_error("ab\ncd\n\nef\ngh").starts_with("4:1 'ef' may be the start of something else"));
    CHECK(board_error("Boggle\nab\ncd").ends_with("the first row ('Boggle') has 6"));
    for (const char* text : {"Abc\ndef\nghi", "1 1\nTh", "ing b c\nd e f", "Quit\nabc\ndef", "ab\ncd\nef",
                             "Abc\nDef\nGhi", "abc\n...\n...", "Abc/def/ghi"}) {
        CAPTURE(text);
        CHECK(board_error(text) == "accepted");
    }
    CHECK(board_error("Big\nabc\ndef", {.size = Size{3, 3}}) == "accepted");
}

TEST_CASE("a bad board names the place and the cause") {
    CHECK(board_error(" \n") == "0:0 there is no board");
    CHECK(board_error("abcd/efg/hijk") == "1:6 row 2 ('efg') has 3 tiles, but the first row ('abcd') has 4");
    CHECK(board_error("éb\nç4") == "2:2 '4' is not a letter");
    CHECK(board_error("abcdefg") == "1:1 7 tiles make no square: split the rows with '/', or give --size RxC");
    CHECK(board_error("abcde", {.size = Size{2, 3}}) == "1:1 5 tiles do not fill a 2x3 board");
    CHECK(board_error("3 2\na b\nc d") == "2:1 the board is 2x2, not 3x2");
    CHECK(board_error("a,,b\nc,,d") == "1:4 a cell before this one is empty; write '.' for a blocked cell");
    CHECK(board_error("a b-/c d") == "1:3 'b-' is no tile: a tile is 1 to 16 letters, or '.'");
    CHECK(board_error("[['a', 1]]") == "1:8 '1' is no tile: write letters in quotes");
    CHECK(board_error("[[['a']]]") == "1:3 expected a list of rows, each a list of tiles");
    CHECK(board_error("[['a'], 'b']") == "1:9 expected a list of rows, each a list of tiles");
    CHECK(board_error("[['a'], []]") == "1:10 this row is empty");
    CHECK(board_error(std::string(max_board_bytes + 1, 'a')) == "0:0 the text of a board has at most 64 MiB");
    CHECK_THROWS_AS(Board({{"a", "?"}}), std::invalid_argument);
}

TEST_CASE("an empty cell is never closed up") {
    for (const char* text : {"c\t\tt\na\t\ts\n", "\tc\tt\na\ts\t\n", "c,t\n,\na,s", "c;;t/a;;s"}) {
        CAPTURE(text);
        CHECK(board_error(text).ends_with("write '.' for a blocked cell"));
    }
    for (const char* text :
         {"\tc\tt\t\t\n\ta\ts\n", "c   t\na   s", ",\nc,t\na,s\n,", "[['c',\t\t't'],\n['a', 's']]"}) {
        CHECK(read_board(text) == read_board("ct/as"));
    }
}
