#include "run_forage.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>

namespace forage::transit {
plugin::Plugin make_plugin();
} // namespace forage::transit

namespace plugin_test {

using forage::testing::contains;
using forage::testing::fails_with;
using forage::testing::Run;
using forage::testing::ScratchFile;

Run in_town(const std::string& verb, std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), {"transit", verb, "data/transit/fernhaven"});
    return forage::testing::run_forage(forage::transit::make_plugin(), words, input);
}

Run to_university(std::vector<std::string> words) {
    words.insert(words.begin(), {"--from", "lighthouse", "--to", "univ"});
    return in_town("solve", words);
}

TEST_CASE("each algorithm gives a journey's legs as JSON") {
    for (const char* algorithm : {"astar", "dijkstra"}) {
        const Run run = to_university({"--at", "2030-06-03T08:00", "--algorithm", algorithm, "--json"});
        CHECK(run.code == 0);
        CHECK(run.err.empty());
        CHECK(contains(
            run.out,
            R"("arrival":"2030-06-03T08:37:08+01:00","seconds":2228,"rides":2,"legs":[{"mode":"ride","from":"light")"));
        CHECK(contains(run.out, R"("trip":"tram-north","route":"T"},{"mode":"walk","from":"mill","to":"uni")"));
    }
    CHECK(contains(to_university({"--at", "2030-06-03T08:00", "--compare"}).out, "dijkstra"));
}

TEST_CASE("people read routes, walks and waits") {
    const Run run = to_university({"--arrive-by", "2030-06-03T08:40"});
    for (const char* part : {"Monday 3 June 2030, 08:05 to 08:37", "ride 1 towards Hospital (12 min, 3 stops)", "wait ",
                             "Central Station, Platform 1", "change platforms", "walk 310 m"}) {
        CHECK_MESSAGE(contains(run.out, part), run.out);
    }
    const Run overnight = to_university({"--at", "2030-06-03T23:00"});
    CHECK(contains(overnight.out, "This leaves after a wait of 7 h 5 min."));
    const Run on_foot = in_town("solve", {"--from", "uni", "--to", "cafe", "--at", "2030-06-03T07:50"});
    CHECK(contains(on_foot.out, "07:55 to 08:04: 9 min, 1 ride"));
    const Run late = in_town("solve", {"--from", "uni", "--to", "harbour", "--at", "2030-06-07T23:30"});
    CHECK(contains(late.out, "ride Night Owl towards Lighthouse"));
    CHECK(contains(late.out, "00:08  Harbour  (Saturday 8 June 2030)"));
    CHECK(in_town("solve", {"--from", "uni", "--to", "uni"}).out == "You are at University already.\n");
}

TEST_CASE("without a journey, people are told what to try") {
    const Run run = to_university({"--at", "2030-06-03T08:00", "--within", "10"});
    CHECK(run.code == 1);
    CHECK(contains(run.out, "No journey from Lighthouse to University in the 10 min after"));
    CHECK(contains(run.out, "--within"));
}

TEST_CASE("a request that makes no sense is refused with its cause") {
    CHECK(fails_with(to_university({"--at", "2110-01-01T08:00"}), "2099-12-31"));
    CHECK(fails_with(to_university({"--at", "soon"}), "--at"));
    CHECK(fails_with(to_university({"--at", "08:00", "--arrive-by", "09:00"}), "exclude"));
    CHECK(fails_with(to_university({"--queries", "-"}), "exclude"));
    CHECK(fails_with(to_university({"--within", "99999"}), "--within"));
    CHECK(fails_with(to_university({"--walk", "-1"}), "--walk"));
    CHECK(fails_with(in_town("solve", {"--from", "uni"}), "--to"));
    CHECK(fails_with(in_town("solve", {"--from", "Harbor", "--to", "uni"}), "'Harbour'"));
}

TEST_CASE("a batch of journeys goes on past a bad row") {
    const Run run =
        in_town("solve", {"--queries", "-", "--json"},
                "light,uni\n\"Fish Market\", cafe corner ,2030-06-03T08:00,,\nlight,uni,2110-01-01T08:00\n");
    CHECK(fails_with(run, "<stdin>:1: the row has no 'time'"));
    CHECK(contains(run.err, "<stdin>:3:"));
    CHECK(contains(run.out, R"("to":"cafe corner","time":"2030-06-03T08:00","departure":"2030-06-03T08:12:00+01:00")"));
}

TEST_CASE("a batch of journeys may be written as a spreadsheet saves it") {
    const Run plain = in_town("solve", {"--queries", "-", "--json"}, "light,uni,2030-06-03T08:00\n");
    REQUIRE(plain.code == 0);
    for (const char* rows : {"\ufeffFrom;To;Time\r\nlight;uni;2030-06-03T08:00;\r\n;;;\r\n",
                             "light\tuni\t2030-06-03T08:00\n", ",,\nlight,\tuni,\t\"2030-06-03T08:00\"\n"}) {
        CHECK(in_town("solve", {"--queries", "-", "--json"}, rows).out == plain.out);
    }
    CHECK(fails_with(in_town("solve", {"--queries", "-"}, "Oak, East;Elm, West;08:00\n"), "'Oak, East'"));
}

