#pragma once

#include <forage/boggle/model/lexicon.hpp>
#include <forage/search_series.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace forage::boggle::detail {

struct Tally {
    std::uint64_t score = 0;
    std::uint64_t count = 0;
};

/// Scores boards of up to 64 cells by trying every path that begins a word, with no pruning to pay for.
class SmallBoardScorer {
public:
    explicit SmallBoardScorer(const Lexicon& lexicon) : lexicon_(&lexicon) {}

    /// Sets the score and count. Returns false if the board is too large, or has too many paths, or a limit is met.
    bool try_score(const Board& board, SearchSeries& searches, Tally& result);

private:
    enum class Stamp : std::uint8_t {}; // not a character type, so that storing one aliases nothing else

    template <class Cells>
    bool score_with(const Board& board, SearchSeries& searches, Tally& result);
    void take_new_stamp();
    void learn_shape(const Grid<std::string>& tiles);

    const Lexicon* lexicon_;
    std::vector<Stamp> stamps_; // for each trie node, the last board that reached it
    Stamp stamp_{};
    std::vector<std::string> tails_;
    std::size_t cols_ = 0;
    std::vector<std::uint64_t> neighbours_; // for each cell of the last board's shape
};

} // namespace forage::boggle::detail
