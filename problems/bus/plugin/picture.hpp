#pragma once

#include <forage/bus/chase.hpp>
#include <forage/plugin/svg.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace forage::bus::detail {

using plugin::Svg;
using Track = std::vector<Moment>;
using Coordinate = std::int64_t Position::*;

inline constexpr Time most_numbered_steps = 24;
inline constexpr double panel_top = 70;
inline constexpr double panel_side = 340;

/// A scene holds the tracks, thinned to what a picture can show.
struct Scene {
    Track walker;
    std::vector<Track> buses;
    Track calls; ///< These are the timetable's calls.
    Position low = walker.front().position;
    Position high = low;

    [[nodiscard]] Time end() const { return walker.back().time; }
    void include(const Track& track) {
        for (const auto& [time, at] : track) {
            low = {std::min(low.row, at.row), std::min(low.col, at.col)};
            high = {std::max(high.row, at.row), std::max(high.col, at.col)};
        }
    }
};

/// Returns the distance from `low` up to `high`, which may not fit a signed number.
inline double span_between(std::int64_t low, std::int64_t high) {
    return static_cast<double>(static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low));
}

/// Keeps the extremes of each slice of time: even samples would make a bus on a short loop seem slow or parked.
Track thinned_track(Time end, const auto& position_at) {
    const Time slice = (end / 150) + 1;
    Track track{{0, position_at(0)}, {end, position_at(end)}};
    for (Time first = 0; first <= end; first += slice) {
        std::array<Moment, 4> extremes;
        extremes.fill({first, position_at(first)});
        auto& [top, bottom, left, right] = extremes;
        for (Time time = first + 1; time < first + slice && time <= end; ++time) {
            const Moment now{time, position_at(time)};
            top = now.position.row < top.position.row ? now : top;
            bottom = now.position.row > bottom.position.row ? now : bottom;
            left = now.position.col < left.position.col ? now : left;
            right = now.position.col > right.position.col ? now : right;
        }
        track.insert(track.end(), extremes.begin(), extremes.end());
    }
    std::ranges::sort(track);
    track.erase(std::ranges::unique(track).begin(), track.end());
    return track;
}

inline Track thinned_calls(const Timetable& timetable, Time end) {
    constexpr Time most_calls = 300;
    Track stops;
    std::ranges::copy_if(timetable.stops(), std::back_inserter(stops),
                         [end](const Moment& stop) { return stop.time <= end; });
    const Time pause = end * std::min(static_cast<Time>(stops.size()), most_calls) / most_calls;
    Track calls;
    for (std::size_t index = 0; index < stops.size(); index += (stops.size() / most_calls) + 1) {
        const Moment& stop = stops[index];
        for (auto time = timetable.next_call(stop, 0); time && *time <= end;
             time = timetable.next_call(stop, *time + pause + 1)) {
            calls.push_back({*time, stop.position});
        }
    }
    return calls;
}

inline Scene make_scene(const Chase& chase, const Walk& walk) {
    const auto walker_at = [&](Time time) { return walk.path[static_cast<std::size_t>(time)]; };
    Scene scene{thinned_track(walk.cost, walker_at), {}, thinned_calls(chase.timetable, walk.cost)};
    for (const Schedule& schedule : chase.schedules) {
        scene.include(scene.buses.emplace_back(thinned_track(walk.cost, schedule)));
    }
    scene.include(scene.walker);
    scene.include(scene.calls);
    if (chase.map) {
        scene.include({{0, {0, 0}}, {0, chase.map->terrain().position(chase.map->terrain().size() - 1)}});
    }
    return scene;
}

/// Draws the buses, and the walker above them. With a `radius` of 8 or more, each step shows its time.
void draw_tracks(Svg& svg, const Scene& scene, double radius, const auto& place) {
    const auto draw_steps = [&](const Track& track, std::string_view color) {
        for (const Moment& moment : track) {
            svg.circle(place(moment), radius, {.fill = color});
            if (radius >= 8) {
                svg.text(place(moment), std::to_string(moment.time),
                         {.size = radius * 1.1, .color = Svg::white, .anchor = Svg::Anchor::middle, .bold = true});
            }
        }
    };
    const auto draw_line = [&](const Track& track, std::string_view color, double width) {
        std::vector<Svg::Point> points(track.size());
        std::ranges::transform(track, points.begin(), place);
        svg.line(points, {.stroke = color, .width = width});
    };
    const bool shows_steps = scene.end() <= most_numbered_steps;
    for (const Track& bus : scene.buses) {
        draw_line(bus, Svg::orange, 2);
        draw_steps(shows_steps ? bus : Track{bus.front()}, Svg::orange);
    }
    draw_steps(scene.calls, Svg::orange);
    draw_line(scene.walker, Svg::blue, 2.5);
    draw_steps(shows_steps ? scene.walker : Track{scene.walker.front(), scene.walker.back()}, Svg::blue);
    svg.circle(place(scene.walker.back()), radius + 4, {.stroke = Svg::ink, .width = 2});
}

