#include <forage/plugin.hpp>
#include <forage/text/strings.hpp>
#include <forage/transit/formats.hpp>
#include <forage/transit/formats/requests.hpp>
#include <forage/transit/plugin/answers.hpp>
#include <forage/transit/search/stages.hpp>

#include <fmt/core.h>

#include <cmath>

namespace forage::transit {
namespace detail {
namespace {

using plugin::Invocation;
using plugin::Query;
using plugin::UsageError;

Feed load_feed(const Invocation& call) {
    if (call.value("FEED") == "-") {
        throw UsageError{"a feed cannot come from standard input; name its zip or folder"};
    }
    Feed feed = transit::read_feed(call.value("FEED"), call.encoding());
    for (const std::string& warning : feed.warnings) {
        call.note(warning);
    }
    return feed;
}

/// Turns what the planner refuses into an error of the input, which gets its place.
auto as_input_error(std::string_view source, const auto& action) {
    try {
        return action();
    } catch (const std::invalid_argument& error) {
        throw text::InputError{source, error.what()};
    } catch (const std::length_error& error) {
        throw text::InputError{source, error.what()};
    }
}

Time present_time() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

/// What a command's queries share. The options come first, so that a mistake in them does not wait for the feed.
struct Enquiries {
    std::chrono::seconds within;
    double walk_metres;
    bool is_compared;
    Feed feed;
    StopNames names{feed};
    Planner planner = as_input_error("--walk", [this] { return Planner{feed, walk_metres}; });

    Enquiries(const Invocation& call, bool compares)
        : within{std::llround(60 * call.number("within", 0, longest_journey.count()))},
          walk_metres{call.number("walk")}, is_compared{compares}, feed{load_feed(call)} {}

    [[nodiscard]] Site site_of(const Invocation& call, std::string_view option) const {
        return call.parse(option, [this](std::string_view text) { return read_site(text, names); });
    }

