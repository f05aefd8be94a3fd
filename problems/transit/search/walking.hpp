#pragma once

#include <forage/transit/feed.hpp>
#include <forage/transit/search/lists.hpp>

#include <array>

namespace forage::transit::detail {

/// Knows which stops lie near, and how long a walk takes.
class Walking {
public:
    Walking(const Feed& feed, double most_metres);

    /// Returns the straight walks from a place to the stops in range.
    [[nodiscard]] std::vector<Hop> around(Place place) const;

    /// Times a walk of any length, along pathways where there are some.
    [[nodiscard]] std::int32_t seconds(StopNumber from, StopNumber to) const;

    const double metres;

private:
    /// In three dimensions, poles and the date line need no care.
    using Point = std::array<double, 3>;

    [[nodiscard]] std::int64_t cube_of(const Point& point) const;

    const Feed& feed_;
    double side_; ///< The stops are sorted into cubes that are as wide as a walk.
    std::vector<Point> points_;
    std::vector<std::pair<std::int64_t, StopNumber>> by_cube_;
    Lists<Hop> along_pathways_;
};

} // namespace forage::transit::detail
