#pragma once

// These functions put findings into words. `marks` are always those before the step.

#include <forage/sudoku/search/tutor/alternating_chain.hpp>
#include <forage/sudoku/search/tutor/deduction.hpp>
#include <forage/sudoku/search/tutor/forcing_chain.hpp>
#include <forage/sudoku/search/tutor/names.hpp>

namespace forage::sudoku::detail {

/// `unique` says whether the board has only one solution.
[[nodiscard]] std::string sentence(const Deduction& deduction, const PencilMarks& marks, const Names& names,
                                   bool unique);

[[nodiscard]] std::string spell_out(const AlternatingChain& chain, const PencilMarks& marks, const Names& names);
[[nodiscard]] std::string spell_out(const ForcingChain& chain, const Names& names);

} // namespace forage::sudoku::detail
