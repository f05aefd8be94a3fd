#include <forage/tiles/estimator.hpp>
#include <forage/tiles/search/pattern_table.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace forage::tiles {
namespace {

// A line's key has a digit per cell: 0 for a tile from elsewhere, else 1 plus its home's place in the line.
constexpr unsigned line_base = max_side + 1;
constexpr std::array<unsigned, max_side + 1> line_powers{1, 6, 36, 216, 1296, 7776};

/// Counts two moves for each tile that must leave the line so that the rest are in order.
std::uint8_t conflict_moves(unsigned key) {
    std::array<unsigned, line_base> longest_up_to{};
    unsigned tiles = 0;
    for (; key != 0; key /= line_base) {
        if (const unsigned digit = key % line_base; digit != 0) {
            ++tiles;
            const unsigned length = longest_up_to[digit - 1] + 1;
            for (unsigned higher = digit; higher < line_base; ++higher) {
                longest_up_to[higher] = std::max(longest_up_to[higher], length);
            }
        }
    }
    return static_cast<std::uint8_t>(2 * (tiles - longest_up_to.back()));
}

const std::uint8_t* conflict_table() {
    static const auto table = [] {
        std::array<std::uint8_t, line_powers.back()> moves{};
        for (unsigned key = 0; key < moves.size(); ++key) {
            moves[key] = conflict_moves(key);
        }
        return moves;
    }();
    return table.data();
}

} // namespace

Estimator::Estimator(Size size, Goal goal, Heuristic heuristic, detail::PatternTables tables)
    : size_(size), goal_(goal_cells(size, goal)), heuristic_(heuristic), tables_(std::move(tables)) {
    for (unsigned tile = 1; tile < size.cells(); ++tile) {
        const unsigned home = detail::cell_of(goal_, tile);
        for (unsigned cell = 0; cell < size.cells(); ++cell) {
            distances_[tile][cell] = static_cast<std::int8_t>(detail::steps_between(size, cell, home));
        }
    }
    if (heuristic == Heuristic::conflict) {
        add_lines();
    } else if (heuristic == Heuristic::pdb) {
        add_patterns(goal);
    }
}

void Estimator::add_lines() {
    group_tables_.fill(conflict_table());
    const unsigned width = size_.cols;
    for (unsigned tile = 1; tile < size_.cells(); ++tile) {
        const unsigned home = detail::cell_of(goal_, tile);
        auto& [row, column] = terms_[tile];
        row = {.table = conflict_table(), .group = home / width};
        column = {.table = conflict_table(), .group = home % width};
        for (unsigned cell = 0; cell < size_.cells(); ++cell) {
            row.weights[cell] = cell / width == row.group ? (column.group + 1) * line_powers[cell % width] : 0;
            column.weights[cell] = cell % width == column.group ? (row.group + 1) * line_powers[cell / width] : 0;
        }
    }
}

// Tables are for the blank-first goal; a half turn makes the other goal into it. The second view of a square board is
// its mirror image in the diagonal.
void Estimator::add_patterns(Goal goal) {
    if (tables_.size() != detail::patterns_for(size_).size()) {
        throw std::invalid_argument("pattern databases come from a tiles::Solver");
    }
    const unsigned width = size_.cols;
    const auto seen_in = [&](unsigned view, unsigned cell) {
        const unsigned turned = goal == Goal::blank_first ? cell : size_.cells() - 1 - cell;
        return view == 1 && size_.rows == width ? (turned % width * width) + (turned / width) : turned;
    };
    for (unsigned group = 0; group < tables_.size(); ++group) {
        group_tables_.at(group) = tables_[group]->moves();
        unsigned weight = 1;
        for (const unsigned home : tables_[group]->pattern()) {
            for (unsigned view = 0; view < 2; ++view) {
                detail::Term& term = terms_[goal_[seen_in(view, home)]][view]; // A view is its own inverse.
                term = {.table = group_tables_[group], .group = group};
                for (unsigned cell = 0; cell < size_.cells(); ++cell) {
                    term.weights[cell] = weight * seen_in(view, cell);
                }
            }
            weight *= size_.cells();
        }
    }
}

detail::HeuristicState Estimator::state_of(const Cells& cells) const {
    detail::HeuristicState estimate;
    for (unsigned cell = 0; cell < size_.cells(); ++cell) {
        estimate.sums[0] += heuristic_ == Heuristic::pdb ? 0 : distance(cells[cell], cell);
        for (unsigned view = 0; view < 2; ++view) {
            const detail::Term& term = terms_[cells[cell]][view];
            estimate.keys[view][term.group] += term.weights[cell];
        }
    }
    for (unsigned group = 0; group < max_side && group_tables_[group] != nullptr; ++group) {
        for (unsigned view = 0; view < 2; ++view) {
            estimate.sums[view] += group_tables_[group][estimate.keys[view][group]];
        }
    }
    return estimate;
}

std::size_t Estimator::table_bytes() const { return tables_.empty() ? 0 : detail::table_bytes(size_); }

int Estimator::operator()(const Cells& cells) const {
    const auto [first, second] = state_of(cells).sums;
    return heuristic_ == Heuristic::pdb ? std::max(first, second) : first + second;
}

} // namespace forage::tiles
