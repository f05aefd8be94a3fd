// Two marks have a strong link if one of them must be true: they are a square's only two digits, or a digit's only two
// places in a unit. They have a weak link if they clash. A chain of strong and weak links in turn, with a strong one at
// each end, proves that one of its ends is true.

#include <forage/bfs.hpp>
#include <forage/sudoku/search/tutor/deduction.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

Bits shared_units(const Geometry& grid, Mark one, Mark other) {
    return grid.unit_set_of(one.square) & grid.unit_set_of(other.square);
}

/// A chain rules out the marks that clash with both of its ends.
void for_each_removal(const PencilMarks& marks, Mark start, Mark end, auto&& visit) {
    if (start.digit != end.digit && shared_units(marks.geometry(), start, end) == 0) {
        return; // Most ends are like this, and nothing can clash with both.
    }
    marks.for_each_clash(start, [&](Mark other) {
        if (marks.clash(other, end)) {
            visit(other);
        }
    });
}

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
            for_each_removal(*marks_, state.start, state.mark, [&](Mark /*mark*/) { removes = true; });
        }
        return removes;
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

std::string spell_out(std::span<const Implications::State> path, const PencilMarks& marks, const Names& names) {
    std::string text = fmt::format("Suppose {}", names.claim(path.front().mark, "is not"));
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Mark from = path[index - 1].mark;
        const Mark to = path[index].mark;
        text += path[index].is_true
                    ? fmt::format(". Then {} ({})", names.claim(to), strong_reason(from, to, marks, names))
                    : fmt::format(", so {} ({})", names.claim(to, "is not"), weak_reason(from, to, marks.geometry()));
    }
    return fmt::format("{}. So {} or {}.", text, names.claim(path.front().mark), names.claim(path.back().mark));
}

} // namespace

Found shortest_alternating_chain(const PencilMarks& marks, const Names& names, SearchSeries& searches) {
    const auto shortest_of = [&](Technique kind) {
        return searches.run_briefly([&](const Options& left) { return bfs(Implications{marks, kind}, left); }).path;
    };
    Deduction found{Technique::alternating_inference_chain};
    auto path = shortest_of(found.technique);
    if (path.empty()) {
        return std::nullopt; // The other two are special cases of it.
    }
    for (const Technique simpler : {Technique::colouring, Technique::xy_chain}) {
        if (auto other = shortest_of(simpler); other.size() == path.size()) {
            found.technique = simpler;
            path = std::move(other);
            break;
        }
    }
    for_each_removal(marks, path.front().mark, path.back().mark, [&](Mark mark) { found.removals.push_back(mark); });
    std::ranges::sort(found.removals, {}, [](Mark mark) { return std::pair{mark.square, mark.digit}; });
    found.text = fmt::format("{} Either way, {}.", spell_out(path, marks, names), names.losses(found.removals));
    return found;
}

} // namespace forage::sudoku::detail
