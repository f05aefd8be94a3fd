#include <forage/grid/plugin/picture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace forage::grid::detail {
namespace {

using plugin::Svg;

constexpr std::string_view explored_color = "#b3d4fb";

void draw_start(Svg& svg, Svg::Point at, double radius) {
    svg.circle(at, radius, {.fill = Svg::white, .stroke = Svg::orange, .width = radius / 2});
}

void draw_goal(Svg& svg, Svg::Point at, double radius) {
    svg.circle(at, radius * 1.3, {.fill = Svg::orange, .stroke = Svg::white, .width = radius / 4});
}

void draw_key(Svg& svg, Svg::Point at, std::ptrdiff_t explored, std::string_view algorithm) {
    draw_start(svg, {at.x + 6, at.y}, 5);
    svg.text({at.x + 18, at.y}, "start", {.color = Svg::grey});
    draw_goal(svg, {at.x + 70, at.y}, 5);
    svg.text({at.x + 82, at.y}, "goal", {.color = Svg::grey});
    svg.rectangle({at.x + 126, at.y - 6}, 12, 12, {.fill = explored_color});
    svg.text({at.x + 144, at.y}, fmt::format("{} cell{} expanded by {}", explored, explored == 1 ? "" : "s", algorithm),
             {.color = Svg::grey});
}

/// Marks the expanded cells so that the terrain shows through: with dots, or on a large map with hatching.
void draw_explored_over(Svg& svg, const std::vector<bool>& explored, Svg::Point corner, double side, std::size_t cols) {
    const std::size_t rows = explored.size() / cols;
    if (side < 12) {
        const auto gap = static_cast<std::size_t>(std::ceil(4 / side)) + 1;
        svg.cells(corner, side, rows, cols, "#6aa7f2", [&](std::size_t row, std::size_t col) {
            return (row + col) % (2 * gap) == 0 && explored[(row * cols) + col];
        });
        return;
    }
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t col = 0; col < cols; ++col) {
            if (explored[(row * cols) + col]) {
                svg.rectangle({corner.x + (side * (static_cast<double>(col) + 0.35)),
                               corner.y + (side * (static_cast<double>(row) + 0.35))},
                              side * 0.3, side * 0.3, {.fill = explored_color, .stroke = "#6aa7f2"});
            }
        }
    }
}

/// Shades the cells from the cheapest to the dearest, by ratio, so that a few very dear ones hide no other difference.
void draw_terrain(Svg& svg, const CostMap& map, Svg::Point corner, double side, Svg::Point key) {
    constexpr std::array<std::string_view, 9> shades{"#fffdf5", "#f7efd5", "#eddfb4", "#e0cc96", "#d1b87c",
                                                     "#c0a366", "#ad8d54", "#987745", "#826238"};
    const auto& terrain = map.map().terrain();
    const double least = std::ranges::min(map.cells(), {}, [](double cost) { return cost == 0 ? HUGE_VAL : cost; });
    const double most = std::ranges::max(map.cells());
    const double range = std::log(most) - std::log(least);
    std::vector<std::uint8_t> levels(terrain.size());
    for (std::size_t cell = 0; cell < terrain.size() && range > 0; ++cell) {
        const double above = std::log(std::max(map.cells()[cell], least)) - std::log(least);
        levels[cell] = static_cast<std::uint8_t>(std::lround(above / range * (shades.size() - 1)));
    }
    for (std::size_t level = 0; level < shades.size(); ++level) {
        svg.cells(corner, side, terrain.rows(), terrain.cols(), shades[level],
                  [&](std::size_t row, std::size_t col) { return levels[(row * terrain.cols()) + col] == level; });
        svg.rectangle({key.x + (12 * static_cast<double>(level)), key.y - 6}, 12, 12,
                      {.fill = shades[level], .stroke = Svg::pale});
    }
    svg.text({key.x + 116, key.y}, fmt::format("cell costs from {:g} to {:g}", least, most), {.color = Svg::grey});
}

} // namespace

Svg draw_search(const CostMap& map, const std::vector<Position>& route, double cost, const std::vector<bool>& explored,
                std::string_view algorithm) {
    constexpr Svg::Point corner{16, 44};
    constexpr std::ptrdiff_t most_dots = 2000;
    const auto& terrain = map.map().terrain();
    const std::size_t rows = terrain.rows();
    const std::size_t cols = terrain.cols();
    // Whole pixels, where the map is small enough, keep all cells the same size.
    const double fitting = 1024 / static_cast<double>(std::max(rows, cols));
    const double side = fitting < 1 ? fitting : std::min(std::floor(fitting), 48.0);
    const double width = side * static_cast<double>(cols);
    const double height = side * static_cast<double>(rows);
    const auto centre = [&](Position cell) {
        return Svg::Point{corner.x + (side * (static_cast<double>(cell.col) + 0.5)),
                          corner.y + (side * (static_cast<double>(cell.row) + 0.5))};
    };
    const std::string title = fmt::format("From {},{} to {},{}: cost {:.3f}", route.front().row, route.front().col,
                                          route.back().row, route.back().col, cost);
    Svg svg{std::max(width, 420.0) + (2 * corner.x), corner.y + height + (map.is_plain() ? 42 : 64), title};
    svg.text({corner.x, 22}, title, {.size = 16, .bold = true});

    const auto count = std::count(explored.begin(), explored.end(), true);
    if (map.is_plain()) {
        svg.cells(corner, side, rows, cols, explored_color,
                  [&](std::size_t row, std::size_t col) { return explored[(row * cols) + col]; });
    } else {
        draw_terrain(svg, map, corner, side, {corner.x, corner.y + height + 44});
        draw_explored_over(svg, explored, corner, side, cols);
    }
    if (side >= 12) {
        for (std::size_t row = 1; row < rows; ++row) {
            const double y = corner.y + (side * static_cast<double>(row));
            svg.line({corner.x, y}, {corner.x + width, y}, {.stroke = Svg::pale});
        }
        for (std::size_t col = 1; col < cols; ++col) {
            const double x = corner.x + (side * static_cast<double>(col));
            svg.line({x, corner.y}, {x, corner.y + height}, {.stroke = Svg::pale});
        }
    }
    // Water is a wall to a route on land, and land to a route in water.
    svg.cells(corner, side, rows, cols, "#3b4759", [&](std::size_t row, std::size_t col) {
        return terrain.cells()[(row * cols) + col] != terrain[route.front()];
    });
    svg.rectangle(corner, width, height, {.stroke = "#3b4759"});
    if (side < 4 && count <= most_dots) { // A few jump points would be lost as single pixels.
        for (std::size_t cell = 0; cell < explored.size(); ++cell) {
            if (explored[cell]) {
                svg.circle(centre(terrain.position(cell)), 2.5, {.fill = "#6aa7f2"});
            }
        }
    }

    std::vector<Svg::Point> points(route.size());
    std::ranges::transform(route, points.begin(), centre);
    svg.line(points, {.stroke = Svg::orange, .width = std::clamp(side / 5, 2.5, 6.0)});
    draw_start(svg, points.front(), std::max(side / 5, 6.0));
    draw_goal(svg, points.back(), std::max(side / 5, 6.0));
    draw_key(svg, {corner.x, corner.y + height + 22}, count, algorithm);
    return svg;
}

} // namespace forage::grid::detail
