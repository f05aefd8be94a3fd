#pragma once

#include <forage/sudoku/search/tutor/pencil_marks.hpp>

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace forage::sudoku::detail {

/// A list reads "a", "a or b" or "a, b or c".
inline std::string listed(const std::vector<std::string>& words, std::string_view conjunction) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) {
            text += index + 1 == words.size() ? fmt::format(" {} ", conjunction) : ", ";
        }
        text += words[index];
    }
    return text;
}

inline std::string members(Bits set, std::string_view conjunction, auto name) {
    std::vector<std::string> words;
    for (; set != 0; set = rest_of(set)) {
        words.push_back(name(first_of(set)));
    }
    return listed(words, conjunction);
}

/// The parts of a board have these names in sentences. Digits are spelt as the puzzle spells them.
class Names {
public:
    Names(const Geometry& grid, Symbols symbols) : grid_{&grid}, symbols_{symbols} {}

    [[nodiscard]] std::string digit(std::size_t index) const {
        return std::string(1, symbol_of(static_cast<std::uint8_t>(index + 1), symbols_));
    }

    [[nodiscard]] std::string digits(Bits set, std::string_view conjunction = "or") const {
        return members(set, conjunction, [this](std::size_t index) { return digit(index); });
    }

    [[nodiscard]] std::string square(std::size_t index) const { return square_name(grid_->position_of(index)); }

    [[nodiscard]] std::string places(std::size_t unit, Bits set, std::string_view conjunction) const {
        return members(set, conjunction, [&](std::size_t place) { return square(grid_->squares_of(unit)[place]); });
    }

    [[nodiscard]] std::string claim(Mark mark, std::string_view verb = "is") const {
        return fmt::format("{} {} {}", square(mark.square), verb, digit(mark.digit));
    }

    /// The units are one box, or some rows, or some columns.
    [[nodiscard]] std::string units(Bits set) const {
        const std::size_t first = first_of(set);
        if (first >= grid_->first_box) {
            return box(first);
        }
        const char* const plural = rest_of(set) != 0 ? "s" : "";
        const auto letter = [](std::size_t column) { return std::string(1, static_cast<char>('A' + column)); };
        const auto number = [](std::size_t row) { return std::to_string(row + 1); };
        return first >= grid_->first_column
                   ? fmt::format("column{} {}", plural, members(set >> grid_->first_column, "and", letter))
                   : fmt::format("row{} {}", plural, members(set, "and", number));
    }

    /// "A1 and B1 cannot be 3, and C1 cannot be 3 or 5": squares that lose the same digits share a clause.
    [[nodiscard]] std::string losses(std::span<const Mark> removals) const {
        std::vector<Bits> lost(removals.empty() ? 0 : grid_->square_count);
        for (const Mark mark : removals) {
            lost[mark.square] |= bit_at(mark.digit);
        }
        std::string text;
        for (const Bits set : lost) {
            if (set == 0) {
                continue;
            }
            std::vector<std::string> alike;
            for (std::size_t index = 0; index < lost.size(); ++index) {
                if (lost[index] == set) {
                    alike.push_back(square(index));
                    lost[index] = 0;
                }
            }
            text += fmt::format("{}{} cannot be {}", text.empty() ? "" : ", and ", listed(alike, "and"), digits(set));
        }
        return text;
    }

private:
    [[nodiscard]] std::string box(std::size_t unit) const {
        static constexpr std::array four{"top left", "top right", "bottom left", "bottom right"};
        static constexpr std::array nine{"top left",     "top middle",  "top right",     "middle left", "centre",
                                         "middle right", "bottom left", "bottom middle", "bottom right"};
        if (grid_->side > nine.size()) {
            const auto inside = grid_->squares_of(unit);
            return fmt::format("the box from {} to {}", square(inside.front()), square(inside.back()));
        }
        const std::size_t number = unit - grid_->first_box;
        return fmt::format("the {} box", grid_->side == four.size() ? four.at(number) : nine.at(number));
    }

    const Geometry* grid_;
    Symbols symbols_;
};

} // namespace forage::sudoku::detail
