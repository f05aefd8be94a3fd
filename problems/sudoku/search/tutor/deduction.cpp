#include <forage/sudoku/search/tutor/deduction.hpp>

namespace forage::sudoku::detail {
namespace {

using Found = std::optional<Deduction>;

Deduction placement(Technique technique, std::size_t square, Bits digit, Bits units = 0) {
    return {.technique = technique, .digits = digit, .units = units, .squares = {square}};
}

/// Returns the first deduction that `find` makes for the numbers from `first` up to `end`.
Found first_found(std::size_t first, std::size_t end, auto find) {
    for (; first < end; ++first) {
        if (Found found = find(first)) {
            return found;
        }
    }
    return std::nullopt;
}

Found naked_single(const PencilMarks& marks) {
    for (std::size_t square = 0; square < marks.geometry().square_count; ++square) {
        if (has_one(marks.at(square))) {
            return placement(Technique::naked_single, square, marks.at(square));
        }
    }
    return std::nullopt;
}

Found hidden_single(const PencilMarks& marks) {
    const Geometry& grid = marks.geometry();
    for (std::size_t turn = 0; turn < grid.unit_count; ++turn) {
        // Boxes come first, where a person sees it soonest.
        const std::size_t unit = turn < grid.side ? grid.first_box + turn : turn - grid.side;
        Bits seen = 0;
        Bits repeated = 0;
        for (const std::size_t square : grid.squares_of(unit)) {
            repeated |= seen & marks.at(square);
            seen |= marks.at(square);
        }
        if (seen != repeated) {
            const std::size_t digit = first_of(seen & ~repeated);
            const std::size_t square = grid.squares_of(unit)[first_of(marks.places(unit, digit))];
            return placement(Technique::hidden_single, square, bit_at(digit), bit_at(unit));
        }
    }
    return std::nullopt;
}

/// The digit is ruled out of the squares of `unit` that `is_affected` picks.
void rule_out(Deduction& deduction, const PencilMarks& marks, std::size_t unit, std::size_t digit, auto is_affected) {
    marks.for_each_place(unit, digit, [&](std::size_t square) {
        if (is_affected(square)) {
            deduction.removals.push_back(mark_at(square, digit));
        }
    });
}

/// A digit is locked if its places in `unit` all lie in one other unit too.
Found locked_digit(const PencilMarks& marks, Technique technique, std::size_t unit, std::size_t digit) {
    const Geometry& grid = marks.geometry();
    Bits crossing = marks.places(unit, digit) == 0 ? 0 : ~bit_at(unit);
    marks.for_each_place(unit, digit, [&](std::size_t square) { crossing &= grid.unit_set_of(square); });
    if (crossing == 0) {
        return std::nullopt;
    }
    Deduction found{.technique = technique, .digits = bit_at(digit), .units = bit_at(unit), .crossing_units = crossing};
    marks.for_each_place(unit, digit, [&](std::size_t square) { found.squares.push_back(square); });
    rule_out(found, marks, first_of(crossing), digit,
             [&](std::size_t square) { return (grid.unit_set_of(square) & found.units) == 0; });
    return found.removals.empty() ? Found{} : found;
}

template <Technique technique>
Found locked_candidates(const PencilMarks& marks) {
    const Geometry& grid = marks.geometry();
    const bool in_boxes = technique == Technique::pointing;
    return first_found(
        in_boxes ? grid.first_box : 0, in_boxes ? grid.unit_count : grid.first_box, [&](std::size_t unit) {
            return first_found(0, grid.side,
                               [&](std::size_t digit) { return locked_digit(marks, technique, unit, digit); });
        });
}

// Naked sets, hidden sets and fish are one argument. Owners each need a slot of their own: squares need digits,
// digits need places, or lines need crossing lines. If n owners have n slots between them, the others lose those.
using Choices = boost::container::static_vector<Bits, most_digits>;

struct LockedSet {
    Bits owners = 0;
    Bits slots = 0;
};

void for_each_loss(const Choices& choices, LockedSet set, auto lose) {
    for (Bits others = (bit_at(choices.size()) - 1) & ~set.owners; others != 0; others = rest_of(others)) {
        for (Bits lost = choices[first_of(others)] & set.slots; lost != 0; lost = rest_of(lost)) {
            lose(first_of(others), first_of(lost));
        }
    }
}

/// This is the next larger number with as many bits set.
Bits next_choice(Bits choice) {
    const Bits carried = choice + (choice & -choice);
    return carried | ((choice ^ carried) >> (first_of(choice) + 2));
}

/// The result is the first set of `size` owners that takes a slot from another.
std::optional<LockedSet> find_locked_set(const Choices& choices, std::size_t size) {
    boost::container::static_vector<std::size_t, most_digits> eligible;
    for (std::size_t owner = 0; owner < choices.size(); ++owner) {
        if (choices[owner] != 0 && size_of(choices[owner]) <= size) {
            eligible.push_back(owner);
        }
    }
    for (Bits choice = bit_at(size) - 1; choice < bit_at(eligible.size()); choice = next_choice(choice)) {
        LockedSet set;
        for (Bits left = choice; left != 0; left = rest_of(left)) {
            set.owners |= bit_at(eligible[first_of(left)]);
            set.slots |= choices[eligible[first_of(left)]];
        }
        bool takes_a_slot = false;
        if (size_of(set.slots) == size) {
            for_each_loss(choices, set, [&](std::size_t /*owner*/, std::size_t /*slot*/) { takes_a_slot = true; });
        }
        if (takes_a_slot) {
            return set;
        }
    }
    return std::nullopt;
}

Found set_in_unit(const PencilMarks& marks, Technique technique, std::size_t size, std::size_t unit) {
    const Geometry& grid = marks.geometry();
    const bool naked = technique == Technique::naked_pair || technique == Technique::naked_triple;
    const auto squares = grid.squares_of(unit);
    Choices choices(grid.side);
    for (std::size_t owner = 0; owner < grid.side; ++owner) {
        choices[owner] = naked ? marks.at(squares[owner]) : marks.places(unit, owner);
    }
    const auto set = find_locked_set(choices, size);
    if (!set) {
        return std::nullopt;
    }
    Deduction found{.technique = technique, .digits = naked ? set->slots : set->owners, .units = bit_at(unit)};
    for (Bits places = naked ? set->owners : set->slots; places != 0; places = rest_of(places)) {
        found.squares.push_back(squares[first_of(places)]);
    }
    for_each_loss(choices, *set, [&](std::size_t owner, std::size_t slot) {
        found.removals.push_back(naked ? mark_at(squares[owner], slot) : mark_at(squares[slot], owner));
    });
    return found;
}

template <Technique technique, std::size_t size>
Found set_in_any_unit(const PencilMarks& marks) {
    return first_found(0, marks.geometry().unit_count,
                       [&](std::size_t unit) { return set_in_unit(marks, technique, size, unit); });
}

template <Technique technique, std::size_t size>
Found fish(const PencilMarks& marks) {
    const Geometry& grid = marks.geometry();
    for (std::size_t digit = 0; digit < grid.side; ++digit) {
        for (const std::size_t first_line : {std::size_t{0}, grid.first_column}) {
            Choices choices(grid.side);
            for (std::size_t line = 0; line < grid.side; ++line) {
                choices[line] = marks.places(first_line + line, digit);
            }
            if (const auto set = find_locked_set(choices, size)) {
                Deduction found{.technique = technique,
                                .digits = bit_at(digit),
                                .units = set->owners << first_line,
                                .crossing_units = set->slots << (grid.first_column - first_line)};
                for_each_loss(choices, *set, [&](std::size_t line, std::size_t place) {
                    found.removals.push_back(mark_at(grid.squares_of(first_line + line)[place], digit));
                });
                return found;
            }
        }
    }
    return std::nullopt;
}

Found wing_around(const PencilMarks& marks, std::size_t pivot) {
    const Geometry& grid = marks.geometry();
    boost::container::static_vector<std::size_t, most_squares> wings;
    for (std::size_t square = 0; square < grid.square_count; ++square) {
        if (size_of(marks.at(square)) == 2 && size_of(marks.at(square) & marks.at(pivot)) == 1 &&
            grid.sees(square, pivot)) {
            wings.push_back(square);
        }
    }
    for (const std::size_t first : wings) {
        for (const std::size_t second : wings) {
            if ((marks.at(first) ^ marks.at(second)) != marks.at(pivot)) {
                continue;
            }
            const Bits shared = marks.at(first) & marks.at(second);
            Deduction found{.technique = Technique::xy_wing, .digits = shared, .squares = {pivot, first, second}};
            for (std::size_t row = 0; row < grid.side; ++row) {
                rule_out(found, marks, row, first_of(shared),
                         [&](std::size_t square) { return grid.sees(square, first) && grid.sees(square, second); });
            }
            if (!found.removals.empty()) {
                return found;
            }
        }
    }
    return std::nullopt;
}

Found xy_wing(const PencilMarks& marks) {
    return first_found(0, marks.geometry().square_count, [&](std::size_t pivot) {
        return has_two(marks.at(pivot)) ? wing_around(marks, pivot) : Found{};
    });
}

} // namespace

std::optional<Deduction> simplest_deduction(const PencilMarks& marks) {
    using enum Technique;
    static constexpr std::array<Found (*)(const PencilMarks&), 11> finders{
        detail::naked_single,
        detail::hidden_single,
        locked_candidates<pointing>,
        locked_candidates<claiming>,
        set_in_any_unit<naked_pair, 2>,
        set_in_any_unit<hidden_pair, 2>,
        set_in_any_unit<naked_triple, 3>,
        set_in_any_unit<hidden_triple, 3>,
        fish<x_wing, 2>,
        fish<swordfish, 3>,
        detail::xy_wing,
    };
    return first_found(0, finders.size(), [&](std::size_t index) { return finders[index](marks); });
}

Deduction trial(const PencilMarks& marks, const Board& solution) {
    const Geometry& grid = marks.geometry();
    std::size_t best = 0;
    for (std::size_t square = 0; square < grid.square_count; ++square) {
        if (marks.at(square) != 0 && (marks.at(best) == 0 || size_of(marks.at(square)) < size_of(marks.at(best)))) {
            best = square;
        }
    }
    return placement(Technique::trial, best, bit_at(solution.values()[best] - 1U));
}

void apply_deduction(const Deduction& deduction, PencilMarks& marks) {
    if (deduction.removals.empty()) {
        marks.place(mark_at(deduction.squares.front(), first_of(deduction.digits)));
    }
    for (const Mark mark : deduction.removals) {
        marks.remove(mark);
    }
}

} // namespace forage::sudoku::detail
