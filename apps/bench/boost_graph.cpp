#include "tools.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <fmt/core.h>

#include <fstream>
#include <iostream>
#include <numbers>

namespace bench {
namespace {

struct Arc {
    double weight;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc>;

struct ArcList {
    std::vector<std::pair<int, int>> ends;
    std::vector<Arc> weights;

    void add(int from, int to, double weight) {
        ends.emplace_back(from, to);
        weights.push_back({weight});
    }
    Graph graph(std::size_t nodes) const {
        return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), weights.begin(), nodes};
    }
};

/// Throwing is how Boost.Graph stops a search. Dijkstra's algorithm takes this visitor too.
struct StopAt : boost::default_astar_visitor {
    std::size_t goal;
    explicit StopAt(std::size_t node) : goal(node) {}
    void examine_vertex(std::size_t node, const Graph&) const {
        if (node == goal) {
            throw StopAt(goal);
        }
    }
};

/// `search` gets the named parameters that both searches share.
void print_cost(const Graph& graph, std::vector<double>& costs, std::size_t goal, const auto& search) {
    try {
        search(boost::weight_map(get(&Arc::weight, graph))
                   .distance_map(boost::make_iterator_property_map(costs.begin(), get(boost::vertex_index, graph)))
                   .visitor(StopAt(goal)));
        fmt::print("none\n");
    } catch (const StopAt&) {
        fmt::print("{:.3f}\n", costs[goal]);
    }
}

Graph read_map(const std::string& path, int& width) {
    std::ifstream file(path);
    std::vector<std::string> rows;
    for (std::string word; file >> word && word != "map";) {
    }
    for (std::string row; file >> row;) {
        rows.push_back(row);
    }
    const int height = static_cast<int>(rows.size());
    width = static_cast<int>(rows.at(0).size());
    const auto is_free = [&](int row, int column) {
        return row >= 0 && row < height && column >= 0 && column < width &&
               std::string_view(".GS123456789").find(rows[row].at(column)) != std::string_view::npos;
    };
    ArcList arcs;
    for (int cell = 0; cell < height * width; ++cell) {
        const int row = cell / width;
        const int column = cell % width;
        for (const int direction : {0, 1, 2, 3, 5, 6, 7, 8}) {
            const int next_row = row + direction / 3 - 1;
            const int next_column = column + direction % 3 - 1;
            if (is_free(row, column) && is_free(next_row, next_column) && is_free(row, next_column) &&
                is_free(next_row, column)) {
                const char entered = rows[next_row][next_column];
                const int cost = entered >= '1' && entered <= '9' ? entered - '0' : 1;
                arcs.add(cell, next_row * width + next_column, cost * (direction % 2 == 0 ? std::numbers::sqrt2 : 1));
            }
        }
    }
    return arcs.graph(rows.size() * width);
}

} // namespace

void boost_grid(const Arguments& arguments) {
    int width = 0;
    const Graph graph = read_map(arguments.at(0), width);
    std::vector<double> costs(num_vertices(graph));
    std::string unused;
    std::getline(std::cin, unused);
    for (int x = 0, y = 0, goal_x = 0, goal_y = 0;
         std::cin >> unused >> unused >> unused >> unused >> x >> y >> goal_x >> goal_y >> unused;) {
        const auto octile = [&](std::size_t node) {
            const int across = std::abs(static_cast<int>(node) % width - goal_x);
            const int down = std::abs(static_cast<int>(node) / width - goal_y);
            return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
        };
        print_cost(graph, costs, goal_y * width + goal_x,
                   [&](const auto& named) { boost::astar_search(graph, y * width + x, octile, named); });
    }
}

void boost_graph(const Arguments& arguments) {
    ArcList arcs;
    std::string unused;
    std::size_t nodes = 0;
    std::cin >> unused >> unused >> nodes >> unused;
    for (int from = 0, to = 0, weight = 0; std::cin >> unused >> from >> to >> weight;) {
        arcs.add(from, to, weight);
    }
    const Graph graph = arcs.graph(nodes + 1);
    std::vector<double> costs(nodes + 1);
    print_cost(graph, costs, std::stoul(arguments.at(1)),
               [&](const auto& named) { boost::dijkstra_shortest_paths(graph, std::stoul(arguments.at(0)), named); });
}

} // namespace bench
