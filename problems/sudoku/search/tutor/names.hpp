#pragma once

#include <forage/sudoku/search/tutor/pencil_marks.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace forage::sudoku::detail {

/// A list reads "a", "a or b" or "a, b or c".
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::string_view conjunction);

/// The parts of a board have these names in sentences. Digits are spelt as the puzzle spells them.
class Names {
public:
    Names(const Geometry& grid, Symbols symbols) : grid_{&grid}, symbols_{symbols} {}

    [[nodiscard]] std::string digit(std::size_t index) const;
    [[nodiscard]] std::string digits(Bits set, std::string_view conjunction = "or") const;
    [[nodiscard]] std::string square(std::size_t index) const;
    [[nodiscard]] std::string squares(std::span<const std::size_t> indices, std::string_view conjunction) const;

    /// The units are one box, or some rows, or some columns.
    [[nodiscard]] std::string units(Bits set) const;

    /// "A1 and B1 cannot be 3, and C1 cannot be 3 or 5": squares that lose the same digits share a clause.
    [[nodiscard]] std::string losses(std::span<const Mark> removals) const;

private:
    [[nodiscard]] std::string box(std::size_t unit) const;

    const Geometry* grid_;
    Symbols symbols_;
};

} // namespace forage::sudoku::detail
