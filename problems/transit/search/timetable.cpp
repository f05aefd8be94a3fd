#include <forage/transit/search/timetable.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <stdexcept>

namespace forage::transit::detail {
namespace {

constexpr std::size_t most_timed_calls = 500'000'000;
constexpr std::size_t most_runs = 50'000'000;
constexpr std::size_t most_lines_tried = 16;

std::chrono::seconds last_arrival(const Trip& trip, std::span<const Call> calls) {
    const std::int32_t delay =
        trip.frequencies.empty() ? 0 : std::ranges::max(trip.frequencies, {}, &Frequency::end).end - calls[0].departure;
    return std::chrono::seconds{calls.back().arrival + delay};
}

struct ServiceDay {
    std::int32_t shift;
    std::vector<bool> has_service;
};

std::vector<ServiceDay> service_days(const Feed& feed, std::chrono::seconds latest, Time begin, Time end) {
    std::vector<ServiceDay> days;
    constexpr std::chrono::days one{1};
    for (Date day = feed.zone.date_of(begin - latest) - one; day <= feed.zone.date_of(end) + one; day += one) {
        days.push_back({static_cast<std::int32_t>((feed.zone.start_of_service(day) - begin).count()), {}});
        for (const Service& service : feed.services) {
            days.back().has_service.push_back(service.runs_on(day));
        }
    }
    return days;
}

/// Calls `on_runs(trip, frequency)` with the starts, in the timetable's times, that are under way from 0 to `end`.
void for_each_start(const Feed& feed, std::span<const std::uint32_t> trips, std::span<const ServiceDay> days,
                    std::int32_t end, const auto& on_runs) {
    for (const std::uint32_t number : trips) {
        const Trip& trip = feed.trips[number];
        const auto calls = feed.calls_of(trip);
        const Frequency once{calls[0].departure, calls[0].departure + 1};
        const std::int32_t earliest = calls[0].departure - calls.back().arrival;
        for (const ServiceDay& day : days) {
            if (!day.has_service[trip.service]) {
                continue;
            }
            for (auto [start, last, headway] : trip.frequencies.empty() ? std::span{&once, 1} : trip.frequencies) {
                headway = std::max(headway, 1);
                start += day.shift;
                start += (std::max(earliest - start, 0) + headway - 1) / headway * headway;
                if (last = std::min(last + day.shift, end + 1); start < last) {
                    on_runs(number, Frequency{start, last, headway});
                }
            }
        }
    }
}

bool stays_behind(const Run& later, const Run& earlier) {
    for (std::uint32_t call = 0; call < later.call_count; ++call) {
        if (later.arrival(call) <= earlier.arrival(call) || later.departure(call) < earlier.departure(call)) {
            return false;
        }
    }
    return true;
}

/// Each run joins the first of the latest `tried` lines that it does not overtake.
std::vector<std::vector<Run>> lines_of(std::vector<Run>& runs, std::size_t tried) {
    std::ranges::sort(runs, {}, [](const Run& run) { return std::pair{run.start, run.trip}; });
    std::vector<std::vector<Run>> lines;
    for (const Run& run : runs) {
        std::size_t line = lines.size() - std::min(lines.size(), tried);
        while (line < lines.size() && !stays_behind(run, lines[line].back())) {
            ++line;
        }
        (line < lines.size() ? lines[line] : lines.emplace_back()).push_back(run);
    }
    return lines;
}

void write_line(const Feed& feed, const Changes& changes, const std::vector<Run>& line, Timetable& timetable) {
    const auto calls = feed.calls_of(feed.trips[line[0].trip]);
    for (std::uint32_t index = 0; index < calls.size(); ++index) {
        const bool is_last = index + 1 == calls.size();
        const auto taken = [index](const Run& run) { return run.arrival(index) - run.start; };
        timetable.calls.push_back({.stop = calls[index].stop,
                                   .alighting = changes.alighting_berth(calls[index].stop, line[0].trip),
                                   .boarding = changes.boarding_berth(calls[index].stop, line[0].trip),
                                   .first_run = static_cast<std::uint32_t>(timetable.runs.size()),
                                   .run_count = static_cast<std::uint32_t>(line.size()),
                                   .index = index,
                                   .soonest = taken(*std::ranges::min_element(line, {}, taken)),
                                   .may_board = calls[index].may_board && !is_last,
                                   .may_alight = calls[index].may_alight && index > 0,
                                   .is_last = is_last});
    }
    timetable.runs.insert(timetable.runs.end(), line.begin(), line.end());
}

/// A run of a linked trip, which sorts by trip and time.
struct LinkedRun {
    std::uint32_t trip;
    std::int32_t departure;
    std::uint32_t first_call;

