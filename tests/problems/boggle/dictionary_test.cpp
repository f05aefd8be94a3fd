#include "helpers.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

using namespace forage::boggle;
using namespace forage::boggle::testing;

TEST_CASE("entries are trimmed, and skipped unless they are letters") {
    const auto dictionary = read_dictionary("cats\r\n  cat\t\n\ncat\nat\ncat's\nc4t\nca t\nac\xFFt\nact");
    CHECK(dictionary.size() == 3);
    CHECK(texts_of(find_words(read_board("ca/ts"), dictionary)) == Texts{"act", "cat", "cats"});
    CHECK(words_on("ca/ts", {"at", "cat"}, {.min_length = 2}) == Texts{"at", "cat"});
    CHECK(words_on("ca/ts", {"at", "cat"}, {.min_length = 9}).empty());
}

TEST_CASE("a list needs a word, and no word past the limit") {
    CHECK_THROWS_AS(Dictionary(Texts{}), std::invalid_argument);
    CHECK_THROWS_AS(Dictionary(Texts{"12", "it's"}), std::invalid_argument);
    CHECK_THROWS_WITH((void)read_dictionary("cat\n" + std::string(10'001, 'a')),
                      "the word on line 2 has over 10000 letters");
}

TEST_CASE("capitalised entries are names only if at least half the list is in lower case") {
    CHECK(words_on("to/mp", {"Tom", "POT", "mop", "zoo"}) == Texts{"mop"});
    CHECK(words_on("to/mp", {"Tom", "POT", "mop", "zoo"}, {.keep_names = true}) == Texts{"mop", "pot", "tom"});
    CHECK(words_on("to/mp", {"words", "Tom", "POT"}) == Texts{"pot", "tom"});
    CHECK(words_on("КО/ТЫ", {"Кот", "ток"}) == Texts{"ток"});
}

TEST_CASE("accents are ignored on Latin letters, but not on Cyrillic ones") {
    CHECK(words_on("me/re", {"mère", "me\u0300re"}) == Texts{"mère"});
    CHECK(words_on("MÉ/RE", {"MÈRE"}) == Texts{"mère"});
    CHECK(words_on("me/re", {"mère", "ere"}, {.keep_accents = true}) == Texts{"ere"});
    CHECK(words_on("me\u0300/re", {"mère", "ere"}, {.keep_accents = true}) == Texts{"mère"});
    CHECK(words_on("мо/ит", {"мои", "мой", "мои\u0306"}) == Texts{"мои"});
}

TEST_CASE("Greek, Devanagari and Hangul match by their own rules") {
    CHECK(words_on("ΟΔ/ΟΣ", {"οδος"}) == Texts{"οδος"});
    CHECK(words_on("οδ/οσ", {"ΟΔΟΣ"}) == Texts{"οδος"});
    CHECK(words_on("किता/बम", {"किताब", "कताब"}) == Texts{"किताब"});
    CHECK(words_on("한국/어말", {"한국어"}) == Texts{"한국어"});
}

TEST_CASE("spellings that share tiles are all listed, and score once") {
    Solver solver(Dictionary({"côté", "cote", "côte", "cot"}));
    const Words found = solver.find_words(read_board("co/te"));
    CHECK(texts_of(found) == Texts{"cot", "cote", "côte", "côté"});
    CHECK(found.score == 2);
    const Score score = solver.score(read_board("co/te"));
    CHECK(score.score == 2);
    CHECK(score.count == 4);
}

TEST_CASE("the built-in list has words and a notice") {
    CHECK(Dictionary::built_in().size() > 0);
    CHECK_FALSE(Dictionary::built_in_notice().empty());
}

TEST_CASE("Turkish and Greek capitals find their words") {
    CHECK(words_on("KI/ZA", {"kız", "kaz"}) == Texts{"kaz", "kız"});
    CHECK(words_on("IŞ/IK", {"ışık"}) == Texts{"ışık"});
    CHECK(words_on("İK/I\u0307Z", {"ikiz"}, {.keep_accents = true}) == Texts{"ikiz"});
    CHECK(words_on("ik/iz", {"İKİZ", "I\u0307KI\u0307"}) == Texts{"iki", "ikiz"});
    CHECK(words_on("kı/ra", {"kır", "kir"}, {.keep_accents = true}) == Texts{"kır"});
    CHECK(words_on("ΟΔ/ΟΣ", {"οδός", "ὁδός"}) == Texts{"οδός", "ὁδός"});
    CHECK(words_on("ΜΑ/ΙΟ", {"μαΐο", "μα\u0301ιο"}) == Texts{"μάιο", "μαΐο"});
    CHECK(words_on("ΩΔ/ΗΣ", {"ᾠδῆς"}) == Texts{"ᾠδῆς"});
    CHECK(words_on("ΟΔ/ΟΣ", {"οδός", "οδος"}, {.keep_accents = true}) == Texts{"οδος"});
    CHECK(Solver(Dictionary({"kız", "kaz"})).score(read_board("KI/ZA")).score == 2);
}

TEST_CASE("flags or a number after a word are dropped, and other entries are skipped") {
    for (const char* lines : {"2\ncat/S\nact\n", "cat/SM po:noun\r\nact/12\r\n", "cat 12\nact  0.5\nsat down",
                              "cast,count\ncat,12\nact;3", "cat,,\nact\t7\n4cast\n12 sat"}) {
        CAPTURE(lines);
        CHECK(texts_of(find_words(read_board("ca/ts"), read_dictionary(lines))) == Texts{"act", "cat"});
    }
    CHECK_THROWS_WITH((void)read_dictionary("2\ncat/S\n" + std::string(10'001, 'a') + "/S"),
                      "the word on line 3 has over 10000 letters");
    CHECK_THROWS_WITH((void)read_dictionary("1 cat\n2 act"), doctest::Contains("no usable word"));
}
