#pragma once

#include <forage/large_array.hpp>
#include <forage/options.hpp>
#include <forage/tiles/board.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace forage::tiles::detail {

/// A pattern is a set of tiles, named by their homes under the blank-first goal.
using Pattern = std::vector<unsigned>;

/// Returns patterns that hold each tile once, so that their values add up. There are at most `max_side`.
std::vector<Pattern> patterns_for(Size size);

/// Returns the bytes that a pattern's table takes.
std::size_t placements_of(Size size, const Pattern& pattern);

/// Returns the bytes that all tables of a size take.
inline std::size_t table_bytes(Size size) {
    std::size_t bytes = 0;
    for (const Pattern& pattern : patterns_for(size)) {
        bytes += placements_of(size, pattern);
    }
    return bytes;
}

/// Holds, for each placement of a pattern's tiles, the fewest moves of those tiles that bring them home. A placement's
/// number has the tiles' cells as its digits, the first tile lowest.
class PatternTable {
public:
    PatternTable(Size size, Pattern pattern);

    /// Loads the table from the folder, or else builds it, and saves it there if it can. An empty folder is no cache.
    Outcome fill(const std::string& folder, const Options& options);

    /// Returns false, and leaves the table empty, unless the file is an intact copy.
    bool read(std::istream& file);

    [[nodiscard]] const Pattern& pattern() const { return pattern_; }
    [[nodiscard]] const std::uint8_t* moves() const { return bytes_.data(); }

private:
    Outcome build(const Options& options);
    [[nodiscard]] std::uint64_t checksum() const;

    Size size_;
    Pattern pattern_;
    std::size_t placements_;
    LargeArray<std::uint8_t> bytes_; // It holds what the file holds: the moves, then their checksum.
};

/// Tells whether the folder has a file for each table of a size. They may yet prove damaged.
bool has_cached_tables(Size size, const std::string& folder);

} // namespace forage::tiles::detail
