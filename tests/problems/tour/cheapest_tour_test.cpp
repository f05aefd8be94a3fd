#include <forage/random.hpp>
#include <forage/tour/tour.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace {

using namespace forage;
using namespace forage::tour;

constexpr double never = std::numeric_limits<double>::infinity();

/// The oracle walks a tour without the library's help. A late one costs `never`.
double walk(const Instance& instance, const std::vector<std::size_t>& order) {
    double cost = 0;
    double clock = instance.stops[0].opens;
    for (std::size_t leg = 1; leg < order.size() && instance.stops.size() > 1; ++leg) {
        const double length = instance.costs[order[leg - 1]][order[leg]];
        const Stop& stop = instance.stops[order[leg]];
        clock = std::max(clock + instance.stops[order[leg - 1]].service + length / instance.speed, stop.opens);
        if (clock > stop.closes + 1e-6) {
            return never;
        }
        cost += length;
    }
    return cost;
}

std::vector<std::size_t> in_file_order(const Instance& instance) {
    std::vector<std::size_t> order(instance.stops.size());
    std::iota(order.begin(), order.end(), 0);
    if (instance.end == 0) {
        order.push_back(0);
    } else if (instance.end != anywhere) {
        std::erase(order, instance.end);
        order.push_back(instance.end);
    }
    return order;
}

double least_of_all_orders(const Instance& instance) {
    auto order = in_file_order(instance);
    double least = walk(instance, order);
    while (std::next_permutation(order.begin() + 1, order.end() - (instance.end == anywhere ? 0 : 1))) {
        least = std::min(least, walk(instance, order));
    }
    return least;
}

void check_tour(const Instance& instance, const Tour& tour) {
    REQUIRE(tour.status == Status::solved);
    CHECK(std::ranges::is_permutation(tour.order, in_file_order(instance)));
    CHECK((tour.order.front() == 0 && (instance.end == anywhere || tour.order.back() == instance.end)));
    CHECK(walk(instance, tour.order) == tour.cost);
    CHECK(tour.bound <= tour.cost);
    CHECK(tour.is_optimal == (tour.bound == tour.cost));
}

/// Legs differ by direction, may be free or missing, and may be slower than a detour.
Instance random_instance(Random& random, std::size_t count, double unit) {
    const auto up_to = [&](std::uint64_t most) { return unit * static_cast<double>(random.below(most + 1)); };
    const std::uint64_t slack = 10U << random.below(4);
    Instance instance{.speed = random.below(2) == 0 ? 1.0 : 1.5};
    for (std::size_t from = 0; from < count; ++from) {
        const double opens = up_to(from == 0 ? 5 : 40);
        const double closes = random.below(5) == 0 ? never : opens + up_to(slack) + (from == 0 ? 45 * unit : 0);
        instance.stops.push_back({.opens = opens, .closes = closes, .service = up_to(2)});
        std::ranges::generate(instance.costs.emplace_back(count),
                              [&] { return random.below(12) == 0 ? no_leg : up_to(15); });
    }
    instance.end = random.below(2) == 0 ? 0 : random.below(2) == 0 ? anywhere : random.below(count);
    return instance;
}

/// The best tour of points on a circle goes round it. The gaps are uneven, so that the nearest stop misleads.
Instance circle(std::size_t count, Random& random, double& least) {
    std::vector<double> angles(count);
    std::ranges::generate(angles, [&] { return 2 * std::numbers::pi * random.fraction(); });
    const auto chord = [](double from, double to) { return 200 * std::abs(std::sin((from - to) / 2)); };
    Instance instance{.stops = std::vector<Stop>(count)};
    for (const double from : angles) {
        std::ranges::transform(angles, instance.costs.emplace_back(count).begin(),
                               [&](double to) { return chord(from, to); });
    }
    std::ranges::sort(angles);
    least = 0;
    for (std::size_t stop = 0; stop < count; ++stop) {
        least += chord(angles[stop], angles[(stop + 1) % count]);
    }
    return instance;
}

} // namespace