inline void draw_from_above(Svg& svg, Scene scene, const std::optional<Map>& map, const Walk& walk) {
    constexpr double left = 20;
    const double rows = span_between(scene.low.row, scene.high.row) + 1;
    const double cols = span_between(scene.low.col, scene.high.col) + 1;
    const double side = std::min((panel_side - 20) / std::max(rows, cols), 56.0);
    const Svg::Point corner{left + ((panel_side - (cols * side)) / 2), panel_top + ((panel_side - (rows * side)) / 2)};
    const auto place = [&](const Moment& moment) {
        return Svg::Point{corner.x + (side * (span_between(scene.low.col, moment.position.col) + 0.5)),
                          corner.y + (side * (span_between(scene.low.row, moment.position.row) + 0.5))};
    };
    svg.text({left, panel_top - 12}, "from above", {.color = Svg::grey});
    svg.rectangle({left, panel_top}, panel_side, panel_side, {.fill = "#f6f7f9"}, 6);
    if (side >= 10) {
        for (int row = 0; row <= rows; ++row) {
            const double y = corner.y + (row * side);
            svg.line({corner.x, y}, {corner.x + (cols * side), y}, {.stroke = "#d9dde3"});
        }
        for (int col = 0; col <= cols; ++col) {
            const double x = corner.x + (col * side);
            svg.line({x, corner.y}, {x, corner.y + (rows * side)}, {.stroke = "#d9dde3"});
        }
    }
    if (map) {
        scene.walker.clear(); // A thinned walk would cut through walls.
        for (const Position at : walk.path) {
            scene.walker.push_back({static_cast<Time>(scene.walker.size()), at});
        }
        const auto& terrain = map->terrain();
        const Svg::Point origin{corner.x + (side * span_between(scene.low.col, 0)),
                                corner.y + (side * span_between(scene.low.row, 0))};
        svg.cells(origin, side, terrain.rows(), terrain.cols(), "#3b4759", [&](std::size_t row, std::size_t col) {
            return terrain.cells()[(row * terrain.cols()) + col] == Terrain::wall;
        });
        svg.rectangle(origin, side * static_cast<double>(terrain.cols()), side * static_cast<double>(terrain.rows()),
                      {.stroke = "#3b4759"});
    }
    draw_tracks(svg, scene, std::clamp(side * 0.33, 3.0, 13.0), place);
}

inline void draw_over_time(Svg& svg, const Scene& scene, Coordinate coordinate, std::string_view name, double top) {
    constexpr double left = 440;
    constexpr double height = 140;
    constexpr double inset = 14;
    const std::int64_t low = scene.low.*coordinate;
    const std::int64_t high = scene.high.*coordinate;
    const auto x_of = [&](Time time) {
        return left + inset +
               ((panel_side - (2 * inset)) * span_between(0, time) / std::max(span_between(0, scene.end()), 1.0));
    };
    const auto y_of = [&](std::int64_t value) {
        return top + inset +
               ((height - (2 * inset)) * (low == high ? 0.5 : span_between(low, value) / span_between(low, high)));
    };
    svg.text({left, top - 12}, fmt::format("{} over time", name), {.color = Svg::grey});
    svg.rectangle({left, top}, panel_side, height, {.fill = "#f6f7f9"}, 6);
    for (const std::int64_t value : {low, high}) {
        svg.line({left, y_of(value)}, {left + panel_side, y_of(value)}, {.stroke = "#d9dde3"});
        svg.text({left - 6, y_of(value)}, fmt::format("{:.7g}", static_cast<double>(value)),
                 {.size = 11, .color = Svg::grey, .anchor = Svg::Anchor::end});
    }
    for (const Time time : {Time{0}, scene.end() / 2, scene.end()}) {
        svg.line({x_of(time), top}, {x_of(time), top + height}, {.stroke = "#d9dde3"});
        svg.text({x_of(time), top + height + 11}, std::to_string(time),
                 {.size = 11, .color = Svg::grey, .anchor = Svg::Anchor::middle});
    }
    draw_tracks(svg, scene, 3.5,
                [&](const Moment& moment) { return Svg::Point{x_of(moment.time), y_of(moment.position.*coordinate)}; });
}

/// Draws a solved chase from above, and as row and column over time. A long one is thinned.
inline Svg draw_chase(const Chase& chase, const Walk& walk) {
    const Scene scene = make_scene(chase, walk);
    const std::string title =
        fmt::format("Caught at time {}, at {},{}", walk.cost, walk.path.back().row, walk.path.back().col);
    Svg svg{800, 440, title};
    svg.text({20, 24}, title, {.size = 16, .bold = true});
    svg.circle({664, 24}, 5, {.fill = Svg::blue});
    svg.text({674, 24}, "walker", {});
    svg.circle({742, 24}, 5, {.fill = Svg::orange});
    svg.text({752, 24}, "bus", {});
    draw_from_above(svg, scene, chase.map, walk);
    draw_over_time(svg, scene, &Position::row, "row", panel_top);
    draw_over_time(svg, scene, &Position::col, "column", panel_top + 200);
    return svg;
}

} // namespace forage::bus::detail
