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

/// A trip leaves its first stop at these times of the timetable.
struct Starts : Frequency {
    std::uint32_t trip = 0;
};

/// Lists the starts of the runs that are under way at some time from 0 to `end`.
std::vector<Starts> starts_of(const Feed& feed, std::span<const std::uint32_t> trips, std::span<const ServiceDay> days,
                              std::int32_t end) {
    std::vector<Starts> all;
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
                    all.push_back({{start, last, headway}, number});
                }
            }
        }
    }
    return all;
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
PackedLists<std::uint32_t> link_calls(const Feed& feed, const Timetable& timetable, std::vector<LinkedRun> runs) {
    std::ranges::sort(runs);
    Lists<std::uint32_t> links(timetable.calls.size());
    for (const LinkedRun& run : runs) {
        const std::uint32_t last = run.first_call + feed.trips[run.trip].call_count - 1;
        const std::int32_t arrival = timetable.runs_at(timetable.calls[last])[0].arrival(timetable.calls[last].index);
        for (const std::uint32_t trip : feed.trips[run.trip].continuations) {
            const auto next = std::ranges::lower_bound(runs, LinkedRun{trip, arrival, 0});
            if (next != runs.end() && next->trip == trip && next->departure - arrival < 24 * 3600) {
                links[last].push_back(next->first_call);
                links[next->first_call].push_back(last);
            }
        }
    }
    return PackedLists<std::uint32_t>{links};
}

} // namespace

Patterns::Patterns(const Feed& feed, const Changes& changes) : is_linked(feed.trips.size()) {
    for (std::uint32_t trip = 0; trip < feed.trips.size(); ++trip) {
        for (const std::uint32_t next : feed.trips[trip].continuations) {
            is_linked[trip] = is_linked[next] = true;
        }
    }
    boost::unordered_flat_map<std::vector<std::uint64_t>, std::size_t> numbers;
    std::vector<std::uint64_t> shape;
    for (std::uint32_t number = 0; number < feed.trips.size(); ++number) {
        if (const Trip& trip = feed.trips[number]; trip.call_count > 1) {
            shape.assign(1, is_linked[number] ? 1 : 0);
            for (const Call& call : feed.calls_of(trip)) {
                shape.push_back((std::uint64_t{changes.alighting_berth(call.stop, number)} << 33U) |
                                (std::uint64_t{changes.boarding_berth(call.stop, number)} << 2U) |
                                (call.may_board ? 2U : 0U) | (call.may_alight ? 1U : 0U));
            }
            const std::size_t pattern = numbers.try_emplace(shape, numbers.size()).first->second;
            trips.resize(numbers.size());
            trips[pattern].push_back(number);
            latest = std::max(latest, last_arrival(trip, feed.calls_of(trip)));
        }
    }
}

Timetable::Timetable(const Feed& feed, const Patterns& patterns, const Changes& changes, Time begin, Time end,
                     std::size_t most_bytes)
    : zero(begin), span(static_cast<std::int32_t>((end - begin).count())) {
    const std::vector<ServiceDay> days = service_days(feed, patterns.latest, begin, end);
    std::size_t run_count = 0;
    std::size_t timed_calls = 0;
    for (const std::vector<std::uint32_t>& trips : patterns.trips) {
        for (const Starts& starts : starts_of(feed, trips, days, span)) {
            const auto runs =
                static_cast<std::size_t>((starts.end - starts.start + starts.headway - 1) / starts.headway);
            run_count += runs;
            timed_calls += runs * feed.trips[starts.trip].call_count;
            if (run_count > most_runs || timed_calls > most_timed_calls) {
                throw std::length_error("vehicles make over 50 million runs or 500 million calls in that time");
            }
        }
    }
    // A network keeps an arrival for each call, and a ride of three numbers between two.
    if ((run_count * sizeof(Run)) + ((timed_calls + (3 * (timed_calls - run_count))) * sizeof(std::int32_t)) >
        most_bytes) {
        throw std::bad_alloc();
    }

    std::vector<LinkedRun> linked;
    for (const std::vector<std::uint32_t>& trips : patterns.trips) {
        std::vector<Run> alike;
        for (const Starts& starts : starts_of(feed, trips, days, span)) {
            const Trip& trip = feed.trips[starts.trip];
            const Call* const first = feed.calls_of(trip).data();
            for (std::int32_t start = starts.start; start < starts.end; start += starts.headway) {
                alike.push_back({start, start - first->departure, starts.trip, trip.call_count, first});
            }
        }
        const bool is_linked = patterns.is_linked[trips[0]];
        for (const auto& line : lines_of(alike, is_linked ? 0 : most_lines_tried)) {
            if (is_linked) {
                linked.push_back({line[0].trip, line[0].start, static_cast<std::uint32_t>(calls.size())});
            }
            write_line(feed, changes, line, *this);
        }
    }
    linked_calls = link_calls(feed, *this, std::move(linked));
    Lists<std::uint32_t> by_berth(changes.stops.size());
    for (std::uint32_t call = 0; call < calls.size(); ++call) {
        by_berth[calls[call].alighting].push_back(call);
    }
    calls_at = PackedLists<std::uint32_t>{by_berth};
}

} // namespace forage::transit::detail
