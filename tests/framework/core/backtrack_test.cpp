#include <forage/backtrack.hpp>
#include <forage/enumerate.hpp>
#include <forage/idastar.hpp>
#include <forage/iddfs.hpp>

#include <doctest/doctest.h>

#include <string>
#include <utility>
#include <vector>

namespace {

// The goals are the strings of one length over some letters.
struct SpelledInPlace {
    using State = std::string;
    using Move = char;

    std::string letters;
    std::size_t length;

    bool is_goal(const State& text) const { return text.size() == length; }
    void moves(const State& text, auto&& emit) const {
        for (const char letter : is_goal(text) ? "" : letters) {
            emit(letter);
        }
    }
    static void apply(State& text, char letter) { text += letter; }
    static void undo(State& text, char /*letter*/) { text.pop_back(); }
};

struct SpelledWithoutDoubles : SpelledInPlace {
    bool is_allowed(const State& from, const State& to) const { return !from.ends_with(to.back()); }
};

/// The same tree, for the searches that take successors. Its moves in place know nothing of `is_allowed`.
struct SpelledByCopies : SpelledWithoutDoubles {
    static constexpr bool is_tree = true;

    State start() const { return "a"; }
    int heuristic(const State& /*text*/) const { return 0; }
    void moves(const State& text, const Move* /*last*/, int /*estimate*/, auto&& emit) const {
        SpelledInPlace::moves(text, emit);
    }
    void successors(const State& text, auto&& emit) const {
        SpelledInPlace::moves(text, [&](char letter) { forage::emit_if(emit, true, text + letter); });
    }
};

} // namespace

TEST_CASE("tree searches take no step that is not allowed, even in place") {
    const SpelledByCopies problem{{{"abc", 4}}};
    CHECK(forage::idastar(problem).path.back() == "abab");
    CHECK(forage::iddfs(problem).path.back() == "abab");
    CHECK(forage::count_goals(problem).goals == 8);
    std::string text = "a";
    CHECK(forage::backtrack(SpelledWithoutDoubles{problem}, text, [](const std::string& /*goal*/) {}).goals == 8);
}

TEST_CASE("backtrack reports goals in the order of the moves, and leaves the state where it ended") {
    const SpelledInPlace problem{"ab", 3};
    std::string text = "x";
    std::string goals;
    const auto all = forage::backtrack(problem, text, [&](const std::string& goal) { goals += goal + ' '; });
    CHECK(goals == "xaa xab xba xbb ");
    CHECK((all.complete && all.goals == 4 && all.stats.expanded == 7 && all.stats.generated == 6));
    CHECK(text == "x");
    const auto some = forage::backtrack(problem, text, [](const std::string& goal) { return goal != "xba"; });
    CHECK((some && !some.complete && some.goals == 3));
    CHECK(text == "xba");
}

TEST_CASE("backtrack follows a path of a million steps, and keeps to its limits") {
    const auto run = [](const forage::Options& options) {
        std::string text;
        return forage::backtrack(SpelledInPlace{"a", 1'000'000}, text, [](const std::string& /*goal*/) {}, options);
    };
    CHECK(run({}).goals == 1);
    CHECK(run({.max_memory = 10'000}).limit == forage::Limit::memory);
    const auto cut = run({.max_expansions = 5});
    CHECK((cut.limit == forage::Limit::expansions && cut.stats.expanded == 5 && !cut.complete));
}

TEST_CASE("restarts give undecided cases a growing cutoff, until one is solved or a limit is met") {
    std::string tried;
    const auto run = [&](const forage::Options& options, std::uint32_t rounds) {
        const auto search = [&](const SpelledInPlace& problem, std::uint32_t round, const forage::Options& left) {
            tried += problem.letters + std::to_string(round) + ' ';
            std::string text;
            return forage::backtrack(problem, text, [](const std::string& /*goal*/) { return false; }, left);
        };
        tried.clear();
        forage::SearchSeries series(options);
        return forage::search_with_restarts(series, std::vector<SpelledInPlace>{{"a", 99}, {"", 1}, {"b", 9}}, 4,
                                            search, [&](std::uint32_t round) { return round < rounds; });
    };
    CHECK(run({}, 9));
    CHECK(tried == "a0 0 b0 a1 b1 a2 b2 "); // The cutoffs are 4, 6 and 9.
    CHECK_FALSE(run({}, 1));
    CHECK(tried == "a0 0 b0 ");
    CHECK_FALSE(run({.max_expansions = 12}, 9));
    CHECK(tried == "a0 0 b0 a1 ");
}
