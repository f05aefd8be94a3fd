#pragma once

// Two marks have a strong link if one of them must be true: they are a square's only two digits, or a digit's only two
// places in a unit. They have a weak link if they clash. A chain of strong and weak links in turn, with a strong one at
// each end, proves that one of its ends is true.

#include <forage/sudoku/search/tutor/chain_searches.hpp>
#include <forage/sudoku/search/tutor/pencil_marks.hpp>
#include <forage/sudoku/technique.hpp>

#include <optional>
#include <vector>

namespace forage::sudoku::detail {

struct AlternatingChain {
    Technique technique = Technique::alternating_inference_chain;
    std::vector<Mark> marks{};    ///< If the first is false, the second is true, the third false, and so on.
    std::vector<Mark> removals{}; ///< These clash with both ends.
};

/// Of equally short chains, colouring comes first and then an XY-chain.
[[nodiscard]] std::optional<AlternatingChain> shortest_alternating_chain(const PencilMarks& marks,
                                                                         ChainSearches& searches);

} // namespace forage::sudoku::detail
