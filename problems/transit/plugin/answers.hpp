#pragma once

// Each answer is written as fields or for people, as the query wants, and may be drawn.

#include <forage/plugin/query.hpp>
#include <forage/plugin/svg.hpp>
#include <forage/transit/journey.hpp>
#include <forage/transit/stop_names.hpp>

namespace forage::transit::detail {

/// They run from the request's time to the arrival, or back to the departure.
[[nodiscard]] inline std::chrono::seconds seconds_taken(const Request& request, const Journey& journey) {
    return request.is_arrival ? request.time - journey.departure : journey.arrival - request.time;
}

void write_journey(plugin::Query& query, const Feed& feed, const Request& request, const Journey& journey);

/// Gives `--replay` the journey that is printed, in the words of the first search.
void show_journey(plugin::Query& query, const Feed& feed, const Request& request, const Journey& journey);

/// Tells people the likeliest cause.
void write_no_journey(plugin::Query& query, const Feed& feed, const StopNames& names, const Request& request,
                      double walk_metres);

void write_reach(plugin::Query& query, const Feed& feed, const Request& request, const Reach& reach);

void write_stops(plugin::Query& query, const Feed& feed, const StopNames& names, std::span<const StopNumber> stops);

/// Draws the legs over the stops around them, with the itinerary below.
[[nodiscard]] plugin::Svg draw_journey(const Feed& feed, const Request& request, const Journey& journey);

/// Colours each stop in range by its minutes from the start.
[[nodiscard]] plugin::Svg draw_reach(const Feed& feed, const Request& request, const Reach& reach);

} // namespace forage::transit::detail
