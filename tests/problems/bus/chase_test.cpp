#include <forage/astar.hpp>
#include <forage/bfs.hpp>
#include <forage/bus/bus.hpp>
#include <forage/bus/search/windowed_chase.hpp>

#include <doctest/doctest.h>

#include <random>
#include <set>

using namespace forage;
using namespace forage::bus;

namespace {

Map open_map(std::size_t side) { return Map{Grid<Terrain>{side, side, Terrain::free}}; }

/// The time of boarding, found by growing the set of cells where the walker can be.
std::optional<Time> first_boarding(const Chase& chase, const std::function<bool(Time, Position)>& has_bus) {
    std::set<Position> cells{chase.from};
    for (Time time = 0; time <= chase.horizon; ++time) {
        for (const Position at : std::set{cells}) {
            if (has_bus(time, at)) {
                return time;
            }
            for (const Position offset : neighbour_offsets) {
                cells.insert(!chase.map || chase.map->can_step(at, offset) ? at + offset : at);
            }
        }
    }
    return std::nullopt;
}

void check_walk(const Chase& chase, const Walk& walk, std::optional<Time> boarding) {
    REQUIRE(static_cast<bool>(walk) == boarding.has_value());
    if (!walk) {
        return;
    }
    CHECK(walk.cost == boarding);
    REQUIRE(std::ssize(walk.path) == walk.cost + 1);
    CHECK(walk.path.front() == chase.from);
    CHECK(chase.is_goal({walk.cost, walk.path.back()}));
    for (std::size_t time = 1; time < walk.path.size(); ++time) {
        const Position step = walk.path[time] - walk.path[time - 1];
        REQUIRE(std::max(std::abs(step.row), std::abs(step.col)) <= 1);
        CHECK(chase.can_step(walk.path[time - 1], step));
    }
}

Walk by_windowed_astar(const Chase& chase) {
    const Options options;
    SearchSeries limits{options};
    return to_walk(chase, astar(bus::detail::WindowedChase{chase, limits}));
}

} // namespace

TEST_CASE("catch_bus takes any callable") {
    for (const Walk& walk : {catch_bus({0, 0}, [](int t) { return std::pair{1, t - 3}; }),
                             catch_bus({0, 0}, [](Time t) { return Position{1, t - 3}; }),
                             catch_bus({0, 0}, [](auto t) { return std::array<Time, 2>{1, t - 3}; })}) {
        REQUIRE(walk.path.size() == 3);
        CHECK(walk.path.back() == Position{1, -1});
    }
}

TEST_CASE("catch_bus and the searches agree with an oracle on random buses and maps") {
    std::mt19937 random{3};
    const auto below = [&](unsigned end) { return static_cast<Time>(random() % end); };
    for (int round = 0; round < 120; ++round) {
        Chase chase{.from = {below(7), below(7)}, .horizon = below(12)};
        if (round % 4 != 0) {
            Grid<Terrain> terrain{7, 7};
            for (std::size_t cell = 0; cell < terrain.size(); ++cell) {
                terrain[terrain.position(cell)] = below(4) == 0 ? Terrain::wall : Terrain::free;
            }
            terrain[chase.from] = Terrain::free;
            chase.map = Map{terrain};
        }
        const std::vector<Moment> stops{{below(9), {below(8), below(8)}}, {below(9), {below(8), below(8)}}};
        const auto period = below(2) == 0 ? std::optional{1 + below(6)} : std::nullopt;
        chase.timetable = Timetable{stops, period};
        const auto bus = [row = below(8), speed = below(4)](Time t) { return Position{row, 9 - (speed * t)}; };
        const bool scheduled = below(2) == 0;
        if (scheduled) {
            chase.schedules.emplace_back(bus);
        }
        const auto boarding = first_boarding(chase, [&](Time time, Position at) {
            return (scheduled && bus(time) == at) || std::ranges::any_of(stops, [&](const Moment& stop) {
                       const Time late = time - stop.time;
                       return stop.position == at && (late == 0 || (late > 0 && period && late % *period == 0));
                   });
        });
        CAPTURE(round);
        check_walk(chase, catch_bus(chase), boarding);
        check_walk(chase, to_walk(chase, bfs(chase)), boarding);
        check_walk(chase, to_walk(chase, astar(chase)), boarding);
        check_walk(chase, by_windowed_astar(chase), boarding);
    }
}

