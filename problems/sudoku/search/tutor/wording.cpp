#include <forage/sudoku/search/tutor/wording.hpp>

#include <fmt/core.h>

#include <map>

namespace forage::sudoku::detail {
namespace {

std::string wing_sentence(const Deduction& wing, const PencilMarks& marks, const Names& names) {
    const std::size_t pivot = wing.squares[0];
    const auto consequence = [&](std::size_t square) {
        return fmt::format("if it is {}, then {} is {}", names.digits(marks.at(pivot) & marks.at(square)),
                           names.square(square), names.digits(wing.digits));
    };
    return fmt::format("{} is {}: {}; {}. Either way, {}.", names.square(pivot), names.digits(marks.at(pivot)),
                       consequence(wing.squares[1]), consequence(wing.squares[2]),
                       names.losses({wing.removals.data(), wing.removals.size()}));
}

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

std::string sentence(const Deduction& deduction, const PencilMarks& marks, const Names& names, bool unique) {
    const std::span<const std::size_t> pattern{deduction.squares.data(), deduction.squares.size()};
    const std::string losses = names.losses({deduction.removals.data(), deduction.removals.size()});
    const std::string digits = names.digits(deduction.digits, "and");
    const std::string squares = names.squares(pattern, "and");
    switch (deduction.technique) {
    case Technique::naked_single:
        return fmt::format("{} must be {}, as every other digit is ruled out there.", squares, digits);
    case Technique::hidden_single:
        return fmt::format("{0} must be {1}, as no other square in {2} can be {1}.", squares, digits,
                           names.units(deduction.units));
    case Technique::pointing:
    case Technique::claiming:
        return fmt::format("In {0}, {1} can only go in {2}. That is also the {1} of {3}, so {4}.",
                           names.units(deduction.units), digits, names.squares(pattern, "or"),
                           names.units(deduction.crossing_units), losses);
    case Technique::naked_pair:
    case Technique::naked_triple:
        return fmt::format("{} can only be {}. They use up those digits in {}, so {}.", squares,
                           names.digits(deduction.digits), names.units(deduction.units), losses);
    case Technique::hidden_pair:
    case Technique::hidden_triple:
        return fmt::format("In {}, {} can only go in {}. They fill those squares, so {}.", names.units(deduction.units),
                           digits, squares, losses);
    case Technique::x_wing:
    case Technique::swordfish:
        return fmt::format("In {0}, {1} can only go in {2}. That uses up the {1} of each of {2}, so {3}.",
                           names.units(deduction.units), digits, names.units(deduction.crossing_units), losses);
    case Technique::xy_wing:
        return wing_sentence(deduction, marks, names);
    default:
        break;
    }
    return fmt::format("No technique applies here. {} could be {}, and a search finds that {}{} leads to a solution.",
                       squares, names.digits(marks.at(deduction.squares.front())), unique ? "only " : "", digits);
}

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
