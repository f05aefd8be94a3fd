// A table has a row for each stop, with its place, and perhaps its name, its window and its service time.

#include <forage/text/numbers.hpp>
#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/formats/readers.hpp>
#include <forage/tour/model/geometry.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::tour::detail {
namespace {

enum StopColumn : std::uint8_t { name_column, x_column, y_column, opens_column, closes_column, service_column };

/// Where no column is called `name`, the first of these headings that a table has names the stops.
constexpr std::string_view labels = "stop place customer location address city town site label node id";

std::vector<text::Column> stop_columns(StopColumns kind) {
    const bool has_legs = kind == StopColumns::with_legs;
    const auto coordinate = [&](const char* name, std::string_view others) {
        return text::Column{name, others, {}, true, has_legs, !has_legs};
    };
    const auto time = [](const char* name, std::string_view others) {
        return text::Column{name, others, {}, true, true, false};
    };
    return {{"name", "stopname", has_legs ? labels : "", false, !has_legs, kind != StopColumns::coordinates},
            coordinate("x", "lon lng longitude long xcoord easting"),
            coordinate("y", "lat latitude ycoord northing"),
            time("opens", "open opening earliest start twstart ready"),
            time("closes", "close closing latest end twend deadline due"),
            time("service", "servicetime duration dwell"),
            {.name = "ignore", .is_optional = true, .has_place = false}};
}

/// Returns the hours in `9:30`, `9:30:00` or `9:30 PM`.
std::optional<double> parse_clock(std::string_view written) {
    const std::string lower = text::to_lower(written);
    const bool has_half = lower.ends_with("am") || lower.ends_with("pm");
    std::string_view rest = text::trim(written.substr(0, written.size() - (has_half ? 2 : 0)));
    rest.remove_suffix(rest.ends_with("\u202f") ? 3 : 0); // Spreadsheets put this narrow blank before PM.
    double hours = 0;
    for (const double parts : {1, 60, 3600}) {
        const std::string_view digits = rest.substr(0, rest.find(':'));
        const auto value = text::parse_integer<std::uint32_t>(digits);
        if (!value || (parts == 1 ? has_half && *value > 12 : digits.size() != 2 || *value > 59)) {
            break;
        }
        hours += (parts == 1 && has_half ? *value % 12 : *value) / parts;
        if (digits.size() == rest.size()) {
            return parts > 1 || has_half ? std::optional{hours + (lower.ends_with("pm") ? 12 : 0)} : std::nullopt;
        }
        rest.remove_prefix(digits.size() + 1);
    }
    return std::nullopt;
}

class StopTableReader {
public:
    StopTableReader(text::LineReader& lines, const ReadOptions& options, StopColumns kind)
        : source_{lines.source()}, table_{lines, stop_columns(kind), options}, others_{table_.other_fields()},
          has_legs_{kind == StopColumns::with_legs} {}

    InstanceFile read() {
        find_names();
        find_axes();
        while (table_.next()) {
            refuse_unread_times();
            read_stop();
        }
        Instance& instance = file_.instance;
        if (instance.stops.empty()) {
            throw text::InputError{source_, "there are no stops"};
        }
        if (file_.has_clock_times && plain_time_) {
            throw text::InputError{*plain_time_};
        }
        if (positions_.size() < instance.stops.size()) {
            std::ranges::for_each(instance.stops, [](Stop& stop) { stop.place.reset(); });
        } else if (file_.has_degrees) {
            flatten_places(instance);
        }
        if (!has_legs_ && file_.has_degrees) {
            measure_legs(instance, std::move(positions_),
                         [](Vector from, Vector to) { return metres_on_globe(from, to) / 1000; });
            file_.unit = "km";
        } else if (!has_legs_) {
            measure_legs(instance, std::move(positions_),
                         [](Vector from, Vector to) { return straight_distance(from, to); });
        }
        return std::move(file_);
    }

private:
    [[nodiscard]] std::string_view heading_of(std::size_t field) const {
        return text::field_at(table_.header().fields, field);
    }

    void find_names() {
        name_field_ = table_.place(name_column);
        for (std::string_view rest = labels; name_field_ == text::Table::absent && !rest.empty();) {
            const text::Column label{std::string{text::take_word(rest)}};
            const auto found = std::ranges::find_if(
                others_, [&](std::size_t field) { return text::heading_names(heading_of(field), label); });
            name_field_ = found == others_.end() ? name_field_ : *found;
        }
    }

    void find_axes() {
        const text::Column latitude{"lat", "latitude"};
        const text::Column longitude{"lon", "lng longitude long"};
        const auto is_called = [&](std::size_t column, const text::Column& angle) {
            return table_.place(column) != text::Table::absent && (text::heading_names(table_.role(column), angle) ||
                                                                   text::heading_names(table_.heading(column), angle));
        };
        if (is_called(east_, latitude)) {
            std::swap(east_, north_);
        }
        file_.has_degrees = is_called(north_, latitude);
        if (file_.has_degrees != is_called(east_, longitude) && !has_legs_) {
            throw text::InputError{source_, table_.header().line, "the header must have x and y, or lat and lon"};
        }
    }

