// Two marks have a strong link if one of them must be true: they are a square's only two digits, or a digit's only two
// places in a unit. They have a weak link if they clash. A chain of strong and weak links in turn, with a strong one at
// each end, proves that one of its ends is true.

#include <forage/bfs.hpp>
#include <forage/sudoku/search/tutor/chains.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

/// A state says what follows for one mark if the mark at the chain's start is false. All starts are searched together,
/// so the first goal ends the shortest chain on the board.
class Implications {
public:
    struct State {
        Mark start;
        Mark mark;
        bool is_true = false;

        bool operator==(const State&) const = default;
    };

    /// Colouring keeps to one digit. An XY-chain has its strong links inside squares, and its weak ones between them.
    Implications(const PencilMarks& marks, Technique technique) : marks_{&marks}, technique_{technique} {
        marks.for_each_mark([this](Mark mark) {
            for_each_strong_link(mark, [&](Mark /*other*/) { linked_[mark.square] |= bit_at(mark.digit); });
        });
    }

    void starts(auto&& emit) const {
        marks_->for_each_mark([&](Mark mark) {
            if (is_linked(mark)) {
                emit(State{mark, mark, false});
            }
        });
    }

    void successors(const State& state, auto&& emit) const {
        if (!state.is_true) {
            for_each_strong_link(state.mark, [&](Mark other) { emit(State{state.start, other, true}); });
            return;
        }
        marks_->for_each_clash(state.mark, [&](Mark other) {
            if (is_linked(other) && (other.digit == state.mark.digit || may_mix_digits())) {
                emit(State{state.start, other, false});
            }
        });
    }

    [[nodiscard]] bool is_goal(const State& state) const {
        bool removes = false;
        if (state.is_true && (state.start.digit == state.mark.digit || may_mix_digits())) {
            for_each_removal(state, [&](Mark /*mark*/) { removes = true; });
        }
        return removes;
    }

    [[nodiscard]] static std::uint64_t hash(const State& state) {
        const auto number = [](Mark mark) { return (mark.square * most_digits) + mark.digit; };
        return (number(state.start) << 16U) | (number(state.mark) << 1U) | (state.is_true ? 1U : 0U);
    }

    void for_each_removal(const State& end, auto&& visit) const {
        if (end.start.digit != end.mark.digit &&
            (marks_->geometry().unit_set_of(end.start.square) & marks_->geometry().unit_set_of(end.mark.square)) == 0) {
            return; // Most ends are like this, and nothing can clash with both.
        }
        marks_->for_each_clash(end.start, [&](Mark other) {
            if (marks_->clash(other, end.mark)) {
                visit(other);
            }
        });
    }

private:
    [[nodiscard]] bool may_mix_digits() const { return technique_ == Technique::alternating_inference_chain; }
    [[nodiscard]] bool is_linked(Mark mark) const { return (linked_[mark.square] & bit_at(mark.digit)) != 0; }

    void for_each_strong_link(Mark mark, auto&& visit) const {
        if (technique_ != Technique::colouring && has_two(marks_->at(mark.square))) {
            visit(mark_at(mark.square, first_of(marks_->at(mark.square) & ~bit_at(mark.digit))));
        }
        const Geometry& grid = marks_->geometry();
        for (std::size_t kind = 0; kind < 3 && technique_ != Technique::xy_chain; ++kind) {
            const std::size_t unit = grid.units_of(mark.square)[kind];
            const Bits others = marks_->places(unit, mark.digit) & ~bit_at(grid.places_of(mark.square)[kind]);
            if (has_one(others)) {
                visit(mark_at(grid.squares_of(unit)[first_of(others)], mark.digit));
            }
        }
    }

    const PencilMarks* marks_;
    Technique technique_;
    std::array<Bits, most_squares> linked_{}; // A chain cannot go on from a mark that has no strong link.
};

std::optional<Chain> shortest_of_kind(const PencilMarks& marks, Technique technique, ChainSearches& searches) {
    const Implications implications{marks, technique};
    const auto found = searches.run([&](const Options& options) { return bfs(implications, options); });
    if (!found) {
        return std::nullopt;
    }
    Chain chain{.technique = technique};
    for (const Implications::State& state : found.path) {
        chain.marks.push_back(state.mark);
    }
    implications.for_each_removal(found.path.back(), [&](Mark mark) { chain.removals.push_back(mark); });
    std::ranges::sort(chain.removals, {}, [](Mark mark) { return std::pair{mark.square, mark.digit}; });
    return chain;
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

std::string spell_out(const Chain& chain, const PencilMarks& marks, const Names& names) {
    std::string text = fmt::format("Suppose {}", names.claim(chain.marks.front(), "is not"));
    for (std::size_t index = 1; index < chain.marks.size(); ++index) {
        const Mark from = chain.marks[index - 1];
        const Mark to = chain.marks[index];
        text += index % 2 == 1
                    ? fmt::format(". Then {} ({})", names.claim(to), strong_reason(from, to, marks, names))
                    : fmt::format(", so {} ({})", names.claim(to, "is not"), weak_reason(from, to, marks.geometry()));
    }
    return fmt::format("{}. So {} or {}. Either way, {}.", text, names.claim(chain.marks.front()),
                       names.claim(chain.marks.back()), names.losses(chain.removals));
}

} // namespace

std::optional<Chain> shortest_alternating_chain(const PencilMarks& marks, const Names& names, ChainSearches& searches) {
    auto shortest = shortest_of_kind(marks, Technique::alternating_inference_chain, searches);
    if (!shortest) {
        return std::nullopt; // The other two are special cases of it.
    }
    for (const Technique simpler : {Technique::colouring, Technique::xy_chain}) {
        auto chain = shortest_of_kind(marks, simpler, searches);
        if (chain && chain->marks.size() == shortest->marks.size()) {
            shortest = std::move(chain);
            break;
        }
    }
    shortest->text = spell_out(*shortest, marks, names);
    return shortest;
}

} // namespace forage::sudoku::detail