    [[nodiscard]] Time time_of(const Invocation& call, std::string_view option) const {
        const auto read = [this](std::string_view text) { return feed.zone.parse(text, present_time()); };
        return call.has(option) ? call.parse(option, read) : present_time();
    }
};

Journey plan_as_chosen(Query& query, const Enquiries& enquiries, const Request& request) {
    if (query.algorithm() == plugin::Astar::name && !enquiries.is_compared && !query.wants_explored()) {
        return enquiries.planner.plan(request, query.options());
    }
    const auto search = [&](const Onward& problem, const Options& limits, Arrivals observer) {
        return query.search(problem, plugin::Algorithms<plugin::Astar, plugin::Dijkstra>{}, limits,
                            [observer](const Onward::State& state) { observer.on_expand(state); });
    };
    return plan_journey(enquiries.planner, request, Options{query.options()}, search);
}

void answer_request(Query& query, const Enquiries& enquiries, const Request& request, plugin::Picture& picture,
                    const plugin::Entry& entry = {}) {
    const Journey journey = as_input_error({}, [&] { return plan_as_chosen(query, enquiries, request); });
    if (query.record_total(journey)) {
        query.record_cost(static_cast<long double>(seconds_taken(request, journey).count()),
                          plugin::Guarantee::least_cost);
        write_journey(query, enquiries.feed, request, journey);
        if (query.wants_explored()) {
            show_journey(query, enquiries.feed, request, journey);
        }
        picture.draw([&] { return draw_journey(enquiries.feed, request, journey); }, entry);
    } else if (journey.status == Status::no_solution) {
        write_no_journey(query, enquiries.feed, enquiries.names, request, enquiries.walk_metres);
    } else {
        return; // The framework says which limit was reached.
    }
    if (entry.line > 0 && !query.wants_json()) {
        query.write("\n"); // It parts a batch's answers.
    }
}

/// An entry is a row's three cells, with a NUL, which no text holds, between them.
void split_requests(text::LineReader& lines, text::TableOptions options, plugin::Entries& entries) {
    options.is_batch = true;
    for (text::Table table = open_requests(lines, options);;) {
        try {
            if (!table.next()) {
                return;
            }
        } catch (const text::InputError& error) {
            entries.reject(error, table.line_number());
            continue;
        }
        const auto [from, to, time] = request_cells(table);
        entries.add(fmt::format("{1}{0}{2}{0}{3}", '\0', from, to, time), table.line_number());
    }
}

Request read_entry(const plugin::Entry& entry, const Enquiries& enquiries, Query& query) {
    std::string_view rest = entry.text;
    const std::string_view from = text::take_until('\0', rest);
    const std::string_view to = text::take_until('\0', rest);
    const std::string_view time = rest;
    if (query.wants_json()) {
        query.json().field("from", from).field("to", to).field("time", time);
        query.keep_fields();
    }
    // Looking for the nearest name takes longer than a journey, so only the first rows get one.
    const bool with_hint = entry.index < 100;
    return {.from = read_site(from, enquiries.names, with_hint),
            .to = read_site(to, enquiries.names, with_hint),
            .time = enquiries.feed.zone.parse(time, present_time()),
            .within = enquiries.within};
}

void answer_rows(Invocation& call, plugin::Picture& picture) {
    call.refuse_together("queries", {"from", "to", "at", "arrive-by"});
    plugin::Input rows = call.open("queries");
    const Enquiries enquiries{call, call.has("compare")};
    const auto answer_row = [&](const plugin::Entry& entry, Query& query) {
        answer_request(query, enquiries, read_entry(entry, enquiries, query), picture, entry);
    };
    call.answer_each(
        std::move(rows), [&]() -> plugin::Solver { return answer_row; },
        [options = call.table_options("queries")](text::LineReader& lines, plugin::Entries& entries) {
            split_requests(lines, options, entries);
        });
}

void answer_options(Invocation& call, plugin::Picture& picture) {
    for (const auto& [end, verb] : {std::pair{"from", "starts"}, std::pair{"to", "ends"}}) {
        if (!call.has(end)) {
            throw UsageError{fmt::format("--{} is required: where the journey {}; or give --queries", end, verb)};
        }
    }
    const bool is_arrival = call.has("arrive-by");
    call.refuse_together("at", {"arrive-by"});
    const Enquiries enquiries{call, call.has("compare")};
    const Request request{.from = enquiries.site_of(call, "from"),
                          .to = enquiries.site_of(call, "to"),
                          .time = enquiries.time_of(call, is_arrival ? "arrive-by" : "at"),
                          .is_arrival = is_arrival,
                          .within = enquiries.within};
    call.answer([&](Query& query) { answer_request(query, enquiries, request, picture); });
}

void run_solve(Invocation& call) {
    plugin::Picture picture{call};
    if (call.has("queries")) {
        answer_rows(call, picture);
    } else {
        answer_options(call, picture);
    }
    picture.save();
}

void run_reach(Invocation& call) {
    plugin::Picture picture{call};
    const Enquiries enquiries{call, false};
    const Request request{
        .from = enquiries.site_of(call, "from"), .time = enquiries.time_of(call, "at"), .within = enquiries.within};
    call.answer([&](Query& query) {
        const Reach reach = as_input_error({}, [&] { return enquiries.planner.reach(request, query.options()); });
        if (query.record(reach)) {
            write_reach(query, enquiries.feed, request, reach);
            picture.draw([&] { return draw_reach(enquiries.feed, request, reach); });
        }
    });
    picture.save();
}

void run_matrix(Invocation& call) {
    const Enquiries enquiries{call, false};
    const auto read = [&](std::string_view option) {
        return read_sites(call.open(option).lines(), call.table_options(option), enquiries.names);
    };
    const NamedSites origins = read("origins");
    const NamedSites destinations = call.has("destinations") ? read("destinations") : origins;
    const MatrixRequest request{origins.sites, destinations.sites, enquiries.time_of(call, "at"), enquiries.within};
    const RowSolver solve = as_input_error({}, [&] { return row_solver(enquiries.planner, request); });
    const auto answer_row = [&](const plugin::Entry& entry, Query& query) {
        const TravelTimes row = as_input_error({}, [&] { return solve(entry.index, query.options()); });
        if (query.record(row)) {
            query.json().field("costs", row.seconds);
        }
    };
    call.answer_matrix(origins.names, destinations.names, [&]() -> plugin::Solver { return answer_row; });
}

void run_stops(Invocation& call) {
    const Feed feed = load_feed(call);
    const StopNames names{feed};
    std::string typed;
    for (const std::string& word : call.values("TEXT")) {
        typed += (typed.empty() ? "" : " ") + word;
    }
    call.answer([&](Query& query) {
        const std::vector<StopNumber> stops = names.containing(typed);
        if (!stops.empty() || query.wants_json()) {
            write_stops(query, feed, names, stops);
        } else if (const auto hint = names.nearest(typed)) {
            query.print("No stop has {} in its name; did you mean '{}'?\n", text::excerpt(typed),
                        text::printable(feed.stops[*hint].name));
        } else {
            query.print("No stop has {} in its name.\n", text::excerpt(typed));
        }
    });
}

constexpr const char* description =
    R"(FEED is a GTFS timetable: a zip, or a folder. A journey arrives as early as it can, and has the
fewest rides of those that do.

A STOP is an id, a whole name, part of just one name, or LAT,LON. A station stands for its
platforms. A TIME is 2030-06-03T08:00, or 08:00 for today. It is in the feed's time zone, unless
it has an offset.)";

std::vector<plugin::Verb> verbs() {
    const plugin::Argument feed{
        .name = "FEED", .help = "the GTFS zip or folder", .kind = plugin::Kind::file, .required = true};
    const plugin::Option at{
        .name = "at", .value_name = "TIME", .help = "the earliest time to leave; now when left out"};
    const plugin::Option within{
        .name = "within", .value_name = "MINUTES", .help = "look this far after --at", .default_value = "1440"};
    const plugin::Option walk{.name = "walk",
                              .value_name = "METRES",
                              .help = "the longest walk; 0 leaves those in stations and transfers.txt",
                              .default_value = "400"};
    plugin::Option within_either = within;
    within_either.help += ", or before --arrive-by";

    const plugin::Verb solve{
        .summary = "plan a journey between two stops or places, or many journeys",
        .example = "forage transit data/transit/fernhaven --from Lighthouse --to University --at 2030-06-03T08:00\n"
                   "forage transit data/transit/fernhaven --from Harbour --to Hospital --arrive-by 17:30",
        .arguments = {feed},
        .options = {{.name = "from", .value_name = "STOP", .help = "where the journey starts"},
                    {.name = "to", .value_name = "STOP", .help = "where the journey ends"},
                    at,
                    {.name = "arrive-by",
                     .value_name = "TIME",
                     .help = "leave as late as possible, and arrive by then"},
                    within_either,
                    walk,
                    {.name = "queries",
                     .help = "plan a journey for each row of a table 'from,to,time'",
                     .kind = plugin::Kind::table},
                    plugin::svg_option("draw the journey over the stops")},
        .algorithms = plugin::Algorithms<plugin::Astar, plugin::Dijkstra>::names(),
        .run = run_solve,
        .unused_options = {"color"}};

    const plugin::Verb reach{
        .name = "reach",
        .summary = "list the stops that can be reached in time, earliest first",
        .example = "forage transit reach data/transit/fernhaven --from Harbour --at 08:00 --within 30",
        .arguments = {feed},
        .options = {{.name = "from", .value_name = "STOP", .help = "where the journeys start", .required = true},
                    at,
                    within,
                    walk,
                    plugin::svg_option("colour each stop by its minutes")},
        .run = run_reach,
        .unused_options = {"color"},
        .list_field = "stops"};

    const plugin::Verb matrix{
        .name = "matrix",
        .summary = "give the seconds from each origin to each destination",
        .example = "forage transit matrix data/transit/fernhaven --origins data/transit/places.csv --at 08:00 --csv",
        .arguments = {feed},
        .options = {{.name = "origins",
                     .help = "a table of stops, or of 'name,lat,lon'",
                     .kind = plugin::Kind::table,
                     .required = true},
                    {.name = "destinations",
                     .help = "another such table; the origins when left out",
                     .kind = plugin::Kind::table},
                    at,
                    within,
                    walk},
        .run = run_matrix,
        .unused_options = {"color"}};

    const plugin::Verb stops{
        .name = "stops",
        .summary = "list the stations and stops, with their ids and routes",
        .example = "forage transit stops data/transit/fernhaven market",
        .arguments = {feed,
                      {.name = "TEXT", .help = "list only those with this in their name", .kind = plugin::Kind::list}},
        .run = run_stops,
        .searches = false,
        .unused_options = {"color"},
        .list_field = "stops"};

    return {solve, reach, matrix, stops};
}

} // namespace
} // namespace detail

plugin::Plugin make_plugin() {
    return {.name = "transit",
            .summary = "plan journeys by bus and train on a GTFS timetable",
            .description = detail::description,
            .verbs = detail::verbs()};
}

} // namespace forage::transit
