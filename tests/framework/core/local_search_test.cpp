#include <forage/anneal.hpp>
#include <forage/hill_climb.hpp>
#include <forage/iterated_local_search.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace {

// Heights around a ring; the neighbours are the `reach` places on either side.
struct Ridge {
    using State = std::size_t;
    std::vector<double> heights;
    std::size_t reach = 3;

    State random_state(auto& random) const { return random.below(heights.size()); }
    [[nodiscard]] std::size_t neighbour_count(State /*place*/) const { return 2 * reach; }
    [[nodiscard]] State neighbour(State place, std::size_t index) const {
        return (place + heights.size() - reach + index + (index >= reach ? 1 : 0)) % heights.size();
    }
    [[nodiscard]] double score(State place) const { return heights[place]; }
};

Ridge random_ridge(std::uint64_t seed) {
    forage::Random random(seed);
    Ridge ridge{std::vector<double>(40)};
    std::ranges::generate(ridge.heights, [&] { return -static_cast<double>(random.below(30)); });
    return ridge;
}

auto search_ridge(bool anneals, const Ridge& ridge, const forage::Options& options, forage::Restarts restarts = {}) {
    return anneals ? forage::anneal(ridge, options, restarts) : forage::hill_climb(ridge, options, restarts);
}

// Each worker gets one job. Swaps of two alone get stuck.
struct Jobs {
    using State = std::vector<std::size_t>;
    using Move = std::pair<std::size_t, std::size_t>;
    std::vector<std::vector<int>> skill;
    int error = 0;

    Jobs(std::size_t count, std::uint64_t seed) : skill(count, std::vector<int>(count)) {
        forage::Random random(seed);
        for (auto& row : skill) {
            std::ranges::generate(row, [&] { return static_cast<int>(random.below(1000)); });
        }
    }

    [[nodiscard]] State in_order() const {
        State jobs(skill.size());
        std::iota(jobs.begin(), jobs.end(), 0);
        return jobs;
    }
    State random_state(forage::Random& random) const {
        State jobs = in_order();
        random.shuffle(jobs);
        return jobs;
    }
    [[nodiscard]] std::size_t place_count() const { return skill.size(); }
    [[nodiscard]] int score(const State& jobs) const {
        int sum = 0;
        for (std::size_t worker = 0; worker < jobs.size(); ++worker) {
            sum += skill[worker][jobs[worker]];
        }
        return sum;
    }
    void swap(const State& jobs, std::size_t a, std::size_t b, auto&& offer) const {
        offer(Move{a, b}, skill[a][jobs[b]] + skill[b][jobs[a]] - skill[a][jobs[a]] - skill[b][jobs[b]] - error);
    }
    void moves(const State& jobs, std::size_t worker, auto&& offer) const {
        for (std::size_t other = 0; other < jobs.size(); ++other) {
            swap(jobs, worker, other, offer);
        }
    }
    void apply(State& jobs, Move move) const { std::swap(jobs[move.first], jobs[move.second]); }
    void undo(State& jobs, Move move) const { apply(jobs, move); }
    void touched(const State& /*jobs*/, Move move, auto&& touch) const {
        touch(move.first);
        touch(move.second);
    }
    void kick(const State& jobs, forage::Random& random, auto&& make) const {
        for (int swaps = 0; swaps < 3; ++swaps) {
            const std::size_t worker = random.below(jobs.size());
            swap(jobs, worker, random.below(jobs.size()), make);
        }
    }
};

struct JobsWithARule : Jobs {
    using Jobs::Jobs;
    State random_state(forage::Random& /*random*/) const { return in_order(); }
    [[nodiscard]] bool is_feasible(const State& jobs) const { return jobs[0] % 2 == 0; }
};

} // namespace

TEST_CASE("one run of local search ends on a peak, and many find the highest on any number of threads") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const bool anneals = seed % 2 == 0;
        const Ridge ridge = random_ridge(seed);
        const auto one = search_ridge(anneals, ridge, {}, {.seed = seed, .runs = 1});
        CHECK(one.score == ridge.score(one.best.value_or(0)));
        for (std::size_t index = 0; index < 6 && !anneals; ++index) {
            CHECK(ridge.score(ridge.neighbour(one.best.value_or(0), index)) <= one.score);
        }
        const auto many = search_ridge(anneals, ridge, {}, {.seed = seed});
        CHECK(many.status == forage::Status::solved);
        CHECK(many.runs == 100);
        CHECK(many.score == std::ranges::max(ridge.heights));
        const auto shared = search_ridge(anneals, ridge, {.threads = 3}, {.seed = seed});
        CHECK(shared.best == many.best);
        CHECK(shared.stats.expanded == many.stats.expanded);
    }
}

