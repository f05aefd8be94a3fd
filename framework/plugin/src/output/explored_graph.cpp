#include <forage/plugin/detail/explored_graph.hpp>

#include "xml.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/plugin/svg.hpp>
#include <forage/text/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t most_label_bytes = 2000; // Graphviz refuses a string of 16 KiB, escapes included

/// These are the states and steps that fit in the file, numbered anew.
struct Drawing {
    std::vector<ExploredGraph::State> states;
    std::map<std::pair<std::size_t, std::size_t>, ExploredGraph::Step> steps;
    std::string remark;
};

// Graphviz would interpret backslashes and entities.
std::string quoted_for_dot(std::string_view label) {
    std::string quoted = "\"";
    for (const char character : label) {
        if (character == '&' || character == '\n') {
            quoted += character == '&' ? "&amp;" : "\\n";
        } else {
            quoted.append(character == '"' || character == '\\' ? 1 : 0, '\\').push_back(character);
        }
    }
    return quoted + '"';
}

// Graphviz reads only a weight's leading digits, and fails if they are many. So a large one gets an exponent.
std::string as_weight(double cost) {
    std::array<char, 32> digits{};
    const auto format = std::abs(cost) < 100 ? std::chars_format::general : std::chars_format::scientific;
    return {digits.begin(), std::to_chars(digits.begin(), digits.end(), cost, format).ptr};
}

std::string as_dot(const Drawing& drawing) {
    std::string file =
        fmt::format("digraph G {{\n// {}\nrankdir=LR;\nnode [shape=box];\nedge [color=gray50];\n", file_mark);
    file += drawing.remark.empty() ? "" : "label=" + quoted_for_dot(drawing.remark) + ";\n";
    for (std::size_t number = 0; const auto& state : drawing.states) {
        const char* const unmarked = state.is_expanded ? "" : ", style=dashed";
        file += fmt::format("{} [label={}{}];\n", number++, quoted_for_dot(state.label),
                            state.is_solution ? ", solution=true, style=filled, fillcolor=gold" : unmarked);
    }
    for (const auto& [ends, step] : drawing.steps) {
        file += fmt::format("{}->{} [weight=\"{}\"{}{}];\n", ends.first, ends.second, as_weight(step.cost),
                            step.cost == 1 ? "" : fmt::format(", label=\"{:.4g}\"", step.cost),
                            step.is_solution ? ", solution=true, color=red, penwidth=2.5" : "");
    }
    return file + "}\n";
}

std::string as_graphml(const Drawing& drawing) {
    std::string file = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="key0" for="node" attr.name="expanded" attr.type="boolean"/>
<key id="key1" for="node" attr.name="label" attr.type="string"/>
<key id="key2" for="node" attr.name="solution" attr.type="boolean"/>
<key id="key3" for="edge" attr.name="solution" attr.type="boolean"/>
<key id="key4" for="edge" attr.name="weight" attr.type="double"/>
<key id="key5" for="graph" attr.name="remark" attr.type="string"/>
<graph id="G" edgedefault="directed">
)";
    const auto data = [](int key, auto value) { return fmt::format(R"(<data key="key{}">{}</data>)", key, value); };
    file += drawing.remark.empty() ? "" : data(5, drawing.remark) + '\n';
    for (std::size_t number = 0; const auto& state : drawing.states) {
        file += fmt::format("<node id=\"n{}\">{}{}{}</node>\n", number++, data(0, state.is_expanded),
                            data(1, as_xml_text(state.label)), data(2, state.is_solution));
    }
    for (std::size_t number = 0; const auto& [ends, step] : drawing.steps) {
        file += fmt::format("<edge id=\"e{}\" source=\"n{}\" target=\"n{}\">{}{}</edge>\n", number++, ends.first,
                            ends.second, data(3, step.is_solution), data(4, step.cost));
    }
    return file + "</graph>\n</graphml>\n";
}

} // namespace

ExploredGraph::Format ExploredGraph::format_of(std::string_view path) {
    const std::string extension = text::to_lower(std::filesystem::path{path}.extension().string());
    if (extension == ".graphml") {
        return Format::graphml;
    }
    if (extension == ".dot" || extension == ".gv" || extension.empty()) { // A device or a pipe has none.
        return Format::dot;
    }
    throw text::InputError{text::excerpt(path) + " must end in .dot, .gv or .graphml"};
}

void ExploredGraph::add_state(std::string_view label) {
    states_.push_back({.label = as_label(label, most_label_bytes)});
}

void ExploredGraph::add_step(std::size_t from, std::size_t to, double cost, bool is_solution) {
    if (!is_solution && steps_.size() >= most_steps) {
        is_cut_short = true;
        return;
    }
    Step& step = steps_.try_emplace({from, to}, Step{.cost = cost}).first->second;
    step.cost = std::min(step.cost, cost);
    step.is_solution |= is_solution;
    if (from < to && !states_[to].parent) {
        states_[to].parent = from;
    }
}

void ExploredGraph::mark_way_to(std::size_t goal) {
    mark_solution(goal);
    while (const auto parent = states_[goal].parent) {
        steps_.at({*parent, goal}).is_solution = true;
        goal = *parent;
        mark_solution(goal);
    }
}

ExploredGraph::File ExploredGraph::as_file(Format format, Status ending) const {
    // The latest states make room for the solution's.
    const auto in_solution = static_cast<std::size_t>(std::ranges::count_if(states_, &State::is_solution));
    std::size_t room = most_states - std::min(most_states, in_solution);
    Drawing drawing;
    std::vector<std::optional<std::size_t>> vertices;
    for (const State& state : states_) {
        vertices.emplace_back();
        if (state.is_solution || room > 0) {
            room -= state.is_solution ? 0 : 1;
            vertices.back() = drawing.states.size();
            drawing.states.push_back(state);
        }
    }
    for (const auto& [ends, step] : steps_) {
        if (const auto from = vertices[ends.first], to = vertices[ends.second]; from && to) {
            drawing.steps.emplace(std::pair{*from, *to}, step);
        }
    }
    if (is_cut_short) {
        drawing.remark =
            fmt::format("only the first {} {}; the search saw more", steps_.size() >= most_steps ? "200,000" : "10,000",
                        steps_.size() >= most_steps ? "steps" : "states");
    } else if (states_.empty()) {
        const bool was_stopped = ending == Status::limit_reached || ending == Status::cancelled;
        drawing.remark = was_stopped ? "no states; the query was stopped before a search showed any"
                                     : "no states; the answer came without a search that shows them";
    }
    return {format == Format::dot ? as_dot(drawing) : as_graphml(drawing), drawing.remark};
}

} // namespace forage::plugin::detail
