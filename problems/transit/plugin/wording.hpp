#pragma once

// The words that the text and the pictures share. All that they return is safe to print.

#include <forage/transit/journey.hpp>

namespace forage::transit::detail {

/// Writes `08:05`.
[[nodiscard]] std::string clock_words(const Feed& feed, Time time);

/// Writes `Monday 2 June 2014`.
[[nodiscard]] std::string day_words(Date day);

/// Writes `Monday 2 June 2014, 08:05`.
[[nodiscard]] std::string moment_words(const Feed& feed, Time time);

/// Writes `40 s`, `12 min` or `1 h 5 min`.
[[nodiscard]] std::string duration_words(std::chrono::seconds duration);

/// Writes a duration that agrees with the two times as they are shown, without their seconds.
[[nodiscard]] std::string interval_words(Time start, Time end);

/// Writes `1 ride` or `2 rides`.
[[nodiscard]] std::string count_words(std::size_t count, std::string_view noun);

/// A platform is named with its station, unless its own name says as much. A stop without a name has its id.
[[nodiscard]] std::string stop_words(const Feed& feed, StopNumber stop);

/// Writes `54.01,-3.05`, or names the first of the stops.
[[nodiscard]] std::string site_words(const Feed& feed, const Site& site);

/// A leg starts and ends at a stop, or at the request's place.
[[nodiscard]] Site start_of(const Request& request, const Leg& leg);
[[nodiscard]] Site end_of(const Request& request, const Leg& leg);

/// A platform that has no place lies at its station.
[[nodiscard]] std::optional<Place> place_of(const Feed& feed, const Site& site);

/// Writes `ride 110 towards City`, `walk 120 m` or `change platforms`.
[[nodiscard]] std::string leg_words(const Feed& feed, const Request& request, const Leg& leg);

/// Writes the day, both times, the duration and the number of rides.
[[nodiscard]] std::string summary_words(const Feed& feed, const Journey& journey);

} // namespace forage::transit::detail
