// The format and its distances are those of Reinelt's TSPLIB 95, with GEO as its list of questions corrects it.

#include <forage/text/numbers.hpp>
#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/formats/readers.hpp>
#include <forage/tour/model/geometry.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::tour::detail {
namespace {

/// A coordinate is degrees and minutes, as DDD.MM, and latitude comes first.
double geo_distance(Vector from, Vector to) {
    const auto radians = [](double value) {
        constexpr double tsplib_pi = 3.141592; // NOLINT(modernize-use-std-numbers): published costs rest on it
        return tsplib_pi * (std::trunc(value) + 5 * (value - std::trunc(value)) / 3) / 180;
    };
    const double across = std::cos(radians(from.y) - radians(to.y));
    const double apart = std::cos(radians(from.x) - radians(to.x));
    const double together = std::cos(radians(from.x) + radians(to.x));
    const double cosine = ((1 + across) * apart - (1 - across) * together) / 2;
    return std::trunc(6378.388 * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

double nearest_whole(double length) { return std::floor(length + 0.5); }

double euclidean_distance(Vector from, Vector to) { return nearest_whole(straight_distance(from, to)); }

double manhattan_distance(Vector from, Vector to) {
    return nearest_whole(std::abs(from.x - to.x) + std::abs(from.y - to.y) + std::abs(from.z - to.z));
}

double maximum_distance(Vector from, Vector to) {
    return nearest_whole(std::max({std::abs(from.x - to.x), std::abs(from.y - to.y), std::abs(from.z - to.z)}));
}

using WeightType = std::pair<std::string_view, double (*)(Vector, Vector)>;

constexpr std::array<WeightType, 10> weight_types{{
    {"EUC_2D", euclidean_distance},
    {"EUC_3D", euclidean_distance},
    {"MAN_2D", manhattan_distance},
    {"MAN_3D", manhattan_distance},
    {"MAX_2D", maximum_distance},
    {"MAX_3D", maximum_distance},
    {"CEIL_2D", [](Vector from, Vector to) { return std::ceil(straight_distance(from, to)); }},
    {"ATT", [](Vector from, Vector to) { return std::ceil(std::sqrt(squared_distance(from, to) / 10)); }},
    {"GEO", geo_distance},
    {"EXPLICIT", nullptr},
}};

constexpr std::array<std::string_view, 10> weight_formats{"FULL_MATRIX",    "UPPER_ROW", "LOWER_ROW", "UPPER_DIAG_ROW",
                                                          "LOWER_DIAG_ROW", "UPPER_COL", "LOWER_COL", "UPPER_DIAG_COL",
                                                          "LOWER_DIAG_COL", "FUNCTION"};

class TsplibReader {
public:
    explicit TsplibReader(text::LineReader& lines) : lines_{&lines} {}

    InstanceFile read() {
        while (const auto line = lines_->next_nonempty()) {
            const std::string_view entry = text::trim(line->text);
            const std::string_view key = entry.substr(0, entry.find_first_of(": \t"));
            std::string_view rest = entry.substr(std::min(entry.find_first_not_of(": \t", key.size()), entry.size()));
            if (text::equal_ignoring_case(key, "EOF")) {
                break;
            }
            if (!entry.starts_with('#')) {
                read_entry(key, text::take_word(rest));
            }
        }
        require(type_ != nullptr, "EDGE_WEIGHT_TYPE");
        if (type_->second == nullptr) {
            require(!instance_.costs.empty(), "EDGE_WEIGHT_SECTION");
        } else {
            require(!coordinates_.empty(), "NODE_COORD_SECTION");
            measure_legs(instance_, coordinates_, type_->second);
        }
        const bool is_on_earth = type_->second == geo_distance;
        const bool draws_degrees = is_on_earth && display_.empty();
        for (std::size_t stop = 0; const Vector at : display_.empty() ? coordinates_ : display_) {
            instance_.stops[stop++].place = draws_degrees ? Point{at.y, at.x} : Point{at.x, at.y};
        }
        if (draws_degrees) {
            flatten_places(instance_);
        }
        return {.instance = std::move(instance_), .unit = is_on_earth ? "km" : ""};
    }

private:
    void require(bool is_there, std::string_view keyword) const {
        if (!is_there) {
            throw lines_->error(fmt::format("{} is needed before this point", keyword));
        }
    }

    /// Returns the choice that a keyword's value names.
    const auto& choose(const auto& choices, auto name_of, std::string_view key, std::string_view value) const {
        std::string names;
        for (const auto& choice : choices) {
            const std::string_view name = std::invoke(name_of, choice);
            if (text::equal_ignoring_case(name, value)) {
                return choice;
            }
            names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
        }
        throw lines_->error(fmt::format("{} {} is not read; these are: {}", key, text::excerpt(value), names));
    }

    void read_entry(std::string_view key, std::string_view value) {
        const auto is = [&](std::string_view keyword) { return text::equal_ignoring_case(key, keyword); };
        if (is("TYPE")) {
            choose(std::array{"TSP", "ATSP"}, std::identity{}, key, value);
        } else if (is("DIMENSION") && instance_.stops.empty()) {
            instance_.stops = numbered_stops(read_count(*lines_, value), 1);
        } else if (is("EDGE_WEIGHT_TYPE") && type_ == nullptr) {
            type_ = &choose(weight_types, &WeightType::first, key, value);
        } else if (is("EDGE_WEIGHT_FORMAT") && format_.empty()) {
            format_ = choose(weight_formats, std::identity{}, key, value);
        } else if (is("NODE_COORD_SECTION") && coordinates_.empty()) {
            coordinates_ = read_points(type_ != nullptr && type_->first.ends_with("3D"));
        } else if (is("DISPLAY_DATA_SECTION") && display_.empty()) {
            display_ = read_points(false);
        } else if (is("EDGE_WEIGHT_SECTION") && instance_.costs.empty()) {
            read_weights();
        } else if (text::is_like_number(key)) {
            throw lines_->error("there are more numbers than DIMENSION allows, or they are in no section");
        } else if (!is("NAME") && !is("COMMENT") && !is("DISPLAY_DATA_TYPE") && !is("NODE_COORD_TYPE")) {
            throw lines_->error(fmt::format("the keyword {} is not read, or comes twice", text::excerpt(key)));
        }
    }

    std::vector<Vector> read_points(bool has_height) {
        const std::size_t count = instance_.stops.size();
        require(count != 0, "DIMENSION");
        std::vector<Vector> points(count);
        std::vector<bool> is_given(count);
        NumberReader numbers{*lines_};
        for (std::size_t given = 0; given < count; ++given) {
            const std::string what = fmt::format("row {} of the {} that DIMENSION gives", given + 1, count);
            const std::string_view word = numbers.word(what);
            const std::size_t stop = text::parse_whole<std::size_t>(word).value_or(0) - 1;
            if (stop >= count || is_given[stop]) {
                throw numbers.error(fmt::format("{} must start with a new stop from 1 to {}, not {}", what, count,
                                                text::excerpt(word)));
            }
            is_given[stop] = true;
            const std::size_t line = lines_->line_number();
            points[stop] = {numbers.number("a coordinate"), numbers.number("a coordinate"),
                            has_height ? numbers.number("a coordinate") : 0};
            if (numbers.has_more_in_line() || lines_->line_number() != line) {
                throw text::InputError{
                    lines_->source(), line,
                    fmt::format("a row must hold a stop's number and {} coordinates", has_height ? 3 : 2)};
            }
        }
        return points;
    }

    void read_weights() {
        const std::size_t count = instance_.stops.size();
        require(count != 0, "DIMENSION");
        require(!format_.empty() && format_ != "FUNCTION", "a matrix's EDGE_WEIGHT_FORMAT");
        const bool is_full = format_ == "FULL_MATRIX";
        const bool has_diagonal = format_.find("DIAG") != std::string_view::npos;
        // The columns of one triangle are the rows of the other.
        const bool is_upper = format_.starts_with("UPPER") == format_.ends_with("ROW");
        NumberReader numbers{*lines_};
        instance_.costs.assign(count, std::vector<double>(count));
        const std::vector<Stop>& stops = instance_.stops;
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to) {
                if (is_full) {
                    instance_.costs[from][to] = numbers.cost(stops[from], stops[to]);
                } else if (from == to ? has_diagonal : (from < to) == is_upper) {
                    instance_.costs[to][from] = instance_.costs[from][to] = numbers.cost(stops[from], stops[to]);
                }
            }
        }
        if (numbers.has_more_in_line()) {
            throw numbers.error("there are more numbers than DIMENSION allows");
        }
    }

    text::LineReader* lines_;
    Instance instance_;
    const WeightType* type_ = nullptr;
    std::string_view format_;
    std::vector<Vector> coordinates_, display_;
};

} // namespace

InstanceFile read_tsplib(text::LineReader& lines) { return TsplibReader{lines}.read(); }

} // namespace forage::tour::detail
