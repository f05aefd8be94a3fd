#pragma once

#include <forage/boggle/problem.hpp>
#include <forage/boggle/word_paths.hpp>

namespace forage::boggle::detail {

/// `enumerate_goals` walks a tree depth-first, and any other problem breadth-first.
struct BreadthFirstPaths : WordPaths {
    static constexpr bool is_tree = false;
};

/// Finds what `Solver::find_words` does, with none of its shortcuts.
[[nodiscard]] Words find_words_breadth_first(const WordPaths& paths, const Options& options);

} // namespace forage::boggle::detail
