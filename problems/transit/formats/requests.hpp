#pragma once

// What people ask for: the ends of a journey, and tables of them.

#include <forage/text/table.hpp>
#include <forage/transit/journey.hpp>
#include <forage/transit/stop_names.hpp>

namespace forage::transit::detail {

/// Reads `LAT,LON`, or a stop as `StopNames::find` does.
[[nodiscard]] Site read_site(std::string_view text, const StopNames& names, bool with_hint = true);

/// The columns of a table of journeys are from, to and time.
[[nodiscard]] std::vector<text::Column> request_columns();

/// A matrix's origins, or its destinations.
struct NamedSites {
    std::vector<std::string> names{};
    std::vector<Site> sites{};
};

/// Reads a table of stops, or of `name,lat,lon`.
[[nodiscard]] NamedSites read_sites(text::LineReader& lines, const text::TableOptions& options, const StopNames& names);

} // namespace forage::transit::detail
