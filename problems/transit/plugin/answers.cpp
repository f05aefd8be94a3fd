#include <forage/transit/plugin/answers.hpp>

#include <forage/text/strings.hpp>
#include <forage/transit/plugin/wording.hpp>

#include <cmath>

namespace forage::transit::detail {
namespace {

/// Nobody books a call at which they stay aboard.
bool must_book(const Journey& journey, const Leg& leg) {
    const bool goes_on = &leg != &journey.legs.back() && (&leg + 1)->stays_aboard;
    return leg.trip && ((leg.calls.front().must_book_boarding && !leg.stays_aboard) ||
                        (leg.calls.back().must_book_alighting && !goes_on));
}

void write_journey_json(plugin::JsonWriter json, const Feed& feed, const Request& request, const Journey& journey) {
    const auto write_end = [&](std::string_view key, StopNumber stop, const Site& site) {
        stop == no_stop ? json.field(key, site_words(feed, site)) : json.field(key, feed.stops[stop].id);
    };
    json.field("departure", feed.zone.format(journey.departure)).field("arrival", feed.zone.format(journey.arrival));
    json.field("seconds", seconds_taken(request, journey)).field("rides", journey.rides()).key("legs").begin_array();
    for (const Leg& leg : journey.legs) {
        json.begin_object().key("mode").raw(leg.trip ? R"("ride")" : R"("walk")");
        write_end("from", leg.from, request.from);
        write_end("to", leg.to, request.to);
        json.field("departure", feed.zone.format(leg.departure)).field("arrival", feed.zone.format(leg.arrival));
        if (leg.trip) {
            const Trip& trip = feed.trips[*leg.trip];
            json.field("trip", trip.id).field("route", feed.routes[trip.route]);
        }
        if (leg.stays_aboard) {
            json.field("stays_aboard", true);
        }
        if (must_book(journey, leg)) {
            json.field("must_book", true);
        }
        json.end_object();
    }
    json.end_array();
}

void write_place_json(plugin::JsonWriter& json, const std::optional<Place>& place) {
    json.field("lat", place ? place->latitude : NAN).field("lon", place ? place->longitude : NAN);
}

/// Writes lines that start with a time of day, and says when the day or the clocks have changed since the last.
class Timeline {
public:
    Timeline(plugin::Query& query, const Feed& feed, Time start) : query_{&query}, feed_{&feed}, last_{start} {}

    void add(Time time, const Site& site) { add(time, site, site_words(*feed_, site)); }

