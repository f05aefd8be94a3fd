// Reads calendar.txt, calendar_dates.txt and frequencies.txt.

#include <forage/transit/formats/reading.hpp>

namespace forage::transit::detail {
namespace {

void read_weeks(Reading& reading) {
    enum : std::size_t { id, start, end, monday };
    Rows rows = reading.rows("calendar.txt", {"service_id", "start_date", "end_date", "monday", "tuesday", "wednesday",
                                              "thursday", "friday", "saturday", "sunday"});
    std::vector<Service>& services = reading.feed.services;
    while (rows.next()) {
        Service& service = reading.services.define(rows, services);
        const auto first = parse_service_date(rows.whole(start));
        const auto last = parse_service_date(rows.whole(end));
        if (!first || !last || *last < *first) {
            service = {};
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
}

void read_exceptions(Reading& reading) {
    enum : std::size_t { id, date, type };
    Rows rows = reading.rows("calendar_dates.txt", {"service_id", "date", "exception_type"});
    std::vector<Service>& services = reading.feed.services;
    while (rows.next()) {
        const auto day = parse_service_date(rows.whole(date));
        const bool is_added = rows.whole(type) == "1";
        if (!day || (!is_added && rows.whole(type) != "2")) {
            rows.flaw("skipped for an unusable date or exception_type");
            continue;
        }
        Service& service = services[reading.services.enter(rows[id], services)];
        if (std::exchange(service.exceptions.try_emplace(*day, is_added).first->second, is_added) != is_added) {
            rows.flaw("both added and removed, where the last row counts", "date");
        }
    }
}

} // namespace

void read_frequencies(Reading& reading) {
    enum : std::size_t { id, start, end, headway };
    constexpr std::string_view file = "frequencies.txt";
    Rows rows = reading.rows(file, {"trip_id", "start_time", "end_time", "headway_secs"});
    std::map<std::pair<std::uint32_t, std::int32_t>, Frequency> last_rows; // for each trip and start
    while (rows.next()) {
        if (const auto trip = reading.trips.find(rows[id])) {
            const auto gap =
                std::clamp<std::int64_t>(text::parse_integer(rows.whole(headway)).value_or(0), 0, latest_time);
            const std::int32_t first = parse_service_time(rows[start]);
            last_rows[{*trip, first}] = {first, parse_service_time(rows[end]), static_cast<std::int32_t>(gap)};
        } else {
            rows.flaw("skipped for an unknown trip");
        }
    }
    for (const auto& [key, runs] : last_rows) {
        if (runs.start == unusable_time || runs.end == unusable_time || runs.headway == 0) {
            reading.leave_out(key.first, file, "left out for an unusable start_time, end_time or headway_secs");
        } else if (runs.start < runs.end) {
            reading.feed.trips[key.first].frequencies.push_back(runs);
        }
    }
    for (const auto& [key, runs] : last_rows) {
        if (const Trip& trip = reading.feed.trips[key.first]; trip.frequencies.empty()) {
            reading.leave_out(key.first, file, "left out for an end_time that is not after start_time");
        } else if (runs.end <= runs.start) {
            reading.flaw(file, "row", "skipped for an end_time that is not after start_time", trip.id);
        }
    }
}

void read_calendars(Reading& reading) {
    read_weeks(reading);
    read_exceptions(reading);
    Feed& feed = reading.feed;
    feed.first_day = Date::max();
    feed.last_day = Date::min();
    const auto cover = [&](Date first, Date last) {
        feed.first_day = std::min(feed.first_day, first);
        feed.last_day = std::max(feed.last_day, last);
    };
    for (const Service& service : feed.services) {
        if (service.last != Service{}.last) {
            cover(service.first, service.last);
        }
        for (const auto& [day, is_added] : service.exceptions) {
            if (is_added) {
                cover(day, day);
            }
        }
    }
    if (feed.last_day < feed.first_day) {
        throw text::InputError{
            reading.files->source,
            "calendar.txt and calendar_dates.txt are missing, or give no day of service such as 20240506"};
    }
}

} // namespace forage::transit::detail
