#pragma once

// A forcing chain assumes that a mark is true, and follows singles until the board has a dead end.

#include <forage/sudoku/search/tutor/chain_searches.hpp>
#include <forage/sudoku/search/tutor/pencil_marks.hpp>

#include <optional>
#include <vector>

namespace forage::sudoku::detail {

/// A square needs a digit, and a digit needs a place in each unit. A single is a need with one way left to meet it,
/// and a dead end is one with none.
struct Need {
    static constexpr std::uint8_t no_unit = most_units;

    Mark mark;                   ///< A dead end uses only the square, or with a unit only the digit.
    std::uint8_t unit = no_unit; ///< Without one, the need is the square's.

    [[nodiscard]] bool is_of_square() const { return unit == no_unit; }
};

/// A mark is lost because it clashes with an earlier one of the chain.
struct Loss {
    Mark mark;
    Mark cause;
};

struct ForcedLink {
    Need need;
    std::vector<Loss> losses{}; ///< These were the other ways to meet the need.
};

struct ForcingChain {
    Mark assumption;
    std::vector<ForcedLink> links{}; ///< The last is the dead end. The others are the singles that it depends on.
};

/// Each mark is assumed in turn, and the result is the chain with the fewest links.
[[nodiscard]] std::optional<ForcingChain> shortest_forcing_chain(const PencilMarks& marks, ChainSearches& searches);

} // namespace forage::sudoku::detail
