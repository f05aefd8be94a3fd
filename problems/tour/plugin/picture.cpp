#include <forage/tour/plugin/output.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace forage::tour::detail {
namespace {

using plugin::Svg;

constexpr double font_size = 12;

struct Box {
    Svg::Point centre;
    double width, height;

    [[nodiscard]] bool overlaps(const Box& other) const {
        return 2 * std::abs(centre.x - other.centre.x) < width + other.width &&
               2 * std::abs(centre.y - other.centre.y) < height + other.height;
    }

    [[nodiscard]] bool lies_in(const Box& other) const {
        return 2 * std::abs(centre.x - other.centre.x) + width <= other.width &&
               2 * std::abs(centre.y - other.centre.y) + height <= other.height;
    }
};

/// The viewer chooses the font, so this allows for a wide one.
double width_of(std::string_view label) {
    double ems = 0;
    while (!label.empty()) {
        const char32_t letter = text::take_code_point(label).value_or(U'?');
        const bool is_wide = letter >= 0x1100 || std::u32string_view{U"MWmw@%"}.find(letter) != std::string_view::npos;
        ems += is_wide ? 1 : (letter >= U'A' && letter <= U'Z') || letter > 0x7f ? 0.75 : 0.62;
    }
    return ems * font_size;
}

std::string shortened(std::string_view name) {
    std::string_view rest = name;
    for (int letters = 0; letters < 28; ++letters) {
        text::take_code_point(rest);
    }
    return std::string{name.substr(0, name.size() - rest.size())} + (rest.empty() ? "" : "…");
}

/// Returns the nearest room around a point that is on the paper and not taken.
std::optional<Box> find_room(Svg::Point at, double width, const Box& paper, std::span<const Box> taken) {
    constexpr double height = font_size + 4;
    constexpr int directions = 16;
    for (int gap = 7; gap < paper.width; gap += 12) {
        for (int direction = 0; direction < directions; ++direction) {
            const double angle = 2 * std::numbers::pi * direction / directions;
            const double across = std::clamp(1.5 * std::sin(angle), -1.0, 1.0);
            const double up = std::clamp(1.5 * std::cos(angle), -1.0, 1.0);
            const Box box{{at.x + (across * (gap + (width / 2))), at.y - (up * (gap + (height / 2)))}, width, height};
            if (box.lies_in(paper) &&
                std::ranges::none_of(taken, [&](const Box& other) { return box.overlaps(other); })) {
                return box;
            }
        }
    }
    return std::nullopt;
}

/// Each label has the visit's number and the stop's name. A thin line leads to one that had to move away.
void draw_labels(Svg& svg, const Box& paper, std::span<const Svg::Point> points, std::span<const std::string> labels) {
    std::vector<Box> taken;
    for (const Svg::Point at : points) {
        taken.push_back({at, 10, 10});
    }
    std::vector<std::pair<Box, std::string_view>> placed;
    for (std::size_t visit = 0; visit < labels.size(); ++visit) {
        const Svg::Point at = points[visit];
        if (const auto box = find_room(at, width_of(labels[visit]) + 4, paper, taken)) {
            const Svg::Point edge{
                std::clamp(at.x, box->centre.x - (box->width / 2), box->centre.x + (box->width / 2)),
                std::clamp(at.y, box->centre.y - (box->height / 2), box->centre.y + (box->height / 2))};
            if (std::hypot(edge.x - at.x, edge.y - at.y) > 12) {
                svg.line(at, edge, {.stroke = Svg::grey, .width = 0.7});
            }
            taken.push_back(*box);
            placed.emplace_back(*box, labels[visit]);
        }
    }
    for (const auto& [box, label] : placed) {
        svg.rectangle({box.centre.x - (box.width / 2), box.centre.y - (box.height / 2)}, box.width, box.height,
                      {.fill = Svg::white, .opacity = 0.7}, 3);
        svg.text(box.centre, label, {.size = font_size, .anchor = Svg::Anchor::middle});
    }
}

} // namespace

Svg draw_tour(const InstanceFile& file, const Tour& tour) {
    constexpr std::size_t most_labels = 200;
    constexpr double margin = 90;
    constexpr double title_height = 40;
    const std::vector<Stop>& stops = file.instance.stops;
    const bool has_labels = stops.size() <= most_labels;
    const double side = std::max(640.0, (has_labels ? 120 : 20) * std::sqrt(stops.size()));
    std::vector<Svg::Point> points;
    std::vector<std::string> labels;
    for (const std::size_t stop : tour.order) {
        const Point place = stops[stop].place.value_or(Point{});
        points.push_back({place.x, place.y});
        if (labels.size() < (has_labels ? stops.size() : 1)) {
            labels.push_back((stop == 0 ? "" : fmt::format("{}: ", labels.size())) + shortened(stops[stop].name));
        }
    }
    const auto [west, east] = std::ranges::minmax(points, {}, &Svg::Point::x);
    const auto [south, north] = std::ranges::minmax(points, {}, &Svg::Point::y);
    const double extent = std::max({east.x - west.x, north.y - south.y, 1e-12});
    const double width = side + (2 * margin);
    const double height = (side * (north.y - south.y) / extent) + (2 * margin);
    const double left = (width - (side * (east.x - west.x) / extent)) / 2;
    for (Svg::Point& point : points) {
        point = {left + (side * (point.x - west.x) / extent), margin + (side * (north.y - point.y) / extent)};
    }

    Svg svg{width, height, "a tour of " + headline(file, tour)};
    svg.text({20, 22}, headline(file, tour), {.size = 15, .bold = true});
    svg.line(points, {.stroke = Svg::blue, .width = 2});
    svg.line(points[0], points[std::min<std::size_t>(1, points.size() - 1)], {.stroke = Svg::orange, .width = 3});
    points.resize(stops.size());
    draw_labels(svg, {{width / 2, (height + title_height) / 2}, width, height - title_height}, points, labels);
    for (std::size_t visit = points.size(); visit-- > 0;) {
        svg.circle(points[visit],
                   visit == 0   ? 6
                   : has_labels ? 4
                                : 2.5,
                   {.fill = visit == 0 ? Svg::orange : Svg::blue});
    }
    return svg;
}

} // namespace forage::tour::detail
