#pragma once

// GTFS's ways to write a time, a date and a place.

#include <forage/text/numbers.hpp>
#include <forage/transit/feed.hpp>

namespace forage::transit::detail {

inline constexpr std::int32_t latest_time = 30 * 24 * 3600;
inline constexpr std::int32_t unusable_time = -1;

/// Reads `H:MM:SS` or `H:MM` as seconds. Anything else, or a time past the limit, gives `unusable_time`.
[[nodiscard]] constexpr std::int32_t parse_service_time(std::string_view cell) {
    const bool has_seconds = cell.size() > 6 && cell[cell.size() - 6] == ':';
    if (cell.size() < 4) {
        return unusable_time;
    }
    const std::size_t hours = cell.size() - (has_seconds ? 6 : 3);
    std::int32_t total = 0;
    for (const char digit : cell.substr(0, hours)) {
        total = (10 * total) + (digit - '0');
        if (!text::is_digit(digit) || total > latest_time / 3600) {
            return unusable_time;
        }
    }
    for (std::size_t at = hours; at < cell.size(); at += 3) {
        if (cell[at] != ':' || cell[at + 1] < '0' || cell[at + 1] > '5' || !text::is_digit(cell[at + 2])) {
            return unusable_time;
        }
        total = (60 * total) + (10 * (cell[at + 1] - '0')) + (cell[at + 2] - '0');
    }
    total *= has_seconds ? 1 : 60;
    return total <= latest_time ? total : unusable_time;
}

/// Reads `20300603` or `2030-06-03`.
[[nodiscard]] inline std::optional<Date> parse_service_date(std::string_view cell) {
    std::string plain{cell};
    if (plain.size() == 10 && plain[4] == '-' && plain[7] == '-') {
        plain.erase(7, 1).erase(4, 1);
    }
    const unsigned digits = plain.size() == 8 ? text::parse_integer<unsigned>(plain).value_or(0) : 0;
    const std::chrono::year_month_day date{std::chrono::year{static_cast<int>(digits / 10'000)},
                                           std::chrono::month{digits / 100 % 100}, std::chrono::day{digits % 100}};
    return date.ok() ? std::optional<Date>{date} : std::nullopt;
}

[[nodiscard]] inline std::optional<Place> parse_place(std::string_view latitude, std::string_view longitude) {
    const auto north = text::parse_real(latitude);
    const auto east = text::parse_real(longitude);
    if (!north || !east || std::abs(*north) > 90 || std::abs(*east) > 360) {
        return std::nullopt;
    }
    return Place{*north, *east};
}

} // namespace forage::transit::detail
