#pragma once

// The parts of the planner that the command puts together with searches and threads of its own.

#include <forage/problem.hpp>
#include <forage/transit/planner.hpp>
#include <forage/transit/search/onward.hpp>

namespace forage::transit::detail {

/// Notes the time at each node that a search expands.
struct Arrivals {
    std::span<std::int32_t> earliest;

    void on_expand(const Onward::State& state) const { earliest[state.node] = state.time; }
};

/// It finds a path of least cost, and tells the observer of each state that it expands.
using OnwardSearch = std::function<ResultOf<Onward>(const Onward& problem, const Options& limits, Arrivals observer)>;

/// Plans with the caller's own search for the earliest arrival.
Journey plan_journey(const Planner& planner, const Request& request, const Options& options,
                     const OnwardSearch& search);

/// Of the journeys that end at `arrival`, it finds one with the fewest rides, and then the least walking. `earliest`
/// has the first search's time for each node, or `never`.
Journey fewest_rides(const Question& question, std::int32_t arrival, std::span<const std::int32_t> earliest,
                     const Options& options);

/// Works out an origin's row of a matrix, on any thread.
using RowSolver = std::function<TravelTimes(std::size_t origin, const Options& options)>;

/// The arguments must outlive the solver.
RowSolver row_solver(const Planner& planner, const MatrixRequest& matrix);

} // namespace forage::transit::detail
