// A forcing chain assumes that a mark is true, and follows singles until the board has a dead end.

#include <forage/sudoku/search/tutor/deduction.hpp>

#include <algorithm>
#include <map>

namespace forage::sudoku::detail {
namespace {

/// A square needs a digit, and a digit needs a place in each unit. A single is a need with one way left to meet it,
/// and a dead end is one with none.
struct Need {
    static constexpr std::uint8_t no_unit = most_units;

    Mark mark;                   ///< A dead end uses only the square, or with a unit only the digit.
    std::uint8_t unit = no_unit; ///< Without one, the need is the square's.

    [[nodiscard]] bool is_of_square() const { return unit == no_unit; }
};

/// A mark is lost because it clashes with an earlier one of the chain.
struct Loss {
    Mark mark;
    Mark cause;
};

struct ForcedLink {
    Need need;
    std::vector<Loss> losses{}; ///< These were the other ways to meet the need.
};

/// The last link is the dead end. The others are the singles that it depends on.
using ForcingChain = std::vector<ForcedLink>;
using Needs = std::vector<Need>;

struct Consequences {
    Needs filled; ///< The assumption comes first.
    Needs singles;
    Needs dead_ends;

    /// A round fills in every single that the board shows, so that each is reached in as few rounds as can be.
    void follow(PencilMarks marks, Mark assumption, std::size_t most_rounds) {
        filled.clear();
        singles = {Need{assumption}};
        dead_ends.clear();
        for (std::size_t round = 0; round < most_rounds && !singles.empty() && dead_ends.empty(); ++round) {
            for (const Need single : singles) {
                // A single that clashes with an earlier one is passed over, and so becomes a dead end.
                if (marks.has(single.mark)) {
                    marks.place(single.mark);
                    filled.push_back(single);
                }
            }
            find_urgent_needs(marks);
        }
    }

    void find_urgent_needs(const PencilMarks& marks) {
        const Geometry& grid = marks.geometry();
        singles.clear();
        for (std::size_t square = 0; square < grid.square_count; ++square) {
            // One test that seldom holds is quicker than two that are hard to predict. A filled square counts as two.
            const Bits digits = marks.at(square) | (3 * static_cast<Bits>(marks.is_filled(square)));
            if (rest_of(digits) == 0) {
                (digits == 0 ? dead_ends : singles).push_back({mark_at(square, first_of(digits))});
            }
        }
        for (std::size_t unit = 0; unit < grid.unit_count; ++unit) {
            for (Bits left = marks.missing(unit) & ~Bits{marks.tally(unit).twice}; left != 0; left = rest_of(left)) {
                const Bits places = marks.places(unit, first_of(left));
                const std::size_t square = places == 0 ? 0 : grid.squares_of(unit)[first_of(places)];
                const Need need{mark_at(square, first_of(left)), static_cast<std::uint8_t>(unit)};
                (places == 0 ? dead_ends : singles).push_back(need);
            }
        }
    }
};

/// `visit` gets each mark that could meet the need before the assumption.
void for_each_way(const PencilMarks& marks, Need need, auto&& visit) {
    if (need.is_of_square()) {
        for (Bits left = marks.at(need.mark.square); left != 0; left = rest_of(left)) {
            visit(mark_at(need.mark.square, first_of(left)));
        }
        return;
    }
    marks.for_each_place(need.unit, need.mark.digit,
                         [&](std::size_t square) { visit(mark_at(square, need.mark.digit)); });
}

/// This reads the singles backwards from a dead end, and keeps those that it depends on. It gives up at `too_many`.
std::optional<ForcingChain> trace_back(const PencilMarks& marks, const Needs& filled, Need dead_end,
                                       std::size_t too_many) {
    std::bitset<most_squares> is_needed{1};
    // A cause that the chain has anyway adds no link. Failing that, the earliest has the least behind it.
    const auto cause_of = [&](Mark lost, std::size_t before) {
        std::size_t cause = before;
        for (std::size_t index = 0; index < before; ++index) {
            if ((cause == before || (is_needed[index] && !is_needed[cause])) && marks.clash(filled[index].mark, lost)) {
                cause = index;
            }
        }
        is_needed[cause] = true;
        return filled[cause].mark;
    };
    ForcingChain chain;
    for (std::size_t index = filled.size(); index > 0; --index) {
        const bool is_end = index == filled.size();
        if (!is_end && !is_needed[index]) {
            continue;
        }
        ForcedLink& link = chain.emplace_back(ForcedLink{.need = is_end ? dead_end : filled[index]});
        for_each_way(marks, link.need, [&](Mark way) {
            if (is_end || way != link.need.mark) {
                link.losses.push_back({way, cause_of(way, index)});
            }
        });
        if (is_needed.count() >= too_many) {
            return std::nullopt;
        }
    }
    std::ranges::reverse(chain);
    return chain;
}

/// "B2 rules out 3, and C7 rules out 5" is for a square; "F4 is taken, and B2 rules out B4 and C4" is for a unit.
std::string causes_of(const ForcedLink& link, const Names& names) {
    std::vector<std::string> taken;
    std::map<std::size_t, std::vector<std::string>> ruled_out_by;
    for (const auto& [mark, cause] : link.losses) {
        if (mark.square == cause.square) {
            taken.push_back(names.square(mark.square));
        } else {
            ruled_out_by[cause.square].push_back(link.need.is_of_square() ? names.digit(mark.digit)
                                                                          : names.square(mark.square));
        }
    }
    std::string text;
    if (!taken.empty()) {
        text = fmt::format("{} {} taken", listed(taken, "and"), taken.size() == 1 ? "is" : "are");
    }
    for (const auto& [square, lost] : ruled_out_by) {
        const char* const joint = text.empty() ? "" : square == ruled_out_by.rbegin()->first ? ", and " : ", ";
        text += fmt::format("{}{} rules out {}", joint, names.square(square), listed(lost, "and"));
    }
    return text;
}

std::string spell_out(Mark assumption, const ForcingChain& chain, const Names& names) {
    std::string text = fmt::format("Suppose {}.", names.claim(assumption));
    for (const ForcedLink& link : chain) {
        const Need need = link.need;
        const std::string unit = need.is_of_square() ? "" : names.units(bit_at(need.unit));
        if (&link != &chain.back()) {
            text += fmt::format(" Then {} ({}{}: ", names.claim(need.mark),
                                need.is_of_square() ? "its last candidate" : "the last place in ", unit);
        } else if (need.is_of_square()) {
            text += fmt::format(" That leaves no candidate for {} (", names.square(need.mark.square));
        } else {
            text += fmt::format(" That leaves no place for {} in {} (", names.digit(need.mark.digit), unit);
        }
        text += fmt::format("{}).", causes_of(link, names));
    }
    return fmt::format("{} So {}.", text, names.claim(assumption, "cannot be"));
}

} // namespace

Found shortest_forcing_chain(const PencilMarks& marks, const Names& names) {
    Found shortest;
    std::size_t too_many = most_squares + 1;
    Consequences consequences;
    marks.for_each_mark([&](Mark assumption) {
        // A chain has a link for each round at least, so more rounds could not give a shorter one.
        consequences.follow(marks, assumption, too_many - 1);
        for (const Need dead_end : consequences.dead_ends) {
            if (const auto chain = trace_back(marks, consequences.filled, dead_end, too_many)) {
                too_many = chain->size();
                shortest = {Technique::forcing_chain, {}, {assumption}, spell_out(assumption, *chain, names)};
            }
        }
    });
    return shortest;
}

} // namespace forage::sudoku::detail
