#include <forage/sudoku/search/tutor/forcing_chain.hpp>

#include <forage/enumerate.hpp>

#include <boost/container/static_vector.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

using Needs = boost::container::static_vector<Need, most_squares>;

/// `on_single` and `on_dead_end` get the needs that have one way left to be met, and none.
void for_each_urgent_need(const PencilMarks& marks, auto&& on_single, auto&& on_dead_end) {
    const Geometry& grid = marks.geometry();
    for (std::size_t square = 0; square < grid.square_count; ++square) {
        // One test that seldom holds is quicker than two that are hard to predict. A filled square counts as two marks.
        const Bits digits = marks.at(square) | (3 * static_cast<Bits>(marks.is_filled(square)));
        if (rest_of(digits) == 0) {
            digits == 0 ? on_dead_end(Need{mark_at(square, 0)}) : on_single(Need{mark_at(square, first_of(digits))});
        }
    }
    for (std::size_t unit = 0; unit < grid.unit_count; ++unit) {
        for (Bits left = marks.missing(unit) & ~marks.repeated(unit); left != 0; left = rest_of(left)) {
            const Bits places = marks.places(unit, first_of(left));
            const std::size_t square = places == 0 ? 0 : grid.squares_of(unit)[first_of(places)];
            const Need need{mark_at(square, first_of(left)), static_cast<std::uint8_t>(unit)};
            places == 0 ? on_dead_end(need) : on_single(need);
        }
    }
}

/// A step fills in every single that the board shows, so that each is reached by as few steps as can be.
class Consequences {
public:
    static constexpr bool is_tree = true;

    struct State {
        State(const PencilMarks& before, Mark assumption) : marks{before}, singles(1, Need{assumption}) {}

        PencilMarks marks;
        Needs filled; ///< The assumption comes first.
        Needs singles;
        Needs dead_ends;
        std::size_t steps = 0;
    };

    Consequences(const PencilMarks& marks, Mark assumption, std::size_t most_steps)
        : marks_{&marks}, assumption_{assumption}, most_steps_{most_steps} {}

    [[nodiscard]] State start() const { return after_singles({*marks_, assumption_}); }

    void successors(const State& state, auto&& emit) const {
        if (!is_goal(state) && !state.singles.empty() && state.steps < most_steps_) {
            emit(after_singles(state));
        }
    }

    [[nodiscard]] static bool is_goal(const State& state) { return !state.dead_ends.empty(); }

private:
    static State after_singles(State state) {
        for (const Need single : state.singles) {
            // A single that clashes with an earlier one is passed over, and so becomes a dead end.
            if (state.marks.has(single.mark)) {
                state.marks.place(single.mark);
                state.filled.push_back(single);
            }
        }
        ++state.steps;
        state.singles.clear();
        const auto add_to = [](Needs& needs) {
            return [&needs](Need need) {
                if (needs.size() < Needs::static_capacity) {
                    needs.push_back(need);
                }
            };
        };
        for_each_urgent_need(state.marks, add_to(state.singles), add_to(state.dead_ends));
        return state;
    }

    const PencilMarks* marks_;
    Mark assumption_;
    std::size_t most_steps_;
};

/// `visit` gets each mark that could meet the need before the assumption.
void for_each_way(const PencilMarks& marks, Need need, auto&& visit) {
    if (need.is_of_square()) {
        for (Bits left = marks.at(need.mark.square); left != 0; left = rest_of(left)) {
            visit(mark_at(need.mark.square, first_of(left)));
        }
        return;
    }
    for (Bits left = marks.places(need.unit, need.mark.digit); left != 0; left = rest_of(left)) {
        visit(mark_at(marks.geometry().squares_of(need.unit)[first_of(left)], need.mark.digit));
    }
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
    ForcingChain chain{.assumption = filled.front().mark};
    for (std::size_t index = filled.size(); index > 0; --index) {
        const bool is_end = index == filled.size();
        if (!is_end && !is_needed[index]) {
            continue;
        }
        ForcedLink& link = chain.links.emplace_back(ForcedLink{.need = is_end ? dead_end : filled[index]});
        for_each_way(marks, link.need, [&](Mark way) {
            if (is_end || way != link.need.mark) {
                link.losses.push_back({way, cause_of(way, index)});
            }
        });
        if (is_needed.count() >= too_many) {
            return std::nullopt;
        }
    }
    std::ranges::reverse(chain.links);
    return chain;
}

} // namespace

std::optional<ForcingChain> shortest_forcing_chain(const PencilMarks& marks, ChainSearches& searches) {
    std::optional<ForcingChain> shortest;
    std::size_t too_many = most_squares + 1;
    const auto keep_if_shorter = [&](const Consequences::State& goal) {
        for (const Need dead_end : goal.dead_ends) {
            if (auto chain = trace_back(marks, goal.filled, dead_end, too_many)) {
                too_many = chain->links.size();
                shortest = std::move(chain);
            }
        }
        return false;
    };
    marks.for_each_mark([&](Mark assumption) {
        if (!searches.stopped()) {
            // A chain has a link for each step at least, so a longer search could not give a shorter one.
            const Consequences consequences{marks, assumption, too_many - 1};
            searches.run(
                [&](const Options& options) { return enumerate_goals(consequences, keep_if_shorter, options); });
        }
    });
    return shortest;
}

} // namespace forage::sudoku::detail