    void add(Time time, const Site& site, std::string_view words) {
        const TimeZone& zone = feed_->zone;
        const auto offset = [&](Time moment) { return zone.format(moment).substr(19); };
        query_->print("{}  {}", clock_words(*feed_, time), words);
        if (zone.date_of(time) != zone.date_of(last_)) {
            query_->print("  ({})", day_words(zone.date_of(time)));
        }
        if (const auto own = site.place ? std::nullopt : feed_->stops[site.front()].zone;
            own && own->format(time) != zone.format(time)) {
            query_->print("  ({} in {})", own->format(time).substr(11, 5), text::printable(own->name()));
        }
        query_->write(offset(time) == offset(last_) ? "\n" : "  (the clocks have changed)\n");
        last_ = time;
    }

private:
    plugin::Query* query_;
    const Feed* feed_;
    Time last_;
};

void write_itinerary(plugin::Query& query, const Feed& feed, const Request& request, const Journey& journey) {
    query.print("{}\n", summary_words(feed, journey));
    Timeline timeline{query, feed, journey.departure};
    timeline.add(journey.departure, start_of(request, journey.legs.front()));
    Time ready = journey.departure;
    for (const Leg& leg : journey.legs) {
        if (std::chrono::floor<std::chrono::minutes>(leg.departure) > ready) {
            query.print("         wait {}{}\n", interval_words(ready, leg.departure),
                        leg.stays_aboard ? " on board" : "");
            timeline.add(leg.departure, start_of(request, leg));
        }
        query.print("         {} ({}{}){}\n", leg_words(feed, request, leg), interval_words(leg.departure, leg.arrival),
                    leg.trip ? ", " + count_words(leg.calls.size() - 1, "stop") : "",
                    must_book(journey, leg) ? ", which must be booked" : "");
        timeline.add(leg.arrival, end_of(request, leg));
        ready = leg.arrival;
    }
}

/// After the last bus the answer is tomorrow's first, which is easy to misread.
void write_long_gap(plugin::Query& query, const Request& request, const Journey& journey) {
    constexpr std::chrono::hours long_gap{1};
    if (request.is_arrival && request.time - journey.arrival >= long_gap) {
        query.print("This arrives {} early.\n", interval_words(journey.arrival, request.time));
    } else if (!request.is_arrival && journey.departure - request.time >= long_gap) {
        query.print("This leaves after a wait of {}.\n", interval_words(request.time, journey.departure));
    }
}

std::string no_journey_advice(const Feed& feed, const StopNames& names, const Request& request, double walk_metres) {
    for (const Site* end : {&request.from, &request.to}) {
        double nearest = INFINITY;
        for (const Stop& stop : feed.stops) {
            nearest = end->place && stop.place ? std::min(nearest, metres_between(*end->place, *stop.place)) : nearest;
        }
        if (std::isfinite(nearest) && nearest > walk_metres) {
            return fmt::format("The nearest stop to {} is {:.0f} m away; --walk METRES allows a longer walk.",
                               site_words(feed, *end), std::ceil(nearest));
        }
        if (!end->place && std::ranges::all_of(*end, [&](StopNumber stop) { return names.routes_at(stop).empty(); })) {
            return fmt::format("Nothing calls at {}; --walk METRES allows a longer walk.", site_words(feed, *end));
        }
    }
    const Date day = feed.zone.date_of(request.time);
    if (std::ranges::none_of(feed.services, [day](const Service& service) { return service.runs_on(day); })) {
        return "The feed has no service on that day.";
    }
    return "--within MINUTES allows more time, and --walk METRES longer walks.";
}

void write_stop_table(plugin::Query& query, const Feed& feed, const StopNames& names,
                      std::span<const StopNumber> stops) {
    constexpr std::size_t widest_column = 60;
    std::size_t id_width = 2;
    std::size_t name_width = 4;
    for (const StopNumber stop : stops) {
        id_width = std::clamp(text::count_characters(feed.stops[stop].id), id_width, widest_column);
        name_width = std::clamp(text::count_characters(feed.stops[stop].name), name_width, widest_column);
    }
    query.print("{:{}}  {:{}}  routes\n", "id", id_width, "name", name_width);
    for (const StopNumber stop : stops) {
        std::string routes;
        for (const std::uint32_t route : names.routes_at(stop)) {
            routes += (routes.empty() ? "" : ", ") + text::printable(feed.routes[route]);
        }
        query.print("{:{}}  {:{}}  {}\n", text::printable(feed.stops[stop].id), id_width,
                    text::printable(feed.stops[stop].name), name_width, routes.empty() ? "-" : routes);
    }
}

} // namespace

void write_journey(plugin::Query& query, const Feed& feed, const Request& request, const Journey& journey) {
    if (query.wants_json()) {
        write_journey_json(query.json(), feed, request, journey);
    } else if (journey.legs.empty()) {
        query.print("You are at {} already.\n", site_words(feed, request.to));
    } else {
        write_itinerary(query, feed, request, journey);
        write_long_gap(query, request, journey);
    }
}

void show_journey(plugin::Query& query, const Feed& feed, const Request& request, const Journey& journey) {
    const Time start = request.is_arrival ? journey.departure : request.time;
    std::vector<plugin::Waypoint> path;
    const auto add = [&](Time time, const std::string& words, const std::string& action) {
        path.push_back({.label = feed.zone.format(time).substr(11, 8) + words,
                        .cost = static_cast<double>((time - start).count()),
                        .action = action});
    };
    add(start, " start", "");
    for (const Leg& leg : journey.legs) {
        const std::string name = leg.to == no_stop ? site_words(feed, request.to) : feed.stops[leg.to].name;
        add(leg.arrival, (leg.trip ? " off at " : " waiting at ") + name, leg_words(feed, request, leg));
    }
    add(start + seconds_taken(request, journey), " end", "");
    query.show_path(path);
}

void write_no_journey(plugin::Query& query, const Feed& feed, const StopNames& names, const Request& request,
                      double walk_metres) {
    if (!query.wants_json()) {
        query.print("No journey from {} to {} in the {} {} {}.\n{}\n", site_words(feed, request.from),
                    site_words(feed, request.to), duration_words(request.within),
                    request.is_arrival ? "before" : "after", moment_words(feed, request.time),
                    no_journey_advice(feed, names, request, walk_metres));
    }
}

void write_reach(plugin::Query& query, const Feed& feed, const Request& request, const Reach& reach) {
    if (query.wants_json()) {
        plugin::JsonWriter json = query.json();
        json.key("stops").begin_array();
        for (const auto& [stop, time] : reach.arrivals) {
            json.begin_object().field("stop", feed.stops[stop].id).field("name", feed.stops[stop].name);
            json.field("arrival", feed.zone.format(time)).field("seconds", time - request.time);
            write_place_json(json, place_of(feed, {stop}));
            json.field("station", feed.stops[feed.stops[stop].station.value_or(stop)].id).end_object();
        }
        json.end_array();
        return;
    }
    query.print("Within {} of {} on {}\n", duration_words(request.within), site_words(feed, request.from),
                moment_words(feed, request.time));
    Timeline timeline{query, feed, request.time};
    // People think of a station as one place, which they reach at its first platform.
    std::vector<bool> is_listed(feed.stops.size());
    for (const auto& [stop, time] : reach.arrivals) {
        if (const StopNumber place = feed.stops[stop].station.value_or(stop); !is_listed[place]) {
            is_listed[place] = true;
            timeline.add(time, {place},
                         fmt::format("{:>3} min  {} [{}]",
                                     std::chrono::floor<std::chrono::minutes>(time - request.time).count(),
                                     stop_words(feed, place), text::printable(feed.stops[place].id)));
        }
    }
}

void write_stops(plugin::Query& query, const Feed& feed, const StopNames& names, std::span<const StopNumber> stops) {
    if (!query.wants_json()) {
        write_stop_table(query, feed, names, stops);
        return;
    }
    plugin::JsonWriter json = query.json();
    json.key("stops").begin_array();
    for (const StopNumber number : stops) {
        const Stop& stop = feed.stops[number];
        json.begin_object().field("stop", stop.id).field("name", stop.name);
        write_place_json(json, stop.place);
        json.end_object();
    }
    json.end_array();
}

} // namespace forage::transit::detail
