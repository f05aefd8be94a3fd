#include "oracle.hpp"

#include <forage/transit/planner.hpp>

#include <forage/transit/search/stages.hpp>

#include <doctest/doctest.h>

#include <utility>

namespace forage::transit::oracle {
namespace {

using namespace std::chrono_literals;

int seconds_of(Time time) { return static_cast<int>((time - monday).count()); }
int seconds_of(const Leg& leg) { return static_cast<int>((leg.arrival - leg.departure).count()); }

/// `between` is the walk from one ride to the next, if there is one.
void check_change(const Feed& feed, const RideByRide& oracle, const Leg& off, const Leg* between, const Leg& on) {
    if (on.stays_aboard) {
        const Trip& trip = feed.trips.at(off.trip.value_or(UINT32_MAX));
        CHECK((between == nullptr && std::ranges::count(trip.continuations, on.trip) > 0));
        CHECK(&off.calls.back() == &feed.calls_of(trip).back());
        return;
    }
    const int seconds = oracle.change(off.calls.back(), on.calls.front());
    CHECK((off.calls.back().may_alight && on.calls.front().may_board));
    CHECK(seconds_of(on.departure) >= seconds_of(off.arrival) + seconds);
    CHECK((between == nullptr ? off.to == on.from : seconds_of(*between) == seconds));
}

void check_legs(const Feed& feed, const RideByRide& oracle, const Request& request, const Journey& journey) {
    const Leg* last = nullptr;
    const Leg* ride = nullptr;
    for (const Leg& leg : journey.legs) {
        CHECK(leg.departure >= (last == nullptr ? request.time : last->arrival));
        CHECK((last == nullptr || leg.stays_aboard || (last->to == leg.from && (leg.trip || last->trip))));
        if (leg.trip) {
            CHECK((leg.calls.front().stop == leg.from && leg.calls.back().stop == leg.to));
            CHECK(seconds_of(leg) == leg.calls.back().arrival - leg.calls.front().departure);
            if (ride != nullptr) {
                check_change(feed, oracle, *ride, last == ride ? nullptr : last, leg);
            }
            ride = &leg;
        } else if (last == nullptr || &leg == &journey.legs.back()) {
            CHECK(seconds_of(leg) == oracle.walk(leg.from == no_stop ? request.from : Site{leg.from},
                                                 leg.to == no_stop ? request.to : Site{leg.to}));
        }
        last = &leg;
    }
    CHECK(journey.arrival == (last == nullptr ? request.time : last->arrival));
}

TEST_CASE("a journey arrives as early as any, with the fewest rides, before and after the planner prepares") {
    std::size_t stays = 0;
    const unsigned first = 16 * doctest::getContextOptions()->rand_seed; // --rand-seed tries other towns.
    for (unsigned seed = first; seed < first + 16; ++seed) {
        Town town{seed};
        const Planner planner{town.feed};
        const RideByRide oracle{town.feed};
        for (int query = 0; query < 100; ++query) {
            INFO("town ", seed, ", query ", query);
            const int time = town.minutes_below(100);
            const Request request{town.any_site(), town.any_site(), monday + std::chrono::seconds{time}};
            const auto [arrival, rides] = oracle.between(request.from, request.to, time);
            const Journey journey = planner.plan(request);
            REQUIRE(journey.status == (arrival <= time + 86'400 ? Status::solved : Status::no_solution));
            if (journey) {
                CHECK((seconds_of(journey.arrival) == arrival && std::cmp_equal(journey.rides(), rides)));
                check_legs(town.feed, oracle, request, journey);
                stays += std::ranges::count(journey.legs, true, &Leg::stays_aboard);
            }
        }
    }
    CHECK(stays > 0);
}

TEST_CASE("the planner finds the last departure, and all that is in reach") {
    for (unsigned seed = 100; seed < 116; ++seed) {
        CAPTURE(seed);
        Town town{seed};
        const Planner planner{town.feed};
        const RideByRide oracle{town.feed};
        const Request request{town.any_site(), town.any_site(), monday + 2h, true, 2h};
        const Journey journey = planner.plan(request);
        CHECK(oracle.between(request.from, request.to, journey ? seconds_of(journey.departure) + 1 : 0).first > 7200);
        if (journey) {
            CHECK(journey.arrival <= request.time);
            check_legs(town.feed, oracle, {request.from, request.to, journey.departure}, journey);
        }
        std::vector<int> times(stop_count, unreached);
        for (const Arrival& arrival : planner.reach({.from = request.from, .time = monday, .within = 1h}).arrivals) {
            times[arrival.stop] = seconds_of(arrival.time);
        }
        for (StopNumber stop = 2; stop < stop_count; ++stop) {
            const int best = oracle.between(request.from, {stop}, 0).first;
            CHECK(times[stop] == (best <= 3600 ? best : unreached));
        }
    }
}

TEST_CASE("a matrix has the seconds of each journey, in order, on any number of threads") {
    Town town{7};
    const Planner planner{town.feed};
    MatrixRequest request{std::vector<Site>(100), std::vector<Site>(4), monday + 10min, 1h};
    std::ranges::generate(request.origins, [&] { return town.any_site(); });
    std::ranges::generate(request.destinations, [&] { return town.any_site(); });
    std::size_t rows = 0;
    const auto check_row = [&](std::size_t origin, const TravelTimes& row) {
        CHECK(origin == rows++);
        for (std::size_t column = 0; const Site& to : request.destinations) {
            const Journey journey = planner.plan({request.origins[origin], to, request.time, false, request.within});
            CHECK(row.seconds.at(column++) == (journey ? std::optional{journey.arrival - request.time} : std::nullopt));
        }
    };
    CHECK(planner.matrix(request, check_row, {.threads = 3}).status == Status::solved);
    CHECK(rows == request.origins.size());
    CHECK(planner.matrix(request, check_row, {.max_expansions = 0, .threads = 3}).limit == Limit::expansions);
}

TEST_CASE("a request must lie on the Earth, and on a day when vehicles may run") {
    Feed feed{.stops = {{}, {}},
              .routes = {"1"},
              .services = {{127, monday, monday}},
              .trips = {{.call_count = 3}},
              .calls = {{1, 0, 0}, {0, 60 * 3600, 60 * 3600}, {1, 61 * 3600, 61 * 3600}},
              .first_day = monday,
              .last_day = monday};
    const Planner planner{feed};
    CHECK(planner.plan({{0}, {1}, monday + 59h}).arrival == monday + 61h);
    for (const Request& request :
         {Request{{0}, {1}, monday + 72h}, Request{{0}, {2}, monday}, Request{{0}, Place{91, 0}, monday}}) {
        CHECK_THROWS_AS((void)planner.plan(request), std::invalid_argument);
    }
}

TEST_CASE("the networks count towards the memory limit, and make way for each other") {
    Feed feed{.stops = {{}, {}},
              .routes = {"1"},
              .services = {{127, monday, monday + std::chrono::days{20}}},
              .trips = {{.call_count = 2, .frequencies = {{0, 86'400, 60}}}},
              .calls = {{0, 0, 0}, {1, 30, 30}},
              .first_day = monday,
              .last_day = monday + std::chrono::days{20}};
    const Request request{{0}, {1}, monday + 24h};
    const std::size_t alone = Planner{feed}.plan(request).stats.peak_memory;
    CHECK(alone > 2 * 1440 * 16);
    const Planner planner{feed};
    CHECK(planner.plan(request, {.max_memory = alone / 2}).limit == Limit::memory);
    for (const std::size_t most : {alone + 20'000, 10 * alone}) {
        for (int day = 1; day <= 14; ++day) {
            const Journey journey = planner.plan({{0}, {1}, monday + (day * 24h)}, {.max_memory = most});
            CHECK((journey && journey.stats.peak_memory <= most));
        }
    }
}

TEST_CASE("a search that runs out of memory is tried again only if networks can go, and within the same limits") {
    const Feed feed{.stops = {{}, {}}, .first_day = monday, .last_day = monday + std::chrono::days{9}};
    const Planner planner{feed};
    std::vector<std::uint64_t> allowed;
    const auto run_out = [&](const detail::Onward& /*problem*/, const Options& limits, detail::Arrivals /*observer*/) {
        allowed.push_back(limits.max_expansions.value_or(0));
        return ResultOf<detail::Onward>{{Status::limit_reached, Limit::memory, {.expanded = 30}}};
    };
    CHECK(detail::plan_journey(planner, {{0}, {1}, monday}, {.max_expansions = 100}, run_out).stats.expanded == 30);
    CHECK(std::exchange(allowed, {}) == std::vector<std::uint64_t>{100});
    const Journey second = detail::plan_journey(planner, {{0}, {1}, monday + 48h}, {.max_expansions = 100}, run_out);
    CHECK((second.limit == Limit::memory && second.stats.expanded == 60));
    CHECK(allowed == std::vector<std::uint64_t>{100, 70});
}

} // namespace
} // namespace forage::transit::oracle