TEST_CASE("the tour is the cheapest of all orders") {
    int solved = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Instance instance = random_instance(random, 1 + seed % 8, seed % 3 == 0 ? 0.1 : 1);
        const double least = least_of_all_orders(instance);
        const Tour tour = cheapest_tour(instance);
        if (least == never) {
            CHECK(tour.status == Status::no_solution);
            continue;
        }
        ++solved;
        check_tour(instance, tour);
        CHECK(tour.cost == doctest::Approx(least));
        CHECK(tour.is_optimal);
    }
    CHECK((solved > 200 && solved < 550));
}

TEST_CASE("a search that is cut short keeps the windows, its limit and a true bound") {
    int cut_short = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Instance instance = random_instance(random, 7, 1);
        const Tour tour = cheapest_tour(instance, {.max_expansions = seed % 12});
        CHECK(tour.stats.expanded <= seed % 12);
        if (tour && !tour.is_optimal) {
            ++cut_short;
            check_tour(instance, tour);
            CHECK(tour.limit == Limit::expansions);
            CHECK(tour.bound <= least_of_all_orders(instance));
        }
    }
    CHECK(cut_short > 5);
}

TEST_CASE("local search alone finds the way round a circle") {
    Random random{3};
    double least = 0;
    Instance instance = circle(max_stops_to_prove + 4, random, least);
    for (const bool is_one_way : {false, true}) {
        instance.costs[1][2] += is_one_way ? 1e-7 : 0;
        const Tour tour = cheapest_tour(instance, {.max_expansions = 1500});
        check_tour(instance, tour);
        CHECK(tour.cost == doctest::Approx(least));
        CHECK(tour.bound > 0.9 * least);
    }
}

TEST_CASE("a stop request leaves a first tour") {
    Random random{3};
    double least = 0;
    const Instance instance = circle(30, random, least);
    const std::stop_source stop;
    stop.request_stop();
    check_tour(instance, cheapest_tour(instance, {.stop = stop.get_token()}));
}

TEST_CASE("a stop that no tour can serve is named, unless a detour serves it") {
    using enum ImpossibleStop::Cause;
    const Instance roads{std::vector<Stop>(3), {{0, 1, 9}, {1, 0, 1}, {2, 1, 0}}};
    const auto check_cause = [&](const auto& change, std::optional<ImpossibleStop::Cause> cause) {
        Instance instance = roads;
        change(instance);
        const Tour tour = cheapest_tour(instance);
        CHECK(tour.status == (cause ? Status::no_solution : Status::solved));
        CHECK((tour.impossible ? tour.impossible->stop == 2 && tour.impossible->cause == cause : !cause));
    };
    check_cause([](Instance& instance) { instance.stops[2].closes = 2; }, std::nullopt);
    check_cause([](Instance& instance) { instance.stops[2].closes = 1.5; }, closed_on_arrival);
    check_cause([](Instance& instance) { instance.stops[0].closes = 3; }, no_time_to_finish);
    check_cause([](Instance& instance) { instance.costs[0][2] = instance.costs[1][2] = no_leg; }, no_way_there);
    check_cause([](Instance& instance) { instance.costs[2] = {no_leg, no_leg, 0}; }, no_way_on);
}

TEST_CASE("windows put many stops in order") {
    for (const std::size_t count : {64U, 65U, 256U}) {
        Instance instance{.stops = std::vector<Stop>(count), .costs = {count, std::vector<double>(count, 2)}};
        for (std::size_t stop = 1; stop < count; ++stop) {
            instance.stops[stop].opens = instance.stops[stop].closes = 3 * static_cast<double>(count - stop);
        }
        const Tour tour = cheapest_tour(instance);
        check_tour(instance, tour);
        CHECK(tour.order[1] == count - 1);
    }
}

TEST_CASE("an instance that makes no sense is refused") {
    const std::vector<Stop> two(2);
    for (const Instance& instance : {Instance{}, Instance{two, {{0, 1}}}, Instance{two, {{0, 1}, {1}}},
                                     Instance{two, {{0, -1}, {1, 0}}}, Instance{two, {{0, 1}, {1, 0}}, 0}}) {
        CHECK_THROWS_AS(static_cast<void>(cheapest_tour(instance)), std::invalid_argument);
    }
}
