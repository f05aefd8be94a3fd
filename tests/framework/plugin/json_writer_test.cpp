#include <forage/plugin/json_writer.hpp>

#include <boost/json/parse.hpp>
#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <optional>
#include <random>
#include <vector>

namespace forage::testing {

namespace {

struct Square {
    int row;
    int column;
};

void write_json(plugin::JsonWriter& json, const Square& square) { json.array(square.row, square.column); }

template <class T>
std::string as_json(const T& value) {
    std::string text;
    plugin::JsonWriter{text}.value(value);
    return text;
}

} // namespace

TEST_CASE("JSON values nest") {
    CHECK(as_json(std::tuple{true, 'x', std::uint8_t{7}, -1, 0.1, "a[", std::vector<int>{},
                             std::vector{Square{1, 2}}}) == R"([true,"x",7,-1,0.1,"a[",[],[[1,2]]])");
    CHECK(as_json(std::vector{HUGE_VAL, 2.0, std::nan("")}) == "[null,2,null]");
    CHECK(as_json(UINT64_MAX) == "18446744073709551615");
}

TEST_CASE("a value with a part that JSON cannot hold has no text") {
    CHECK(plugin::JsonWriter::try_format(std::pair{1, std::optional{"a"}}) == R"([1,"a"])");
    CHECK(plugin::JsonWriter::try_format(std::pair{1, std::vector{std::mt19937{}}}).empty());
}

TEST_CASE("JSON text is escaped, and bad UTF-8 is replaced") {
    CHECK(as_json("\"\\\n\t c\u00f4te \u2028") == "\"\\\"\\\\\\n\\u0009 c\u00f4te \\u2028\"");
    CHECK(as_json("a\xFF\xED\xA0") == R"("a\ufffd\ufffd\ufffd")");
}

TEST_CASE("any bytes and any double make JSON that a parser reads back") {
    std::mt19937_64 random{1};
    for (int round = 0; round < 2000; ++round) {
        const bool is_ascii = round % 2 == 0;
        std::string bytes(random() % 40, ' ');
        for (char& byte : bytes) {
            byte = static_cast<char>(random() % (is_ascii ? 128 : 256));
        }
        boost::json::error_code error;
        const auto parsed = boost::json::parse(as_json(bytes), error);
        REQUIRE_FALSE(error.failed());
        CHECK((!is_ascii || parsed.as_string() == bytes));
        const auto number = std::bit_cast<double>(random());
        CHECK((!std::isfinite(number) || std::strtod(as_json(number).c_str(), nullptr) == number));
    }
}

} // namespace forage::testing
