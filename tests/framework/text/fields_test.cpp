#include <forage/text/fields.hpp>

#include <doctest/doctest.h>

#include <random>
#include <string>

using namespace forage::text;

namespace {

using Cells = std::vector<std::vector<std::string>>;

Cells rows_of(RowReader rows) {
    Cells table;
    while (rows.next()) {
        table.emplace_back(rows.fields().begin(), rows.fields().end());
    }
    return table;
}

Cells table_of(std::string_view written) {
    LineReader lines = LineReader::from_string(written, "in");
    return rows_of(RowReader{lines});
}

} // namespace

TEST_CASE("the separator is found from the content") {
    const Cells wanted{{"a", "b"}, {"c", "d"}};
    for (const std::string written :
         {"a,b\nc,d", "a; b\n\nc ;d ", "a|b\nc|d", "| a | b |\n|---|---|\n| c | d |", "  a  b\nc\td", "a,\tb\nc,\td",
          "\"a\" \"b\"\nc d", "sep=;\na;b\nc;d", "\"sep=,\"\r\na,b\r\nc,d"}) {
        CAPTURE(written);
        CHECK(table_of(written) == wanted);
    }
    CHECK(table_of("1,5;2,5\n3,5;4") == Cells{{"1,5", "2,5"}, {"3,5", "4"}});
    CHECK(table_of("New York,Rome\nLa Paz,Oslo") == Cells{{"New York", "Rome"}, {"La Paz", "Oslo"}});
    CHECK(table_of("\"a;b;c\",d") == Cells{{"a;b;c", "d"}});
    CHECK(table_of("sep=,\na;b") == Cells{{"a;b"}});
    CHECK(table_of("1,2\n3,4\n5") == Cells{{"1", "2"}, {"3", "4"}, {"5"}});
}

TEST_CASE("empty fields keep their place") {
    CHECK(table_of(",a,\n,,") == Cells{{"", "a", ""}, {"", "", ""}});
    CHECK(table_of("a\tb\tc\n\td\t") == Cells{{"a", "b", "c"}, {"", "d", ""}});
    CHECK(table_of("a\tb\n\t\nc\td") == Cells{{"a", "b"}, {"", ""}, {"c", "d"}});
    CHECK(table_of("a\t\nb\t\nc\td") == Cells{{"a", ""}, {"b", ""}, {"c", "d"}});
}

TEST_CASE("quotes hold separators, quotes and line ends") {
    CHECK(table_of("\"a\"\"\n\nb\",\"c\nd\"\n5\" nail, \" e \"") == Cells{{"a\"\n\nb", "c\nd"}, {"5\" nail", " e "}});
    CHECK_THROWS_WITH_AS(table_of("a,b\nc,\"d\ne"), "in:2:3: this quote is never closed", InputError);
    CHECK_THROWS_WITH_AS(table_of("a,\"b\"c"), doctest::Contains("in:1:6: text follows"), InputError);
}

TEST_CASE("an error names its field") {
    LineReader lines = LineReader::from_string("\né, x", "in");
    RowReader rows{lines};
    REQUIRE(rows.next());
    CHECK(std::string{rows.error("bad", 1).what()} == "in:2:4: bad");
}

TEST_CASE("written fields read back") {
    std::mt19937 random{2};
    for (const Separator separator : {Separator::comma, Separator::semicolon, Separator::tab, Separator::blanks}) {
        Cells table(200, std::vector<std::string>(3));
        std::string written;
        for (auto& row : table) {
            for (std::string& field : row) {
                for (auto length = random() % 4; length > 0; --length) {
                    field += "ab ,;\t\n\""[random() % 8];
                }
                append_field(written, field, separator);
                written += static_cast<char>(separator);
            }
            written.back() = '\n';
        }
        LineReader lines = LineReader::from_string(written);
        CHECK(rows_of(RowReader{lines, separator}) == table);
    }
}

TEST_CASE("a row has a limit of fields") {
    FieldSplitter splitter{Separator::comma};
    CHECK_THROWS_WITH_AS(splitter.split(std::string(FieldSplitter::max_fields, ','), "in", 3),
                         "in:3: the row has more than the limit of 10000000 fields", InputError);
}

TEST_CASE("a spreadsheet takes no text for a formula, and a table takes none for a comment") {
    for (const auto& [text, written] : {std::pair{"=1+1", "'=1+1"},
                                        {"@a,b", "\"'@a,b\""},
                                        {" -x", "' -x"},
                                        {"-1.5", "-1.5"},
                                        {"# 1", "\"# 1\""},
                                        {"a b", "a b"},
                                        {"", ""}}) {
        std::string row;
        append_csv_text(row, text);
        CHECK(row == written);
    }
}

TEST_CASE("only the empty cells at the end of a row are padding") {
    const std::vector<std::string_view> row{"", "a", "", ""};
    CHECK(without_empty_end(row).size() == 2);
}
