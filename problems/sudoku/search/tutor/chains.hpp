#pragma once

#include <forage/search_series.hpp>
#include <forage/sudoku/search/tutor/names.hpp>
#include <forage/sudoku/technique.hpp>
#include <forage/workspace.hpp>

#include <optional>

namespace forage::sudoku::detail {

/// The many small searches for one explanation's chains share its limits and one workspace.
struct ChainSearches {
    SearchSeries& series;
    Workspace workspace{};

    /// The search is short, so the clock and the stop token are read only between steps.
    auto run(auto&& search) {
        return series.run_briefly([&](Options left) {
            left.workspace = &workspace;
            return search(left);
        });
    }
};

struct Chain {
    Technique technique = Technique::forcing_chain;
    std::vector<Mark> marks{}; ///< In an alternating chain, if the first is false, the second is true, and so on.
    std::vector<Mark> removals{};
    std::string text{};
};

/// Of equally short chains, colouring comes first and then an XY-chain.
std::optional<Chain> shortest_alternating_chain(const PencilMarks& marks, const Names& names, ChainSearches& searches);

/// Each mark is assumed in turn, and the result is the chain with the fewest links.
std::optional<Chain> shortest_forcing_chain(const PencilMarks& marks, const Names& names, ChainSearches& searches);

} // namespace forage::sudoku::detail
