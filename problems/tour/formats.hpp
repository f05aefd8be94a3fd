#pragma once

#include <forage/text/table.hpp>
#include <forage/tour/instance.hpp>

namespace forage::tour {

/// Its `columns` list a table's name, x, y, opens, closes and service.
using ReadOptions = text::TableOptions;

/// A file holds an instance, and shows how it was written.
struct InstanceFile {
    Instance instance{};
    bool has_clock_times = false; ///< Times were written as `9:30`, and are hours.
    bool has_degrees = false;     ///< A table gave places by latitude and longitude.
    std::string unit{};           ///< Costs are in this unit, such as `km`. It is empty if the file does not tell.
};

/// Reads a table of stops, a matrix or a TSPLIB file, whichever the content is. Throws `text::InputError`.
[[nodiscard]] InstanceFile read_instance(text::LineReader& lines, const ReadOptions& options = {});

/// Reads a table of stops, and takes their costs from a matrix that has their names, and perhaps others. A matrix
/// without names may instead have the stops in their order. Throws `text::InputError`.
[[nodiscard]] InstanceFile read_instance(text::LineReader& stops, text::LineReader& legs,
                                         const ReadOptions& options = {}, const ReadOptions& options_of_legs = {});

} // namespace forage::tour