    /// To ignore a column of times would give a tour that comes too late.
    void refuse_unread_times() const {
        for (const std::size_t field : others_) {
            const std::string_view cell = text::field_at(table_.fields(), field);
            const bool is_time =
                parse_clock(text::trim(cell.substr(0, std::min(cell.find('-'), cell.find("\u2013"))))) ||
                (!cell.empty() && text::heading_names(heading_of(field), {"window", "tw"}));
            if (is_time && field != name_field_) {
                throw table_.error(fmt::format("the column {0} holds the time {1}; say what it is with --columns "
                                               "opens={2}, closes={2}, service={2} or ignore={2}",
                                               text::excerpt(heading_of(field)), text::excerpt(cell), field + 1));
            }
        }
    }

    double read_coordinate(std::size_t column, double most_degrees) {
        const auto error = [&](std::string_view cause) { return table_.error(cause, column); };
        const double value =
            read_amount(file_.has_degrees ? table_.degrees(column) : table_.number(column), "a coordinate", error);
        if (file_.has_degrees && std::abs(value) > most_degrees) {
            throw error(fmt::format("a {0} must be from -{1} to {1}, not {2}",
                                    column == north_ ? "latitude" : "longitude", most_degrees, value));
        }
        return value;
    }

    double read_time(std::size_t column, double otherwise) {
        const std::string_view cell = table_[column];
        if (cell.empty() || (column == closes_column && text::is_infinity(cell))) {
            return otherwise;
        }
        if (const auto hours = parse_clock(cell)) {
            file_.has_clock_times = true;
            return *hours;
        }
        const auto plain = parse_amount(table_.number(column));
        if (!plain) {
            throw table_.error(fmt::format("a time is written as 9.5 or 9:30, not {}; if the column {} holds no times, "
                                           "give --columns ignore=HEADING",
                                           text::excerpt(cell), text::excerpt(table_.heading(column))),
                               column);
        }
        if (*plain != 0 && !plain_time_) {
            plain_time_ = table_.error(fmt::format("{} has no unit, and the other times are clock times; write hours "
                                                   "and minutes, as 0:15 for a quarter of an hour",
                                                   text::excerpt(cell)),
                                       column);
        }
        return *plain;
    }

    void read_place(Stop& stop) {
        if (has_legs_ && (table_[east_].empty() || table_[north_].empty())) {
            return;
        }
        const Point place{read_coordinate(east_, 360), read_coordinate(north_, 90)};
        const auto is_sum = [](double value, double sum) { return std::abs(value - sum) <= 1e-6 * std::abs(sum); };
        if ((text::equal_ignoring_case(stop.name, "total") || text::equal_ignoring_case(stop.name, "sum")) &&
            positions_.size() > 1 && is_sum(place.x, sum_.x) && is_sum(place.y, sum_.y)) {
            throw table_.error("this row adds up the others; start it with '# ', or rename it if it is a stop");
        }
        sum_ = {sum_.x + place.x, sum_.y + place.y};
        stop.place = place;
        positions_.push_back(file_.has_degrees ? common::on_globe(place.y, place.x) : Vector{place.x, place.y});
    }

    void read_stop() {
        std::vector<Stop>& stops = file_.instance.stops;
        if (stops.size() == max_stops) {
            throw table_.error(too_many_stops());
        }
        Stop stop{.name = std::string{text::field_at(table_.fields(), name_field_)}};
        if (stop.name.empty()) {
            stop.name = std::to_string(stops.size() + 1);
        }
        read_place(stop);
        stop.opens = read_time(opens_column, stop.opens);
        stop.closes = read_time(closes_column, stop.closes);
        stop.service = read_time(service_column, stop.service);
        if (stop.closes < stop.opens && stop.opens >= 12 && parse_clock(table_[opens_column])) {
            stop.closes += 24;
        }
        if (stop.closes < stop.opens) {
            throw table_.error(text::excerpt(stop.name) + " closes before it opens" +
                                   (file_.has_clock_times ? "; write 17:00 or 5:00 PM for the afternoon, and 29:00 for "
                                                            "the next morning"
                                                          : ""),
                               closes_column);
        }
        if (stop.service < 0) {
            throw table_.error(text::excerpt(stop.name) + " has a negative service time", service_column);
        }
        stops.push_back(std::move(stop));
    }

    std::string source_;
    text::Table table_;
    std::vector<std::size_t> others_; ///< No column takes these fields.
    bool has_legs_;
    std::size_t name_field_ = text::Table::absent;
    std::size_t east_ = x_column, north_ = y_column;
    InstanceFile file_;
    std::vector<Vector> positions_;
    Point sum_;
    std::optional<text::InputError> plain_time_; ///< It is an error only if a clock time turns up.
};

} // namespace

InstanceFile read_stop_table(text::LineReader& lines, const ReadOptions& options, StopColumns columns) {
    return StopTableReader{lines, options, columns}.read();
}

bool names_coordinates(std::span<const std::string> row) {
    const std::vector<text::Column> columns = stop_columns(StopColumns::coordinates);
    return std::ranges::all_of(std::array{x_column, y_column}, [&](StopColumn column) {
        return std::ranges::any_of(row,
                                   [&](const std::string& cell) { return text::heading_names(cell, columns[column]); });
    });
}

} // namespace forage::tour::detail
