#pragma once

#include <forage/options.hpp>
#include <forage/transit/journey.hpp>

#include <memory>

namespace forage::transit {

class Planner;

namespace detail {
class Networks;
Networks& networks_of(const Planner& planner);
} // namespace detail

/// Plans journeys on one feed, which must outlive it. Threads may share it. It keeps the timetables of the last few
/// dates, which count towards `Options::max_memory`, and prepares one for speed once it has been asked often.
///
/// Each function throws `std::invalid_argument` for a date on which no vehicle of the feed's calendars can be under way
/// or a day off, a stop that the feed lacks, a place off the Earth, or a `within` above `longest_journey`.
class Planner {
public:
    /// A traveller walks up to `walk_metres` at a time. It throws `std::length_error` if that allows more changes than
    /// it can hold.
    explicit Planner(const Feed& feed, double walk_metres = 400);
    Planner(Feed&& feed, double walk_metres = 400) = delete;

    /// Finds the earliest arrival, or for `is_arrival` the latest departure.
    [[nodiscard]] Journey plan(const Request& request, const Options& options = {}) const;

    /// Finds the earliest arrival at each stop and platform in range. It ignores `to` and `is_arrival`.
    [[nodiscard]] Reach reach(const Request& request, const Options& options = {}) const;

    /// Works out the rows on `options.threads` threads, and calls `on_row(origin, row)` with each, in order and on the
    /// calling thread. The limits hold for each row, and the first row to reach one ends the matrix.
    Outcome matrix(const MatrixRequest& request, const std::function<void(std::size_t, const TravelTimes&)>& on_row,
                   const Options& options = {}) const;

private:
    friend detail::Networks& detail::networks_of(const Planner& planner);

    std::shared_ptr<detail::Networks> networks_;
};

} // namespace forage::transit
