#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace forage::sudoku {

/// A person makes progress in these ways, listed from the simplest as far as `xy_wing`. The chains are tried next, and
/// `trial` is a search, for when no other applies. A later release may add techniques.
enum class Technique : std::uint8_t {
    naked_single,
    hidden_single,
    pointing,
    claiming,
    naked_pair,
    hidden_pair,
    naked_triple,
    hidden_triple,
    x_wing,
    swordfish,
    xy_wing,
    trial,
    colouring,
    xy_chain,
    alternating_inference_chain,
    forcing_chain,
};

/// A puzzle is rated by the hardest technique that it needs: singles, up to pairs, up to XY-wing, or more.
enum class Difficulty : std::uint8_t { easy, medium, hard, expert };

[[nodiscard]] inline Difficulty difficulty_of(Technique technique) {
    if (technique <= Technique::hidden_single) {
        return Difficulty::easy;
    }
    if (technique <= Technique::hidden_pair) {
        return Difficulty::medium;
    }
    return technique <= Technique::xy_wing ? Difficulty::hard : Difficulty::expert;
}

/// A technique is named as players write it, such as "naked single" or "X-wing".
[[nodiscard]] inline std::string_view name_of(Technique technique) {
    static constexpr std::array names{
        "naked single", "hidden single", "pointing",      "claiming", "naked pair",
        "hidden pair",  "naked triple",  "hidden triple", "X-wing",   "swordfish",
        "XY-wing",      "trial",         "colouring",     "XY-chain", "alternating inference chain",
        "forcing chain"};
    return names.at(static_cast<std::size_t>(technique));
}

[[nodiscard]] inline std::string_view name_of(Difficulty difficulty) {
    static constexpr std::array names{"easy", "medium", "hard", "expert"};
    return names.at(static_cast<std::size_t>(difficulty));
}

} // namespace forage::sudoku
