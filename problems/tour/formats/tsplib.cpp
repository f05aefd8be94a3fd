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
double geo_distance(Position from, Position to) {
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

double euclidean_distance(Position from, Position to) { return nearest_whole(straight_distance(from, to)); }

double manhattan_distance(Position from, Position to) {
    return nearest_whole(std::abs(from.x - to.x) + std::abs(from.y - to.y) + std::abs(from.z - to.z));
}

double maximum_distance(Position from, Position to) {
    return nearest_whole(std::max({std::abs(from.x - to.x), std::abs(from.y - to.y), std::abs(from.z - to.z)}));
}

struct WeightType {
    std::string_view name;
    double (*distance)(Position, Position);
};

constexpr std::array<WeightType, 10> weight_types{{
    {"EUC_2D", euclidean_distance},
    {"EUC_3D", euclidean_distance},
    {"MAN_2D", manhattan_distance},
    {"MAN_3D", manhattan_distance},
    {"MAX_2D", maximum_distance},
    {"MAX_3D", maximum_distance},
    {"CEIL_2D", [](Position from, Position to) { return std::ceil(straight_distance(from, to)); }},
    {"ATT", [](Position from, Position to) { return std::ceil(std::sqrt(squared_distance(from, to) / 10)); }},
    {"GEO", geo_distance},
    {"EXPLICIT", nullptr},
}};

/// The columns of one triangle are the rows of the other.
struct WeightFormat {
    std::string_view name;
    bool has_lower, has_diagonal, has_upper;
};

constexpr std::array<WeightFormat, 10> weight_formats{{
    {"FULL_MATRIX", true, true, true},
    {"UPPER_ROW", false, false, true},
    {"LOWER_ROW", true, false, false},
    {"UPPER_DIAG_ROW", false, true, true},
    {"LOWER_DIAG_ROW", true, true, false},
    {"UPPER_COL", true, false, false},
    {"LOWER_COL", false, false, true},
    {"UPPER_DIAG_COL", true, true, false},
    {"LOWER_DIAG_COL", false, true, true},
    {"FUNCTION", false, false, false},
}};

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
        if (type_->distance == nullptr) {
            require(!instance_.costs.empty(), "EDGE_WEIGHT_SECTION");
        } else {
            require(!coordinates_.empty(), "NODE_COORD_SECTION");
            measure_legs(instance_, coordinates_, type_->distance);
        }
        const bool is_on_earth = type_->distance == geo_distance;
        const bool draws_degrees = is_on_earth && display_.empty();
        for (std::size_t stop = 0; const Position at : display_.empty() ? coordinates_ : display_) {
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

    template <class Choice, std::size_t Count>
    const Choice* choose(const std::array<Choice, Count>& choices, std::string_view key, std::string_view value) const {
        std::string names;
        for (const Choice& choice : choices) {
            if (text::equal_ignoring_case(choice.name, value)) {
                return &choice;
            }
            names += fmt::format("{}{}", names.empty() ? "" : ", ", choice.name);
        }
        throw lines_->error(fmt::format("{} {} is not read; these are: {}", key, text::excerpt(value), names));
    }

    void read_entry(std::string_view key, std::string_view value) {
        const auto is = [&](std::string_view keyword) { return text::equal_ignoring_case(key, keyword); };
        if (is("TYPE")) {
            if (!text::equal_ignoring_case(value, "TSP") && !text::equal_ignoring_case(value, "ATSP")) {
                throw lines_->error(fmt::format("TYPE {} is not read; TSP and ATSP are", text::excerpt(value)));
            }
        } else if (is("DIMENSION") && instance_.stops.empty()) {
            instance_.stops = numbered_stops(*lines_, value, 1);
        } else if (is("EDGE_WEIGHT_TYPE") && type_ == nullptr) {
            type_ = choose(weight_types, key, value);
        } else if (is("EDGE_WEIGHT_FORMAT") && format_ == nullptr) {
            format_ = choose(weight_formats, key, value);
        } else if (is("NODE_COORD_SECTION") && coordinates_.empty()) {
            coordinates_ = read_points(type_ != nullptr && type_->name.ends_with("3D"));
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

    std::vector<Position> read_points(bool has_height) {
        const std::size_t count = instance_.stops.size();
        require(count != 0, "DIMENSION");
        std::vector<Position> points(count);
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
        require(format_ != nullptr && (format_->has_lower || format_->has_upper), "a matrix's EDGE_WEIGHT_FORMAT");
        NumberReader numbers{*lines_};
        instance_.costs.assign(count, std::vector<double>(count));
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to) {
                if (to < from ? format_->has_lower : to > from ? format_->has_upper : format_->has_diagonal) {
                    instance_.costs[from][to] = numbers.cost(instance_, from, to);
                    if (format_->has_lower != format_->has_upper) {
                        instance_.costs[to][from] = instance_.costs[from][to];
                    }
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
    const WeightFormat* format_ = nullptr;
    std::vector<Position> coordinates_, display_;
};

} // namespace

InstanceFile read_tsplib(text::LineReader& lines) { return TsplibReader{lines}.read(); }

} // namespace forage::tour::detail
