#pragma once

// A deduction holds what a technique finds, as facts with no words. Rating applies them, and wording.cpp turns them
// into sentences.

#include <forage/sudoku/search/tutor/names.hpp>
#include <forage/sudoku/technique.hpp>

#include <boost/container/static_vector.hpp>

#include <optional>

namespace forage::sudoku::detail {

struct Deduction {
    /// At most, the other squares or lines lose three marks each.
    static constexpr std::size_t most_removals = 3 * (most_digits - 3);

    Technique technique = Technique::trial;
    Bits digits = 0;                                                 ///< The pattern is about these.
    Bits units = 0;                                                  ///< It lies in these.
    Bits crossing_units = 0;                                         ///< It rules a digit out in these others.
    boost::container::static_vector<std::size_t, 4> squares{};       ///< An XY-wing's pivot comes first.
    boost::container::static_vector<Mark, most_removals> removals{}; ///< With none, it fills its one square.
};

/// The deduction uses the simplest technique that makes progress, short of a chain.
[[nodiscard]] std::optional<Deduction> simplest_deduction(const PencilMarks& marks);

/// A trial fills the first of the empty squares with the fewest candidates, as `solution` has it.
[[nodiscard]] Deduction trial(const PencilMarks& marks, const Board& solution);

void apply_deduction(const Deduction& deduction, PencilMarks& marks);

/// `marks` are those before the step, and `unique` says whether the board has only one solution.
[[nodiscard]] std::string sentence(const Deduction& deduction, const PencilMarks& marks, const Names& names,
                                   bool unique);

} // namespace forage::sudoku::detail
