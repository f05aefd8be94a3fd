#include <forage/text/lines.hpp>

#include <doctest/doctest.h>
#include <unistd.h>

#include <array>
#include <random>
#include <string>

using namespace forage::text;
using namespace std::string_literals;

namespace {

LineReader in_pieces(std::string bytes, std::size_t piece, const char* encoding = "") {
    return LineReader::from_function(
        [bytes = std::move(bytes), piece, done = std::size_t{0}](char* buffer, std::size_t size) mutable {
            const std::size_t count = bytes.copy(buffer, std::min(size, piece), done);
            done += count;
            return count;
        },
        "in", {.encoding = encoding});
}

std::string utf16(std::u16string_view units, bool little) {
    std::string bytes;
    for (const char16_t unit : u"\ufeff"s + std::u16string{units}) {
        bytes += static_cast<char>(little ? unit : unit >> 8U);
        bytes += static_cast<char>(little ? unit >> 8U : unit);
    }
    return bytes;
}

std::string decoded(const std::string& bytes, const char* encoding = "") {
    return LineReader::from_string(bytes, "in", {.encoding = encoding}).read_rest();
}

} // namespace

TEST_CASE("every encoding and line end gives the same text, however it is cut") {
    const std::string wanted = "é€ \n\n😀\n";
    for (const auto& [bytes, encoding] : {std::pair{wanted, ""},
                                          {"é€ \r\n\r\n😀", ""},
                                          {"é€ \r\r😀\r", ""},
                                          {"\xef\xbb\xbf" + wanted, ""},
                                          {"\xef\xbb\xbf" + wanted, "utf-8"},
                                          {utf16(u"é€ \r\n\r\n😀", true), "utf-16"},
                                          {utf16(u"é€ \n\n😀\n", false), "UTF-16BE"}}) {
        for (const std::size_t piece : {1U, 2U, 3U, 100U}) {
            CHECK(in_pieces(bytes, piece, encoding).read_rest() == wanted);
        }
    }
    CHECK(decoded("").empty());
    CHECK(decoded("\xef\xbb\xbf") == "\n");
    CHECK(decoded(std::string(100, '\x80'), "windows-1252").size() == 301);
    CHECK(decoded("a\xe0", "windows-1255") == "a\u05d0\n"); // iconv holds this letter back for a vowel sign.
}

TEST_CASE("random lines survive peeking and putting back") {
    std::mt19937 random{1};
    std::vector<std::string> lines;
    std::string bytes;
    for (int count = 0; count < 3000; ++count) {
        lines.emplace_back(random() % 3 == 0 ? 0 : random() % 90, static_cast<char>('a' + count % 26));
        bytes += lines.back() + std::array{"\r\n", " \n", "\t\r"}[random() % 3];
    }
    for (const std::size_t piece : {7U, 1U << 20U}) {
        LineReader reader = in_pieces(bytes, piece);
        for (std::size_t index = 0; index < lines.size(); ++index) {
            for (const Line& ahead : reader.peek(random() % 3)) {
                REQUIRE(ahead.text == lines[ahead.number - 1]);
            }
            REQUIRE(reader.next());
            reader.put_back();
            const Line line = reader.next().value_or(Line{});
            REQUIRE(line.text == lines[index]);
            REQUIRE(line.number == index + 1);
        }
        CHECK_FALSE(reader.next());
    }
}

TEST_CASE("what is not text is refused with its place") {
    for (const std::string& bytes : {"a\nbé\0"s, "a\nbé\xfc"s, "a\nbé\xc0\xaf\n"s, "a\nbé\xed\xa0\xbd"s}) {
        CHECK_THROWS_WITH_AS(decoded(bytes),
                             doctest::Contains("in:2:3: this is not text in UTF-8; name its encoding with --encoding"),
                             InputError);
    }
    CHECK_THROWS_WITH(decoded(utf16(u"a", true)), doctest::Contains("--encoding"));
    CHECK_THROWS_WITH(decoded("\xff\xfez\0z"s, "utf-16"), doctest::Contains("in:1:2: this is not text in utf-16"));
    for (const std::u16string& broken : {u"a\xd800z"s, u"a\xdc00z"s, u"a\xd800"s}) {
        CHECK_THROWS_WITH(decoded(utf16(broken, true), "utf-16"), doctest::Contains("in:1:2: this is not text"));
    }
    CHECK_THROWS_WITH_AS(decoded("a", "klingon"), doctest::Contains("--encoding: 'klingon'"), InputError);
    CHECK_THROWS_WITH_AS((void)read_text("."), ".: cannot read: Is a directory", InputError);
    CHECK_THROWS_WITH_AS((void)read_text("no/such"), doctest::Contains("no/such: cannot open"), InputError);
}

TEST_CASE("lines and whole texts have limits") {
    ReadOptions options;
    options.max_line_length = 3;
    CHECK(LineReader::from_string("abc\nabc", "in", options).read_rest() == "abc\nabc\n");
    CHECK_THROWS_WITH((void)LineReader::from_string("abc\nabcd\n", "in", options).read_rest(),
                      doctest::Contains("in:2:1: the line is longer"));
    CHECK_THROWS_WITH((void)LineReader::from_string("abc\nabc\n").read_rest(7), doctest::Contains("limit of 7 bytes"));
}

TEST_CASE("a pipe tells when a line is ready") {
    std::array<int, 2> ends{};
    REQUIRE(::pipe(ends.data()) == 0);
    const auto send = [&](std::string_view bytes) { REQUIRE(::write(ends[1], bytes.data(), bytes.size()) > 0); };
    LineReader reader = LineReader::open("/dev/fd/" + std::to_string(ends[0]));
    CHECK_FALSE(reader.ready());
    send("\nab");
    CHECK_FALSE(reader.ready());
    send("c\r");
    REQUIRE(reader.ready());
    CHECK(reader.next_nonempty().value_or(Line{}).text == "abc");
    ::close(ends[1]);
    CHECK_FALSE(reader.next());
    ::close(ends[0]);
}
