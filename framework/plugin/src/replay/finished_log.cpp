// Turns the log of a search that has ended into what the page and the explored graph show.

#include <forage/plugin/detail/search_log.hpp>

#include "output/json_parts.hpp"
#include "output/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t longest_label = 400;
constexpr std::size_t longest_graph_label = 2000; // Graphviz refuses a string of 16 KiB, escapes included.

std::string as_plain_text(const std::string& json) { return json.starts_with('"') ? unescaped(json) : json; }

} // namespace

void SearchLog::finish_graph(const Path& path, const Describe& describe) {
    for (std::size_t place = 0; place < std::min(path.states.size(), most_vertices); ++place) {
        vertices[path.states[place]].is_solution = true;
        if (place > 0) {
            const std::pair step_ends{path.states[place - 1], path.states[place]};
            edges.insert_or_assign(step_ends, Edge{.cost = path.steps[place].cost, .is_solution = true});
        }
    }
    for (const std::uint32_t end : ends) {
        for (std::uint32_t node = end; node != none && vertices.contains(nodes[node].state);
             node = nodes[node].parent) {
            vertices[nodes[node].state].is_solution = true;
            const std::uint32_t parent = nodes[node].parent;
            if (const auto edge = edges.find({parent == none ? none : nodes[parent].state, nodes[node].state});
                edge != edges.end()) {
                edge->second.is_solution = true;
            }
        }
    }
    if (vertices.size() > most_vertices || path.length > most_vertices) {
        graph_limit = "10,000 states";
    }
    // The latest states make room for the solution's.
    for (auto vertex = vertices.end(); vertices.size() > most_vertices && vertex != vertices.begin();) {
        if (!(--vertex)->second.is_solution) {
            vertex = vertices.erase(vertex);
        }
    }
    if (is_full_ && graph_limit.empty()) {
        graph_limit = fmt::format("{} expansions", fmt::group_digits(expansions.size()));
    }
    std::erase_if(edges, [this](const auto& edge) {
        return !vertices.contains(edge.first.first) || !vertices.contains(edge.first.second);
    });
    for (auto& [state, vertex] : vertices) {
        vertex.label = as_label(describe(state).label, longest_graph_label);
    }
}

void SearchLog::finish(std::uint64_t all_expansions, const Path& path, const Describe& describe,
                       const NameStep& action) {
    if (has_graph) {
        finish_graph(path, describe);
    }
    if (!has_page) {
        return;
    }
    expansion_count = all_expansions;
    if (is_full_) {
        // A plain walk is stopped as soon as the log is full, so its count says nothing.
        const std::string of_all =
            method.name == plain_walk ? "" : fmt::format(" of {}", fmt::group_digits(all_expansions));
        remarks.push_back(
            fmt::format("Only the first {}{} expansions are shown.", fmt::group_digits(expansions.size()), of_all));
    }
    latest_ = {};
    keep_shown_nodes();
    name_steps(action);
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (Node& node : nodes) {
        const auto [entry, is_new] = numbers.try_emplace(node.state, static_cast<std::uint32_t>(states.size()));
        if (is_new) {
            Waypoint& state = states.emplace_back(describe(node.state));
            state.label = as_label(state.label, longest_label);
        }
        node.state = entry->second;
    }
    sample_scenery();
    tree_size_ = nodes.size();
    is_running_ = false;
    std::vector<Waypoint> way;
    for (std::size_t place = 0; place < path.states.size(); ++place) {
        way.push_back(describe(path.states[place]));
        way[place].cost = place > 0 ? way[place - 1].cost + path.steps[place].cost : 0;
        way[place].action = as_plain_text(path.steps[place].action);
    }
    if (!way.empty()) {
        show_path(way, path.length);
        path_cost_ = path.cost;
    }
}

