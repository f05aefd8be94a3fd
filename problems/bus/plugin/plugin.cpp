#include <forage/bus/bus.hpp>
#include <forage/bus/plugin/picture.hpp>
#include <forage/bus/plugin/table.hpp>
#include <forage/bus/search/windowed_chase.hpp>
#include <forage/plugin.hpp>

#include <fmt/core.h>

namespace forage::bus {
namespace {

using namespace plugin;

constexpr const char* description =
    R"(Each step the walker moves to one of eight neighbours or stays. The answer is a shortest
walk that ends where a bus is at that time. The algorithm 'direct' works it out from the
bus's distances, which is quicker than the others, as they search the nine moves.

A schedule is a Python expression in t that gives (row, col). It has integers
with + - * // % **, comparisons, and or not, 'a if c else b', abs min max, tuples and lists.
A timetable has rows of time,row,col. A map has rows of . and #, or is a Moving AI .map.)";

Chase read_chase(const Invocation& call) {
    if (!call.has("schedule") && !call.has("timetable")) {
        throw UsageError{"say where the bus goes, with --schedule or --timetable"};
    }
    if (call.has("repeat") && !call.has("timetable")) {
        throw UsageError{"--repeat needs --timetable; a schedule repeats with %, as in 't % 10, 0'"};
    }
    Chase chase{.from = call.parse("from", parse_position), .horizon = call.integer("horizon")};
    if (call.has("schedule")) {
        const auto& expressions = call.values("schedule");
        for (const std::string& expression : expressions) {
            const std::string number = expressions.size() == 1 ? "" : fmt::format(" {}", chase.schedules.size() + 1);
            chase.schedules.push_back(parse_schedule(expression, "--schedule" + number));
        }
    }
    if (call.has("timetable")) {
        const auto period = call.has("repeat") ? std::optional{call.integer("repeat", 1)} : std::nullopt;
        chase.timetable = read_timetable(call.open("timetable").lines(), period, call.table_options("timetable"));
    }
    if (call.has("map")) {
        chase.map = read_map(call.open("map").lines());
    }
    return chase;
}

void write_walk(Query& query, const Chase& chase, const Walk& walk) {
    if (walk && query.wants_json()) {
        query.json().field("time", walk.cost).field("path", walk.path);
    } else if (walk) {
        query.write(detail::format_table(chase, walk));
        query.print("Caught the bus at time {}, at {},{}.\n", walk.cost, walk.path.back().row, walk.path.back().col);
    } else if (!query.wants_json() && walk.limit == Limit::horizon) {
        query.print("No bus is caught by time {}; --horizon looks further.\n", chase.horizon);
    } else if (!query.wants_json() && walk.status == Status::no_solution) {
        query.write("No bus of the timetable can be caught.\n");
    }
}

Scenery scenery_of(const Chase& chase) {
    Scenery scenery{.targets = [&chase](double cost) {
        const auto time = static_cast<Time>(cost);
        std::vector<std::pair<std::int64_t, std::int64_t>> buses;
        for (const Schedule& schedule : chase.schedules) {
            const Position at = schedule(time);
            buses.emplace_back(at.row, at.col);
        }
        for (const Position at : chase.timetable.places_at(time)) {
            buses.emplace_back(at.row, at.col);
        }
        return buses;
    }};
    scenery.target_name = "bus";
    if (chase.map) {
        const Map& map = *chase.map;
        scenery.rows = static_cast<std::int64_t>(map.terrain().rows());
        scenery.cols = static_cast<std::int64_t>(map.terrain().cols());
        scenery.terrain = [&map](std::int64_t row, std::int64_t col) { return map.is_free({row, col}) ? 1.0 : 0.0; };
    }
    return scenery;
}

Walk search_nine_moves(Query& query, const Chase& chase) {
    if (query.algorithm() != Astar::name) {
        return to_walk(chase, query.search(chase, Algorithms<Bfs, Dijkstra>{}));
    }
    SearchSeries preparation{query.options()};
    const detail::WindowedChase windowed{chase, preparation};
    if (const Outcome prepared = preparation.outcome(!preparation.stopped()); !query.record(prepared)) {
        return {prepared};
    }
    return to_walk(chase, query.search(windowed, Algorithms<Astar>{}));
}

/// `catch_bus` has no states to show, so a recording shows the plain problem.
Walk catch_directly(Query& query, const Chase& chase) {
    Walk walk = catch_bus(chase, query.options());
    query.explore(chase, 1);
    if (query.record(walk)) {
        query.record_cost(walk.cost, Guarantee::least_cost);
    }
    return walk;
}

void show_walk(Query& query, const Chase& chase, const Walk& walk) {
    std::vector<Waypoint> waypoints;
    for (const Position at : walk ? walk.path : std::vector{chase.from}) {
        const Time time = std::ssize(waypoints);
        waypoints.push_back(
            {.label = Chase::describe({time, at}),
             .cost = static_cast<double>(time),
             .position = std::array{static_cast<long double>(at.row), static_cast<long double>(at.col)}});
    }
    query.show_path(waypoints);
}

void solve(Invocation& call) {
    Picture picture{call};
    const Chase chase = read_chase(call);
    call.answer([&](Query& query) {
        query.set_scenery(scenery_of(chase));
        const Walk walk =
            query.algorithm() == "direct" ? catch_directly(query, chase) : search_nine_moves(query, chase);
        query.record(Outcome{.status = walk.status, .limit = walk.limit}); // The statistics are in already.
        if (query.wants_explored()) {
            show_walk(query, chase, walk);
        }
        write_walk(query, chase, walk);
        if (walk) {
            picture.draw([&] { return detail::draw_chase(chase, walk); });
        }
    });
    picture.save();
}

} // namespace

plugin::Plugin make_plugin() {
    const Verb verb{
        .summary = "find the shortest walk to a bus",
        .example = "forage bus --from 0,0 --schedule 'lambda t: (1, t-3)'\n"
                   "printf '9,3,3\\n2,5,5\\n' | forage bus --from 0,0 --timetable - --repeat 5",
        .options = {{.name = "from", .value_name = "R,C", .help = "where the walker is at time 0", .required = true},
                    {.name = "schedule",
                     .value_name = "EXPRESSION",
                     .help = "where a bus is at time t; repeat it for several buses",
                     .kind = Kind::list},
                    {.name = "timetable", .help = "rows of time,row,col", .kind = Kind::table},
                    {.name = "repeat", .value_name = "PERIOD", .help = "the timetable repeats after this many steps"},
                    {.name = "map", .help = "bounds and walls", .kind = Kind::file},
                    {.name = "horizon",
                     .value_name = "T",
                     .help = "the latest time to board",
                     .default_value = std::to_string(Chase::default_horizon)},
                    svg_option("draw the bus and the walker over time")},
        .algorithms = {"direct", "astar", "dijkstra", "bfs"},
        .run = solve,
        .unused_options = {"color"}};
    return {.name = "bus",
            .summary = "catch a moving bus in the fewest steps",
            .description = description,
            .verbs = {verb}};
}

} // namespace forage::bus