    auto operator<=>(const LinkedRun&) const = default;
};

/// A vehicle goes on as the next run of the other trip, unless that trip leaves a day out.
Lists<std::uint32_t> link_calls(const Feed& feed, const Timetable& timetable, std::vector<LinkedRun> runs) {
    std::ranges::sort(runs);
    return {timetable.calls.size(), [&](const auto& add) {
                for (const LinkedRun& run : runs) {
                    const std::uint32_t last = run.first_call + feed.trips[run.trip].call_count - 1;
                    const std::int32_t arrival =
                        timetable.runs_at(timetable.calls[last])[0].arrival(timetable.calls[last].index);
                    for (const std::uint32_t trip : feed.trips[run.trip].continuations) {
                        const auto next = std::ranges::lower_bound(runs, LinkedRun{trip, arrival, 0});
                        if (next != runs.end() && next->trip == trip && next->departure - arrival < 24 * 3600) {
                            add(last, next->first_call);
                            add(next->first_call, last);
                        }
                    }
                }
            }};
}

} // namespace

Patterns::Patterns(const Feed& feed) : is_linked(feed.trips.size()) {
    // Trips that a rule names, themselves or by their route, are a kind of their own.
    std::vector<std::uint64_t> trip_kinds(feed.trips.size());
    std::vector<std::uint64_t> route_kinds(feed.routes.size());
    for (const Transfer& rule : feed.transfers) {
        for (const Transfer::Rides& rides : {rule.arriving, rule.leaving}) {
            if (rides.trip) {
                trip_kinds[*rides.trip] = feed.routes.size() + 2 + *rides.trip;
            } else if (rides.route) {
                route_kinds[*rides.route] = 2 + *rides.route;
            }
        }
    }
    for (std::uint32_t trip = 0; trip < feed.trips.size(); ++trip) {
        for (const std::uint32_t next : feed.trips[trip].continuations) {
            is_linked[trip] = is_linked[next] = true;
        }
    }
    boost::unordered_flat_map<std::vector<std::uint64_t>, std::size_t> numbers;
    std::vector<std::uint64_t> shape;
    std::vector<std::pair<std::size_t, std::uint32_t>> members;
    for (std::uint32_t number = 0; number < feed.trips.size(); ++number) {
        if (const Trip& trip = feed.trips[number]; trip.call_count > 1) {
            // The runs of linked trips each become a line, so those trips may all be of one kind.
            shape.assign(1, is_linked[number] ? 1 : std::max(trip_kinds[number], route_kinds[trip.route]));
            const auto calls = feed.calls_of(trip);
            for (const Call& call : calls) {
                shape.push_back((std::uint64_t{call.stop} << 2U) | (call.may_board ? 2U : 0U) |
                                (call.may_alight ? 1U : 0U));
            }
            members.emplace_back(numbers.try_emplace(shape, numbers.size()).first->second, number);
            latest = std::max(latest, last_arrival(trip, calls));
        }
    }
    trips = {numbers.size(), [&](const auto& add) {
                 for (const auto& [pattern, trip] : members) {
                     add(pattern, trip);
                 }
             }};
}

Timetable::Timetable(const Feed& feed, const Patterns& patterns, const Changes& changes, Time begin, Time end,
                     std::size_t most_bytes)
    : zero(begin), span(static_cast<std::int32_t>((end - begin).count())) {
    const std::vector<ServiceDay> days = service_days(feed, patterns.latest, begin, end);
    std::size_t run_count = 0;
    std::size_t timed_calls = 0;
    for (std::size_t pattern = 0; pattern < patterns.trips.size(); ++pattern) {
        for_each_start(feed, patterns.trips[pattern], days, span, [&](std::uint32_t trip, Frequency starts) {
            const auto runs =
                static_cast<std::size_t>((starts.end - starts.start + starts.headway - 1) / starts.headway);
            run_count += runs;
            timed_calls += runs * feed.trips[trip].call_count;
            if (run_count > most_runs || timed_calls > most_timed_calls) {
                throw std::length_error("vehicles make over 50 million runs or 500 million calls in that time");
            }
        });
    }
    // A network keeps an arrival for each call, and a ride of three numbers between two.
    if ((run_count * sizeof(Run)) + ((timed_calls + (3 * (timed_calls - run_count))) * sizeof(std::int32_t)) >
        most_bytes) {
        throw std::bad_alloc();
    }

    std::vector<Run> alike;
    std::vector<LinkedRun> linked;
    for (std::size_t pattern = 0; pattern < patterns.trips.size(); ++pattern, alike.clear()) {
        for_each_start(feed, patterns.trips[pattern], days, span, [&](std::uint32_t trip, Frequency starts) {
            const Call* const first = feed.calls_of(feed.trips[trip]).data();
            for (std::int32_t start = starts.start; start < starts.end; start += starts.headway) {
                alike.push_back({start, start - first->departure, trip, feed.trips[trip].call_count, first});
            }
        });
        const bool is_linked = patterns.is_linked[patterns.trips[pattern][0]];
        for (const auto& line : lines_of(alike, is_linked ? 0 : most_lines_tried)) {
            if (is_linked) {
                linked.push_back({line[0].trip, line[0].start, static_cast<std::uint32_t>(calls.size())});
            }
            write_line(feed, changes, line, *this);
        }
    }
    linked_calls = link_calls(feed, *this, std::move(linked));
    calls_at = {changes.stops.size(), [this](const auto& add) {
                    for (std::uint32_t call = 0; call < calls.size(); ++call) {
                        add(calls[call].alighting, call);
                    }
                }};
}

} // namespace forage::transit::detail