TEST_CASE("a long wait costs states in line with the map and the wait, not their product") {
    const Walk walk = catch_bus({.timetable = Timetable{{{20'000, {99, 50}}}}, .map = open_map(100)});
    CHECK(walk.cost == 20'000);
    CHECK(walk.stats.expanded <= 40'000);
}

TEST_CASE("no solution is said only when it is proved") {
    Chase chase{.timetable = Timetable{{{2, {5, 5}}}}, .horizon = 2};
    CHECK(catch_bus(chase).status == Status::no_solution);
    CHECK(to_walk(chase, bfs(chase)).status == Status::no_solution);
    chase.timetable = Timetable{{{2, {5, 5}}}, 10};
    CHECK(catch_bus(chase).limit == Limit::horizon);
    CHECK(to_walk(chase, bfs(chase)).limit == Limit::horizon);
    chase.map = open_map(3);
    CHECK(catch_bus(chase).status == Status::no_solution);
}

TEST_CASE("an error counts only if no bus was caught before") {
    Chase chase{.schedules = {parse_schedule("0, 4"), parse_schedule("99, 1 // (5-t)")}};
    CHECK(catch_bus(chase).cost == 4);
    CHECK(bfs(chase).cost == 4);
    CHECK(astar(chase).cost == 4);
    chase.from = {0, -1};
    CHECK_THROWS_WITH((void)catch_bus(chase), doctest::Contains("at time 5"));
    CHECK_THROWS_WITH((void)bfs(chase), doctest::Contains("at time 5"));
    CHECK_THROWS_WITH((void)by_windowed_astar(chase), doctest::Contains("at time 5"));
}

TEST_CASE("limits hold for catch_bus") {
    const Chase chase{.schedules = {parse_schedule("9, 9")}, .map = open_map(10)};
    const std::uint64_t needed = catch_bus(chase).stats.expanded;
    for (std::uint64_t allowed = 0; allowed < needed; allowed += 3) {
        const Walk walk = catch_bus(chase, {.max_expansions = allowed});
        CHECK(walk.limit == Limit::expansions);
        CHECK(walk.stats.expanded == allowed);
    }
    CHECK(catch_bus(chase, {.max_memory = 100}).limit == Limit::memory);
    CHECK(catch_bus({.timetable = Timetable{{{INT64_MAX, {1, 1}}}}, .horizon = INT64_MAX}).limit == Limit::memory);
    const Chase runaway{.schedules = {parse_schedule("0, t+1")}, .horizon = INT64_MAX};
    CHECK(catch_bus(runaway, {.timeout = std::chrono::milliseconds{1}}).limit == Limit::time);
    std::stop_source stop;
    stop.request_stop();
    CHECK(catch_bus(chase, {.stop = stop.get_token()}).status == Status::cancelled);
}

TEST_CASE("positions at the ends of 64 bits do not wrap round") {
    const Chase chase{.from = {INT64_MAX, 0}, .schedules = {parse_schedule("(-2)**63, 0")}, .horizon = 3};
    CHECK(catch_bus(chase).limit == Limit::horizon);
    CHECK_FALSE(bfs(chase));
}

TEST_CASE("A* tries all nine moves, and goes straight to a bus that is far beyond its window") {
    const Walk walk = by_windowed_astar({.schedules = {parse_schedule("3, 5*t - 1801")}});
    CHECK(walk.cost == 301);
    CHECK(walk.stats.expanded == 301);
    CHECK(walk.stats.generated == 9 * 301);
}

TEST_CASE("a stop that walls put out of reach does not hide a much later one from A*") {
    Grid<Terrain> terrain{1, 4, Terrain::free};
    terrain[{0, 2}] = Terrain::wall;
    CHECK(by_windowed_astar({.timetable = Timetable{{{3, {0, 3}}, {50, {0, 1}}}}, .map = Map{terrain}}).cost == 50);
}
