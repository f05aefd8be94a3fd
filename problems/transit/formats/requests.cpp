#include <forage/transit/formats/requests.hpp>

#include <forage/transit/formats/values.hpp>

namespace forage::transit::detail {
namespace {

Place read_place(std::string_view latitude, std::string_view longitude) {
    if (const auto place = parse_place(latitude, longitude)) {
        return *place;
    }
    throw text::InputError{text::excerpt(std::string{latitude} + "," + std::string{longitude}) +
                           " is no place; write degrees north and then east, such as 54.01,-3.05"};
}

} // namespace

Site read_site(std::string_view text, const StopNames& names, bool with_hint) {
    if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        const std::string_view latitude = text.substr(0, comma);
        const std::string_view longitude = text.substr(comma + 1);
        if (text::parse_real(latitude) && text::parse_real(longitude) && !names.has(text)) {
            return read_place(latitude, longitude);
        }
    }
    return names.find(text, with_hint);
}

std::vector<text::Column> request_columns() {
    return {{.name = "from", .other_names = "origin source", .weak_names = "start"},
            {.name = "to", .other_names = "destination target", .weak_names = "end"},
            {.name = "time", .other_names = "at departure departuretime starttime"}};
}

NamedSites read_sites(text::LineReader& lines, const text::TableOptions& options, const StopNames& names) {
    enum : std::size_t { name, latitude, longitude };
    text::Table table{
        lines,
        {{.name = "stop",
          .other_names = "stopid node station",
          .weak_names = "name stopname origin destination place id"},
         {.name = "lat", .other_names = "latitude stoplat", .is_number = true, .is_optional = true},
         {.name = "lon", .other_names = "longitude lng long stoplon", .is_number = true, .is_optional = true}},
        options};
    // A list that `stops` or `reach` wrote has coordinates too, but it is of stops.
    const bool is_of_stops = text::heading_names(table.heading(name), {.name = "stop"});
    NamedSites all;
    while (table.next()) {
        const std::string north{table.degrees(latitude)};
        const std::string east{table.degrees(longitude)};
        const bool is_stop = (north.empty() && east.empty()) || (is_of_stops && names.has(table[name]));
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
