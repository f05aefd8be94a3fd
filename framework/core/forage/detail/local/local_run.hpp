// One run of hill climbing or annealing. Scoring a state is one expansion.
#pragma once

#include <forage/detail/local/restarts.hpp>

#include <numeric>

namespace forage::detail {

/// One run. It starts at a random state, so make it only once an expansion is allowed.
template <class P>
class LocalRun {
public:
    LocalRun(const P& problem, Budget& budget, std::optional<Scored<P>>& best, std::uint64_t seed, std::uint64_t run)
        : problem_(problem), budget_(budget), best_(best), run_(run), random_(seed, run),
          current_(rate(problem.random_state(random_))) {}

    Random& random() { return random_; }
    ScoreOf<P> score() const { return current_.score; }
    std::uint64_t neighbour_count() const {
        return static_cast<std::uint64_t>(problem_.neighbour_count(current_.state));
    }

    /// Scores a neighbour, and moves there if `accepts(its score)`. Returns false if the search must stop instead.
    bool try_neighbour(std::uint64_t index, auto&& accepts) {
        if (!budget_.allow_expansion()) {
            return false;
        }
        using Index = decltype(problem_.neighbour_count(current_.state));
        Scored<P> next = rate(problem_.neighbour(current_.state, static_cast<Index>(index)));
        if (accepts(next.score)) {
            current_ = std::move(next);
        }
        return true;
    }

    /// Takes the first better neighbour until there is none. Returns false if it was stopped on the way.
    bool climb() {
        for (bool rose = true; std::exchange(rose, false);) {
            const std::uint64_t count = neighbour_count();
            if (count == 0) {
                break;
            }
            // A stride with no factor of the count visits every neighbour once, in a mixed order, with no table.
            std::uint64_t stride = 1 + random_.below(count);
            while (std::gcd(stride, count) != 1) {
                --stride;
            }
            std::uint64_t index = random_.below(count);
            for (std::uint64_t tried = 0; tried < count && !rose; ++tried) {
                if (!try_neighbour(index, [&](ScoreOf<P> next) { return rose = next > score(); })) {
                    return false;
                }
                index = index < stride ? index + (count - stride) : index - stride;
            }
        }
        return true;
    }

private:
    Scored<P> rate(StateOf<P> state) {
        const ScoreOf<P> value = checked_score(problem_.score(std::as_const(state)));
        ++budget_.generated;
        budget_.stored = 3; // the current state, a neighbour and the best
        Scored<P> scored{std::move(state), value, run_};
        if (scored.beats(best_)) {
            best_ = scored;
        }
        return scored;
    }

    const P& problem_;
    Budget& budget_;
    std::optional<Scored<P>>& best_;
    std::uint64_t run_;
    Random random_;
    Scored<P> current_;
};

} // namespace forage::detail
