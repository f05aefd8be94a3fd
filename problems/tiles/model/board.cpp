#include <forage/tiles/board.hpp>

#include <algorithm>
#include <stdexcept>

namespace forage::tiles {

Cells goal_cells(Size size, Goal goal) {
    detail::checked(size);
    Cells cells{};
    for (unsigned tile = 1; tile < size.cells(); ++tile) {
        cells.at(goal == Goal::blank_first ? tile : tile - 1) = static_cast<std::uint8_t>(tile);
    }
    return cells;
}

bool is_solvable(const Board& board, Goal goal) {
    const Size size = detail::checked(board).size;
    unsigned inversions = 0;
    for (unsigned later = 0; later < size.cells(); ++later) {
        for (unsigned earlier = 0; earlier < later; ++earlier) {
            inversions += board.cells[later] != 0 && board.cells[earlier] > board.cells[later] ? 1U : 0U;
        }
    }
    if (size.rows == 1 || size.cols == 1) {
        return inversions == 0; // No tile can pass another.
    }
    // Only a vertical move changes the order: its tile passes `cols - 1` others.
    const unsigned blank_row = detail::cell_of(board.cells, 0) / size.cols;
    const unsigned rows_to_go = goal == Goal::blank_first ? blank_row : size.rows - 1 - blank_row;
    return (inversions + (rows_to_go * (size.cols - 1))) % 2 == 0;
}

namespace detail {

std::string draw_cells(const Cells& tiles, Size size) {
    std::string rows;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (cell > 0) {
            rows += cell % size.cols == 0 ? '\n' : ' ';
        }
        rows += tiles[cell] == 0 ? "." : std::to_string(tiles[cell]);
    }
    return rows;
}

Size checked(Size size) {
    if (std::min(size.rows, size.cols) == 0 || std::max(size.rows, size.cols) > max_side) {
        throw std::invalid_argument("a board has from 1 to 5 rows and columns");
    }
    return size;
}

Board checked(const Board& board) {
    Cells sorted = board.cells;
    std::sort(sorted.begin(), sorted.begin() + checked(board.size).cells());
    if (sorted != goal_cells(board.size, Goal::blank_first)) {
        throw std::invalid_argument("a board holds each number below its count of cells once");
    }
    return board;
}

Neighbours neighbours_in(Size size) {
    const auto cell_if = [](bool exists, unsigned cell) { return static_cast<std::uint8_t>(exists ? cell : no_cell); };
    Neighbours neighbours{};
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        const unsigned row = cell / size.cols;
        const unsigned column = cell % size.cols;
        neighbours.at(cell) = {cell_if(row > 0, cell - size.cols), cell_if(column > 0, cell - 1),
                               cell_if(column + 1 < size.cols, cell + 1),
                               cell_if(row + 1 < size.rows, cell + size.cols)};
    }
    return neighbours;
}

unsigned steps_between(Size size, unsigned from, unsigned to) {
    const auto gap = [](unsigned one, unsigned other) { return std::max(one, other) - std::min(one, other); };
    return gap(from / size.cols, to / size.cols) + gap(from % size.cols, to % size.cols);
}

unsigned cell_of(const Cells& cells, unsigned tile) {
    return static_cast<unsigned>(std::ranges::find(cells, tile) - cells.begin());
}

} // namespace detail
} // namespace forage::tiles
