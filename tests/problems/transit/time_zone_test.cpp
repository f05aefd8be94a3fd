#include <forage/text/error.hpp>
#include <forage/transit/time_zone.hpp>

#include <doctest/doctest.h>

namespace forage::transit {

TEST_CASE("times are local unless they have an offset, and know when the clocks change") {
    const TimeZone zone{"America/New_York"};
    const Time now = zone.parse("2024-05-06T23:30", {});
    const auto again = [&](std::string_view text) { return zone.format(zone.parse(text, now)); };
    CHECK(again("8:05") == "2024-05-06T08:05:00-04:00");
    CHECK(again("2024-01-06 08:05:09") == "2024-01-06T08:05:09-05:00");
    CHECK(again("2024-05-06T11:00Z") == "2024-05-06T07:00:00-04:00");
    CHECK(again("2024-05-06T11:00:07.900Z") == "2024-05-06T07:00:07-04:00");
    CHECK(again("12:00-0500") == "2024-05-06T13:00:00-04:00");
    CHECK(again("2024-05-06T11:00+05:30") == "2024-05-06T01:30:00-04:00");
    CHECK(again("2024-11-03T01:30") == "2024-11-03T01:30:00-04:00");
    CHECK(zone.format(zone.start_of_service(zone.date_of(zone.parse("2024-03-10T09:00", now)))) ==
          "2024-03-09T23:00:00-05:00");
    for (const char* const wrong : {"2024-03-10T02:30", "2024-02-30T08:00", "2024-05-06", "24:00", "8", "8:5",
                                    "24-05-06T08:00", "08:00+", "8:00 pm", ""}) {
        CHECK_THROWS_AS((void)zone.parse(wrong, now), text::InputError);
    }
    for (const char* const unknown : {"Mars/Base", "Europe", "/etc/localtime", "localtime", "posixrules"}) {
        CHECK_THROWS_AS(TimeZone{unknown}, std::invalid_argument);
    }
}

} // namespace forage::transit
