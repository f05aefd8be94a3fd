#include <forage/common/formats.hpp>

#include <doctest/doctest.h>

using namespace forage;

namespace {

Map map_of(std::string_view written) {
    auto lines = text::LineReader::from_string(written, "map");
    return read_map(lines);
}

} // namespace

TEST_CASE("plain rows and Moving AI files give the same map") {
    const Grid<Terrain> wanted{{Terrain::free, Terrain::wall, Terrain::wall},
                               {Terrain::free, Terrain::free, Terrain::free}};
    for (const char* written :
         {".##\n...", "\n.## \r\n\r\n...\r\n", "type octile\nheight 2\nwidth 3\nmap\n.@T\nGS.\n",
          "Type octile\nWidth 3\nHeight 2\nMap\n.OO\n...\n", ".tw\ngs.", "s,o,t\n.,.,g", "['gwo', '..s']"}) {
        CHECK(map_of(written).terrain() == wanted);
    }
}

TEST_CASE("a map may be 0 and 1, CSV or nested lists") {
    for (const char* written : {"011\n000", "0,1,1\n0,0,0\n,,", "0;1;1;\n0;0;0;", " 0 1\t1\n 0 0 0", ". # #\n. . .",
                                "\".##\"\n\"...\"", "\"0\",\"1\",\"1\"\n0,0,0", "0.0 1.000e+00 1.0\n0.0 0.0 0.0",
                                "maze = [\n [0, 1, 1],\n [0, 0, 0],\n]", "['.##', '...']"}) {
        CAPTURE(written);
        CHECK(map_of(written).terrain() == map_of(".##\n...").terrain());
    }
}

TEST_CASE("a diagonal needs both cells beside it free") {
    const Map map = map_of("..#\n...");
    CHECK(map.can_step({0, 0}, {1, 1}));
    CHECK_FALSE(map.can_step({0, 1}, {1, 1}));
    CHECK_FALSE(map.can_step({1, 2}, {-1, -1}));
    CHECK_FALSE(map.can_step({0, 1}, {0, 1}));
    CHECK_FALSE(map.can_step({0, 0}, {-1, 0}));
}

TEST_CASE("a bad map is refused with its place") {
    const auto refused = [](const char* written, const char* message) {
        CHECK_THROWS_WITH_AS(map_of(written), doctest::Contains(message), text::InputError);
    };
    refused("...\n..", "map:2: this row has 2 cells, but the first has 3");
    refused("...\n.é.", "map:2:2: 'é' is not a map cell");
    refused("", "no rows");
    refused("height 2000000000\nwidth 2000000000\nmap\n...", "map:4: this row has 3 cells");
    refused("height 2000000000\nwidth 3\nmap\n...", "ends after 1 rows");
    refused("height 1\nwidth 1\nmap\n.\n.", "map:5: the map has more rows");
    refused("height -1", "map:1: the height must be");
    refused("type hex\nmap\n.", "map:1: the type must be 'octile'");
    refused(".0", "map:1:2: '0' is not a map cell; write '.'");
    refused("00\n0O", "map:2:2: 'O' is not a map cell; write 0");
    refused("0,1\n0,2", "map:2:3: '2' is not a map cell");
    refused("0,,1", "map:1:3: '' is not a map cell");
    refused("01 00", "'01' is not a map cell");
    refused("[[0, 1],\n [0]]", "map:2:4: this row has 1 cells");
    refused("[0, 1]", "a list of rows");
    refused("[[]]", "no cells");
}

TEST_CASE("positions are ROW,COL") {
    CHECK(parse_position("2,-1") == Position{2, -1});
    CHECK(parse_position(" (2, 1) ") == Position{2, 1});
    for (const char* bad : {"", "2", "2,", "1,2,3", "1.5,2", "(1,2]"}) {
        CHECK_THROWS_AS((void)parse_position(bad), text::InputError);
    }
}

TEST_CASE("require_free says why a cell is not free") {
    const Map map{Grid<Terrain>{{Terrain::free, Terrain::wall}}};
    CHECK_NOTHROW(map.require_free({0, 0}, "door"));
    CHECK_THROWS_WITH(map.require_free({0, 1}, "door"), "the door at row 0, column 1 is in a wall");
    CHECK_THROWS_WITH(map.require_free({1, 0}, "door"), doctest::Contains("is outside the map of 1 rows"));
}
