#include <forage/iterated_local_search.hpp>
#include <forage/tour/model/geometry.hpp>
#include <forage/tour/search/construction.hpp>
#include <forage/tour/search/ring.hpp>
#include <forage/tour/search/route.hpp>
#include <forage/tour/search/spanning_tree.hpp>

#include <doctest/doctest.h>

#include <numeric>

namespace {

namespace moves = forage::tour::detail;

forage::tour::Instance scattered_stops(forage::Random& random, std::size_t count) {
    forage::tour::Instance instance{.stops = std::vector<forage::tour::Stop>(count)};
    std::vector<moves::Vector> positions(count);
    std::ranges::generate(positions, [&] { return moves::Vector{100 * random.fraction(), 100 * random.fraction()}; });
    moves::measure_legs(instance, positions, forage::common::straight_distance);
    instance.end = random.below(2) == 0 ? 0 : random.below(2) == 0 ? forage::tour::anywhere : random.below(count);
    return instance;
}

/// Walks at random. Each move that is offered must gain what it says, and be undone.
template <class Problem>
void check_moves(const forage::tour::Instance& instance, forage::Random& random) {
    const forage::Options options;
    moves::Allowance allowance{options};
    const auto near = moves::find_neighbours(instance, allowance).value_or(moves::Neighbourhood{});
    const moves::Round start = moves::first_round(instance, allowance);
    const Problem problem{instance, near, start};
    auto state = problem.random_state(random);
    const auto make = [&](const auto& move, double gain) {
        const double before = problem.score(state);
        problem.apply(state, move);
        REQUIRE(std::abs(problem.score(state) - before - gain) <= 2 * near.grid);
    };
    for (int step = 0; step < 30; ++step) {
        problem.kick(state, random, make);
        const moves::Round round = problem.round_of(state);
        REQUIRE(std::ranges::is_permutation(round, start));
        if constexpr (requires { state.lateness; }) {
            CHECK(std::abs(state.lateness - moves::rate(instance, round).lateness) < 1e-4);
        }
        problem.moves(state, random.below(problem.place_count()), [&](const auto& move, double gain) {
            const auto untouched = state;
            make(move, gain);
            problem.undo(state, move);
            REQUIRE(problem.score(state) == problem.score(untouched));
            state = untouched;
        });
    }
}

} // namespace

TEST_CASE("the moves of a ring gain what they say") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        forage::Random random{seed};
        check_moves<moves::RingProblem>(scattered_stops(random, 3 + seed), random);
    }
}

TEST_CASE("the moves of a route gain what they say, with hours and one-way costs") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        forage::Random random{seed};
        auto instance = scattered_stops(random, 3 + seed);
        for (std::size_t stop = 1; stop < instance.stops.size(); ++stop) {
            instance.stops[stop].opens = 400 * random.fraction();
            instance.stops[stop].closes = instance.stops[stop].opens + (500 * random.fraction());
            instance.stops[stop].service = 5;
            instance.costs[stop][random.below(stop)] += static_cast<double>(seed % 2) * 30;
        }
        check_moves<moves::RouteProblem>(instance, random);
    }
}

TEST_CASE("the bound from spanning trees is near the cheapest tour, and never above it") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        forage::Random random{seed};
        auto instance = scattered_stops(random, 3 + (seed % 5));
        instance.costs[1][2] += static_cast<double>(seed % 2);
        moves::Round round(instance.stops.size() + 1);
        std::iota(round.begin(), round.end() - 1, 0);
        double least = moves::unlimited;
        do {
            const moves::Rating rating = moves::rate(instance, round);
            least = rating.is_feasible() ? std::min(least, rating.cost) : least;
        } while (std::next_permutation(round.begin() + 1, round.end() - 1));
        const forage::Options options;
        moves::Allowance allowance{options};
        const double bound = moves::held_karp_bound(instance, 1.2 * least, allowance);
        CHECK((bound <= least * (1 + 1e-12) && bound > 0.8 * least));
    }
}
