#include <forage/sudoku/search/tutor/wording.hpp>

#include <fmt/core.h>

#include <map>

namespace forage::sudoku::detail {
namespace {

std::string claim(Mark mark, const Names& names, std::string_view verb = "is") {
    return fmt::format("{} {} {}", names.square(mark.square), verb, names.digit(mark.digit));
}

Bits shared_units(const Geometry& grid, Mark one, Mark other) {
    return grid.unit_set_of(one.square) & grid.unit_set_of(other.square);
}

std::string strong_reason(Mark from, Mark to, const PencilMarks& marks, const Names& names) {
    if (from.square == to.square) {
        return "its only other candidate";
    }
    Bits units = shared_units(marks.geometry(), from, to);
    while (!has_two(marks.places(first_of(units), to.digit))) {
        units = rest_of(units);
    }
    return fmt::format("the only other place in {}", names.units(bit_at(first_of(units))));
}

std::string_view weak_reason(Mark from, Mark to, const Geometry& grid) {
    static constexpr std::array kinds{"same row", "same column", "same box"};
    return from.square == to.square ? "same square" : kinds.at(first_of(shared_units(grid, from, to)) / grid.side);
}

/// "B2 rules out 3, and C7 rules out 5" is for a square; "F4 is taken, and B2 rules out B4 and C4" is for a unit.
std::string causes_of(const ForcedLink& link, const Names& names) {
    std::vector<std::size_t> taken;
    std::map<std::size_t, std::vector<std::string>> ruled_out_by;
    for (const auto& [mark, cause] : link.losses) {
        if (mark.square == cause.square) {
            taken.push_back(mark.square);
        } else {
            ruled_out_by[cause.square].push_back(link.need.is_of_square() ? names.digit(mark.digit)
                                                                          : names.square(mark.square));
        }
    }
    std::string text;
    if (!taken.empty()) {
        text = fmt::format("{} {} taken", names.squares(taken, "and"), taken.size() == 1 ? "is" : "are");
    }
    for (const auto& [square, lost] : ruled_out_by) {
        const char* const joint = text.empty() ? "" : square == ruled_out_by.rbegin()->first ? ", and " : ", ";
        text += fmt::format("{}{} rules out {}", joint, names.square(square), listed(lost, "and"));
    }
    return text;
}

} // namespace

std::string spell_out(const AlternatingChain& chain, const PencilMarks& marks, const Names& names) {
    std::string text = fmt::format("Suppose {}", claim(chain.marks.front(), names, "is not"));
    for (std::size_t index = 1; index < chain.marks.size(); ++index) {
        const Mark from = chain.marks[index - 1];
        const Mark to = chain.marks[index];
        text += index % 2 == 1
                    ? fmt::format(". Then {} ({})", claim(to, names), strong_reason(from, to, marks, names))
                    : fmt::format(", so {} ({})", claim(to, names, "is not"), weak_reason(from, to, marks.geometry()));
    }
    return fmt::format("{}. So {} or {}. Either way, {}.", text, claim(chain.marks.front(), names),
                       claim(chain.marks.back(), names), names.losses(chain.removals));
}

std::string spell_out(const ForcingChain& chain, const Names& names) {
    std::string text = fmt::format("Suppose {}.", claim(chain.assumption, names));
    for (const ForcedLink& link : chain.links) {
        const Need need = link.need;
        const std::string unit = need.is_of_square() ? "" : names.units(bit_at(need.unit));
        if (&link != &chain.links.back()) {
            text += fmt::format(" Then {} ({}{}: ", claim(need.mark, names),
                                need.is_of_square() ? "its last candidate" : "the last place in ", unit);
        } else if (need.is_of_square()) {
            text += fmt::format(" That leaves no candidate for {} (", names.square(need.mark.square));
        } else {
            text += fmt::format(" That leaves no place for {} in {} (", names.digit(need.mark.digit), unit);
        }
        text += fmt::format("{}).", causes_of(link, names));
    }
    return fmt::format("{} So {}.", text, claim(chain.assumption, names, "cannot be"));
}

} // namespace forage::sudoku::detail
