#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/dictionary.hpp>
#include <forage/local_problem.hpp>
#include <forage/options.hpp>

#include <cstdint>

namespace forage::boggle {

enum class Method : std::uint8_t { anneal, hill_climb };

struct Strategy {
    Method method = Method::anneal;
    Restarts restarts{}; ///< They give the seed and the number of runs.
};

/// Looks for the highest-scoring board of single letters, out of those in the dictionary.
/// Throws std::invalid_argument for a size that no board has.
LocalResult<Board, std::uint64_t> optimize(Size size, const Dictionary& dictionary, const Strategy& strategy = {},
                                           const Options& options = {});

} // namespace forage::boggle