void SearchLog::show_path(std::span<const Waypoint> path, std::size_t length) {
    if (is_running_ || !has_page) {
        return;
    }
    nodes.resize(tree_size_);
    actions.resize(tree_size_);
    path = path.first(std::min(length, most_path_states));
    std::vector<Waypoint> way{path.begin(), path.end()};
    for (Waypoint& point : way) {
        point.label = as_label(point.label, longest_label);
    }
    std::vector<std::size_t> matched(nodes.size());
    std::size_t longest = 0;
    std::uint32_t last = none;
    for (std::uint32_t number = 0; number < nodes.size(); ++number) {
        const Node& node = nodes[number];
        const std::size_t before = node.parent == none ? 0 : matched[node.parent];
        if ((node.parent == none || before > 0) && before < way.size() && !node.is_backward &&
            states[node.state].label == way[before].label && is_same_cost(node.cost, way[before].cost)) {
            matched[number] = before + 1;
            last = before + 1 >= longest ? number : last;
            longest = std::max(longest, before + 1);
        }
    }
    for (const Waypoint& point : std::span{way}.subspan(longest)) {
        const std::uint32_t entered = nodes.empty() ? 0 : step() + 1;
        last = add({static_cast<std::uint32_t>(states.size()), last, point.cost, entered, entered});
        states.push_back(point);
        actions.push_back(as_label(point.action, longest_label));
    }
    ends.assign(last == none ? 0 : 1, last);
    path_length_ = length;
    path_cost_.reset();
    sample_scenery();
}

void SearchLog::add_answer(Answer latest) {
    constexpr std::size_t most_bytes = 6000;
    latest.text.insert(0, answer.text);
    if (latest.text.size() > most_bytes) {
        latest.text.replace(most_bytes, std::string::npos, "...");
    }
    answer = std::move(latest);
}

void SearchLog::close() {
    if (is_running_) {
        begin({});
    }
    if (expansions.empty() && method.name.empty()) {
        remarks.emplace_back("There is no search to show.");
    }
    if (!answer.is_solved && (method.name != plain_walk || path_length_ > 0)) {
        ends.clear();
    } else if (path_cost_ && answer.cost && !is_same_cost(*path_cost_, *answer.cost)) {
        ends.clear();
        remarks.emplace_back("The answer is not the path that this search found, so no path is drawn.");
    } else if (path_length_ > most_path_states) {
        remarks.push_back(fmt::format("Only the first {} of the path's {} states are shown.",
                                      fmt::group_digits(most_path_states), fmt::group_digits(path_length_)));
    }
}

void SearchLog::name_steps(const NameStep& action) {
    // Naming one step generates all its siblings, so the work would be quadratic in a very wide family.
    constexpr std::uint32_t most_siblings = 200;
    std::vector<std::uint32_t> named(nodes.size());
    actions.resize(nodes.size());
    bool has_names = false;
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        const Node& node = nodes[number];
        if (node.parent != none && (++named[node.parent] <= most_siblings || node.is_expanded)) {
            const std::uint32_t other = nodes[node.parent].state;
            const std::string json = node.is_backward ? action(node.state, other) : action(other, node.state);
            actions[number] = as_label(as_plain_text(json), longest_label);
            has_names |= !actions[number].empty();
            if (!has_names) {
                return; // A problem names all its steps or none.
            }
        }
    }
}

void SearchLog::keep_shown_nodes() {
    std::vector<bool> is_needed(nodes.size());
    for (const std::uint32_t end : ends) {
        for (std::uint32_t node = end; node != none && !is_needed[node]; node = nodes[node].parent) {
            is_needed[node] = true;
        }
    }
    std::vector<Node> shown;
    std::vector<std::uint32_t> numbers(nodes.size(), none);
    std::size_t unexpanded = 0;
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        Node node = nodes[number];
        // Only its expansion proves that the algorithm took a closed state back into its frontier.
        if (node.is_expanded || is_needed[number] || (!node.is_reopened && ++unexpanded <= most_unexpanded)) {
            node.parent = node.parent == none ? none : numbers[node.parent];
            numbers[number] = static_cast<std::uint32_t>(shown.size());
            shown.push_back(node);
        }
    }
    if (unexpanded > most_unexpanded) {
        remarks.push_back(fmt::format("Of the states that were never expanded, only the first {} are shown.",
                                      fmt::group_digits(most_unexpanded)));
    }
    nodes = std::move(shown);
    for (auto* const list : {&expansions, &ends}) {
        std::ranges::transform(*list, list->begin(), [&](std::uint32_t node) { return numbers[node]; });
    }
}

} // namespace forage::plugin::detail
