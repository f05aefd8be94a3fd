// GraphML's ids hold for the whole document, so nested graphs flatten into one, and an edge may precede its nodes.

#include <forage/graph/formats/builder.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/graph/formats/xml_document.hpp>
#include <forage/graph/model/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace forage::graph::detail {
namespace {

/// A default is parsed anew for each edge that takes it.
constexpr std::size_t max_default_length = 100;

class GraphmlReader {
public:
    GraphmlReader(text::LineReader& lines, const ReadOptions& options)
        : xml_{lines, "http://graphml.graphdrawing.org/xmlns"},
          is_told_direction_{options.undirected || options.directed},
          builder_{options, lines.source(),
                   [this](std::size_t place, std::string_view cause) { return xml_.error(place, cause); }} {
        if (xml_.name_of(xml_.root()) != "graphml") {
            xml_.refuse(xml_.root(), "expected <graphml>, not " + text::excerpt(xml_.root().name()));
        }
        read_graphs_in(xml_.root(), 1);
        for (const pugi::xml_node key : xml_.root().children()) {
            if (xml_.name_of(key) == "key") {
                read_key(key);
            }
        }
    }

    EdgeList read() {
        for (const pugi::xml_node edge : edges_) {
            const Node from = end_of(edge, "source");
            const Node to = end_of(edge, "target");
            builder_.add_edge(from, to, weight_of(edge), is_directed(edge) ? Direction::forward : Direction::both,
                              XmlDocument::place_of(edge));
        }
        return builder_.finish();
    }

private:
    void read_key(pugi::xml_node key) {
        const char* const id = key.attribute("id").value();
        const std::string_view name = text::trim(key.attribute("attr.name").as_string(id));
        const std::string_view domain = text::trim(key.attribute("for").as_string("all"));
        if (domain != "edge" && domain != "all") {
            // Cytoscape declares a column that nodes and edges share only once.
            if (!key.attribute("attr.name").empty()) {
                names_.emplace(id, name);
            }
            return;
        }
        names_[id] = name;
        for (const pugi::xml_node child : key.children()) {
            if (xml_.name_of(child) == "default") {
                builder_.read_attribute(default_weight_, name, XmlDocument::text_of(child));
            }
            if (default_weight_.text.size() > max_default_length) {
                xml_.refuse(child, fmt::format("a default weight may have {} characters at most", max_default_length));
            }
        }
    }

    void read_graphs_in(pugi::xml_node parent, std::size_t depth) {
        for (const pugi::xml_node graph : parent.children()) {
            const std::string_view kind = supported_name_of(graph);
            if (kind == "node" || kind == "edge") {
                xml_.refuse(graph, "nodes and edges belong inside a <graph>");
            }
            if (kind != "graph") {
                continue;
            }
            if (depth > max_nesting) {
                xml_.refuse(graph, fmt::format("graphs may nest {} deep at most", max_nesting));
            }
            for (const pugi::xml_node child : graph.children()) {
                if (read_member(child)) {
                    read_graphs_in(child, depth + 1);
                }
            }
        }
    }

    /// The result says whether this child of a graph is a node or an edge.
    bool read_member(pugi::xml_node element) {
        const std::string_view kind = supported_name_of(element);
        if (kind == "node") {
            read_node(element);
        } else if (kind == "edge") {
            edges_.push_back(element);
        } else if (kind == "graph") {
            xml_.refuse(element, "a nested graph belongs inside a <node> or an <edge>");
        } else if (!kind.empty() && kind != "data" && kind != "desc") {
            xml_.refuse(element, fmt::format("GraphML has no element {} in a <graph>", text::excerpt(kind)));
        }
        return kind == "node" || kind == "edge";
    }

    [[nodiscard]] std::string_view supported_name_of(pugi::xml_node element) const {
        const std::string_view name = xml_.name_of(element);
        if (name == "hyperedge") {
            xml_.refuse(element, "hyperedges are not supported; write each as edges between two nodes");
        }
        if (name == "locator") {
            xml_.refuse(element, "a <locator> points to another file, which is not read; put its graph here");
        }
        return name;
    }