TEST_CASE("annealing crosses dips that stop a climb, at any scale of score") {
    for (const double scale : {1e-6, 1e6}) {
        Ridge ridge{.heights = {}, .reach = 1};
        for (int place = 0; place < 40; ++place) {
            ridge.heights.push_back(scale * (std::min(place, 40 - place) - (place % 2 == 1 ? 1.5 : 0)));
        }
        CHECK(forage::hill_climb(ridge, {}, {.seed = 1, .runs = 1}).score < 20 * scale);
        CHECK(forage::anneal(ridge, {}, {.seed = 1, .runs = 1}, {.hottest = 1, .sweeps = 1000}).score == 20 * scale);
    }
}

TEST_CASE("a limit is the end of a local search, unless it cuts a given number of runs short") {
    const Ridge ridge = random_ridge(1);
    for (const bool anneals : {false, true}) {
        const auto open = search_ridge(anneals, ridge, {.max_expansions = 5000});
        CHECK(open.status == forage::Status::solved);
        CHECK(open.stats.expanded == 5000);
        const auto cut = search_ridge(anneals, ridge, {.max_expansions = 5}, {.runs = 9});
        CHECK(cut.limit == forage::Limit::expansions);
        CHECK(cut.best.has_value());
        const auto late = search_ridge(anneals, ridge, {.timeout = std::chrono::seconds{0}});
        CHECK(late.limit == forage::Limit::time);
        CHECK_FALSE(late.best.has_value());
        const std::stop_source source;
        source.request_stop();
        CHECK(search_ridge(anneals, ridge, {.stop = source.get_token()}).status == forage::Status::cancelled);
    }
}

TEST_CASE("local search takes a state with no neighbours, and refuses nonsense") {
    CHECK(forage::anneal(Ridge{{4, 7}, 0}).score == 7);
    CHECK_THROWS_AS((void)forage::hill_climb(Ridge{{std::numeric_limits<double>::quiet_NaN()}, 0}), std::domain_error);
    CHECK_THROWS_AS((void)forage::anneal(Ridge{{1}, 0}, {}, {}, {.coldest = 0}), std::invalid_argument);
}

TEST_CASE("iterated local search finds the best of all orders, on any number of threads") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Jobs jobs(6, seed);
        int most = 0;
        auto order = jobs.in_order();
        do {
            most = std::max(most, jobs.score(order));
        } while (std::ranges::next_permutation(order).found);
        const auto alone = forage::iterated_local_search(jobs, {}, {.seed = seed, .runs = 2}, {.patience = 20});
        const auto shared =
            forage::iterated_local_search(jobs, {.threads = 2}, {.seed = seed, .runs = 2}, {.patience = 20});
        CHECK((alone && alone.runs == 2 && alone.score == most && shared.best == alone.best));
    }
}

TEST_CASE("iterated local search keeps its limit, and more work never gives a worse state") {
    const Jobs jobs(14, 1);
    std::vector<int> scores;
    for (std::uint64_t limit = 1; limit < 6000; limit += 1 + (limit / 3)) {
        const auto found = forage::iterated_local_search(jobs, {.max_expansions = limit}, {}, {.heat = 3});
        CHECK((found && found.stats.expanded == limit &&
               found.score == jobs.score(found.best.value_or(jobs.in_order()))));
        scores.push_back(found.score);
    }
    CHECK(std::ranges::is_sorted(scores));
    CHECK(scores.back() > forage::iterated_local_search(jobs, {}, {.runs = 1}, {.patience = 0}).score);
}

TEST_CASE("a feasible state beats every other, and wrong gains are reported") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const JobsWithARule jobs(8, seed);
        const auto found = forage::iterated_local_search(jobs, {}, {.runs = 1}, {.patience = 10});
        CHECK((found.best && jobs.is_feasible(*found.best)));
    }
    Jobs jobs(8, 0);
    jobs.error = 1;
    CHECK_THROWS_AS(static_cast<void>(forage::iterated_local_search(jobs, {}, {.runs = 1})), std::logic_error);
}
