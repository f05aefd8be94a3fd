#include <forage/text/error.hpp>
#include <forage/transit/stop_names.hpp>

#include <doctest/doctest.h>

namespace stop_names_test {

using namespace forage::transit;
using Stops = std::vector<StopNumber>;

Feed named_stops() {
    Feed feed;
    feed.stops = {{.id = "a", .name = "Café  Rio", .place = Place{40, 0}},
                  {.id = "Mill", .name = "Łódź Straße", .place = Place{41, 0}},
                  {.id = "m1", .name = "Mill", .place = Place{42, 0}},
                  {.id = "m2", .name = "MILL", .place = Place{42.008, 0}},
                  {.id = "lane", .name = "Mill Lane"},
                  {.id = "o1", .name = "Oak", .place = Place{43, 0}},
                  {.id = "o2", .name = "Oak", .place = Place{43.006, 0}},
                  {.id = "o3", .name = "Oak", .place = Place{42.994, 0}},
                  {.id = "hub", .name = "Union Sq - 14 St", .is_station = true, .platforms = {9}},
                  {.id = "hub1", .name = "Union Sq - 14 St", .station = 8}};
    feed.routes = {"X"};
    feed.calls = {{.stop = 6}, {.stop = 9}};
    feed.trips = {{.call_count = 2}, {.call_count = 2}};
    return feed;
}

std::string refusal(const StopNames& names, std::string_view text, bool with_hint = true) {
    try {
        static_cast<void>(names.find(text, with_hint));
    } catch (const forage::text::InputError& error) {
        return error.what();
    }
    return {};
}

TEST_CASE("a stop is an id, else a whole name, else part of one name") {
    const Feed feed = named_stops();
    const StopNames names{feed};
    CHECK(names.find("Mill") == Stops{1});
    CHECK(names.find("mill") == Stops{2, 3});
    CHECK(names.find("l la") == Stops{4});
    CHECK(names.find("union") == Stops{8, 9});
}

TEST_CASE("case, accents and blanks do not matter in a stop's name") {
    const Feed feed = named_stops();
    const StopNames names{feed};
    for (const char* text : {"cafe rio", " CAFÉ RIO ", "Cafe\u0301", "café\u00a0rio"}) {
        CHECK(names.find(text) == Stops{0});
    }
    CHECK(names.find("lodz strasse") == Stops{1});
}

TEST_CASE("accents tell names apart that are otherwise the same") {
    Feed feed;
    feed.stops = {{.id = "1", .name = "Åby"}, {.id = "2", .name = "Aby"}, {.id = "3", .name = "ÅBY"}};
    const StopNames names{feed};
    CHECK(names.find("A\u030aby") == Stops{0, 2});
    CHECK(names.find("aby") == Stops{1});
    CHECK(names.find("Äby") == Stops{0, 1, 2});
}

TEST_CASE("an ambiguous stop is refused with its candidates") {
    const Feed feed = named_stops();
    const StopNames names{feed};
    CHECK(refusal(names, "oak").ends_with("1 km apart; give an id:\n  o1  Oak\n  o2  Oak  (X)\n  o3  Oak"));
    CHECK(refusal(names, "mil").ends_with("\n  m1  Mill\n  m2  MILL\n  lane  Mill Lane"));
    CHECK(refusal(names, " ").ends_with("is missing"));
}

TEST_CASE("a mistyped stop gets the nearest name") {
    const Feed feed = named_stops();
    const StopNames names{feed};
    CHECK(refusal(names, "Mull").ends_with("did you mean 'Mill'?"));
    for (const char* text : {"Union Square", "14 St Union", "Unoin"}) {
        CHECK(names.nearest(text) == 8);
    }
    CHECK(refusal(names, "Mull", false).ends_with("'Mull'"));
    CHECK(refusal(names, "zzz\xff").starts_with("no stop"));
}

TEST_CASE("a list of stops has stations in place of their platforms") {
    const Feed feed = named_stops();
    const StopNames names{feed};
    CHECK(names.containing("") == Stops{0, 1, 2, 3, 4, 5, 6, 7, 8});
    CHECK(names.containing("ST") == Stops{1, 8});
    CHECK(names.routes_at(8).size() == 1);
    CHECK(names.routes_at(0).empty());
}

} // namespace stop_names_test
