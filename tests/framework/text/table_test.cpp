#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <doctest/doctest.h>

#include <utility>

namespace forage::text::table_tests {

const std::vector<Column> edges{{"from", "source origin fromnodeid", "u start"},
                                {"to", "target destination tonodeid", "v end"},
                                {.name = "weight", .is_number = true, .is_optional = true}};

/// Returns the rows as `a>b>2 `, and an error in place of its row.
std::string cells_of(Table table, std::size_t columns) {
    std::string cells;
    while (true) {
        try {
            if (!table.next()) {
                return cells;
            }
            for (std::size_t column = 0; column < columns; ++column) {
                cells.append(column == 2 ? table.number(column) : table[column])
                    .append(column + 1 < columns ? ">" : " ");
            }
        } catch (const InputError& error) {
            cells.append(error.what()).append(" ");
        }
    }
}

std::string read(std::string_view content, const TableOptions& options = {},
                 const std::vector<Column>& columns = edges) {
    auto lines = LineReader::from_string(content, "t");
    try {
        return cells_of({lines, columns, options}, columns.empty() ? 3 : columns.size());
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST_CASE("a table reads alike however it is saved") {
    for (const std::string content : {"a b 2\nb c 3",
                                      "# one, \"two\n\na\tb\t2\n# x\nb\tc\t3\n",
                                      "a b 2 # x, y\nb c 3 # z, w\n",
                                      "a|b|2\nb|c|3",
                                      "Weight;Target;Source\n2;b;a\n;;\n3;c;b\n",
                                      "Roads from north to south\nFrom stop,To stop,Weight\na,b,2\nb,c,3\n",
                                      "Roads,,\n,,\nu,v,weight\na,b,2\nb,c,3\n",
                                      "sep=;\na;b;2\nb;c;3\n",
                                      ",source,target,weight\n0,a,b,2\n1,b,c,3\n",
                                      "to_station,from_station,Weight (kg)\nb,a,2\nc,b,3\n",
                                      "EndStop;StartStop;weights\nb;a;2\nc;b;3\n",
                                      "# FromNodeId\tToNodeId\na\tb\t2\nb\tc\t3\n",
                                      "# to from km\nb a 2\nc b 3\n",
                                      "#to,from\nb,a,2\nc,b,3\n",
                                      "# Roads from here to there\na b 2\nb c 3\n",
                                      "# id,source,target,weight\n1,a,b,2\n2,b,c,3\n",
                                      "#,from,to,weight\n1,a,b,2\n2,b,c,3\n",
                                      "#my road network\na b 2\n#####\nb c 3\n",
                                      "% a\n%%\na b 2\nb c 3\n",
                                      "a,b\u00a0,2\n\u200bb,c,3\n",
                                      "a\t\tb\t2\nb\tc\t3\n",
                                      "from to weight (kg)\na b 2\nb c 3\n",
                                      "```\n| from | to | weight |\n|---|:-:|--:|\n| a | b | 2 |\n| b | c | 3 |\n```\n",
                                      "from,to,\na,b,2\nb,c,3\n",
                                      "\"from\",\"to\",\"weight\n(kg)\",note,\na,b,2,\"x\n\",y\nb,c,3\n",
                                      "source,target,weight,2020\na,b,2,1\nb,c,3,1\n",
                                      "a b 2 #x\nb c 3\n",
                                      "from to color weight\na b #f00 2\nb c #00f 3\n",
                                      "start,end,from,to,weight\n7,8,a,b,2\n7,8,b,c,3\n"}) {
        CAPTURE(content);
        CHECK(read(content) == "a>b>2 b>c>3 ");
    }
    CHECK(read("e\u0301,\u212b") == "é>Å> ");
}

TEST_CASE("names that could be headings stay data") {
    CHECK(read("source target 5\n") == "source>target>5 ");
    CHECK(read("target,source,2020\nb,a,1\n") == "a>b> ");
    CHECK(read("# to weight from\nv 5 u\n") == "u>v>5 ");
    CHECK(read("s u\nu v\n") == "s>u> u>v> ");
    CHECK(read("u1 v1\n") == "u1>v1> ");
    CHECK(read("Mile End,Start Hill\n") == "Mile End>Start Hill> ");
    CHECK(read("from,to,weight\n#2,c,1\n#note\n") == "#2>c>1 ");
    CHECK(read("\"#2\",c,1\n") == "#2>c>1 ");
}

TEST_CASE("what has two readings is an error that says what to type") {
    for (const auto& [content, advice] :
         {std::pair{"a,b,1\nfrom,to,weight\nb,c,1\n", "t:1: this row is too full for a title"},
          {"1,10,20,5\n", "--columns"},
          {"\"from\" \"to\"\n\"1\" 2 7\n", "t:2: the row has 3 fields, but the header has 2"},
          {"2\n1\n0 1 5\n", "--skip-rows 1"},
          {"a,b,1\n#2,c,1\n", "t:2: '#2,c,1' may be a row or a comment"},
          {"#2,c,1\nfrom,to,weight\n", "t:1: '#2,c,1' may be"},
          {"u v\nu w\n", "t:2:1: 'u' is also in the header"},
          {"source,origin,target\n", "both 'source' and 'origin'"},
          {"source,from_stop,to_stop\n", "--columns from=HEADING"},
          {"ziel,from\na,b\n", "no header names the column 'to'"},
          {"| a | b |\n|---|---|\n| c | d |\n", "t:1: this header does not name the columns"},
          {"# edges from to\n1 2 5\n", "t:1: this comment may name the columns"},
          {"a;b;1,500\nb;c;400\n", "t:1:5: the mark in '1,500'"},
          {"a\tb\t1,500\nb\tc\t0.5\n", "'1,500'"},
          {"a;b;1.500\n", "'1.500'"},
          {"a;b;2,5\nb;c;1.500\n", "'1.500'"}}) {
        CAPTURE(read(content));
        CHECK(read(content).find(advice) != std::string::npos);
    }
    CHECK(read("1,2,3,4", {.flag_prefix = "--pairs-"}).ends_with("with --pairs-skip-rows 1 "));
}

TEST_CASE("any cell settles the decimal mark") {
    CHECK(read("a;b;1,500\nb;c;0,25\n") == "a>b>1.500 b>c>0.25 ");
    CHECK(read("a;b;1.500\nb;c;1234.567\n") == "a>b>1.500 b>c>1234.567 ");
    CHECK(read("a\tb\t1.500\n") == "a>b>1.500 ");
    CHECK(read("a,b,\"1,5\"\n") == "a>b>1,5 ");

    auto lines = LineReader::from_string("52.520;13,405\n");
    Table table = Table::cells(lines);
    REQUIRE(table.next());
    CHECK(table.degrees(0) == "52.520");
    CHECK(table.degrees(1) == "13.405");
    CHECK_FALSE(table.next());
}

TEST_CASE("options say what a file cannot") {
    for (const char* columns : {"q,p,km", "to=p,from=Q,weight=km", "source=q, target=2, weight=4"}) {
        CHECK(read("Roads\nn,p,q,km\n1,a,b,9\n", {.columns = columns}) == "b>a>9 ");
    }
    CHECK(read("from,to,km\na,b,9\n", {.columns = "weight=km"}) == "a>b>9 ");
    CHECK(read("1 b a 7\n", {.columns = "3,2,1"}) == "a>b>1 ");
    CHECK(read("from to\n1 2 7\n", {.columns = "2,3"}) == "2>7> ");
    CHECK(read("3 2 1\n1 2 4\n", {.skip_rows = 1}) == "1>2>4 ");
    CHECK(read("a,b\nfrom,to\n", {.skip_rows = 0}) == "a>b> from>to> ");
    for (const char* columns :
         {"2", "1,1", "0,1", "1,9", "p,z", "1,2,3,4", "via=p", "from=p,from=q", "from=p,q", "p,p"}) {
        CAPTURE(columns);
        CHECK(read("n,p,q,km\n1,a,b,9\n", {.columns = columns}).find("--columns") != std::string::npos);
    }
}

TEST_CASE("a table tells its reader what else it holds") {
    auto lines = LineReader::from_string("Stops\n# by hand\nLatitude;note;Länge\n\"1\";x;2\n");
    Table table{lines, {{"x", "lon"}, {"y", "lat latitude"}}, {.columns = "lon=Länge"}};
    REQUIRE(table.next());
    CHECK(table.role(0) == "lon");
    CHECK(table.role(1) == "latitude");
    CHECK(table.heading(0) == "Länge");
    CHECK(table.other_fields() == std::vector<std::size_t>{1});
    CHECK((table.is_quoted(1) && !table.is_quoted(0)));
    REQUIRE(table.comments().size() == 2);
    CHECK(table.comments()[1].text == "# by hand");
}

TEST_CASE("one column is never split on blanks") {
    const std::vector<Column> stops{{"stop", "name stopname"}};
    CHECK(read("Bus stop\nOld Mill\n", {}, stops) == "Bus stop Old Mill ");
    CHECK(read("Stop name\nMill, Upper\n\"Quay\"\n", {}, stops) == "Mill, Upper Quay ");
    CHECK(read("Stop 1 north\nStop 2 south\n", {}, stops) == "Stop 1 north Stop 2 south ");
    CHECK(read("id,name\n1,Old Mill\n", {}, stops) == "Old Mill ");
}

TEST_CASE("bare cells keep their place") {
    CHECK(read("# km\n;A;B\nA;0;1,5\n;;\n#12;;\"2\"\n", {}, {}) == ">A>B A>0>1.5 #12>>2 ");
}

TEST_CASE("a batch goes on after a bad row, and waits for none") {
    CHECK(read("from,to\na,\"b\nc\nd,e\n", {.is_batch = true}) ==
          "t:2:3: this quote is never closed t:3: the row has no 'to' d>e> ");
    auto broken = LineReader::from_function(
        [is_first = true](char* buffer, std::size_t size) mutable {
            return std::exchange(is_first, false) ? std::string_view{"a,b\nc"}.copy(buffer, size)
                                                  : throw InputError{"lost"};
        },
        "pipe");
    CHECK(cells_of({broken, edges, {.is_batch = true}}, 2) == "a>b lost ");
    std::size_t pulls = 0;
    auto lines = LineReader::from_function(
        [&](char* buffer, std::size_t size) {
            ++pulls;
            return std::string_view{"a,b\n"}.copy(buffer, size);
        },
        "pipe");
    Table table{lines, edges, {.is_batch = true}};
    CHECK((table.next() && pulls == 1));
}

TEST_CASE("plain CSV has no comments and no titles") {
    const auto csv = [](std::string_view content) {
        auto lines = LineReader::from_string(content, "t");
        return cells_of(Table::csv(lines, {{"stop_id"}, {.name = "code", .is_optional = true}}), 2);
    };
    CHECK(csv("code, stop_id\n# 1,a;b\n\n2\n3,c,more\n") == "a;b># 1 >2 c>3 ");
    CHECK_THROWS_WITH(csv("code\n"), "t:1: the header has no column 'stop_id'");
}

TEST_CASE("plain cells have no comments") {
    auto lines = LineReader::from_string("# . #\n\n- - -\n");
    CHECK(cells_of(Table::plain(lines, Separator::blanks), 3) == "#>.># ->->- ");
}

TEST_CASE("whole numbers may have a point and an exponent") {
    for (const char* thirty : {"30", "30.", "30.0", "30.000000", "3.000000000000000000e+01", "300E-1", "+.3e2"}) {
        CHECK(parse_whole(thirty) == 30);
    }
    CHECK(parse_whole("-9007199254740993.0") == -9007199254740993);
    CHECK(parse_whole("-0.0e+00") == 0);
    for (const char* other : {"3.000", "3.5", "3e-1", "1e19", "1.00000000000000000001", "e", ""}) {
        CHECK_FALSE(parse_whole(other));
    }
}

} // namespace forage::text::table_tests
