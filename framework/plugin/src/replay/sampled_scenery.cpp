// The page gets only as much of the scenery as lies round the search.

#include <forage/plugin/detail/search_log.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t most_targets = 32;
constexpr std::int64_t widest_whole_terrain = 128;
constexpr std::int64_t widest_window = 600;

/// Returns the first cell and the end of a window on `size` cells, round the positions along one axis.
std::pair<std::int64_t, std::int64_t> window_round(const std::vector<SearchLog::Point>& places, std::size_t axis,
                                                   std::int64_t size) {
    auto low = static_cast<long double>(size);
    long double high = 0;
    for (const SearchLog::Point& place : places) {
        low = std::min(low, place.at(axis));
        high = std::max(high, place.at(axis));
    }
    if (size <= widest_whole_terrain || low > high) {
        return {0, size};
    }
    const long double margin = 8 + ((high - low) / 8);
    return {static_cast<std::int64_t>(std::max(low - margin, 0.0L)),
            static_cast<std::int64_t>(std::min(high + margin + 1, static_cast<long double>(size)))};
}

SearchLog::Terrain sample_terrain(const Scenery& scenery, const std::vector<SearchLog::Point>& places) {
    const auto [top, bottom] = window_round(places, 0, scenery.rows);
    const auto [left, right] = window_round(places, 1, scenery.cols);
    SearchLog::Terrain terrain{.corner = {static_cast<long double>(top), static_cast<long double>(left)},
                               .stride = 1 + ((std::max(bottom - top, right - left) - 1) / widest_window)};
    // Shades go by ratio, so that a few very dear cells hide no other difference.
    std::vector<std::vector<double>> costs;
    double least = std::numeric_limits<double>::max();
    double most = 0;
    for (std::int64_t row = top; row < bottom; row += terrain.stride) {
        costs.emplace_back();
        for (std::int64_t col = left; col < right; col += terrain.stride) {
            const double cost = costs.back().emplace_back(scenery.terrain(row, col));
            least = cost > 0 ? std::min(least, cost) : least;
            most = std::max(most, cost);
        }
    }
    const double range = std::log(most) - std::log(least);
    for (const std::vector<double>& row : costs) {
        terrain.rows.emplace_back();
        for (const double cost : row) {
            const double shade = cost > 0 && range > 0 ? 9 * (std::log(cost) - std::log(least)) / range : 0;
            terrain.rows.back() += cost > 0 ? static_cast<char>('0' + std::clamp(std::lround(shade), 0L, 9L)) : '#';
        }
    }
    return terrain;
}

} // namespace

void SearchLog::sample_scenery() {
    scenery = std::exchange(next_scenery, std::nullopt).value_or(scenery);
    if (scenery.terrain) {
        std::vector<Point> places(goal ? 1 : 0, goal.value_or(Point{}));
        for (const Waypoint& state : states) {
            if (state.position) {
                places.push_back(*state.position);
            }
        }
        terrain = sample_terrain(scenery, places);
    }
    for (std::uint32_t number = 0; scenery.targets && number < nodes.size(); ++number) {
        // The states of a path were expanded, or added to it, or are its end.
        const Node& node = nodes[number];
        const bool is_visited = node.is_expanded || node.entered == node.left || (!ends.empty() && ends[0] == number);
        if ((is_visited || number == 0) && !targets.contains(node.cost)) {
            std::vector<Point>& places = targets[node.cost];
            for (const auto& [row, col] : scenery.targets(node.cost)) {
                places.push_back({static_cast<long double>(row), static_cast<long double>(col)});
            }
            places.resize(std::min(places.size(), most_targets));
        }
    }
}

} // namespace forage::plugin::detail
