#include <forage/plugin/detail/search_log.hpp>
#include <forage/plugin/invocation.hpp>
#include <forage/plugin/svg.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <filesystem>

namespace forage::plugin::detail {

namespace {

// Graphviz would interpret backslashes and entities.
std::string quoted_for_dot(std::string label) {
    for (const auto& [plain, escaped] : {std::pair{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"&", "&amp;"}}) {
        boost::replace_all(label, plain, escaped);
    }
    return '"' + label + '"';
}

// Graphviz reads only a weight's leading digits, and fails if they are many. So a large one gets an exponent.
std::string as_weight(double cost) {
    std::array<char, 32> digits{};
    const auto format = std::abs(cost) < 100 ? std::chars_format::general : std::chars_format::scientific;
    return {digits.begin(), std::to_chars(digits.begin(), digits.end(), cost, format).ptr};
}

std::string as_dot(const SearchLog& log, const std::string& remark) {
    std::string file =
        fmt::format("digraph G {{\n// {}\nrankdir=LR;\nnode [shape=box];\nedge [color=gray50];\n", file_mark);
    file += remark.empty() ? "" : "label=" + quoted_for_dot(remark) + ";\n";
    for (const auto& [number, state] : log.vertices) {
        const char* const unmarked = state.is_expanded ? "" : ", style=dashed";
        file += fmt::format("{} [label={}{}];\n", number, quoted_for_dot(state.label),
                            state.is_solution ? ", solution=true, style=filled, fillcolor=gold" : unmarked);
    }
    for (const auto& [ends, step] : log.edges) {
        file += fmt::format("{}->{} [weight=\"{}\"{}{}];\n", ends.first, ends.second, as_weight(step.cost),
                            step.cost == 1 ? "" : fmt::format(", label=\"{:.4g}\"", step.cost),
                            step.is_solution ? ", solution=true, color=red, penwidth=2.5" : "");
    }
    return file + "}\n";
}

std::string as_graphml(const SearchLog& log, const std::string& remark) {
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
    file += remark.empty() ? "" : data(5, remark) + '\n';
    for (const auto& [number, state] : log.vertices) {
        file += fmt::format("<node id=\"n{}\">{}{}{}</node>\n", number, data(0, state.is_expanded),
                            data(1, as_xml_text(state.label)), data(2, state.is_solution));
    }
    for (std::size_t number = 0; const auto& [ends, step] : log.edges) {
        file += fmt::format("<edge id=\"e{}\" source=\"n{}\" target=\"n{}\">{}{}</edge>\n", number++, ends.first,
                            ends.second, data(3, step.is_solution), data(4, step.cost));
    }
    return file + "</graph>\n</graphml>\n";
}

} // namespace

bool is_graphml(std::string_view path) {
    const std::string extension = text::to_lower(std::filesystem::path{path}.extension().string());
    // A device or a pipe has none.
    if (!extension.empty() && extension != ".dot" && extension != ".gv" && extension != ".graphml") {
        throw text::InputError{text::excerpt(path) + " must end in .dot, .gv or .graphml"};
    }
    return extension == ".graphml";
}

std::string explored_graph(std::string_view path, const SearchLog& log, const std::string& remark) {
    return is_graphml(path) ? as_graphml(log, remark) : as_dot(log, remark);
}

} // namespace forage::plugin::detail
