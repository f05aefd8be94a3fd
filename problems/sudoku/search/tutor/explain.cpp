#include <forage/sudoku/explain.hpp>

#include <forage/sudoku/search/tutor/wording.hpp>
#include <forage/sudoku/solve.hpp>

#include <algorithm>

namespace forage::sudoku {
namespace detail {
namespace {

/// A tutor takes one step at a time, and keeps its pencil marks up to date.
class Tutor {
public:
    Tutor(const Board& board, Symbols symbols, SearchSeries& series)
        : marks_{board}, names_{marks_.geometry(), symbols}, searches_{series} {}

    [[nodiscard]] bool is_done() const { return marks_.is_full(); }

    Step take_step(const Board& solution, bool unique) {
        if (const auto deduction = simplest_deduction(marks_)) {
            return follow(*deduction, unique);
        }
        if (const auto chain = shortest_alternating_chain(marks_, searches_)) {
            return remove(chain->technique, spell_out(*chain, marks_, names_), chain->removals);
        }
        if (const auto chain = shortest_forcing_chain(marks_, searches_)) {
            return remove(Technique::forcing_chain, spell_out(*chain, names_), {&chain->assumption, 1});
        }
        return follow(trial(marks_, solution), unique);
    }

private:
    [[nodiscard]] Candidate to_candidate(Mark mark) const {
        return {.square = marks_.geometry().position_of(mark.square), .value = mark.digit + 1};
    }

    Step remove(Technique technique, std::string text, std::span<const Mark> removals) {
        Step step{.technique = technique, .text = std::move(text)};
        for (const Mark mark : removals) {
            step.remove.push_back(to_candidate(mark));
            marks_.remove(mark);
        }
        return step;
    }

    Step follow(const Deduction& deduction, bool unique) {
        Step step = remove(deduction.technique, sentence(deduction, marks_, names_, unique),
                           {deduction.removals.data(), deduction.removals.size()});
        if (step.remove.empty()) {
            const Mark mark = mark_at(deduction.squares.front(), first_of(deduction.digits));
            step.place.push_back(to_candidate(mark));
            marks_.place(mark);
        }
        return step;
    }

    PencilMarks marks_;
    Names names_;
    ChainSearches searches_;
};

} // namespace

Explanation teach(const Board& board, const Lesson& lesson, const Options& options) {
    SearchSeries series{options};
    Tutor tutor{board, lesson.symbols, series};
    Explanation explanation{};
    int solutions = 0;
    const auto keep_first = [&](const Board& solution) {
        if (++solutions == 1) {
            explanation.solution = solution;
        }
        return solutions < 2;
    };
    const Enumeration found =
        series.run([&](const Options& left) { return enumerate_solutions(board, keep_first, left); });
    explanation.unique = found && solutions == 1;
    std::size_t placements = found && (explanation.unique || !lesson.only_if_unique) ? lesson.placements : 0;
    while (placements > 0 && !tutor.is_done() && series.may_go_on()) {
        const Step& step = explanation.steps.emplace_back(tutor.take_step(explanation.solution, explanation.unique));
        explanation.difficulty = std::max(explanation.difficulty, difficulty_of(step.technique));
        placements -= step.place.size();
    }
    if (series.stopped()) {
        return {series.outcome(false)};
    }
    static_cast<Outcome&>(explanation) = series.outcome(solutions > 0);
    return explanation;
}

} // namespace detail

Explanation explain(const Board& board, const Options& options) { return detail::teach(board, {}, options); }

Explanation hint(const Board& board, const Options& options) {
    return detail::teach(board, {.placements = 1}, options);
}

Difficulty rate(const Board& board) {
    detail::PencilMarks marks{board};
    Technique hardest = Technique::naked_single;
    while (!marks.is_full()) {
        const auto deduction = detail::simplest_deduction(marks);
        if (!deduction) {
            return Difficulty::expert; // A chain would not change that, so none is sought.
        }
        hardest = std::max(hardest, deduction->technique);
        detail::apply_deduction(*deduction, marks);
    }
    return difficulty_of(hardest);
}

} // namespace forage::sudoku
