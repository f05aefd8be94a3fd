#include <forage/text/error.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <doctest/doctest.h>

#include <vector>

using namespace forage::text;

TEST_CASE("numbers are read whole or not at all") {
    CHECK(parse_integer(" +12 ") == 12);
    CHECK(parse_integer("-9223372036854775808") == INT64_MIN);
    for (const char* bad : {"", "+", "+-1", "1 2", "1.0", "0x1", "9223372036854775808"}) {
        CHECK_FALSE(parse_integer(bad));
    }
    CHECK_FALSE(parse_integer<unsigned>("-1"));
    CHECK(parse_real("-2.5e1") == -25.0);
    for (const char* bad : {"", "nan", "inf", "1e999", "2,5", "1s"}) {
        CHECK_FALSE(parse_real(bad));
    }
}

TEST_CASE("words, blanks and case") {
    std::string_view words = " ab\tc ";
    CHECK(trim(words) == "ab\tc");
    CHECK(take_word(words) == "ab");
    CHECK(take_word(words) == "c");
    CHECK(take_word(words).empty());
    CHECK(to_lower("AÉz") == "aÉz");
    CHECK(equal_ignoring_case("Time", "tIME"));
    CHECK_FALSE(equal_ignoring_case("time", "times"));
}

TEST_CASE("a mistyped name gets the nearest, if one is near") {
    const std::vector<std::string> names{"bus", "boggle", "sudoku", "timetable"};
    CHECK(nearest_match("sudoko", names) == "sudoku");
    CHECK(nearest_match("BSU", names) == "bus");
    CHECK(nearest_match("time", names) == "timetable");
    CHECK_FALSE(nearest_match("chess", names));
}

TEST_CASE("messages name the place and keep the user's text harmless") {
    CHECK(std::string{InputError{"f", 3, 7, "bad"}.what()} == "f:3:7: bad");
    CHECK(std::string{InputError{"", 3, "bad"}.what()} == "line 3: bad");
    CHECK(std::string{InputError{"bad"}.what()} == "bad");
    CHECK(excerpt("é\x1b\xff") == "'é\\x1b\\xff'");
    CHECK(excerpt(std::string(41, 'a')) == "'" + std::string(40, 'a') + "...'");
}

TEST_CASE("printable spells out what could steer a terminal, and nothing else") {
    CHECK(printable("a\x1b[2J\r\n\t\x7f\x9b") == "a\\x1b[2J\\x0d\\x0a\\x09\\x7f\\x9b");
    CHECK(printable("\xc2\x9b\xe2\x80\xa8") == "\\u009b\\u2028");
    CHECK(printable(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
    CHECK(printable("a\tb\n\r", "\n\t") == "a\tb\n\\x0d");
    CHECK(printable("Zürich 東京 C:\\x") == "Zürich 東京 C:\\x");
    CHECK(std::string{InputError{"a\nb", 3, "bad"}.what()} == "a\\x0ab:3: bad");
}

TEST_CASE("take_code_point takes a whole character, or one malformed byte") {
    std::string_view text = "a\xc3\xa9\xf0\x9f\x98\x80\xe2\x82z";
    CHECK(take_code_point(text) == U'a');
    CHECK(first_character(text) == "\xc3\xa9");
    CHECK(take_code_point(text) == U'\u00e9');
    CHECK(take_code_point(text) == U'\U0001f600');
    CHECK(first_character(text) == "\xe2");
    CHECK_FALSE(take_code_point(text));
    CHECK_FALSE(take_code_point(text));
    CHECK(take_code_point(text) == U'z');
    CHECK_FALSE(take_code_point(text));
    CHECK(text.empty());
}

TEST_CASE("blanks and letters are ASCII, and columns count characters") {
    CHECK((is_blank('\t') && !is_blank('\xa0')));
    CHECK((is_letter('Z') && !is_letter('[')));
    CHECK(trim_start(" \ta ") == "a ");
    CHECK(trim_end(" a\r\n") == " a");
    CHECK(count_characters("aé😀") == 3);
    CHECK(std::string{error_at("f", "a\néx", 4, "bad", 5).what()} == "f:6:2: bad");
}

TEST_CASE("NFC gives each name one spelling") {
    for (const auto& [written, composed] : {std::pair{"e\u0301", "\u00e9"},
                                            {"\u0438\u0306", "\u0439"},
                                            {"\u1112\u1161\u11ab", "\ud55c"},
                                            {"\uf900", "\u8c48"},
                                            {"\u212b", "\u00c5"},
                                            {"Омск 東京", "Омск 東京"},
                                            {"\xff\xcc", "\xff\xcc"}}) {
        CHECK(forage::text::nfc(written) == composed);
    }
}

TEST_CASE("a long name is composed too, but not an endless run of accents") {
    std::string word;
    std::string accents = "e";
    for (int count = 0; count < 10'000; ++count) {
        word += "e\u0301";
        accents += "\u0301\u0323";
    }
    CHECK(forage::text::count_characters(forage::text::nfc(word)) == 10'000);
    CHECK(forage::text::nfc(accents) == accents);
}
