#pragma once

// What people ask for: the ends of a journey, and tables of them.

#include <forage/text/table.hpp>
#include <forage/transit/journey.hpp>
#include <forage/transit/stop_names.hpp>

#include <array>

namespace forage::transit::detail {

/// Reads `LAT,LON`, or a stop as `StopNames::find` does.
[[nodiscard]] Site read_site(std::string_view text, const StopNames& names, bool with_hint = true);

/// Streams a table of journeys, whose ends may also be in columns such as `from_lat` and `from_lon`.
class RequestRows {
public:
    RequestRows(text::LineReader& lines, const text::TableOptions& options);

    /// Returns the next row's from, to and time, or nothing at the end. It throws for a bad row, and can then go on.
    [[nodiscard]] std::optional<std::array<std::string, 3>> next();
    [[nodiscard]] std::size_t line() const { return table_.line_number(); }

private:
    text::Table table_;
};

/// A matrix's origins, or its destinations.
struct NamedSites {
    std::vector<std::string> names{};
    std::vector<Site> sites{};
};

/// Reads a table of stops, or of `name,lat,lon`.
[[nodiscard]] NamedSites read_sites(text::LineReader& lines, const text::TableOptions& options, const StopNames& names);

} // namespace forage::transit::detail