TEST_CASE("reach and stops list stops") {
    const Run reach = in_town("reach", {"--from", "light", "--at", "2030-06-03T08:00", "--within", "17", "--csv"});
    CHECK(contains(reach.out, "stop,name,arrival,seconds,lat,lon,station"));
    CHECK(contains(reach.out, "harbour,Harbour,2030-06-03T08:09:00+01:00,540,54.006,-3.033,harbour"));
    CHECK(contains(reach.out, "central-a,Stand A,2030-06-03T08:17:00+01:00,1020,54.0148,-3.0053,central"));
    CHECK(contains(in_town("stops", {"central", "st", "--json"}).out,
                   R"([{"stop":"central","name":"Central Station","lat":54.015,"lon":-3.005}])"));
    CHECK(contains(in_town("stops", {"hopsital"}).out, "did you mean 'Hospital'?"));
}

TEST_CASE("a journey may start and end at a place") {
    const ScratchFile file{"", ".svg"};
    const auto from = [](const std::string& place, const std::string& flag) {
        return in_town("solve", {"--from", place, "--to", "54.038, -2.99", "--at", "2030-06-03T08:00", flag});
    };
    CHECK(contains(from("54.001,-3.049", "--svg=" + file.path()).out, "08:03  54.001,-3.049\n         walk 129 m"));
    CHECK(contains(file.content(), "54.001,-3.049 to 54.038,-2.99"));
    CHECK(contains(from("54.001,-3.049", "--json").out, R"({"mode":"walk","from":"mill","to":"54.038,-2.99")"));
    CHECK(contains(from("54.01,-3.05", "--walk=400").out, "The nearest stop to 54.01,-3.05 is 1112 m away"));
    const Run batch = in_town("solve", {"--queries", "-", "--json"},
                              "to;Time;from_lat;from_lon\nuni;2030-06-03 08:00;54,001;-3,049\n");
    CHECK(contains(batch.out,
                   R"("from":"54.001,-3.049","to":"uni","time":"2030-06-03 08:00","departure":"2030-06-03T08:03)"));
    CHECK(fails_with(from("154,-3", "--json"), "is no place"));
}

TEST_CASE("a matrix is of stops or of places") {
    const auto matrix = [](std::string_view origins) {
        return in_town("matrix", {"--origins", "-", "--at", "2030-06-03T08:00", "--within", "15", "--csv"}, origins);
    };
    CHECK(matrix("stop\nlight\nHarbour\nOld Mill\n").out ==
          ",light,Harbour,Old Mill\nlight,0,540,\nHarbour,660,0,\nOld Mill,,,0\n");
    CHECK(matrix("lon;lat;name\n-3,05;54,001;Home\n-3,05;54,002;Shop\n").out == ",Home,Shop\nHome,0,89\nShop,89,0\n");
    CHECK(matrix("id,name,lat,lon\n1,Harbour,54.001,-3.05\n").out == ",Harbour\nHarbour,0\n");
    CHECK(fails_with(matrix("name,Breite,Länge\nHarbour,54.001,-3.05\n"), "--columns lat="));
    CHECK(fails_with(matrix("light\nNowhere\n"), "<stdin>:2"));
}

TEST_CASE("people read where to stay aboard, what to book, and a stop's own clock") {
    const ScratchFile unique;
    const std::filesystem::path feed = unique.path() + ".feed";
    std::filesystem::create_directory(feed);
    std::filesystem::copy_file("data/transit/fernhaven/calendar.txt", feed / "calendar.txt");
    std::ofstream{feed / "agency.txt"} << "agency_timezone\nEurope/Madrid\n";
    std::ofstream{feed / "stops.txt"} << "stop_id,stop_name,stop_timezone\na,Vigo\nb,Tui\nc,Porto,Europe/Lisbon\n";
    std::ofstream{feed / "routes.txt"} << "route_id\nR\n";
    std::ofstream{feed / "trips.txt"} << "route_id,service_id,trip_id\nR,daily,t\nR,daily,u\n";
    std::ofstream{feed / "transfers.txt"} << "transfer_type,from_trip_id,to_trip_id\n4,t,u\n";
    std::ofstream{feed / "stop_times.txt"} << "trip_id,stop_sequence,stop_id,arrival_time,pickup_type,stop_headsign\n"
                                              "t,1,a,8:00,2,Border\nt,2,b,9:00\nu,1,b,9:00,1\nu,2,c,10:00\n";
    const Run run = forage::testing::run_forage(
        forage::transit::make_plugin(), {"transit", feed, "--from", "a", "--to", "c", "--at", "2030-06-03T08:00"});
    std::filesystem::remove_all(feed);
    for (const char* part :
         {"ride R towards Border (1 h, 1 stop), which must be booked\n",
          "stay aboard for R towards Porto (1 h, 1 stop)\n", "10:00  Porto  (09:00 in Europe/Lisbon)"}) {
        CHECK_MESSAGE(contains(run.out, part), run.out, run.err);
    }
}

TEST_CASE("a journey and a reach are drawn") {
    const ScratchFile file{"", ".svg"};
    CHECK(to_university({"--at", "2030-06-03T08:00", "--svg", file.path()}).code == 0);
    CHECK(contains(file.content(), "ride T towards Old Mill"));
    CHECK(in_town("reach", {"--from", "light", "--at", "2030-06-03T08:00", "--within", "30", "--svg", file.path()})
              .code == 0);
    CHECK(contains(file.content(), "25-30 min"));
}

} // namespace plugin_test
