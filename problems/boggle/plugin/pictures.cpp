#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::boggle::detail {
namespace {

using plugin::Svg;

constexpr double tile_pitch = 76;
constexpr double tray_margin = 24;

/// The rows, or the columns, that are drawn.
struct Stretch {
    std::int64_t first = 0;
    std::int64_t count = 0;

    [[nodiscard]] double pixels() const { return tile_pitch * static_cast<double>(count); }
    [[nodiscard]] double centre(std::int64_t index) const {
        return tray_margin + (tile_pitch * (static_cast<double>(index - first) + 0.5));
    }
};

Stretch stretch_around(const std::vector<Position>& path, std::int64_t Position::* axis, std::size_t size) {
    constexpr std::int64_t usual_count = 12;
    const auto [low, high] =
        path.empty() ? std::ranges::minmax_result<Position>{} : std::ranges::minmax(path, {}, axis);
    const auto all = static_cast<std::int64_t>(size);
    const std::int64_t count = std::min(all, std::max(usual_count, high.*axis - low.*axis + 1));
    return {std::clamp<std::int64_t>((low.*axis + high.*axis + 1 - count) / 2, 0, all - count), count};
}

void draw_letters(Svg& svg, Svg::Point centre, std::string letters, std::string_view color) {
    // A tile keeps no capitals, so only ASCII gets one back.
    if (!letters.empty() && is_ascii_lower(letters.front())) {
        letters.front() = static_cast<char>(letters.front() - 'a' + 'A');
    }
    const double size = std::min(27.0, 54.0 / static_cast<double>(std::max<std::size_t>(count_letters(letters), 1)));
    svg.text(centre, letters, {.size = size, .color = color, .anchor = Svg::Anchor::middle, .bold = true});
}

} // namespace

Svg draw_word(const Board& board, const Word& word, std::string caption) {
    const auto& tiles = board.tiles();
    const Stretch rows = stretch_around(word.path, &Position::row, tiles.rows());
    const Stretch cols = stretch_around(word.path, &Position::col, tiles.cols());
    const auto centre = [&](Position cell) { return Svg::Point{cols.centre(cell.col), rows.centre(cell.row)}; };

    const std::string heading = word.path.empty() ? "no words" : word.text;
    if (static_cast<std::size_t>(rows.count * cols.count) < tiles.size()) {
        caption += fmt::format("; part of the board, from {},{}", rows.first, cols.first);
    }
    const double text_width = std::max(16.0 * static_cast<double>(text::count_characters(heading)),
                                       7.0 * static_cast<double>(caption.size()));
    const double bottom = rows.pixels() + (2 * tray_margin);
    Svg svg{std::max(cols.pixels(), text_width) + (2 * tray_margin), bottom + 54, "Boggle: " + heading};

    svg.rectangle({tray_margin - 8, tray_margin - 8}, cols.pixels() + 16, rows.pixels() + 16, {.fill = "#27364d"}, 18);
    for (Position cell{rows.first, 0}; cell.row < rows.first + rows.count; ++cell.row) {
        for (cell.col = cols.first; cell.col < cols.first + cols.count; ++cell.col) {
            const Svg::Point at = centre(cell);
            svg.rectangle({at.x - 33, at.y - 33}, 66, 66, {.fill = tiles[cell].empty() ? "#34455f" : "#fbf7ee"}, 11);
            if (!tiles[cell].empty() && std::ranges::find(word.path, cell) == word.path.end()) {
                draw_letters(svg, at, tiles[cell], Svg::grey);
            }
        }
    }
    std::vector<Svg::Point> points(word.path.size());
    std::ranges::transform(word.path, points.begin(), centre);
    svg.line(points, {.stroke = "#5b9bf0", .width = 9});
    for (const Position cell : word.path) {
        svg.circle(centre(cell), 23, {.fill = cell == word.path.front() ? Svg::orange : Svg::blue});
        draw_letters(svg, centre(cell), tiles[cell], Svg::white);
    }
    svg.text({tray_margin - 4, bottom + 6}, heading, {.size = 24, .bold = true});
    svg.text({tray_margin - 4, bottom + 33}, caption, {.color = Svg::grey});
    return svg;
}

} // namespace forage::boggle::detail
