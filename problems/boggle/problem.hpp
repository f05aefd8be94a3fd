#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/dictionary.hpp>
#include <forage/common/position.hpp>
#include <forage/options.hpp>
#include <forage/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace forage::boggle {

struct Word {
    std::string text;           ///< It is spelt as in the dictionary.
    std::vector<Position> path; ///< It lists the cells from the first tile to the last.
};

/// These are the words on a board, sorted by code point. Unless the status is `solved`, they are those found so far.
struct Words : Outcome {
    std::vector<Word> words{}; ///< Each word is there once.
    std::uint64_t score = 0;   ///< This is the sum of their points.
};

/// A score says what a board is worth. `count` has every spelling; spellings that match the same tiles score once.
struct Score : Outcome {
    std::uint64_t score = 0;
    std::uint64_t count = 0;
};

/// Searches board after board with one dictionary, reusing its memory. Use one for each thread.
class Solver {
public:
    explicit Solver(Dictionary dictionary);

    /// A copy shares the dictionary and nothing else, so another thread may use it.
    Solver(const Solver& other);
    Solver(Solver&& other) noexcept;
    Solver& operator=(const Solver& other);
    Solver& operator=(Solver&& other) noexcept;
    ~Solver();

    /// Finds all words, or those that begin at `start`. Throws std::out_of_range if that is off the board.
    [[nodiscard]] Words find_words(const Board& board, std::optional<Position> start = {}, const Options& options = {});

    /// Returns the board's score, several times faster than listing its words.
    [[nodiscard]] Score score(const Board& board, const Options& options = {});

private:
    struct Memory;

    Dictionary dictionary_;
    std::unique_ptr<Memory> memory_;
};

[[nodiscard]] Words find_words(const Board& board, const Dictionary& dictionary, const Options& options = {});

/// Returns the words that begin at `position`, sorted. Throws std::out_of_range if that is off the board.
[[nodiscard]] std::vector<std::string> words_at_location(const Board& board, Position position,
                                                         const Dictionary& dictionary);

} // namespace forage::boggle
