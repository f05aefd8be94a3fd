#pragma once

#include <forage/common/position.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

namespace forage {

/// A grid is a rectangle of cells, stored row after row.
template <class T>
class Grid {
public:
    Grid() = default;

    Grid(std::size_t rows, std::size_t cols, const T& value = T{})
        : rows_(rows), cols_(cols), cells_(area(rows, cols), value) {}

    /// Takes cells in reading order. Throws std::invalid_argument unless there are rows * cols of them.
    Grid(std::size_t rows, std::size_t cols, std::vector<T> cells)
        : rows_(rows), cols_(cols), cells_(std::move(cells)) {
        if (cells_.size() != area(rows, cols)) {
            throw std::invalid_argument("the cells do not fill the grid");
        }
    }

    /// Takes a grid written out by rows. Throws std::invalid_argument if they differ in length.
    Grid(std::initializer_list<std::initializer_list<T>> rows)
        : rows_(rows.size()), cols_(rows_ == 0 ? 0 : rows.begin()->size()) {
        for (const auto& row : rows) {
            if (row.size() != cols_) {
                throw std::invalid_argument("the rows of a grid differ in length");
            }
            cells_.insert(cells_.end(), row);
        }
    }

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t cols() const { return cols_; }
    [[nodiscard]] std::size_t size() const { return cells_.size(); }

    /// Returns all cells, in reading order.
    [[nodiscard]] const std::vector<T>& cells() const { return cells_; }

    /// Tells whether `at` is a cell of this grid.
    [[nodiscard]] bool contains(Position at) const {
        return static_cast<std::uint64_t>(at.row) < rows_ && static_cast<std::uint64_t>(at.col) < cols_;
    }

    /// Returns the place of a cell in reading order.
    [[nodiscard]] std::size_t index(Position at) const {
        return (static_cast<std::size_t>(at.row) * cols_) + static_cast<std::size_t>(at.col);
    }

    /// Returns the cell at a place in reading order.
    [[nodiscard]] Position position(std::size_t index) const {
        return {static_cast<std::int64_t>(index / cols_), static_cast<std::int64_t>(index % cols_)};
    }

    /// Returns the value of a cell, which must be in the grid.
    decltype(auto) operator[](Position at) { return cells_[index(at)]; }
    decltype(auto) operator[](Position at) const { return cells_[index(at)]; }

    /// Calls `visit(position)` for each of the up to eight cells around `at`, in reading order.
    void for_each_neighbour(Position at, auto&& visit) const {
        for (const Position offset : neighbour_offsets) {
            if (contains(at + offset)) {
                visit(at + offset);
            }
        }
    }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    static std::size_t area(std::size_t rows, std::size_t cols) {
        if (cols != 0 && rows > std::numeric_limits<std::size_t>::max() / cols) {
            throw std::length_error("the grid is too large");
        }
        return rows * cols;
    }

    std::size_t rows_ = 0;
    std::size_t cols_ = 0;
    std::vector<T> cells_;
};

} // namespace forage
