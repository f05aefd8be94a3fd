#include <forage/sudoku/technique.hpp>

#include <array>
#include <cstddef>

namespace forage::sudoku {

Difficulty difficulty_of(Technique technique) {
    if (technique <= Technique::hidden_single) {
        return Difficulty::easy;
    }
    if (technique <= Technique::hidden_pair) {
        return Difficulty::medium;
    }
    return technique <= Technique::xy_wing ? Difficulty::hard : Difficulty::expert;
}

std::string_view name_of(Technique technique) {
    static constexpr std::array names{
        "naked single", "hidden single", "pointing",      "claiming", "naked pair",
        "hidden pair",  "naked triple",  "hidden triple", "X-wing",   "swordfish",
        "XY-wing",      "trial",         "colouring",     "XY-chain", "alternating inference chain",
        "forcing chain"};
    return names.at(static_cast<std::size_t>(technique));
}

std::string_view name_of(Difficulty difficulty) {
    static constexpr std::array names{"easy", "medium", "hard", "expert"};
    return names.at(static_cast<std::size_t>(difficulty));
}

} // namespace forage::sudoku
