#include <forage/sudoku/search/tutor/deduction.hpp>

#include <fmt/core.h>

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

} // namespace forage::sudoku::detail