    void read_node(pugi::xml_node node) {
        const std::string_view id = node.attribute("id").value();
        if (id.empty()) {
            xml_.refuse(node, "a node has no id");
        }
        if (text::find_malformed(id) != std::string_view::npos) {
            xml_.refuse(node, "the node's id has a reference '&#...;' to no character");
        }
        if (builder_.find_node(id)) {
            xml_.refuse(node, "two nodes have the id " + text::excerpt(id));
        }
        builder_.add_node(id, XmlDocument::place_of(node));
    }

    [[nodiscard]] Node end_of(pugi::xml_node edge, const char* end) const {
        const std::string_view id = edge.attribute(end).value();
        const auto node = builder_.find_node(id);
        if (!node) {
            xml_.refuse(edge, fmt::format("the edge's {} {} is no node's id", end, text::excerpt(id)));
        }
        return *node;
    }

    [[nodiscard]] EdgeWeight weight_of(pugi::xml_node edge) {
        EdgeWeight weight;
        for (const pugi::xml_node data : edge.children()) {
            const auto key = xml_.name_of(data) == "data" ? names_.find(data.attribute("key").value()) : names_.end();
            if (key != names_.end()) {
                builder_.read_attribute(weight, key->second, XmlDocument::text_of(data));
            }
        }
        if (weight.text.empty()) {
            refuse_stray_weight(edge);
        }
        return weight.text.empty() ? default_weight_ : weight;
    }

    /// An edge that seems to have no weight may have one where GraphML does not put it.
    void refuse_stray_weight(pugi::xml_node edge) const {
        constexpr std::string_view advice = "a weight belongs in <data>, with a <key> that is for edges";
        for (const pugi::xml_attribute attribute : edge.attributes()) {
            if (text::equal_ignoring_case(attribute.name(), "weight")) {
                xml_.refuse(edge, advice);
            }
        }
        for (const pugi::xml_node child : edge.children()) {
            const std::string_view kind = xml_.name_of(child);
            const std::string_view key = child.attribute("key").value();
            if (kind == "data" && !names_.contains(key)) {
                xml_.refuse(child, fmt::format("no <key> for edges has the id {}", text::excerpt(key)));
            }
            if (text::equal_ignoring_case(kind, "weight")) {
                xml_.refuse(child, advice);
            }
        }
    }

    [[nodiscard]] bool is_directed(pugi::xml_node edge) {
        if (const pugi::xml_attribute own = edge.attribute("directed"); !own.empty()) {
            const std::string value = text::to_lower(text::trim(own.value()));
            if (value != "true" && value != "1" && value != "false" && value != "0") {
                xml_.refuse(edge, "directed is 'true' or 'false', not " + text::excerpt(value));
            }
            return value == "true" || value == "1";
        }
        const auto [known, is_new] = directed_graphs_.try_emplace(edge.parent());
        if (is_new) {
            known->second = is_directed_by_default(edge.parent());
        }
        return known->second;
    }

    [[nodiscard]] bool is_directed_by_default(pugi::xml_node graph) const {
        pugi::xml_node around = graph;
        while (!around.empty() && around.attribute("edgedefault").empty()) {
            around = around.parent();
        }
        const std::string value = text::to_lower(text::trim(around.attribute("edgedefault").value()));
        if (value != "directed" && value != "undirected" && !is_told_direction_) {
            xml_.refuse(graph, R"(a graph needs edgedefault="directed" or edgedefault="undirected")");
        }
        return value == "directed";
    }

    XmlDocument xml_;
    bool is_told_direction_;
    Builder builder_;
    std::map<std::string_view, std::string_view> names_; // by the id of a key that edges may use
    std::map<pugi::xml_node, bool> directed_graphs_;     // A look-up may read every attribute of every ancestor.
    EdgeWeight default_weight_;
    std::vector<pugi::xml_node> edges_;
};

} // namespace

EdgeList read_graphml(text::LineReader& lines, const ReadOptions& options) {
    return GraphmlReader{lines, options}.read();
}

} // namespace forage::graph::detail
