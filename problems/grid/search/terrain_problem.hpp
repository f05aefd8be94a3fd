#pragma once

// Where cells differ in cost or corners may be cut, neither jump points nor skipped detours are valid.

#include <forage/grid/search/problem.hpp>

#include <span>

namespace forage::grid::detail {

/// Tries every step. Its costs are real multiples of the plain ones, so that whole numbers still add exactly and tie.
class TerrainProblem : public RouteProblem {
public:
    using Cost = double;

    /// Without `costs`, every cell costs 1. The heuristic takes every cell to cost `least`, so none may cost less.
    TerrainProblem(const Steps& steps, std::span<const double> costs, double least, Position from, Position to)
        : RouteProblem(steps, from, to), costs_(costs), least_(least) {}

    [[nodiscard]] Cost heuristic(Place place) const {
        return least_ * static_cast<double>(RouteProblem::heuristic(place));
    }
    [[nodiscard]] static double shown_cost(Cost cost) { return cost / straight_cost; }

    void successors(Place place, auto&& emit) const {
        for_each_step(place.cell(), [&](Cell next, double length) { emit(Place{next}, length * cost_of(next)); });
    }

    void predecessors(Place place, auto&& emit) const {
        for_each_step(place.cell(),
                      [&](Cell last, double length) { emit(Place{last}, length * cost_of(place.cell())); });
    }

private:
    [[nodiscard]] double cost_of(Cell cell) const { return costs_.empty() ? 1 : costs_[cell]; }

    void for_each_step(Cell cell, auto&& visit) const {
        for (unsigned left = steps().allowed(cell); left != 0; left &= left - 1) {
            const auto heading = static_cast<Direction>(std::countr_zero(left));
            visit(steps().moved(cell, heading), static_cast<double>(heading % 2 == 0 ? straight_cost : diagonal_cost));
        }
    }

    std::span<const double> costs_;
    double least_;
};

} // namespace forage::grid::detail
