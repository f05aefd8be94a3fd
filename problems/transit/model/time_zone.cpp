#include <forage/transit/time_zone.hpp>

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <cctz/time_zone.h>
#include <fmt/compile.h>

#include <cstdlib>
#include <stdexcept>

namespace forage::transit {

struct TimeZone::Rules {
    cctz::time_zone zone;
};

constexpr cctz::civil_day epoch{1970, 1, 1};

TimeZone::TimeZone(const std::string& name) {
    Rules rules;
    // The library takes a path too, and a feed must not choose which file is read. Zones start with a capital, unlike
    // `localtime`, which differs from one machine to the next.
    const bool is_name =
        !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name.find_first_of(".:") == std::string::npos;
    if (!is_name || !cctz::load_time_zone(name, &rules.zone)) {
        throw std::invalid_argument("the time zone " + text::excerpt(name) + " is unknown");
    }
    rules_ = std::make_shared<const Rules>(rules);
}

std::string TimeZone::name() const { return rules_->zone.name(); }

Time TimeZone::start_of_service(Date day) const {
    const cctz::civil_hour noon = cctz::civil_hour{epoch + day.time_since_epoch().count()} + 12;
    return cctz::convert(noon, rules_->zone) - std::chrono::hours{12};
}

Date TimeZone::date_of(Time time) const {
    return Date{std::chrono::days{cctz::civil_day{cctz::convert(time, rules_->zone)} - epoch}};
}

Time TimeZone::parse(std::string_view text, Time now) const {
    std::string typed{text::trim(text)};
    if (typed.find('-') > typed.find(':')) {
        typed.insert(0, format(now).substr(0, 11));
    }
    if (typed.find_first_of("t ") == 10) {
        typed[10] = 'T';
    }
    const std::size_t colon = typed.find(':');
    const bool has_minutes = colon != std::string::npos && colon + 2 < typed.size() && text::is_digit(typed[colon + 2]);
    const std::string pattern = has_minutes && typed[colon + 3] == ':' ? "%E4Y-%m-%dT%H:%M:%E*S" : "%E4Y-%m-%dT%H:%M";
    const bool has_offset = typed.find_first_of("+-Zz", colon) != std::string::npos;
    Time time;
    if (!has_minutes || !cctz::parse(has_offset ? pattern + "%Ez" : pattern, typed, cctz::utc_time_zone(), &time)) {
        throw text::InputError{text::excerpt(text) +
                               " is no time; write one such as 2014-06-02T08:00, or 08:00 for today"};
    }
    if (has_offset) {
        return time;
    }
    const auto moments = rules_->zone.lookup(cctz::convert(time, cctz::utc_time_zone()));
    if (moments.kind == cctz::time_zone::civil_lookup::SKIPPED) {
        throw text::InputError{text::excerpt(text) + " does not exist in " + rules_->zone.name() +
                               ", since the clocks go forward"};
    }
    return moments.pre;
}

// A batch writes many times, and the library's own formatting takes as long as a search.
std::string TimeZone::format(Time time) const {
    const auto local = rules_->zone.lookup(time);
    const int offset = std::abs(local.offset) / 60;
    const cctz::civil_second clock = local.cs;
    return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}"), clock.year(), clock.month(),
                       clock.day(), clock.hour(), clock.minute(), clock.second(), local.offset < 0 ? '-' : '+',
                       offset / 60, offset % 60);
}

} // namespace forage::transit
