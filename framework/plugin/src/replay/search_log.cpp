// Records the events of a running search.

#include <forage/plugin/detail/search_log.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace forage::plugin::detail {

void SearchLog::begin(Method its_method) {
    // Only the last search of a query is shown.
    SearchLog fresh;
    fresh.algorithm = std::move(algorithm);
    fresh.answer = std::move(answer);
    fresh.next_scenery = std::move(next_scenery);
    fresh.has_page = has_page;
    fresh.has_graph = has_graph;
    fresh.method = its_method;
    fresh.is_running_ = true;
    *this = std::move(fresh);
}

void SearchLog::add_start(std::size_t state) {
    is_full_ = nodes.size() >= most_nodes;
    if (latest_node(state, false) == none) {
        add_root(state);
    }
}

void SearchLog::expand(std::size_t state) {
    is_full_ |= expansions.size() == most_expansions || nodes.size() >= most_nodes;
    if (is_full_) {
        return;
    }
    const std::uint32_t node = origin_.depth >= 0 ? take_from_branch(state, static_cast<std::size_t>(origin_.depth))
                                                  : take_from_frontier(state);
    if (has_graph && graph_limit.empty()) {
        vertices[state].is_expanded = true;
    }
    expansions.push_back(node);
    nodes[node].left = step();
    nodes[node].is_expanded = true;
    origin_ = {};
}

void SearchLog::generate(std::size_t state, double step_cost) {
    is_full_ |= nodes.size() >= most_nodes;
    if (is_full_ || expansions.empty()) {
        return;
    }
    const Node& parent = nodes[expansions.back()];
    Node child{.state = static_cast<std::uint32_t>(state),
               .parent = expansions.back(),
               .cost = parent.cost + step_cost,
               .entered = step(),
               .is_backward = parent.is_backward};
    if (has_graph && graph_limit.empty()) {
        add_edge(child.is_backward ? state : parent.state, child.is_backward ? parent.state : state, step_cost);
    }
    const std::uint32_t known = latest_node(state, child.is_backward);
    if (!branch_.empty()) {
        // A tree search passes over the states of the path that it is on.
        if (std::ranges::none_of(branch_, [&](const Frame& frame) { return nodes[frame.node].state == state; })) {
            branch_.back().end_of_children = add(child) + 1;
        }
    } else if (known == none || known < pass_start_ || method.keeps == Keeps::both) {
        add(child);
    } else if (is_better(child.cost, nodes[known].cost)) {
        child.is_reopened = nodes[known].is_expanded || nodes[known].is_reopened;
        nodes[known].left = std::min(nodes[known].left, step());
        add(child);
    }
}

void SearchLog::mark_goal(std::size_t state) {
    if (const std::uint32_t node = latest_node(state, false); node != none) {
        ends.push_back(node);
    }
}

void SearchLog::add_edge(std::size_t from, std::size_t to, double cost) {
    if (std::max(from, to) < most_vertices && edges.size() < most_edges) {
        Edge& edge = edges.try_emplace({from, to}, Edge{cost}).first->second;
        edge.cost = std::min(edge.cost, cost);
        vertices.try_emplace(from);
        vertices.try_emplace(to);
    } else {
        graph_limit = edges.size() < most_edges ? "10,000 states" : "200,000 steps";
        is_full_ = !has_page;
    }
}

// Shown costs are rounded, so two equal sums may differ in their last digits.
bool SearchLog::is_same_cost(double one, double other) { return std::abs(one - other) <= 1e-12 * std::abs(other); }

bool SearchLog::is_better(double offered, double held) const {
    return method.keeps != Keeps::first && (method.keeps == Keeps::dearest ? offered > held : offered < held) &&
           !is_same_cost(offered, held);
}

std::uint32_t& SearchLog::latest_node(std::size_t state, bool is_backward) {
    std::vector<std::uint32_t>& latest = latest_.at(is_backward ? 1 : 0);
    latest.resize(std::max(latest.size(), state + 1), none);
    return latest[state];
}

std::uint32_t SearchLog::add(const Node& node) {
    nodes.push_back(node);
    return latest_node(node.state, node.is_backward) = static_cast<std::uint32_t>(nodes.size() - 1);
}

std::uint32_t SearchLog::add_root(std::size_t state) {
    return add({.state = static_cast<std::uint32_t>(state),
                .entered = origin_.is_backward ? 0 : step(),
                .is_backward = origin_.is_backward});
}

std::uint32_t SearchLog::take_from_frontier(std::size_t state) {
    const std::uint32_t known = latest_node(state, origin_.is_backward);
    if (known == none) {
        return add_root(state);
    }
    if (nodes[known].left == none) {
        return known;
    }
    if (nodes[known].parent == none) {
        // A start that is expanded again begins another pass.
        give_up(std::exchange(pass_start_, nodes.size()), nodes.size());
        return add_root(state);
    }
    Node again = nodes[known];
    again.entered = step();
    return add(again);
}

std::uint32_t SearchLog::take_from_branch(std::size_t state, std::size_t depth) {
    for (; branch_.size() > depth; branch_.pop_back()) {
        give_up(branch_.back().first_child, branch_.back().end_of_children);
    }
    std::uint32_t node = latest_node(state, false);
    if (node != none && (nodes[node].parent != none || nodes[node].left != none)) {
        node = none; // It is not a start that waits for its first pass.
    }
    if (!branch_.empty()) {
        for (std::size_t child = branch_.back().end_of_children; child-- > branch_.back().first_child;) {
            if (nodes[child].state == state && nodes[child].left == none) {
                node = static_cast<std::uint32_t>(child);
            }
        }
    }
    if (node == none) {
        node = add_root(state);
    }
    branch_.push_back({node, nodes.size(), nodes.size()});
    return node;
}

void SearchLog::give_up(std::size_t first, std::size_t end) {
    for (std::size_t node = first; node < end; ++node) {
        nodes[node].left = std::min(nodes[node].left, step() + 1);
    }
}

} // namespace forage::plugin::detail
