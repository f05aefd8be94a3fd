#pragma once

#include <forage/plugin/json_writer.hpp>
#include <forage/plugin/svg.hpp>
#include <forage/tour/tour.hpp>

namespace forage::tour::detail {

/// Drops what binary rounding adds to a sum of decimals, so that 1.1 and 2.2 make 3.3.
[[nodiscard]] double tidy(double sum);

/// Says what a tour costs, and how near the best that is known to be.
[[nodiscard]] std::string headline(const InstanceFile& file, const Tour& tour);

/// Returns a line for each stop, with its arrival and any wait.
[[nodiscard]] std::string itinerary_text(const InstanceFile& file, const Tour& tour);

/// Says what stands in the way of a tour. It is empty if nothing is known.
[[nodiscard]] std::string obstacle_text(const InstanceFile& file, const Tour& tour);

void write_tour(plugin::JsonWriter json, const InstanceFile& file, const Tour& tour);

/// Draws a tour whose stops have places.
[[nodiscard]] plugin::Svg draw_tour(const InstanceFile& file, const Tour& tour);

} // namespace forage::tour::detail
