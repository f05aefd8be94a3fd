#include <forage/sudoku/search/tutor/deduction.hpp>

#include <boost/container/static_vector.hpp>

namespace forage::sudoku::detail {
namespace {

/// Only an explanation pays for the sentence.
Deduction worded(Deduction found, const Names* names, auto sentence) {
    if (names != nullptr) {
        found.text = sentence(names->losses(found.removals));
    }
    return found;
}

Found naked_single(const PencilMarks& marks, const Names* names) {
    for (std::size_t square = 0; square < marks.geometry().square_count; ++square) {
        if (has_one(marks.at(square))) {
            const Mark mark = mark_at(square, first_of(marks.at(square)));
            return worded({Technique::naked_single, mark}, names, [&](const std::string& /*losses*/) {
                return names->claim(mark, "must be") + ", as every other digit is ruled out there.";
            });
        }
    }
    return std::nullopt;
}

Found hidden_single(const PencilMarks& marks, const Names* names) {
    const Geometry& grid = marks.geometry();
    for (std::size_t turn = 0; turn < grid.unit_count; ++turn) {
        // Boxes come first, where a person sees it soonest.
        const std::size_t unit = turn < grid.side ? grid.first_box + turn : turn - grid.side;
        if (const Bits digits = marks.tally(unit).just_once(); digits != 0) {
            const Mark mark =
                mark_at(grid.squares_of(unit)[first_of(marks.places(unit, first_of(digits)))], first_of(digits));
            return worded({Technique::hidden_single, mark}, names, [&](const std::string& /*losses*/) {
                return fmt::format("{}, as no other square in {} can be {}.", names->claim(mark, "must be"),
                                   names->units(bit_at(unit)), names->digit(mark.digit));
            });
        }
    }
    return std::nullopt;
}

/// A digit is locked if its places in one unit all lie in one other unit too.
template <Technique technique>
Found locked_candidates(const PencilMarks& marks, const Names* names) {
    const Geometry& grid = marks.geometry();
    const bool in_boxes = technique == Technique::pointing;
    for (std::size_t unit = in_boxes ? grid.first_box : 0; unit < (in_boxes ? grid.unit_count : grid.first_box);
         ++unit) {
        for (Bits digits = marks.tally(unit).once; digits != 0; digits = rest_of(digits)) {
            const std::size_t digit = first_of(digits);
            Bits crossing = ~bit_at(unit);
            marks.for_each_place(unit, digit, [&](std::size_t square) { crossing &= grid.unit_set_of(square); });
            if (crossing == 0) {
                continue;
            }
            Deduction found{technique};
            marks.for_each_place(first_of(crossing), digit, [&](std::size_t square) {
                if ((grid.unit_set_of(square) & bit_at(unit)) == 0) {
                    found.removals.push_back(mark_at(square, digit));
                }
            });
            if (!found.removals.empty()) {
                return worded(found, names, [&](const std::string& losses) {
                    return fmt::format("In {0}, {1} can only go in {2}. That is also the {1} of {3}, so {4}.",
                                       names->units(bit_at(unit)), names->digit(digit),
                                       names->places(unit, marks.places(unit, digit), "or"), names->units(crossing),
                                       losses);
                });
            }
        }
    }
    return std::nullopt;
}

// Naked sets, hidden sets and fish are one argument. Owners each need a slot of their own: squares need digits,
// digits need places, or lines need crossing lines. If n owners have n slots between them, the others lose those.
struct LockedSet {
    Bits owners = 0;
    Bits slots = 0;
    std::vector<Mark> removals{};
};

/// The size is 2 or 3. Not every x86-64 CPU can count bits.
bool has_at_most(Bits bits, std::size_t size) { return rest_of(rest_of(size == 2 ? bits : rest_of(bits))) == 0; }

/// This is the next larger number with as many bits set.
Bits next_choice(Bits choice) {
    const Bits carried = choice + (choice & -choice);
    return carried | ((choice ^ carried) >> (first_of(choice) + 2));
}

/// The result is the first set of `size` owners, out of `side`, that takes a slot from another.
std::optional<LockedSet> find_locked_set(std::size_t size, std::size_t side, auto slots_of, auto mark_of) {
    boost::container::static_vector<std::size_t, most_digits> eligible;
    for (std::size_t owner = 0; owner < side; ++owner) {
        if (slots_of(owner) != 0 && has_at_most(slots_of(owner), size)) {
            eligible.push_back(owner);
        }
    }
    for (Bits choice = bit_at(size) - 1; choice < bit_at(eligible.size()); choice = next_choice(choice)) {
        LockedSet set;
        for (Bits left = choice; left != 0; left = rest_of(left)) {
            set.owners |= bit_at(eligible[first_of(left)]);
            set.slots |= slots_of(eligible[first_of(left)]);
        }
        Bits others = has_at_most(set.slots, size) ? (bit_at(side) - 1) & ~set.owners : 0;
        for (; others != 0; others = rest_of(others)) {
            for (Bits lost = slots_of(first_of(others)) & set.slots; lost != 0; lost = rest_of(lost)) {
                set.removals.push_back(mark_of(first_of(others), first_of(lost)));
            }
        }
        if (!set.removals.empty()) {
            return set;
        }
    }
    return std::nullopt;
}

template <Technique technique, std::size_t size>
Found set_in_a_unit(const PencilMarks& marks, const Names* names) {
    constexpr bool naked = technique == Technique::naked_pair || technique == Technique::naked_triple;
    const Geometry& grid = marks.geometry();
    for (std::size_t unit = 0; unit < grid.unit_count; ++unit) {
        const auto squares = grid.squares_of(unit);
        const auto slots_of = [&](std::size_t owner) {
            return naked ? marks.at(squares[owner]) : marks.places(unit, owner);
        };
        const auto mark_of = [&](std::size_t owner, std::size_t slot) {
            return naked ? mark_at(squares[owner], slot) : mark_at(squares[slot], owner);
        };
        if (const auto set = find_locked_set(size, grid.side, slots_of, mark_of)) {
            return worded({technique, {}, set->removals}, names, [&](const std::string& losses) {
                if constexpr (naked) {
                    return fmt::format("{} can only be {}. They use up those digits in {}, so {}.",
                                       names->places(unit, set->owners, "and"), names->digits(set->slots),
                                       names->units(bit_at(unit)), losses);
                }
                return fmt::format("In {}, {} can only go in {}. They fill those squares, so {}.",
                                   names->units(bit_at(unit)), names->digits(set->owners, "and"),
                                   names->places(unit, set->slots, "and"), losses);
            });
        }
    }
    return std::nullopt;
}

template <Technique technique, std::size_t size>
Found fish(const PencilMarks& marks, const Names* names) {
    const Geometry& grid = marks.geometry();
    for (std::size_t digit = 0; digit < grid.side; ++digit) {
        for (const std::size_t first_line : {std::size_t{0}, grid.first_column}) {
            const auto slots_of = [&](std::size_t line) { return marks.places(first_line + line, digit); };
            const auto mark_of = [&](std::size_t line, std::size_t place) {
                return mark_at(grid.squares_of(first_line + line)[place], digit);
            };
            if (const auto set = find_locked_set(size, grid.side, slots_of, mark_of)) {
                return worded({technique, {}, set->removals}, names, [&](const std::string& losses) {
                    return fmt::format("In {0}, {1} can only go in {2}. That uses up the {1} of each of {2}, so {3}.",
                                       names->units(set->owners << first_line), names->digit(digit),
                                       names->units(set->slots << (grid.first_column - first_line)), losses);
                });
            }
        }
    }
    return std::nullopt;
}

Found wings_of(const PencilMarks& marks, const Names* names, std::size_t pivot, std::size_t first, std::size_t second) {
    const std::size_t shared = first_of(marks.at(first) & marks.at(second));
    Deduction found{Technique::xy_wing};
    for (std::size_t square = 0; square < marks.geometry().square_count; ++square) {
        if (marks.has(mark_at(square, shared)) && marks.geometry().sees(square, first) &&
            marks.geometry().sees(square, second)) {
            found.removals.push_back(mark_at(square, shared));
        }
    }
    if (found.removals.empty()) {
        return std::nullopt;
    }
    return worded(found, names, [&](const std::string& losses) {
        return fmt::format("{} is {}: if it is {}, then {}; if it is {}, then {}. Either way, {}.",
                           names->square(pivot), names->digits(marks.at(pivot)),
                           names->digits(marks.at(pivot) & marks.at(first)), names->claim(mark_at(first, shared)),
                           names->digits(marks.at(pivot) & marks.at(second)), names->claim(mark_at(second, shared)),
                           losses);
    });
}

Found xy_wing(const PencilMarks& marks, const Names* names) {
    const Geometry& grid = marks.geometry();
    boost::container::static_vector<std::size_t, most_squares> pairs;
    for (std::size_t square = 0; square < grid.square_count; ++square) {
        if (has_two(marks.at(square))) {
            pairs.push_back(square);
        }
    }
    for (const std::size_t pivot : pairs) {
        for (const std::size_t first : pairs) {
            if (!grid.sees(first, pivot) || !has_one(marks.at(first) & marks.at(pivot))) {
                continue;
            }
            for (const std::size_t second : pairs) {
                const bool fits = (marks.at(first) ^ marks.at(second)) == marks.at(pivot) && grid.sees(second, pivot);
                if (Found found = fits ? wings_of(marks, names, pivot, first, second) : Found{}) {
                    return found;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

Found simplest_deduction(const PencilMarks& marks, const Names* names) {
    using enum Technique;
    for (const auto find :
         {detail::naked_single, detail::hidden_single, locked_candidates<pointing>, locked_candidates<claiming>,
          set_in_a_unit<naked_pair, 2>, set_in_a_unit<hidden_pair, 2>, set_in_a_unit<naked_triple, 3>,
          set_in_a_unit<hidden_triple, 3>, fish<x_wing, 2>, fish<swordfish, 3>, detail::xy_wing}) {
        if (Found found = find(marks, names)) {
            return found;
        }
    }
    return std::nullopt;
}

Deduction trial(const PencilMarks& marks, const Names& names, const Board& solution, bool is_unique) {
    std::size_t best = 0;
    for (std::size_t square = 0; square < marks.geometry().square_count; ++square) {
        if (marks.at(square) != 0 && (marks.at(best) == 0 || size_of(marks.at(square)) < size_of(marks.at(best)))) {
            best = square;
        }
    }
    const Mark mark = mark_at(best, solution.values()[best] - 1U);
    return {.placed = mark,
            .text = fmt::format(
                "No technique applies here. {} could be {}, and a search finds that {}{} leads to a solution.",
                names.square(best), names.digits(marks.at(best)), is_unique ? "only " : "", names.digit(mark.digit))};
}

} // namespace forage::sudoku::detail
