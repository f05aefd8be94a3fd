#include "targets.hpp"

#include <forage/transit/formats/reading.hpp>
#include <forage/transit/formats/requests.hpp>
#include <forage/transit/transit.hpp>

#include <cstdio>
#include <memory>
#include <stdexcept>

namespace forage::fuzz {
namespace {

void check_trips(const transit::Feed& feed) {
    require(feed.calls.size() == (feed.trips.empty() ? 0 : feed.trips.back().first_call + feed.trips.back().call_count),
            "no call follows the last trip's");
    for (const transit::Trip& trip : feed.trips) {
        require(trip.route < feed.routes.size() && trip.service < feed.services.size(), "a trip has a route and days");
        require(trip.call_count >= 2 && trip.first_call + trip.call_count <= feed.calls.size(), "a trip has calls");
        std::int32_t time = 0;
        for (const transit::Call& call : feed.calls_of(trip)) {
            require(!feed.stops.at(call.stop).is_station, "a call is at a stop or platform");
            require(time <= call.arrival && call.arrival <= call.departure, "times never go backwards");
            time = call.departure;
        }
        for (const auto [start, end, headway] : trip.frequencies) {
            require(0 <= start && start < end && headway > 0, "a frequency has a departure");
        }
    }
}

/// A zip is read by its path, so it goes into a file that has no name and vanishes.
transit::Feed read_zip(std::string_view bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), std::fclose};
    require(file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                std::fflush(file.get()) == 0,
            "there is a scratch file");
    return transit::read_feed("/dev/fd/" + std::to_string(::fileno(file.get())));
}

/// Plans the journey of each row `from,to,time`.
void plan_journeys(const transit::Feed& feed, text::LineReader rows) {
    const transit::StopNames names{feed};
    const transit::Planner planner{feed};
    text::Table table = transit::detail::open_requests(rows, {});
    while (table.next() && table.line_number() <= 4) {
        const auto [from, to, time] = transit::detail::request_cells(table);
        const transit::Request request{transit::detail::read_site(from, names), transit::detail::read_site(to, names),
                                       feed.zone.parse(time, feed.first_day), table.line_number() % 2 == 0};
        try {
            const transit::Journey journey = planner.plan(request, {.max_memory = 50'000'000});
            require(journey.departure <= journey.arrival, "a journey goes forward in time");
        } catch (const std::invalid_argument&) {
            continue; // The calendars do not reach this date.
        } catch (const std::length_error&) {
            return; // The frequencies stand for too many runs.
        }
    }
}

} // namespace

/// Reads a zip, or a GTFS feed in which each file starts with `=` and its name. The file `queries` holds journeys.
static void read_transit_feed(std::string_view bytes) {
    if (bytes.starts_with("PK")) {
        check_trips(read_zip(bytes));
        return;
    }
    transit::detail::FeedFiles files;
    while (!bytes.empty()) {
        std::string_view file = bytes.substr(0, bytes.find('='));
        bytes.remove_prefix(std::min(file.size() + 1, bytes.size()));
        const std::string name{text::take_word(file)};
        files.by_name[name] = {file.size(), [file, name](const text::ReadOptions& options) {
                                   return text::LineReader::from_string(file, name, options);
                               }};
    }
    const transit::Feed feed = transit::detail::read_feed(files);
    check_trips(feed);
    if (const auto queries = files.by_name.find("queries"); queries != files.by_name.end()) {
        plan_journeys(feed, queries->second.open({}));
    }
}

const Targets transit_targets{{"transit-feed", read_transit_feed}};

} // namespace forage::fuzz
