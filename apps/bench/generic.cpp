#include "hand_loop.hpp"
#include "natural.hpp"
#include "problems.hpp"
#include "tools.hpp"

#include <forage/astar.hpp>
#include <forage/bfs.hpp>

#include <fmt/core.h>

#include <iostream>
#include <map>

namespace bench {
namespace {

template <class Problem, bool HasSmallCosts = true>
void run_astar(bool by_hand) {
    for (Problem problem; std::cin >> problem;) {
        fmt::print("{}\n", by_hand ? hand_astar<HasSmallCosts>(problem) : forage::astar(problem).cost);
    }
}

/// Where no state is a goal, the answer is how many there are.
template <class Problem>
void run_bfs(bool by_hand) {
    const auto by_forage = [](const Problem& problem) {
        const auto route = forage::bfs(problem);
        return route ? route.cost : static_cast<int>(route.stats.stored);
    };
    for (Problem problem; std::cin >> problem;) {
        fmt::print("{}\n", by_hand ? hand_bfs(problem) : by_forage(problem));
    }
}

} // namespace

void generic_search(const Arguments& arguments) {
    const std::map<std::string, void (*)(bool)> jobs{
        {"natural-sokoban", run_bfs<Sokoban>},
        {"natural-freecell", run_bfs<Freecell>},
        {"natural-election", run_bfs<Election>},
        {"natural-commit", run_bfs<Commit>},
        {"natural-blocks", run_bfs<Blocks>},
        {"natural-pegs", run_bfs<Pegs>},
        {"astar-tiles", run_astar<Fifteen>},
        {"astar-tiles-vector", run_astar<ListedFifteen<std::vector<int>>>},
        {"astar-tiles-array", run_astar<ListedFifteen<std::array<int, 16>>>},
        {"astar-cube", run_astar<Cube<std::array<int, 3>, int, 9>>},
        {"astar-spread", run_astar<Cube<std::uint32_t, int, 1'000'000>, false>},
        {"astar-real", run_astar<Cube<std::uint32_t, double, 9>, false>},
        {"bfs-cube", run_bfs<Cube<std::uint32_t, int, 1>>},
    };
    jobs.at(arguments.at(1))(arguments.at(0) == "hand");
}

} // namespace bench
