#pragma once

#include <forage/search_series.hpp>
#include <forage/sudoku/search/tutor/names.hpp>
#include <forage/sudoku/technique.hpp>

#include <optional>

namespace forage::sudoku::detail {

/// A deduction fills one square, or rules marks out.
struct Deduction {
    Technique technique = Technique::trial;
    std::optional<Mark> placed{};
    std::vector<Mark> removals{};
    std::string text{};

    void apply_to(PencilMarks& marks) const {
        if (placed) {
            marks.place(*placed);
        }
        for (const Mark mark : removals) {
            marks.remove(mark);
        }
    }
};

using Found = std::optional<Deduction>;

/// The deduction uses the simplest technique that makes progress, short of a chain. Without `names` it has no text.
[[nodiscard]] Found simplest_deduction(const PencilMarks& marks, const Names* names);

/// A trial fills the first of the empty squares with the fewest candidates, as `solution` has it.
[[nodiscard]] Deduction trial(const PencilMarks& marks, const Names& names, const Board& solution, bool is_unique);

/// Of equally short chains, colouring comes first and then an XY-chain.
Found shortest_alternating_chain(const PencilMarks& marks, const Names& names, SearchSeries& searches);

/// Each mark is assumed in turn, and the result is the chain with the fewest links.
Found shortest_forcing_chain(const PencilMarks& marks, const Names& names);

} // namespace forage::sudoku::detail
