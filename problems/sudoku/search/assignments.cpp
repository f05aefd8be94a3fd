#include <forage/sudoku/assignments.hpp>

namespace forage::sudoku {

std::string Assignments::describe(const Board& board) {
    std::string rows;
    int written = 0;
    for (const std::uint8_t value : board.values()) {
        rows += detail::symbol_of(value, Symbols::from_one);
        if (++written % board.size() == 0) {
            rows += '\n';
        }
    }
    rows.pop_back();
    return rows;
}

} // namespace forage::sudoku
