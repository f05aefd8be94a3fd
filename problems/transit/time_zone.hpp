#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace forage::transit {

/// A time is a moment, which is the same in every zone.
using Time = std::chrono::sys_seconds;
/// A date is a day of the calendar.
using Date = std::chrono::sys_days;

/// This is a feed's zone, with the rules of the system's time zone database.
class TimeZone {
public:
    /// Throws `std::invalid_argument` for a name, such as "Europe/Paris", that the system does not know.
    explicit TimeZone(const std::string& name = "UTC");

    [[nodiscard]] std::string name() const;

    /// The times of a day's trips count from noon minus 12 hours, which is not midnight when the clocks change.
    [[nodiscard]] Time start_of_service(Date day) const;

    /// Returns the local date.
    [[nodiscard]] Date date_of(Time time) const;

    /// Reads `2014-06-02T08:00`, which may have seconds and an offset, or `08:00` on the date of `now`. An hour that
    /// repeats means its first pass. Throws `text::InputError` for anything else, or for an hour that is skipped.
    [[nodiscard]] Time parse(std::string_view text, Time now) const;

    /// Writes `2014-06-02T08:00:00+10:00`.
    [[nodiscard]] std::string format(Time time) const;

private:
    struct Rules;
    std::shared_ptr<const Rules> rules_;
};

} // namespace forage::transit
