#include <forage/tour/formats.hpp>

#include <doctest/doctest.h>

namespace {

using forage::tour::no_leg;
using Costs = std::vector<std::vector<double>>;

forage::tour::InstanceFile read_tour(const std::string& text, const forage::tour::ReadOptions& options = {}) {
    auto lines = forage::text::LineReader::from_string(text);
    return forage::tour::read_instance(lines, options);
}

void check_refused(const std::string& text, std::size_t line, const std::string& cause) {
    CAPTURE(text);
    try {
        read_tour(text);
        FAIL("it was read");
    } catch (const forage::text::InputError& error) {
        CAPTURE(error.cause());
        CHECK(error.line() == line);
        CHECK(error.cause().find(cause) != std::string::npos);
    }
}

} // namespace

TEST_CASE("a matrix may have comments, commas, any diagonal and windows") {
    for (const char* text :
         {"2\n0 1.5\n3 0\n", "# two\n2\n-1 1.5 # out\n3\n-\n", "2,\n0,1.5\n3,0\n", "2\n0;1.5\n3;9"}) {
        CHECK(read_tour(text).instance.costs == Costs{{0, 1.5}, {3, 0}});
    }
    const auto stop = read_tour("2\n0 1\n1 0\n0 9\n2 4\n").instance.stops[1];
    CHECK((stop.name == "1" && stop.opens == 2 && stop.closes == 4));
    check_refused("5001\n", 1, "5000");
    check_refused("2\n0 1\n-1 0\n", 3, "negative");
    check_refused("2\n0 1,5\n1 0\n", 2, "'1,5'");
    check_refused("2\n0 1 7\n1 0\n", 2, "goes on");
    check_refused("2\n0 1\n1 0\n0 9\n", 4, "ends before");
    check_refused("2\n0 1\n1 0\n0 9\n5 4\n", 5, "before it opens");
}

TEST_CASE("TSPLIB's distances are rounded as it defines") {
    const auto distance = [](const std::string& type, const std::string& rows) {
        return read_tour("DIMENSION : 2\nEDGE_WEIGHT_TYPE : " + type + "\nNODE_COORD_SECTION\n" + rows)
            .instance.costs[0][1];
    };
    CHECK(distance("EUC_2D", "2 1.5 2\n1 0 0\n") == 3);
    CHECK(distance("EUC_2D", "1 0 0\n2 1 1\n") == 1);
    CHECK(distance("CEIL_2D", "1 0 0\n2 1 1\n") == 2);
    CHECK(distance("MAN_2D", "1 0 0\n2 1.3 -1.3\n") == 3);
    CHECK(distance("MAX_2D", "1 0 0\n2 1.3 -2.6\n") == 3);
    CHECK(distance("EUC_3D", "1 0 0 0\n2 1 2 2\n") == 3);
    CHECK(distance("ATT", "1 0 0\n2 10 0\n") == 4);
    CHECK(distance("GEO", "1 0 -0.30\n2 0 0.30\nEOF\n") == 112);
}

TEST_CASE("TSPLIB's matrices are read in each layout") {
    const std::string head = "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ";
    for (const auto& [layout, numbers] : {std::pair{"FULL_MATRIX", "9 1 2 1\n9 3 2 3 9"},
                                          {"UPPER_ROW", "1 2 3"},
                                          {"LOWER_ROW", "1 2 3"},
                                          {"UPPER_DIAG_COL", "0 1 0 2 3 0"},
                                          {"LOWER_DIAG_COL", "0 1 2 0 3 0"},
                                          {"UPPER_DIAG_ROW", "0 1 2 0 3 0"},
                                          {"LOWER_DIAG_ROW", "0 1 0 2 3 0"}}) {
        CHECK(read_tour(head + layout + "\nEDGE_WEIGHT_SECTION\n" + numbers).instance.costs ==
              Costs{{0, 1, 2}, {1, 0, 3}, {2, 3, 0}});
    }
    check_refused(head + "SPIRAL\n", 4, "SPIRAL");
    check_refused(head + "UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3\n4\n", 7, "more numbers");
    check_refused(head + "UPPER_ROW\nFIXED_EDGES_SECTION\n", 5, "FIXED_EDGES_SECTION");
    check_refused(head + "UPPER_ROW\nNODE_COORD_SECTION\n1 0 0\n1 2 2\n", 7, "new stop");
}

