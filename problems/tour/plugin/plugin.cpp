#include <forage/plugin.hpp>
#include <forage/search_series.hpp>
#include <forage/tour/plugin/output.hpp>
#include <forage/tour/search/planner.hpp>

namespace forage::tour {
namespace {

using namespace plugin;
using TourAlgorithms = Algorithms<Minimize, Astar, Dijkstra>;

constexpr std::chrono::seconds default_timeout{10};

constexpr const char* description =
    R"(The tour starts at the first stop when that opens, visits each other stop once, and comes
back. It may wait for a stop to open, and must arrive by closing time. After --timeout,
which is 10 seconds when left out, the answer is the best tour so far.

The content gives the format. A table of up to 5,000 stops has the columns x and y, or lat
and lon, and perhaps name, opens, closes and service. A matrix has a row of costs for each
stop, and perhaps names above and beside them. TSPLIB's TSP and ATSP files are read too.)";

std::size_t find_end(const Instance& instance, const std::string& typed) {
    const std::string name = text::nfc(typed);
    std::vector<std::string> names;
    std::ranges::transform(instance.stops, std::back_inserter(names), &Stop::name);
    names.emplace_back("anywhere");
    const auto found = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (found == names.size()) {
        const auto nearest = text::nearest_match(name, names);
        throw UsageError{fmt::format("--end: there is no stop {}{}", text::excerpt(name),
                                     nearest ? fmt::format("; did you mean {}?", text::excerpt(*nearest)) : "")};
    }
    if (std::ranges::count(names, name) > 1) {
        throw UsageError{fmt::format("--end: {} has several meanings; rename a stop", text::excerpt(name))};
    }
    return found == instance.stops.size() ? anywhere : found;
}

InstanceFile load_instance(const Invocation& call) {
    const double speed = call.number("speed");
    if (speed < 1 / detail::largest_number) {
        throw UsageError{"--speed must be above 0"};
    }
    const ReadOptions options = call.table_options("FILE");
    Input stops = call.open("FILE");
    InstanceFile file =
        call.has("legs") ? read_instance(stops.lines(), call.open("legs").lines(), options, call.table_options("legs"))
                         : read_instance(stops.lines(), options);
    if (file.has_clock_times && file.has_degrees && !call.has("speed")) {
        throw UsageError{
            fmt::format("the stops have clock times, so say with --speed how many {} you travel in an hour",
                        file.unit.empty() ? "of the legs' units" : file.unit)};
    }
    if (call.has("svg") && !file.instance.stops[0].place) {
        throw UsageError{"--svg needs coordinates for every stop"};
    }
    file.instance.speed = speed;
    file.instance.end = call.has("end") ? find_end(file.instance, call.value("end")) : 0;
    return file;
}

Tour find_tour(Query& query, const Instance& instance, double seconds_to_read) {
    Options options = query.options();
    options.timeout = options.timeout.value_or(default_timeout);
    options = remaining_limits(options, {.seconds = seconds_to_read});
    const bool is_anytime = query.algorithm() == Minimize::name;
    if (!is_anytime && instance.stops.size() > max_stops_to_prove) {
        throw UsageError{fmt::format("{} takes up to {} stops; leave out --algorithm and --compare", query.algorithm(),
                                     max_stops_to_prove)};
    }
    const auto prove = detail::prover(instance, [&](const auto& problem, const Options& limits) {
        const auto result = query.search(problem, TourAlgorithms{}, limits);
        return std::pair{result, static_cast<double>(query.bound().value_or(result.cost))};
    });
    Tour tour = detail::plan(instance, options, prove, is_anytime ? detail::Stages::all : detail::Stages::proof_alone);
    tour.cost = detail::tidy(tour.cost);
    tour.bound = detail::tidy(tour.bound);
    tour.is_optimal = tour && tour.bound == tour.cost;
    if (query.record_total(tour)) {
        query.record_optimum(tour.cost, tour.bound);
    }
    return tour;
}

void show_in_replay(Query& query, const Instance& instance, const Tour& tour) {
    std::vector<Waypoint> path;
    for (const Visit& visit : itinerary(instance, tour ? tour.order : std::vector<std::size_t>{0})) {
        path.push_back({.label = instance.stops[visit.stop].name, .cost = detail::tidy(visit.cost)});
    }
    query.show_path(path);
}

void explain_failure(Query& query, const InstanceFile& file, const Tour& tour) {
    const std::string obstacle = detail::obstacle_text(file, tour);
    if (query.wants_json()) {
        if (tour.impossible) {
            query.json().field("impossible", file.instance.stops[tour.impossible->stop].name);
        }
        if (!obstacle.empty()) {
            query.json().field("reason", obstacle);
        }
    } else if (tour.status == Status::no_solution) {
        query.print("no solution: {}\n", obstacle.empty() ? "no order keeps to the hours and the legs" : obstacle);
    } else if (!obstacle.empty()) {
        query.note(obstacle);
    }
}

void solve(Invocation& call) {
    const auto began = std::chrono::steady_clock::now();
    Picture picture{call};
    const InstanceFile file = load_instance(call);
    const std::chrono::duration<double> reading = std::chrono::steady_clock::now() - began;
    call.answer([&](Query& query) {
        const Tour tour = find_tour(query, file.instance, reading.count());
        if (query.wants_explored()) {
            show_in_replay(query, file.instance, tour);
        }
        if (!tour) {
            explain_failure(query, file, tour);
            return;
        }
        picture.draw([&] { return detail::draw_tour(file, tour); });
        if (query.wants_json()) {
            detail::write_tour(query.json(), file, tour);
        } else {
            query.print("{}\n{}", detail::headline(file, tour), detail::itinerary_text(file, tour));
        }
    });
    picture.save();
}

} // namespace

plugin::Plugin make_plugin() {
    const Verb verb{.summary = "find the cheapest round trip that reaches each stop in time",
                    .example = "printf 'name,x,y,closes\\nHome,0,0\\nMill,3,4\\nBank,3,0,4\\n' | forage tour\n"
                               "printf ',A,B,C\\nA,0,1,5\\nB,5,0,1\\nC,1,5,0\\n' | forage tour --end anywhere --csv",
                    .arguments = {{.name = "FILE", .help = "the stops", .kind = Kind::table}},
                    .options = {{.name = "end",
                                 .value_name = "STOP",
                                 .help = "end at this stop, or 'anywhere', and do not come back"},
                                {.name = "legs",
                                 .value_name = "MATRIX",
                                 .help = "take the costs from this matrix, by the stops' names",
                                 .kind = Kind::table},
                                {.name = "speed",
                                 .value_name = "V",
                                 .help = "a leg takes its cost divided by this; with clock times, it is per hour",
                                 .default_value = "1"},
                                svg_option("draw the tour, if the stops have coordinates")},
                    .algorithms = TourAlgorithms::names(),
                    .run = solve,
                    .unused_options = {"color"},
                    .list_field = "visits"};
    return {.name = "tour",
            .summary = "plan the cheapest round trip through stops with time windows",
            .description = description,
            .verbs = {verb}};
}

} // namespace forage::tour
