#include "run_forage.hpp"

#include <forage/transit/formats.hpp>
#include <forage/transit/formats/reading.hpp>

#include <doctest/doctest.h>
#include <zip.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace forage::transit {
namespace {

using FeedTexts = std::map<std::string, std::string>;
using doctest::Contains;

constexpr auto calls_header = "trip_id,stop_sequence,stop_id,arrival_time,departure_time,pickup_type,drop_off_type,"
                              "start_pickup_drop_off_window\n";
constexpr auto weeks_header =
    "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n";
constexpr auto headways_header = "trip_id,start_time,end_time,headway_secs\n";

/// A clean feed of one trip, with some files replaced.
FeedTexts feed_texts(FeedTexts files = {}) {
    files.insert({{"agency.txt", "agency_name,agency_timezone\nTown,Europe/Paris\n"},
                  {"stops.txt", "stop_id,stop_name,stop_lat,stop_lon\na,A,48,2\nb,B,48.1,2\nc,C,48.2,2\nd,D,48.3,2\n"},
                  {"routes.txt", "route_id,route_short_name,route_long_name\nr,,Ring\n"},
                  {"calendar.txt", std::string{weeks_header} + "s,1,0,0,0,0,0,0,20240506,20240520\n"},
                  {"trips.txt", "route_id,service_id,trip_id,trip_headsign\nr,s,t,North\n"},
                  {"stop_times.txt", std::string{calls_header} + "t,1,a,8:00:00,8:00:00\nt,2,b,8:10:00,8:10:00\n"}});
    return files;
}

Feed read_texts(const FeedTexts& changes) {
    detail::FeedFiles files{.source = "feed"};
    for (const auto& file : feed_texts(changes)) {
        files.by_name[file.first] = {file.second.size(), [file](const text::ReadOptions& options) {
                                         return text::LineReader::from_string(file.second, file.first, options);
                                     }};
    }
    return detail::read_feed(files);
}

Feed read_calls(const std::string& rows) { return read_texts({{"stop_times.txt", calls_header + rows}}); }
Feed read_headways(const std::string& rows) { return read_texts({{"frequencies.txt", headways_header + rows}}); }

/// Spells each trip as `t: a 0-0 b 60-90`.
std::string spell_trips(const Feed& feed) {
    std::string spelt;
    for (const Trip& trip : feed.trips) {
        spelt += trip.id + ":";
        for (const Call& call : feed.calls_of(trip)) {
            spelt += fmt::format(" {} {}-{}", feed.stops[call.stop].id, call.arrival, call.departure);
        }
    }
    return spelt;
}

bool warns_of(const Feed& feed, std::string_view part) {
    return std::ranges::any_of(feed.warnings, [&](const auto& warning) { return testing::contains(warning, part); });
}

Date day_in_may(unsigned day) { return Date{std::chrono::year{2024} / 5 / day}; }

std::string zip_bytes(const FeedTexts& files, zip_int32_t method, const std::string& folder = "") {
    const testing::ScratchFile file{"", ".zip"};
    zip_t* const zip = zip_open(file.path().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : files) {
        const zip_int64_t index =
            zip_file_add(zip, (folder + name).c_str(), zip_source_buffer(zip, content.data(), content.size(), 0), 0);
        zip_set_file_compression(zip, static_cast<zip_uint64_t>(index), method, 0);
    }
    REQUIRE(zip_close(zip) == 0);
    std::string bytes(std::filesystem::file_size(file.path()), '\0');
    std::ifstream{file.path(), std::ios::binary}.read(bytes.data(), std::ssize(bytes));
    return bytes;
}

Feed read_zip_bytes(const std::string& bytes) { return read_feed(testing::ScratchFile{bytes, ".zip"}.path()); }

/// In the zip's directory, a file's unpacked size lies 22 bytes before its name.
std::string declare_size(std::string zip, std::string_view name, std::uint32_t size) {
    const std::size_t at = zip.rfind(name) - 22;
    for (std::size_t byte = 0; byte < 4; ++byte) {
        zip[at + byte] = static_cast<char>(size >> (8 * byte));
    }
    return zip;
}

TEST_CASE("a feed reads the same from a zip, a folder, or a subfolder of either") {
    const std::string expected = "t: a 28800-28800 b 29400-29400";
    for (const char* folder : {"", "gtfs/", "2024\\gtfs\\"}) {
        const Feed feed =
            read_zip_bytes(zip_bytes(feed_texts({{"__MACOSX/stop_times.txt", "x"}}), ZIP_CM_DEFLATE, folder));
        CHECK(spell_trips(feed) == expected);
        CHECK(feed.warnings.empty());
        CHECK(feed.routes.at(feed.trips.at(0).route) == "Ring");
        CHECK(feed.trips.at(0).headsign == "North");
    }
    const testing::ScratchFile unique;
    const std::filesystem::path top = unique.path() + ".feed";
    std::filesystem::create_directories(top / "gtfs");
    CHECK_THROWS_WITH(std::ignore = read_feed(top), Contains("no GTFS feed"));
    for (const auto& [name, content] : feed_texts()) {
        std::ofstream{top / "gtfs" / name} << content;
    }
    CHECK(spell_trips(read_feed(top)) == expected);
    CHECK(spell_trips(read_feed(top / "gtfs")) == expected);
    std::filesystem::remove_all(top);
    CHECK_THROWS_AS(std::ignore = read_feed(top), text::InputError);
}

TEST_CASE("a zip that is damaged, or too large, is refused") {
    const std::string stored = zip_bytes(feed_texts(), ZIP_CM_STORE);
    CHECK_THROWS_WITH(read_zip_bytes(stored.substr(0, 300)), Contains("cut short"));
    for (const char* const part : {"8:10:00", "stop_sequence", "agency_timezone"}) {
        std::string damaged = stored;
        damaged[stored.find(part)] = '9';
        CHECK_THROWS_WITH(read_zip_bytes(damaged), Contains("CRC"));
    }
    std::string garbled = stored;
    garbled[stored.find("North")] = '\xff';
    CHECK_THROWS_WITH(read_zip_bytes(garbled), Contains("CRC"));
    CHECK_THROWS_WITH(read_zip_bytes(zip_bytes(feed_texts({{"trips.txt", "id\n"}}), ZIP_CM_STORE)),
                      Contains("trip_id"));
    CHECK_THROWS_WITH(read_zip_bytes(zip_bytes({{"bus.zip", stored}}, ZIP_CM_DEFLATE)),
                      Contains("a zip that is inside"));
    CHECK_THROWS_WITH(read_zip_bytes(zip_bytes(feed_texts({{"old/stop_times.txt", "x"}}), ZIP_CM_STORE)),
                      Contains("2 feeds"));
    std::string deflate64 = stored;
    deflate64[stored.rfind("stops.txt") - 36] = ZIP_CM_DEFLATE64; // The directory has the method here.
    CHECK_THROWS_WITH(read_zip_bytes(deflate64), Contains("unpack the zip"));

    FeedTexts padded = feed_texts();
    padded["stops.txt"] += std::string(200'000, '\n');
    std::string packed = zip_bytes(padded, ZIP_CM_DEFLATE);
    CHECK_THROWS_WITH(read_zip_bytes(declare_size(packed, "stops.txt", 1000)), Contains("past the size"));
    CHECK_THROWS_WITH(read_zip_bytes(declare_size(packed, "stops.txt", 1U << 30U)), Contains("100 times"));
    for (const char* name : {"stops.txt", "trips.txt", "routes.txt"}) {
        packed = declare_size(packed, name, 3U << 30U);
    }
    CHECK_THROWS_WITH(read_zip_bytes(packed), Contains("8 GiB"));
    CHECK_THROWS_WITH(read_zip_bytes(zip_bytes(feed_texts({{"stops.txt", "\x1f\x8b"}}), ZIP_CM_STORE)),
                      Contains("gzip"));
}

TEST_CASE("a missing file, column or zone is an error that names it") {
    for (const auto& [name, content] : feed_texts()) {
        const FeedTexts without{{name, ""}};
        CHECK_THROWS_WITH(read_texts(without), Contains(name.c_str()));
    }
    CHECK_THROWS_WITH(read_texts({{"stop_times.txt", "trip_id,stop_id,arrival_time\n"}}), Contains("stop_sequence"));
    CHECK_THROWS_WITH(read_texts({{"stop_times.txt", "trip_id,stop_id,stop_sequence\n"}}), Contains("arrival_time"));
    CHECK_THROWS_WITH(read_texts({{"agency.txt", "agency_timezone\nMars/Base\n"}}), Contains("Mars/Base"));
    CHECK_THROWS_WITH(read_texts({{"stops.txt", "stop_id;stop_name\n"}}), Contains("needs commas"));
    CHECK(read_texts({{"transfers.txt", ""}, {"frequencies.txt", "\n"}}).trips.size() == 1);
}

TEST_CASE("calls get the times that they lack") {
    const Feed feed =
        read_calls("t,0,a,,0:00:10,0,1\nt,5.0,b,,,1.0,2\nt,7,c\nt,9,d,0:00:21,\nt,10,a,25:00:00,720:00:00\n");
    CHECK(spell_trips(feed) == "t: a 10-10 b 13-13 c 17-17 d 21-21 a 90000-2592000");
    CHECK((feed.calls[0].may_board && !feed.calls[0].may_alight));
    CHECK((!feed.calls[1].may_board && feed.calls[1].may_alight));
    CHECK(feed.warnings.empty());
}

TEST_CASE("times may lack seconds, and pass midnight") {
    CHECK(spell_trips(read_calls("t,1,a,23:50\nt,2,b,23:59,0:01\nt,3,c\nt,4,d,00:11:00\n")) ==
          "t: a 85800-85800 b 86340-86460 c 86760-86760 d 87060-87060");
    CHECK(read_calls("t,1,a,12:00\nt,2,b,0:00\n").trips.empty());
}

TEST_CASE("calls without a time are spaced by distance where they all have one") {
    const Feed feed = read_texts(
        {{"stop_times.txt", "trip_id,stop_sequence,stop_id,arrival_time,shape_dist_traveled,stop_headsign,pickup_type\n"
                            "t,3,c,0:10,1.1\nt,1,a,0:00,0.1,Zoo,2\nt,2,b,,0.4,Zoo\nt,4,d\nt,5,a,0:20,9,Park\n"}});
    CHECK(spell_trips(feed) == "t: a 0-0 b 180-180 c 600-600 d 900-900 a 1200-1200");
    CHECK(feed.headsigns == std::vector<std::string>{"", "Zoo", "Park"});
    CHECK((feed.calls[1].headsign == 1 && feed.calls[2].headsign == 0));
    CHECK((feed.calls[0].must_book_boarding && !feed.calls[1].must_book_boarding));
}

TEST_CASE("an id that comes again with other content, and a row that is too long, get a warning") {
    const std::string trips = "route_id,service_id,trip_id,trip_headsign\nr,s,t,North\n";
    CHECK(read_texts({{"trips.txt", trips + "r,s,t,North,,\n"}}).warnings.empty());
    CHECK(warns_of(read_texts({{"trips.txt", trips + "r,s,t,South\n"}}), "trips.txt: 1 row read in place of"));
    CHECK(warns_of(read_texts({{"trips.txt", trips + "r,s,t,North, East\n"}}), "more fields than the header"));
    const std::string weeks =
        std::string{weeks_header} + "s,1,0,0,0,0,0,0,20240506,20240520\ns,1,1,0,0,0,0,0,2024-05-06,2024-05-21\n";
    const Feed feed = read_texts({{"calendar.txt", weeks}});
    CHECK((warns_of(feed, "calendar.txt: 1 row read in place of") && feed.last_day == day_in_may(21)));
}

TEST_CASE("rows may come in any order, and the last of a key counts") {
    std::mt19937 random{17};
    for (int round = 0; round < 50; ++round) {
        std::vector<std::tuple<char, unsigned, char>> rows(random() % 14);
        for (auto& row : rows) {
            row = {"tuv"[random() % 3], random() % 5, "abcd"[random() % 4]};
        }
        if (round % 2 == 0) {
            std::ranges::sort(rows, std::greater{});
        }
        std::string file = calls_header;
        std::map<char, std::map<unsigned, char>> trips;
        for (const auto& [trip, sequence, stop] : rows) {
            file += fmt::format("{},{},{},0:00:0{}\n", trip, sequence, stop, sequence);
            trips[trip][sequence] = stop;
        }
        std::erase_if(trips, [](const auto& trip) { return trip.second.size() < 2; });
        std::string expected;
        for (const auto& [trip, calls] : trips) {
            expected += {trip, ':'};
            for (const auto& [sequence, stop] : calls) {
                expected += fmt::format(" {0} {1}-{1}", stop, sequence);
            }
        }
        CHECK(spell_trips(read_texts({{"trips.txt", "route_id,service_id,trip_id\nr,x,t\nr,s,u\nr,s,v\nr,s,t\n"},
                                      {"stop_times.txt", file}})) == expected);
    }
}

TEST_CASE("a flawed call is skipped, or costs its trip") {
    const std::string first = "t,1,a,0:01:00\n";
    const Feed feed = read_calls(first + "x,1,a\ny,1,a\nt,2,zz,bad\nt,3,b,,,,,8:00:00\nt,4,c,0:02:00\n");
    CHECK(spell_trips(feed) == "t: a 60-60 c 120-120");
    CHECK(feed.warnings == std::vector<std::string>{
                               "stop_times.txt: 2 calls skipped for an unknown trip (the first: line 3)",
                               "stop_times.txt: 1 call skipped for an unknown stop or platform (line 5)",
                               "stop_times.txt: 1 call skipped for being on demand, which is not planned (line 6)"});
    for (const char* row :
         {"t,2,b,0:00:59", "t,2,b,0:03:00,0:02:00", "t,2,b", "t,0,b", "t,x,b,0:02:00", "t,2,b,8:0", "t,2,b,8",
          "t,2,b,:00:00", "t,2,b,0:60:00", "t,2,b,-1:00:00", "t,2,b,720:00:01", "t,2,b,99999999999:00:00", ""}) {
        CAPTURE(row);
        const Feed flawed = read_calls(first + row);
        CHECK((flawed.trips.empty() && flawed.calls.empty()));
        CHECK(flawed.warnings.size() == 1);
        CHECK(warns_of(flawed, "stop_times.txt: 1 trip left out"));
    }
    CHECK(read_calls("t,1,,,,,,8:00:00\nt,2,,,,,,8:00:00\n").warnings.size() == 1);
}

TEST_CASE("a trip that is left out leaves no calls, whichever file has its flaw") {
    const std::string calls = std::string{calls_header} + "t,1,a,8:00\nt,2,b,8:10\nu,1,c,9:00\nu,2,d,9:10\n";
    for (FeedTexts files : {FeedTexts{{"trips.txt", "route_id,service_id,trip_id\nr,x,t\nr,s,u\n"}},
                            FeedTexts{{"frequencies.txt", std::string{headways_header} + "t,7:00,8:00,0\n"}},
                            FeedTexts{{"stop_times.txt", calls + "t,3,c,soon\n"}}}) {
        files.insert({{"stop_times.txt", calls}, {"trips.txt", "route_id,service_id,trip_id\nr,s,t\nr,s,u\n"}});
        const Feed feed = read_texts(files);
        CHECK(spell_trips(feed) == "u: c 32400-32400 d 33000-33000");
        CHECK(feed.calls.size() == 2);
    }
}

TEST_CASE("calendars are amended by their dates") {
    const std::string dates =
        "service_id,date,exception_type\ns,20240513,1\ns,20240513,2\ns,20240522,1\ns,20240230,1\n";
    const Feed feed = read_texts({{"calendar_dates.txt", dates}});
    for (unsigned day = 1; day <= 31; ++day) {
        CHECK(feed.services.at(0).runs_on(day_in_may(day)) == (day == 6 || day == 20 || day == 22));
    }
    CHECK((feed.first_day == day_in_may(6) && feed.last_day == day_in_may(22)));
    CHECK(warns_of(feed, "calendar_dates.txt: 1 row"));
    const Feed dated = read_texts({{"calendar.txt", ""}, {"calendar_dates.txt", dates}});
    CHECK((dated.first_day == day_in_may(22) && dated.last_day == day_in_may(22)));
    CHECK(warns_of(read_texts({{"trips.txt", "route_id,service_id,trip_id\nr,x,t\n"}}), "no calendar"));
}

TEST_CASE("frequencies are checked") {
    const Feed feed = read_headways("t,7:00:00,8:00:00,0\nt,07:00:00,8:00:00,600\nt,9:00:00,9:00:00,60\n");
    REQUIRE(feed.trips.at(0).frequencies.size() == 1);
    CHECK(feed.trips[0].frequencies[0].headway == 600);
    for (const char* row : {"t,7:00:00,8:00:00,0", "t,7:00:00,8:00:00,-5", "t,7,8:00:00,60", "t,8:00:00,7:00:00,60"}) {
        CHECK(read_headways(row).trips.empty());
        CHECK(warns_of(read_headways(row), "frequencies.txt: 1 trip left out"));
    }
    const Feed endless = read_headways("t,0:00:00,720:00:00,1\n");
    CHECK(endless.trips.at(0).frequencies.at(0).end == 720 * 3600);
}

TEST_CASE("stations hold their platforms, and transfers their rules") {
    const Feed feed = read_texts(
        {{"stops.txt", "stop_id,location_type,parent_station\na,0,S\nb,,S\nS,1\ndoor,2,S\nc,0,lost\nd,0,a\n"},
         {"transfers.txt", "from_stop_id,to_stop_id,transfer_type,min_transfer_time,to_route_id\n"
                           "a,b,1,99\nS,S,2,30\nb,a\na,a,3\na,b,5\na,b,2,5,r\na,b,2,5,x\na,door,0\na,b,2,-1\n"}});
    REQUIRE(feed.stops.size() == 6);
    CHECK(feed.stops[2].platforms == std::vector<StopNumber>{0, 1});
    CHECK((feed.stops[0].station == 2U && feed.stops[3].station == 5U && !feed.stops[4].station));
    CHECK((feed.stops[5].id == "lost" && feed.stops[5].is_station && !feed.stops[0].place));
    REQUIRE(feed.transfers.size() == 5);
    CHECK((feed.transfers[0].seconds == 0 && feed.transfers[1].seconds == 30 && !feed.transfers[2].seconds));
    CHECK((!feed.transfers[0].is_forbidden && feed.transfers[3].is_forbidden));
    CHECK((feed.transfers[4].leaving.route == 0U && !feed.transfers[4].arriving.route));
    CHECK(warns_of(feed, "transfers.txt: 1 row skipped for an unknown trip or route"));
    CHECK(warns_of(feed, "transfers.txt: 1 row skipped for an unknown stop"));
    CHECK(warns_of(feed, "transfers.txt: 1 row skipped for an unusable"));
}

TEST_CASE("transfers name trips by the numbers that remain") {
    const Feed feed = read_texts({{"trips.txt", "route_id,service_id,trip_id\nr,s,lost\nr,s,t\n"},
                                  {"transfers.txt", "from_stop_id,to_stop_id,transfer_type,from_trip_id,to_trip_id\n"
                                                    ",,4,t,t\n,,4,t,lost\nb,a,3,lost\nb,a,1,t\n"}});
    CHECK(feed.trips.at(0).continuations == std::vector<std::uint32_t>{0});
    REQUIRE(feed.transfers.size() == 1);
    CHECK((feed.transfers[0].arriving.trip == 0U && !feed.transfers[0].leaving.trip && feed.warnings.size() == 2));
    CHECK(warns_of(feed, "transfers.txt: 2 rows skipped"));
}

TEST_CASE("pathways join locations, and a stop at 0,0 has no place") {
    const Feed feed =
        read_texts({{"stops.txt", "stop_id,location_type,parent_station,stop_lat,stop_lon,stop_timezone\n"
                                  "S,1,,1,1,Europe/Lisbon\nhall,3,S\nfront,4,b\na,0,S,0.0,0\nb,0,S,0,1\n"},
                    {"pathways.txt", "from_stop_id,to_stop_id,is_bidirectional,traversal_time,length\n"
                                     "a,hall,0,45,900\nhall,front,1,,101\nhall,a,0\na,x,0\na,b,0,-1\n"}});
    CHECK(feed.locations == std::vector<std::optional<StopNumber>>{{}, {}, 2, 1, 2});
    std::string ways;
    for (const auto [from, to, seconds] : feed.pathways) {
        ways += fmt::format("{}>{} {};", from, to, seconds);
    }
    CHECK(ways == "3>1 45;1>2 81;2>1 81;1>3 60;");
    CHECK((!feed.stops[1].place && feed.stops[2].place && feed.warnings.size() == 3));
    CHECK(feed.stops[1].zone.value_or(TimeZone{}).name() == "Europe/Lisbon");
}

TEST_CASE("odd text costs no row") {
    const Feed feed = read_texts({{"stops.txt", "\xef\xbb\xbf stop_name , stop_id,stop_lat,stop_lon\r\n"
                                                " Café , a ,1,1,\r\n,,,\r\n"
                                                "\"Open,b,1,1\nPlain,c,1,1\n\"The \"Bell\", North\",d,1,1\n"
                                                "\"Two\n\nlines\",e,1,1\n\"Inn\" Yard,f,1,1"}});
    std::string names;
    for (const Stop& stop : feed.stops) {
        names += stop.id + "=" + stop.name + ";";
    }
    CHECK(names == "a=Café;b=Open;c=Plain;d=The \"Bell\", North;e=Two\nlines;f=\"Inn\" Yard;");
    CHECK(feed.warnings ==
          std::vector<std::string>{"stops.txt: 3 rows read despite a stray quote (the first: line 4)"});
}

} // namespace
} // namespace forage::transit