TEST_CASE("a spreadsheet's matrix may have names, a unit and missing legs") {
    const Costs costs{{0, 1, no_leg}, {3, 0, 4}, {no_leg, 5, 0}};
    for (const char* text : {",A,B,C\nA,0,1,\nB,3,0,4\nC,inf,5,0\n", "0,1,\n3,0,4\n,5,0\n", ",1,\n3,,4\n,5,\n",
                             "Roads\n\nkm;A;B;C;\nC;;5;-;\nA;-;1;;\nB;3,0;-;4;\n", ",7,8,9\n7,0,1,\n8,3,0,4\n9,,5,0\n",
                             "A B C\nA 0 1 inf\nB 3 0 4\nC inf 5 0\n", ",X,Y,Z\nX,0,1,\nY,3,0,4\nZ,,5,0\n"}) {
        CAPTURE(text);
        CHECK(read_tour(text).instance.costs == costs);
    }
    const auto file = read_tour("Distance (km),'=A,B\n'=A,0,1\nB,1,0\n");
    CHECK((file.unit == "km" && file.instance.stops[0].name == "=A"));
    check_refused(",A,B\nA,0,1\nC,1,0\n", 3, "'C' has a row but no column");
    check_refused("km,A,B\nAy,0,1\nB,1,0\n", 2, "'Ay' has a row but no column");
    CHECK_THROWS(read_tour("n/a,2,9,1\n2,0,6,1\n9,6,0,1\n1,1,1,0\n"));
    check_refused(",A,B\nA,0,1\n", 1, "'B' has a column but no row");
    check_refused(",A,B\nA,0\nB,1,0\n", 2, "needs 2");
    check_refused("1,0,0\n2,3,4\n3,3,0\n", 2, "diagonal");
    check_refused("0,1,2\n1,0,2\n", 0, "3 columns but 2 rows");
    check_refused(",2,9\n2,,6\n9,6,\n", 1, "names or costs");
    check_refused("0 1\n1 0\n", 1, "two stops or a matrix");
}

TEST_CASE("a table may give times by the clock, and needs no names") {
    const auto file = read_tour("Y;Note;Name;X;Opens;Closes;Service\n0;;A;0\n4;;B;3;9:30;1:15:00 PM;0:30\n");
    const auto& stop = file.instance.stops[1];
    CHECK((stop.name == "B" && stop.opens == 9.5 && stop.closes == 13.25 && stop.service == 0.5));
    CHECK((file.instance.costs[0][1] == 5 && file.has_clock_times));
    CHECK(read_tour("lat,lon,name\n60,179.5,A\n60,-179.5,B\n").instance.costs[0][1] == doctest::Approx(55.5969));
    CHECK(read_tour("2024\nname,x,y\nA,0,0\n", {.skip_rows = 1}).instance.stops.size() == 1);
    CHECK(read_tour("7,0,0\n8,3,4\n", {.columns = "1,2,3"}).instance.costs[1][0] == 5);
    CHECK(read_tour("0 0\n3 4\n").instance.stops[1].name == "2");
    CHECK(read_tour("A,0,0\nA,3,4\n").instance.costs[1][0] == 5);
    CHECK(read_tour("id,city,address,x,y\n1,Ely,Mill Lane,0,0\n").instance.stops[0].name == "Mill Lane");
    CHECK(read_tour("name,x,y,closing time\nA,0,0,5\n").instance.stops[0].closes == 5);
    CHECK(read_tour("x,y,start,end\n0,0,22:00,2:00\n").instance.stops[0].closes == 26);
    CHECK(read_tour("x,y,ordered\n0,0,9:00\n", {.columns = "ignore=ordered"}).instance.stops.size() == 1);
    check_refused("x,y,slot\n0,0,9:00-12:00\n", 2, "'slot'");
    check_refused("x,y,service,opens\n0,0,15,\n1,1,0,9:00\n", 2, "'15' has no unit");
    check_refused("name,x,y,opens,closes\nShop,0,0,9:00,5:00\n", 2, "'Shop' closes before");
    check_refused("name,x,y\nA,1,2\nB,2,2\nTotal,3,4\n", 4, "adds up");
    check_refused("name,lat,lon\nA,91,0\n", 2, "latitude");
    check_refused("name,x,lat\nA,1,0\n", 1, "lat and lon");
    check_refused("name,x,y,opens\nA,0,0,9:75\n", 2, "'9:75'");
    check_refused("name,x,y,service\nA,0,0,-1\n", 2, "negative");
}

TEST_CASE("a large table keeps no matrix") {
    std::string text = "x,y\n";
    for (int stop = 0; stop < 600; ++stop) {
        text += std::to_string(stop) + ",0\n";
    }
    const auto instance = read_tour(text).instance;
    CHECK((instance.costs.empty() && instance.cost(599, 9) == 590));
}

TEST_CASE("legs are matched to stops by name, or else by order") {
    const auto costs = [](const std::string& stops, const std::string& legs) {
        auto table = forage::text::LineReader::from_string(stops);
        auto matrix = forage::text::LineReader::from_string(legs);
        return forage::tour::read_instance(table, matrix).instance.costs;
    };
    const std::string roads = ",A,B,C\nA,0,1,2\nB,3,0,4\nC,5,6,0\n";
    CHECK(costs("stop,closes\nC,\nA,9\nC,\n", roads) == Costs{{0, 5, 0}, {2, 0, 2}, {0, 5, 0}});
    CHECK(costs("Quay\nMill\n", "0,1\n3,0\n") == Costs{{0, 1}, {3, 0}});
    CHECK_THROWS_WITH(costs("name\nA\nD\n", roads), "the matrix has no stop 'D'");
    CHECK_THROWS_AS(costs("name\nA\nB\n", "2\n0 1\n1 0\n0 9\n0 9\n"), forage::text::InputError);
}
