#pragma once

// What people ask for: the ends of a journey, and tables of them.

#include <forage/text/table.hpp>
#include <forage/transit/formats/values.hpp>
#include <forage/transit/journey.hpp>
#include <forage/transit/stop_names.hpp>

#include <array>

namespace forage::transit::detail {

inline Place read_place(std::string_view latitude, std::string_view longitude) {
    if (const auto place = parse_place(latitude, longitude)) {
        return *place;
    }
    throw text::InputError{text::excerpt(std::string{latitude} + "," + std::string{longitude}) +
                           " is no place; write degrees north and then east, such as 54.01,-3.05"};
}

/// Names such as "Harbour" might pass for stops, while their coordinates went unread.
inline void refuse_unread_degrees(const text::Table& table) {
    const auto is_like_degrees = [&](std::size_t field) {
        const std::string_view cell = text::field_at(table.fields(), field);
        return text::is_like_number(cell) && cell.find_first_of(".,") != std::string_view::npos;
    };
    if (std::ranges::count_if(table.other_fields(), is_like_degrees) > 1) {
        throw table.error("the row seems to hold a place; name its columns with --columns lat=HEADING,lon=HEADING, "
                          "or head a column of stops 'stop'");
    }
}

/// Reads `LAT,LON`, or a stop as `StopNames::find` does.
[[nodiscard]] inline Site read_site(std::string_view text, const StopNames& names, bool with_hint = true) {
    if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        const std::string_view latitude = text.substr(0, comma);
        const std::string_view longitude = text.substr(comma + 1);
        if (text::parse_real(latitude) && text::parse_real(longitude) && !names.has(text)) {
            return read_place(latitude, longitude);
        }
    }
    return names.find(text, with_hint);
}

/// Opens a table of journeys, whose ends may also be in columns such as `from_lat` and `from_lon`.
[[nodiscard]] inline text::Table open_requests(text::LineReader& lines, const text::TableOptions& options) {
    return {lines,
            {{.name = "from", .other_names = "origin source", .weak_names = "start fromlat originlat startlat"},
             {.name = "to", .other_names = "destination target", .weak_names = "end tolat destinationlat endlat"},
             {.name = "time", .other_names = "at departure departuretime starttime"},
             {.name = "fromlon", .other_names = "fromlng originlon startlon", .is_optional = true, .has_place = false},
             {.name = "tolon", .other_names = "tolng destinationlon endlon", .is_optional = true, .has_place = false}},
            options};
}

/// Returns the from, to and time in the current row of such a table.
[[nodiscard]] inline std::array<std::string, 3> request_cells(text::Table& table) {
    // Beside a longitude, an end's own column is the latitude.
    const auto end = [&table](std::size_t own, std::size_t longitude) {
        const std::string east{table.degrees(longitude)};
        return east.empty() ? std::string{table[own]} : std::string{table.degrees(own)} + "," + east;
    };
    return {end(0, 3), end(1, 4), std::string{table[2]}};
}

/// A matrix's origins, or its destinations.
struct NamedSites {
    std::vector<std::string> names{};
    std::vector<Site> sites{};
};

/// Reads a table of stops, or of `name,lat,lon`.
[[nodiscard]] inline NamedSites read_sites(text::LineReader& lines, const text::TableOptions& options,
                                           const StopNames& names) {
    enum : std::size_t { name, latitude, longitude };
    text::Table table{
        lines,
        {{.name = "stop",
          .other_names = "stopid node name",
          .weak_names = "station stopname origin destination place id"},
         {.name = "lat", .other_names = "latitude stoplat", .weak_names = "y", .is_number = true, .is_optional = true},
         {.name = "lon",
          .other_names = "longitude lng long stoplon",
          .weak_names = "x",
          .is_number = true,
          .is_optional = true}},
        options};
    // A list that `stops` or `reach` wrote has coordinates too, but it is of stops.
    const bool is_of_stops = text::heading_names(table.heading(name), {.name = "stop"});
    NamedSites all;
    while (table.next()) {
        const std::string north{table.degrees(latitude)};
        const std::string east{table.degrees(longitude)};
        const bool is_stop = (north.empty() && east.empty()) || (is_of_stops && names.has(table[name]));
        if (is_stop && !is_of_stops) {
            refuse_unread_degrees(table);
        }
        try {
            all.sites.push_back(is_stop ? read_site(table[name], names) : read_place(north, east));
        } catch (const text::InputError& error) {
            throw table.error(error.what());
        }
        all.names.emplace_back(table[name]);
    }
    if (all.sites.empty()) {
        throw text::InputError{lines.source(), "there is no stop or place in it"};
    }
    return all;
}

} // namespace forage::transit::detail
