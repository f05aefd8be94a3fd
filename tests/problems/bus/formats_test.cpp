#include <forage/bus/formats.hpp>

#include <doctest/doctest.h>

#include <string>

using namespace forage;
using namespace forage::bus;

namespace {

Timetable timetable_of(std::string_view written) {
    auto lines = text::LineReader::from_string(written, "stops");
    return read_timetable(lines);
}

void check_schedule_refused(const std::string& written, const char* message, Time time = 0) {
    CAPTURE(written.substr(0, 40));
    CHECK_THROWS_WITH_AS(parse_schedule(written)(time), doctest::Contains(message), text::InputError);
}

} // namespace

TEST_CASE("schedules follow Python") {
    const std::pair<const char*, Position> at_time_7[] = {
        {"lambda t: (1, t-3)", {1, 4}},
        {"lambda now: [now, -now,]", {7, -7}},
        {"-t // 2, -t % 3", {-4, 2}},
        {"t // -2, t % -3", {-4, -2}},
        {"-2**2, 2**3**2", {-4, 512}},
        {"(-2)**63, 0**0", {INT64_MIN, 1}},
        {"(-2)**63 % -1, (-1)**(10**18 + t)", {0, -1}},
        {"1 < t < 5, 9 > t >= 7 != 8", {0, 1}},
        {"0 or t, t and 3", {7, 3}},
        {"not t == 3, not () and 5", {1, 5}},
        {"1 or 1 // 0, t < 0 < 1 // 0", {1, 0}},
        {"1 if t > 9 else 2 if t > 5 else 1 // 0, 4", {2, 4}},
        {"[(1, 2), (3, 4)][t % 2]", {3, 4}},
        {"[5, 6, 7][-1], (t,)[0]", {7, 7}},
        {"abs(3 - t), max([1, t, 2]) + min(t, 4, 9)", {4, 11}},
        {"min((t, 1), (t, 0), (8, -1))", {7, 0}},
        {"(t,) + (1,)", {7, 1}},
        {"([0] * 3 + 2 * [t])[3], [1] == (1,)", {7, 0}},
        {"t in (1, 7), t not in [7]", {1, 0}},
        {"1_000 + True, 0x1f + 0b11 + 0o7", {1001, 41}},
    };
    for (const auto& example : at_time_7) {
        CAPTURE(example.first);
        CHECK(parse_schedule(example.first)(7) == example.second);
    }
}

TEST_CASE("bad syntax is refused with its column") {
    check_schedule_refused("1, t-", "schedule:1:6: expected a value, found the end");
    check_schedule_refused("1, t/2", "schedule:1:5: '/' is not allowed; divide whole numbers with '//'");
    check_schedule_refused("1, t << 1", "schedule:1:6: a shift is not allowed");
    check_schedule_refused("1, x", "found 'x'");
    check_schedule_refused("1, 2t", "needs a *");
    check_schedule_refused("1, 0.5", "not a whole number");
    check_schedule_refused("1, 07", "leading zero");
    check_schedule_refused("1, 9223372036854775808", "64 bits");
    check_schedule_refused("1, 1 + not t", "found 'not'");
    check_schedule_refused("(1, t", "expected ')'");
    check_schedule_refused("1, t if t", "expected 'else'");
    check_schedule_refused("1, abs(1, 2)", "abs takes one value");
    check_schedule_refused("", "expected a value");
}

TEST_CASE("a schedule without a value names the time") {
    check_schedule_refused("0, 1 // (5-t)", "schedule:1:6: at time 5: division by zero", 5);
    check_schedule_refused("0, 2**t", "at time 63: overflow", 63);
    check_schedule_refused("0, (-2)**63 // -1", "overflow");
    check_schedule_refused("0, abs((-2)**63)", "overflow");
    check_schedule_refused("0, 1**(t-1)", "negative power");
    check_schedule_refused("0, [1, 2][t]", "index 2 is out of range", 2);
    check_schedule_refused("1, 2, 3", "found 3");
    check_schedule_refused("t", "found 1");
    check_schedule_refused("t, (1, 2)", "must be numbers");
    check_schedule_refused("t, (1,) < 2", "cannot compare");
}

TEST_CASE("schedules have limits") {
    std::string sum = "0, t";
    for (int count = 0; count < 2000; ++count) {
        sum += "+t";
    }
    check_schedule_refused(sum, "limit of 1000");
    check_schedule_refused(std::string(5000, '(') + "1", "limit of 200");
    check_schedule_refused(std::string(5000, '-') + "1", "limit of 200");
    check_schedule_refused("[[0] * 999] * 999", "limit of 100000");
    CHECK(parse_schedule("[] * 10**18 or (1, 2)")(0) == Position{1, 2});
}

TEST_CASE("timetables are read as people write them") {
    const std::vector<Moment> wanted{{2, {5, -6}}, {9, {3, 4}}};
    for (const char* written :
         {"9,3,4\n2,5,-6", "t,y,x\n9,3,4\n2,5,-6", "time;row;col\n9;3;4\n;;\n2;5;-6;", " 9 3\t4\n2 5 -6",
          "Col,Time (s),Row\n4,9,3\n-6,2,5", "Line A\nStep,R,C\n\"9\",3.0,4\n# late\n2,5,-6",
          "Bus time table\ntime (s) col row\n9 4 3\n2 -6 5", "# col,row,t\n4,3,9\n-6,5,2",
          "# two stops a day\n# t col row\n9 4 3\n2 -6 5", "bus_col,bus_row,times\n4,3,9\n-6,5,2",
          "time,(note),row,col\n9,0,3,4\n2,0,5,-6", "\t9\t3\t4\n\t2\t\t5\t-6",
          ",bus,time,row,col,note\n0,A,9,3,4,\n1,B,2,5,-6,late"}) {
        CAPTURE(written);
        CHECK(timetable_of(written).stops() == wanted);
    }
}

TEST_CASE("a bad timetable is refused with its place") {
    const auto refused = [](const char* written, const char* message) {
        CHECK_THROWS_WITH_AS(timetable_of(written), doctest::Contains(message), text::InputError);
    };
    refused("7,seven,0\n1,1,1", "stops:1:3: the row must be a whole number, not 'seven'");
    refused("1,1,1\n-1,0,0", "stops:2:1: the time must be a whole number from 0");
    refused("1;1.000;1", "not '1.000'");
    refused("1,1,1\n1,2", "stops:2: the row has no 'col'");
    refused("1,2,3,4", "the row has 4 fields");
    refused("t,x,y\n1,2,3", "name them row and col");
    refused("Bus time table\n1 2 3", "--columns");
    refused("Line A\nrow,col,Zeit\n1,2,3", "--columns");
    refused("bus,line,row,col\n1,2,3,4", "--columns");
    refused("minute,row,col\n1,2,3", "--columns");
    refused("time,x_coord,y_coord\n1,2,3", "x and y");
    refused("# t x y\n1 2 3", "stops:1: x and y");
    refused("time (s) x y\n1 2 3", "x and y");
    refused("time,row,col\nnoon,A,B\n1,2,3", "stops:2:1: the time must be");
    refused("time,row,row\n1,2,3", "--columns");
    refused("time,row,col\n", "no rows");
}
