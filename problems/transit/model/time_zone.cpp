#include <forage/transit/time_zone.hpp>

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <cctz/time_zone.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <stdexcept>

namespace forage::transit {

struct TimeZone::Rules {
    cctz::time_zone zone;
};

namespace {

constexpr cctz::civil_day epoch{1970, 1, 1};

/// Takes a time apart from left to right.
struct TimeScanner {
    std::string_view rest;
    bool is_sound = true;

    bool take(std::string_view any_of) {
        const bool is_there = !rest.empty() && any_of.find(rest[0]) != std::string_view::npos;
        rest.remove_prefix(is_there ? 1 : 0);
        return is_there;
    }

    int number(std::size_t fewest_digits, std::size_t most_digits, int most) {
        int value = 0;
        std::size_t digits = 0;
        for (; digits < most_digits && !rest.empty() && text::is_digit(rest[0]); ++digits, rest.remove_prefix(1)) {
            value = (10 * value) + (rest[0] - '0');
        }
        is_sound = is_sound && digits >= fewest_digits && value <= most;
        return value;
    }

    int number_after(std::string_view mark, int most) {
        is_sound = take(mark) && is_sound;
        return number(2, 2, most);
    }

    /// Programs write a fraction, which is dropped.
    int seconds() {
        const int whole = number(2, 2, 59);
        if (take(".")) {
            number(1, 9, 999'999'999);
        }
        return whole;
    }

    cctz::civil_day date() {
        const int year = number(4, 4, 9999);
        const int month = number_after("-", 12);
        const int day = number_after("-", 31);
        const cctz::civil_day result{year, month, day};
        is_sound = is_sound && result.month() == month && result.day() == day && take("Tt ");
        return result;
    }

    std::optional<std::chrono::minutes> offset() {
        const int sign = rest.starts_with('-') ? -1 : 1;
        if (!take("+-")) {
            return take("Zz") ? std::optional{std::chrono::minutes{0}} : std::nullopt;
        }
        const int hours = number(2, 2, 23);
        const int minutes = take(":") || !rest.empty() ? number(2, 2, 59) : 0;
        return std::chrono::minutes{sign * ((60 * hours) + minutes)};
    }
};

void append_digits(std::string& text, std::int64_t two_digits, char after) {
    text += {static_cast<char>('0' + (two_digits / 10 % 10)), static_cast<char>('0' + (two_digits % 10))};
    if (after != 0) {
        text += after;
    }
}

} // namespace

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
    TimeScanner scanner{text::trim(text)};
    const bool has_date = scanner.rest.find('-') < scanner.rest.find(':');
    const cctz::civil_day day = has_date ? scanner.date() : cctz::civil_day{cctz::convert(now, rules_->zone)};
    const int hour = scanner.number(1, 2, 23);
    const int minute = scanner.number_after(":", 59);
    const int second = scanner.take(":") ? scanner.seconds() : 0;
    const auto offset = scanner.offset();
    if (!scanner.is_sound || !scanner.rest.empty()) {
        throw text::InputError{text::excerpt(text) +
                               " is no time; write one such as 2014-06-02T08:00, or 08:00 for today"};
    }
    const cctz::civil_second local = cctz::civil_second{day} + ((((hour * 60) + minute) * 60) + second);
    if (offset) {
        return Time{std::chrono::seconds{local - cctz::civil_second{epoch}}} - *offset;
    }
    const auto moments = rules_->zone.lookup(local);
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
    const std::array<std::pair<std::int64_t, char>, 9> parts{{{local.cs.year() / 100, 0},
                                                              {local.cs.year(), '-'},
                                                              {local.cs.month(), '-'},
                                                              {local.cs.day(), 'T'},
                                                              {local.cs.hour(), ':'},
                                                              {local.cs.minute(), ':'},
                                                              {local.cs.second(), local.offset < 0 ? '-' : '+'},
                                                              {offset / 60, ':'},
                                                              {offset % 60, 0}}};
    std::string text;
    text.reserve(3 * parts.size());
    for (const auto& [number, after] : parts) {
        append_digits(text, number, after);
    }
    return text;
}

} // namespace forage::transit
