#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/model/lexicon.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace forage::boggle::detail {

/// A place in a Layout.
using Cell = std::uint32_t;

/// A board in a dictionary's symbols, inside a border of blocked cells, so that a step needs no bounds check.
class Layout {
public:
    Layout(const Board& board, const Lexicon& lexicon, std::optional<Position> from)
        : stride_(static_cast<std::uint32_t>(board.tiles().cols() + 1)), kinds_(1),
          kind_of_(((board.tiles().rows() + 2) * stride_) + 1) {
        first_symbols.resize(kind_of_.size());
        start = from ? std::optional{cell_at(*from)} : std::nullopt;
        for (std::size_t direction = 0; direction < steps.size(); ++direction) {
            steps[direction] = cell_at(neighbour_offsets[direction]) - cell_at({});
        }

        std::unordered_map<std::string, std::uint32_t> known_kinds;
        for (std::size_t index = 0; index < board.tiles().size(); ++index) {
            const std::string symbols = lexicon.encode_tile(board.tiles().cells()[index]);
            if (symbols.empty()) {
                continue;
            }
            const auto [known, is_new] = known_kinds.try_emplace(symbols, static_cast<std::uint32_t>(kinds_.size()));
            if (is_new) {
                kinds_.push_back(symbols);
            }
            const Cell cell = cell_at(board.tiles().position(index));
            kind_of_[cell] = known->second;
            first_symbols[cell] = 1U << static_cast<unsigned char>(symbols[0]);
            for (const char symbol : symbols) {
                ++supply[static_cast<unsigned char>(symbol)];
            }
        }
    }

    /// Empty for a cell that no word can use.
    [[nodiscard]] std::string_view symbols(Cell cell) const { return kinds_[kind_of_[cell]]; }
    [[nodiscard]] Position position(Cell cell) const { return {((cell - 1) / stride_) - 1, (cell - 1) % stride_}; }

    std::optional<Cell> start;                ///< The one cell where words may begin, if there is such a rule.
    std::array<Cell, 8> steps{};              ///< What to add to a cell, modulo 2^32, for each of `neighbour_offsets`.
    std::vector<std::uint32_t> first_symbols; ///< Each cell has a mask with its first symbol, or none.
    std::array<std::size_t, symbol_count> supply{}; ///< How often each symbol is on the board.

private:
    [[nodiscard]] Cell cell_at(Position at) const { return static_cast<Cell>(((at.row + 1) * stride_) + at.col + 1); }

    std::uint32_t stride_;
    std::vector<std::string> kinds_; // Each different tile has its symbols here, after those of a blocked cell.
    std::vector<std::uint32_t> kind_of_;
};

} // namespace forage::boggle::detail
