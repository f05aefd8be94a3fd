#include "problems.hpp"

#include <forage/forage.hpp>
#include <forage/search_series.hpp>

#include <boost/container/flat_set.hpp>
#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <thread>

using forage::Limit;
using forage::Status;

namespace {

void for_each_endless_search(const forage::Options& options, const auto& check) {
    check(forage::bfs(Chain{}, options));
    check(forage::dfs(Chain{}, options));
    check(forage::dijkstra(Chain{}, options));
    check(forage::astar(Chain{}, options));
    check(forage::count_goals(Chain{}, 1, options));
}

template <class Cost, class Step>
Cost cost_of_two_steps(Step step) {
    const auto next = [step](int n, auto&& emit) { emit(n + 1, step); };
    return forage::search<Cost>(next, 0, [](int n) { return n == 2; }).cost;
}

} // namespace

TEST_CASE("the expansion limit is exact") {
    for (const std::uint64_t most : {0, 1, 4097}) {
        for_each_endless_search({.max_expansions = most}, [&](const forage::Outcome& outcome) {
            CHECK(outcome.status == Status::limit_reached);
            CHECK(outcome.limit == Limit::expansions);
            CHECK(outcome.stats.expanded == most);
        });
    }
    CHECK(forage::astar(Chain{10}, {.max_expansions = 10}).cost == 10);
}

TEST_CASE("the memory limit holds, and is put to use") {
    for (const std::size_t most : {0, 100, 20'000, 1 << 20}) {
        for_each_endless_search({.max_memory = most}, [&](const forage::Outcome& outcome) {
            CHECK(outcome.limit == Limit::memory);
            CHECK(outcome.stats.peak_memory <= most);
            CHECK(outcome.stats.stored >= most / 128);
        });
    }
}

TEST_CASE("memory that states own counts") {
    using State = std::pair<const std::string, std::vector<long>>; // It cannot be packed.
    const auto next = [](const State& state, auto&& emit) {
        emit({std::string(500, 'x'), std::vector<long>(64, state.second.at(0) + 1)});
    };
    const auto result =
        forage::search(next, State{"", {0}}, [](const State&) { return false; }, {.max_memory = 1 << 20});
    CHECK(result.limit == Limit::memory);
    CHECK(result.stats.stored <= 1024);
    CHECK(result.stats.stored >= 700);
}

TEST_CASE("a flat set counts as one block") {
    boost::container::flat_set<int> set;
    for (int item = 0; item < 1000; ++item) {
        set.insert(item);
    }
    CHECK(forage::detail::owned_by(set) == doctest::Approx(set.capacity() * sizeof(int)).epsilon(0.01));
}

TEST_CASE("an emptied vector still counts its room") {
    std::vector<int> emptied(1000);
    emptied.clear();
    CHECK(forage::detail::owned_by(emptied) >= 1000 * sizeof(int));
}

TEST_CASE("a timeout ends an endless search") {
    for_each_endless_search({.timeout = std::chrono::milliseconds{2}},
                            [](const forage::Outcome& outcome) { CHECK(outcome.limit == Limit::time); });
}

TEST_CASE("a stop request is seen after one slow expansion") {
    std::stop_source source;
    const auto slow = [&](int n, auto&& emit) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        if (n == 5) {
            source.request_stop();
        }
        emit(n + 1);
    };
    const auto result = forage::search(slow, 0, [](int) { return false; }, {.stop = source.get_token()});
    CHECK(result.status == Status::cancelled);
    CHECK(result.stats.expanded == 6);
}

TEST_CASE("progress is reported while a search runs") {
    std::stop_source source;
    forage::Progress seen;
    const auto report = [&](const forage::Progress& progress) {
        seen = progress;
        source.request_stop();
    };
    CHECK(forage::dijkstra(Chain{}, {.stop = source.get_token(), .progress = report}).status == Status::cancelled);
    CHECK(seen.stats.expanded > 0);
    CHECK(seen.bound > 0);
}

TEST_CASE("a failed allocation is a limit, and other exceptions pass through") {
    const auto search_throwing = [](const auto& error) {
        const auto next = [&](const std::string& word, auto&& emit) {
            if (word.size() == 50) {
                throw error; // NOLINT(misc-throw-by-value-catch-by-reference)
            }
            emit(word + 'a');
        };
        return forage::search(next, "", [](const std::string&) { return false; });
    };
    CHECK(search_throwing(std::bad_alloc{}).limit == Limit::memory);
    CHECK_THROWS_AS((void)search_throwing(std::range_error{"the caller's"}), std::range_error);
}

TEST_CASE("a bad cost is an error, never a wrong answer") {
    CHECK(cost_of_two_steps<std::uint8_t>(127) == 254);
    CHECK(cost_of_two_steps<long double>(0.25) == 0.5L);
    CHECK_THROWS_AS(cost_of_two_steps<std::uint8_t>(128), std::overflow_error);
    CHECK_THROWS_AS(cost_of_two_steps<int>(1L << 32), std::overflow_error);
    CHECK_THROWS_AS(cost_of_two_steps<float>(1e300), std::overflow_error);
    CHECK_THROWS_AS(cost_of_two_steps<double>(1.5e308), std::overflow_error);
    CHECK_THROWS_AS(cost_of_two_steps<unsigned>(-1), std::domain_error);
    CHECK_THROWS_AS(cost_of_two_steps<double>(std::nan("")), std::domain_error);
}

TEST_CASE("a series of searches shares one set of limits") {
    const auto endless = [](const forage::Options& left) { return forage::bfs(Chain{}, left); };

    SUBCASE("a search's own cap ends only that search") {
        const forage::Options options{.max_expansions = 25};
        forage::SearchSeries series{options};
        CHECK(series.run(endless, 10).stats.expanded == 10);
        CHECK(series.may_go_on());
        CHECK(series.run_briefly(endless).stats.expanded == 15);
        CHECK(series.stopped());
        CHECK(series.outcome(false).limit == Limit::expansions);
        CHECK(series.outcome(false).stats.expanded == 25);
    }
    SUBCASE("time runs out within a search, or between two") {
        const forage::Options options{.timeout = std::chrono::seconds{0}};
        forage::SearchSeries within{options};
        CHECK(within.run(endless).limit == Limit::time);
        CHECK(within.stopped());
        forage::SearchSeries between{options};
        CHECK_FALSE(between.may_go_on());
        CHECK(between.outcome(false).limit == Limit::time);
    }
    SUBCASE("a stop request cancels it") {
        const std::stop_source source;
        const forage::Options options{.stop = source.get_token()};
        forage::SearchSeries series{options};
        source.request_stop();
        CHECK_FALSE(series.may_go_on());
        CHECK(series.outcome(false).status == Status::cancelled);
    }
}

TEST_CASE("a large array starts as zeros, on the heap and on huge pages") {
    for (const std::size_t size : {0U, 5U, 1'000'000U}) {
        const forage::LargeArray<int> table(size);
        REQUIRE(table.size() == size);
        CHECK(std::all_of(table.data(), table.data() + size, [](int value) { return value == 0; }));
    }
}
