// Routes that trade time for fuel, on a square of seeded roads.

#include "tools.hpp"

#include <forage/forage.hpp>

#include <fmt/core.h>

#include <iostream>
#include <queue>
#include <tuple>

namespace bench {
namespace {

/// Entering a crossing takes its time and its fuel. The trip runs from the last crossing to the first.
struct Trip {
    struct State {
        int crossing, fuel;
        bool operator==(const State&) const = default;
    };
    int side;
    std::vector<int> times{}, fuels{}, time_left{}, fuel_left{};
    int tank = INT32_MAX;

    Trip(int length, std::uint64_t seed) : side(length) {
        for (forage::Random random{seed}; std::ssize(times) < side * side;) {
            times.push_back(1 + static_cast<int>(random.below(50)));
            fuels.push_back(1 + static_cast<int>(random.below(50)));
        }
        time_left = left_to_go(times);
        fuel_left = left_to_go(fuels);
    }

    void for_neighbours(int at, const auto& visit) const {
        for (const int next : {at - side, at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1, at + side}) {
            if (next >= 0 && next < side * side) {
                visit(next);
            }
        }
    }

    std::vector<int> left_to_go(const std::vector<int>& tolls) const {
        std::vector<int> left(tolls.size());
        const auto back = [&](int at, auto&& emit) { for_neighbours(at, [&](int from) { emit(from, tolls[at]); }); };
        forage::distances(forage::make_problem(back, 0), [&](int at, int cost) { left[at] = cost; });
        return left;
    }

    State start() const { return {(side * side) - 1, 0}; }
    static bool is_goal(State at) { return at.crossing == 0; }
    int heuristic(State at) const { return time_left[at.crossing]; }
    static int dominance_key(State at) { return at.crossing; }
    int resource(State at) const { return at.fuel + fuel_left[at.crossing]; }

    void successors(State at, auto&& emit) const {
        for_neighbours(at.crossing, [&](int next) {
            if (const State after{next, at.fuel + fuels[next]}; resource(after) <= tank) {
                emit(after, times[next]);
            }
        });
    }
};

/// Bi-objective A* (Hernandez and others). It returns the sum of the times of the front, or only the first.
long hand_front(const Trip& trip, bool wants_all) {
    using Label =
        std::tuple<int, int, int, int>; // The time and the fuel with their estimates, the crossing, the parent.
    std::priority_queue<Label, std::vector<Label>, std::greater<>> open;
    std::vector<int> leanest(trip.times.size(), INT32_MAX);
    std::vector<std::pair<int, int>> expanded;
    long sum = 0;
    open.emplace(trip.heuristic(trip.start()), trip.resource(trip.start()), trip.start().crossing, -1);
    while (!open.empty() && (wants_all || sum == 0)) {
        const auto [time, fuel, crossing, parent] = open.top();
        open.pop();
        if (fuel >= std::min(leanest[crossing], leanest[0])) {
            continue;
        }
        leanest[crossing] = fuel;
        expanded.emplace_back(crossing, parent);
        sum += crossing == 0 ? time : 0;
        const int so_far = time - trip.time_left[crossing];
        trip.successors({crossing, fuel - trip.fuel_left[crossing]}, [&](Trip::State next, int step) {
            if (trip.resource(next) < std::min(leanest[next.crossing], leanest[0])) {
                open.emplace(so_far + step + trip.heuristic(next), trip.resource(next), next.crossing,
                             expanded.size() - 1);
            }
        });
    }
    return sum;
}

} // namespace

void budget_search(const Arguments& arguments) {
    int side = 0;
    std::uint64_t seed = 0;
    std::cin >> side >> seed;
    Trip trip(side, seed);
    const bool wants_all = arguments.at(1) == "budget-front";
    trip.tank = wants_all ? trip.tank : trip.resource(trip.start()) / 10 * 11;
    long sum = 0;
    if (arguments.at(0) == "hand") {
        sum = hand_front(trip, wants_all);
    } else if (wants_all) {
        std::ignore = forage::pareto_paths(trip, [&](const auto& /*path*/, int time) { sum += time; });
    } else {
        sum = forage::astar(trip).cost;
    }
    fmt::print("{}\n", sum);
}

} // namespace bench
