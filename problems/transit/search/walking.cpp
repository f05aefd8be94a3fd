#include <forage/transit/search/walking.hpp>

#include <forage/common/globe.hpp>
#include <forage/transit/journey.hpp>

namespace forage::transit::detail {
namespace {

constexpr double earth_radius = common::earth_radius_metres;
constexpr std::int64_t cubes = 1 << 20;

std::array<double, 3> point_of(Place place) {
    const double north = place.latitude * common::radians_a_degree;
    const double east = place.longitude * common::radians_a_degree;
    const double ring = earth_radius * std::cos(north);
    return {ring * std::cos(east), ring * std::sin(east), earth_radius * std::sin(north)};
}

double squared_chord(const std::array<double, 3>& one, const std::array<double, 3>& other) {
    const std::array apart{one[0] - other[0], one[1] - other[1], one[2] - other[2]};
    return (apart[0] * apart[0]) + (apart[1] * apart[1]) + (apart[2] * apart[2]);
}

double arc_over(double squared_chord) {
    return 2 * earth_radius * std::asin(std::min(std::sqrt(squared_chord) / 2 / earth_radius, 1.0));
}

/// Each stop gets the quickest chains of pathways to the others, sorted by stop.
Lists<Hop> chains_of_pathways(const Feed& feed) {
    const Lists<Hop> ways{feed.locations.size(), [&](const auto& add) {
                              for (const auto [from, to, seconds] : feed.pathways) {
                                  add(from, {to, seconds});
                              }
                          }};
    const Lists<std::uint32_t> exits{feed.stops.size(), [&](const auto& add) {
                                         for (std::uint32_t at = 0; at < ways.size(); ++at) {
                                             if (const auto stop = feed.locations[at]; stop && !ways[at].empty()) {
                                                 add(*stop, at);
                                             }
                                         }
                                     }};
    Lists<Hop> chains;
    std::vector<Hop> reached;
    for (StopNumber stop = 0; stop < feed.stops.size(); ++stop, reached.clear()) {
        if (!exits[stop].empty()) {
            spread(ways, exits[stop], 60 * longest_journey.count(), [&](std::uint32_t at, std::int32_t seconds) {
                if (const auto other = feed.locations[at]) {
                    reached.push_back({*other, seconds});
                }
            });
        }
        add_quickest(chains, reached);
    }
    return chains;
}

} // namespace

Walking::Walking(const Feed& feed, double most_metres)
    : metres(most_metres), feed_(feed), side_(std::max(metres, 16.0)), along_pathways_(chains_of_pathways(feed)) {
    for (StopNumber stop = 0; stop < feed.stops.size(); ++stop) {
        points_.push_back(point_of(feed.stops[stop].place.value_or(Place{})));
        if (feed.stops[stop].place && !feed.stops[stop].is_station && metres > 0) {
            by_cube_.emplace_back(cube_of(points_[stop]), stop);
        }
    }
    std::ranges::sort(by_cube_);
}

std::int64_t Walking::cube_of(const Point& point) const {
    const auto along = [&](std::size_t axis) { return static_cast<std::int64_t>(std::floor(point[axis] / side_)); };
    return (((along(0) * cubes) + along(1)) * cubes) + along(2);
}

std::vector<Hop> Walking::around(Place place) const {
    std::vector<Hop> walks;
    const Point here = point_of(place);
    const std::int64_t cube = cube_of(here);
    for (std::int64_t column = 0; column < 9; ++column) {
        const std::int64_t middle = cube + (((((column / 3) - 1) * cubes) + (column % 3) - 1) * cubes);
        auto other = std::ranges::lower_bound(by_cube_, std::pair{middle - 1, StopNumber{0}});
        for (; other != by_cube_.end() && other->first <= middle + 1; ++other) {
            if (const double square = squared_chord(here, points_[other->second]); square <= side_ * side_) {
                if (const double arc = arc_over(square); arc <= metres) {
                    walks.push_back({other->second, seconds_to_walk(arc)});
                }
            }
        }
    }
    return walks;
}

std::int32_t Walking::seconds(StopNumber from, StopNumber to) const {
    constexpr std::int32_t within_station = 120;
    if (from == to) {
        return 0;
    }
    const auto chains = along_pathways_[from];
    if (const auto chain = std::ranges::lower_bound(chains, to, {}, &Hop::to);
        chain != chains.end() && chain->to == to) {
        return chain->seconds;
    }
    const Stop& start = feed_.stops[from];
    const Stop& end = feed_.stops[to];
    if (!start.place || !end.place) {
        return within_station;
    }
    const std::int32_t straight = seconds_to_walk(arc_over(squared_chord(points_[from], points_[to])));
    return start.station && start.station == end.station ? std::max(straight, within_station) : straight;
}

} // namespace forage::transit::detail
