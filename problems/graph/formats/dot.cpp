// Graphviz's own parser, cgraph, reads DOT.

#include <forage/graph/formats/cgraph_parser.hpp>
#include <forage/graph/formats/readers.hpp>

#include <fmt/core.h>

#include <mutex>

namespace forage::graph::detail {
namespace {

/// These are Graphviz's attributes for drawing an edge, but for `label` and `len`, which people use for costs.
bool is_for_drawing(std::string_view name) {
    constexpr std::string_view names =
        " arrowhead arrowsize arrowtail class color colorscheme comment constraint decorate dir edgehref edgetarget "
        "edgetooltip edgeURL fillcolor fontcolor fontname fontsize head_lp headclip headhref headlabel headport "
        "headtarget headtooltip headURL href id labelangle labeldistance labelfloat labelfontcolor labelfontname "
        "labelfontsize labelhref labeltarget labeltooltip labelURL layer lhead lp ltail minlen nojustify penwidth pos "
        "radius samehead sametail showboxes style tail_lp tailclip tailhref taillabel tailport tailtarget tailtooltip "
        "tailURL target tooltip URL xlabel xlp _draw_ _ldraw_ _hdraw_ _tdraw_ _hldraw_ _tldraw_ ";
    return names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

Direction direction_of(Agedge_t* edge, Agsym_t* dir, const std::string& source) {
    const std::string_view value = dir != nullptr ? agxget(edge, dir) : "";
    if (value == "forward" || (value.empty() && agisdirected(agraphof(edge)) != 0)) {
        return Direction::forward;
    }
    if (!value.empty() && value != "back" && value != "both" && value != "none") {
        throw text::InputError{source, "an edge's dir is forward, back, both or none, not " + text::excerpt(value)};
    }
    return value == "back" ? Direction::backward : Direction::both;
}

/// Graphviz reads `a-1` and `v1.2` as two nodes, and gives no warning.
void refuse_split_names(std::string_view dot, const Builder& builder, const std::string& source) {
    const auto is_in_word = [](char byte) {
        return text::is_letter(byte) || text::is_digit(byte) || byte == '_' || (byte & 0x80) != 0;
    };
    for (std::size_t mark = 0, word = 0; mark < dot.size(); ++mark) {
        if (is_in_word(dot[mark])) {
            continue;
        }
        if (mark > word && (dot[mark] == '-' || dot[mark] == '.')) {
            const std::size_t end = std::min(dot.find_first_not_of("0123456789", mark + 1), dot.size());
            const auto is_node = [&](std::size_t from, std::size_t to) {
                return builder.find_node(dot.substr(from, to - from)).has_value();
            };
            const bool is_quoted = word > 0 && dot[word - 1] == '"';
            if (end > mark + 1 && !is_quoted && is_node(mark, end) && is_node(word, mark) && !is_node(word, end)) {
                throw text::error_at(source, dot, word,
                                     text::excerpt(dot.substr(word, end - word)) +
                                         " would be two names; put it in double quotes");
            }
        }
        word = mark + 1;
    }
}

} // namespace

EdgeList read_dot(text::LineReader& lines, const ReadOptions& options) {
    const std::string dot = lines.read_rest();
    static std::mutex one_parser;
    const std::scoped_lock lock{one_parser};
    const cgraph::Graph owner = cgraph::parse(dot, lines.source());
    Agraph_t* const graph = owner.get();

    Builder builder{options, by_line(lines.source())};
    std::vector<Agsym_t*> attributes;
    Agsym_t* const dir =
        builder.overrules_directions() ? nullptr : agattr(graph, AGEDGE, std::string{"dir"}.data(), nullptr);
    for (Agsym_t* each = agnxtattr(graph, AGEDGE, nullptr); each != nullptr; each = agnxtattr(graph, AGEDGE, each)) {
        if (builder.is_weight(each->name) || !is_for_drawing(each->name)) {
            attributes.push_back(each);
        }
    }
    for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
        if (*agnameof(node) == '%') {
            throw text::InputError{lines.source(), "a node's name starts with %, and Graphviz loses such names"};
        }
        const Node from = builder.add_node(agnameof(node), 0);
        for (Agedge_t* edge = agfstout(graph, node); edge != nullptr; edge = agnxtout(graph, edge)) {
            EdgeWeight weight;
            for (Agsym_t* const attribute : attributes) {
                builder.read_attribute(weight, attribute->name, agxget(edge, attribute));
            }
            builder.add_edge(from, builder.add_node(agnameof(aghead(edge)), 0), weight,
                             direction_of(edge, dir, lines.source()), 0);
        }
    }
    refuse_split_names(dot, builder, lines.source());
    return builder.finish();
}

} // namespace forage::graph::detail
