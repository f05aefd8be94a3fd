// Reads calendar.txt, calendar_dates.txt and frequencies.txt.

#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

/// Its span is empty, so that it widens no other.
Service service_without_days() { return {.first = Date{std::chrono::days{1}}, .last = Date{}}; }

bool read_weeks(Reading& reading) {
    enum : std::size_t { id, start, end, monday };
    Rows rows = reading.rows("calendar.txt", {"service_id", "start_date", "end_date", "monday", "tuesday", "wednesday",
                                              "thursday", "friday", "saturday", "sunday"});
    std::vector<Service>& services = reading.feed.services;
    while (rows.next()) {
        Service& service = reading.services.define(rows, services);
        const auto first = parse_service_date(rows.whole(start));
        const auto last = parse_service_date(rows.whole(end));
        if (!first || !last || *last < *first) {
            service = service_without_days();
            rows.flaw("skipped for an unusable start_date or end_date");
            continue;
        }
        service = {.first = *first, .last = *last};
        bool is_clear = true;
        for (unsigned day = 0; day < 7; ++day) {
            const std::string_view runs = rows.whole(monday + day);
            service.weekdays |= (runs == "1" ? 1U : 0U) << day;
            is_clear = is_clear && (runs == "1" || runs == "0" || runs.empty());
        }
        if (!is_clear) {
            rows.flaw("read with 0 for a weekday that is neither 0 nor 1");
        }
    }
    return rows.exists();
}

bool read_exceptions(Reading& reading) {
    enum : std::size_t { id, date, type };
    Rows rows = reading.rows("calendar_dates.txt", {"service_id", "date", "exception_type"});
    std::vector<Service>& services = reading.feed.services;
    struct Exception {
        Date day;
        bool is_added;
        std::size_t line;
    };
    std::vector<std::vector<Exception>> exceptions(services.size());
    while (rows.next()) {
        const auto day = parse_service_date(rows.whole(date));
        if (day && (rows.whole(type) == "1" || rows.whole(type) == "2")) {
            const std::uint32_t service = reading.services.enter(rows[id], exceptions);
            exceptions[service].push_back({*day, rows.whole(type) == "1", rows.line()});
        } else {
            rows.flaw("skipped for an unusable date or exception_type");
        }
    }
    services.resize(exceptions.size(), service_without_days());
    for (std::size_t service = 0; service < services.size(); ++service) {
        auto& days = exceptions[service];
        std::ranges::stable_sort(days, {}, &Exception::day);
        for (std::size_t at = 0; at < days.size(); ++at) {
            if (const auto [day, is_added, line] = days[at]; at + 1 == days.size() || days[at + 1].day != day) {
                (is_added ? services[service].added : services[service].removed).push_back(day);
            } else if (days[at + 1].is_added != is_added) {
                reading.flaws.add("calendar_dates.txt", "date", "both added and removed, where the last row counts",
                                  days[at + 1].line);
            }
        }
    }
    return rows.exists();
}

/// Keeps the last row for each start, unless it holds no departure.
void settle_frequencies(Reading& reading, std::uint32_t trip) {
    constexpr std::string_view file = "frequencies.txt";
    std::vector<Frequency>& frequencies = reading.feed.trips[trip].frequencies;
    std::ranges::reverse(frequencies);
    std::ranges::stable_sort(frequencies, {}, &Frequency::start);
    frequencies.erase(std::ranges::unique(frequencies, {}, &Frequency::start).begin(), frequencies.end());
    for (const auto [start, end, headway] : frequencies) {
        if (start == unusable_time || end == unusable_time || headway == 0) {
            reading.leave_out(trip, file, "left out for an unusable start_time, end_time or headway_secs");
        }
    }
    const auto idle = std::erase_if(frequencies, [](const Frequency& runs) { return runs.end <= runs.start; });
    if (frequencies.empty()) {
        reading.leave_out(trip, file, "left out for an end_time that is not after start_time");
    } else if (idle > 0) {
        reading.flaws.add(file, "trip", "kept without a row whose end_time is not after start_time",
                          reading.feed.trips[trip].id);
    }
}

} // namespace

void read_frequencies(Reading& reading) {
    enum : std::size_t { id, start, end, headway };
    Rows rows = reading.rows("frequencies.txt", {"trip_id", "start_time", "end_time", "headway_secs"});
    std::vector<Trip>& trips = reading.feed.trips;
    while (rows.next()) {
        if (const auto trip = reading.trips.find(rows[id])) {
            const auto gap =
                std::clamp<std::int64_t>(text::parse_integer(rows.whole(headway)).value_or(0), 0, latest_time);
            trips[*trip].frequencies.push_back(
                {parse_service_time(rows[start]), parse_service_time(rows[end]), static_cast<std::int32_t>(gap)});
        } else {
            rows.flaw("skipped for an unknown trip");
        }
    }
    for (std::uint32_t trip = 0; trip < trips.size(); ++trip) {
        if (!trips[trip].frequencies.empty()) {
            settle_frequencies(reading, trip);
        }
    }
}

void read_calendars(Reading& reading) {
    const bool has_weeks = read_weeks(reading);
    if (!read_exceptions(reading) && !has_weeks) {
        throw text::InputError{reading.files->source, "both calendar.txt and calendar_dates.txt are missing or empty"};
    }
    Feed& feed = reading.feed;
    feed.first_day = Date::max();
    feed.last_day = Date::min();
    const auto cover = [&](Date first, Date last) {
        feed.first_day = std::min(feed.first_day, first);
        feed.last_day = std::max(feed.last_day, last);
    };
    for (const Service& service : feed.services) {
        if (service.first <= service.last) {
            cover(service.first, service.last);
        }
        if (!service.added.empty()) {
            cover(service.added.front(), service.added.back());
        }
    }
    if (feed.last_day < feed.first_day) {
        throw text::InputError{reading.files->source,
                               "neither calendar.txt nor calendar_dates.txt gives a day of service, such as 20240506"};
    }
}

} // namespace forage::transit::detail
