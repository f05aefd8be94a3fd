// GraphML's ids hold for the whole document, so nested graphs flatten into one, and an edge may precede its nodes.

#include <forage/graph/formats/readers.hpp>
#include <forage/graph/model/limits.hpp>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>

namespace forage::graph::detail {
namespace {

constexpr std::string_view graphml_uri = "http://graphml.graphdrawing.org/xmlns";
constexpr std::size_t max_default_length = 100;    // A default is parsed anew for each edge that takes it.
constexpr std::ptrdiff_t max_xml_attributes = 256; // pugixml looks through them all to find a namespace.

std::string_view prefix_of(std::string_view name) { return name.substr(0, name.find(':') + 1); }

/// Comments and CDATA sections cut an element's text into parts.
std::string joined_text(pugi::xml_node element) {
    std::string joined;
    for (const pugi::xml_node part : element.children()) {
        joined += part.type() == pugi::node_element ? fmt::format("<{}>", part.name()) : part.value();
    }
    return joined;
}

/// Its places are offsets in the text.
class GraphmlReader {
public:
    GraphmlReader(text::LineReader& lines, const ReadOptions& options)
        : source_{lines.source()}, text_{lines.read_rest()},
          builder_{options, std::bind_front(&GraphmlReader::error, this)} {}

    EdgeList read() {
        parse();
        read_element(root_, "graphml", std::nullopt, 0);
        for (const auto& [edge, direction] : edges_) {
            const Node from = end_of(edge, "source");
            const Node to = end_of(edge, "target");
            builder_.add_edge(from, to, weight_of(edge), direction, place_of(edge));
        }
        return builder_.finish();
    }

private:
    static std::size_t place_of(pugi::xml_node element) { return static_cast<std::size_t>(element.offset_debug()); }

    [[nodiscard]] text::InputError error(std::size_t place, std::string_view cause) const {
        return text::error_at(source_, text_, std::min(place, text_.size()), cause);
    }

    [[noreturn]] void refuse(pugi::xml_node element, std::string_view cause) const {
        throw error(place_of(element), cause);
    }

    void parse() {
        // The text is UTF-8 by now, whatever its declaration says.
        const auto parsed = document_.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_doctype,
                                                  pugi::encoding_utf8);
        if (parsed.status == pugi::status_out_of_memory) {
            throw std::bad_alloc{};
        }
        if (!parsed) {
            throw error(static_cast<std::size_t>(parsed.offset), "bad XML: " + text::to_lower(parsed.description()));
        }
        root_ = document_.document_element();
        for (const pugi::xml_node part : document_.children()) {
            if (std::string_view{part.value()}.find("<!ENTITY") != std::string::npos) {
                refuse(part, "entities that a DOCTYPE declares are not expanded; write their text in place");
            }
        }
        const pugi::xml_node crowded = document_.find_node([](pugi::xml_node element) {
            return std::distance(element.attributes_begin(), element.attributes_end()) > max_xml_attributes;
        });
        if (!crowded.empty()) {
            refuse(crowded, fmt::format("an element may have {} attributes at most", max_xml_attributes));
        }
        if (name_of(root_) != "graphml") {
            refuse(root_, "expected <graphml>, not " + text::excerpt(root_.name()));
        }
        if (!root_.next_sibling().empty()) {
            refuse(root_.next_sibling(), "there is more after the end of " + text::excerpt(root_.name()));
        }
    }

    /// The name has no prefix. It is empty for text, and for an element of another vocabulary than the root's.
    [[nodiscard]] std::string_view name_of(pugi::xml_node element) const {
        const std::string_view name = element.name();
        const std::string_view prefix = prefix_of(name);
        if (prefix.empty()) {
            const std::string_view uri = element.attribute("xmlns").value();
            return uri.empty() || uri.starts_with(graphml_uri) || uri == root_.attribute("xmlns").value() ? name : "";
        }
        const std::string declaration = fmt::format("xmlns:{}", prefix.substr(0, prefix.size() - 1));
        while (!element.empty() && element.attribute(declaration.c_str()).empty()) {
            element = element.parent();
        }
        const std::string_view uri = element.attribute(declaration.c_str()).value();
        const bool is_graphml = uri.starts_with(graphml_uri) || std::string_view{root_.name()}.starts_with(prefix);
        return is_graphml ? name.substr(prefix.size()) : "";
    }

    /// The element is the root, a graph, a node or an edge. Its edges go the `usual` way, unless it names another.
    void read_element(pugi::xml_node element, std::string_view kind, std::optional<Direction> usual,
                      std::size_t depth) {
        if (depth > 2 * max_nesting) {
            refuse(element, fmt::format("graphs may nest {} deep at most", max_nesting));
        }
        if (const pugi::xml_attribute stated = element.attribute("edgedefault"); !stated.empty()) {
            usual = direction_named(stated.value(), {"directed"}, {"undirected"});
        }
        if (kind == "node") {
            read_node(element);
        } else if (kind == "edge") {
            edges_.emplace_back(element, direction_of(element, usual));
        }
        for (const pugi::xml_node child : element.children()) {
            const std::string_view name = name_of(child);
            const bool is_member = name == "node" || name == "edge";
            if (name == "hyperedge") {
                refuse(child, "hyperedges are not supported; write each as edges between two nodes");
            } else if (name == "locator") {
                refuse(child, "a <locator> points to another file, which is not read; put its graph here");
            } else if (kind == "graph" ? is_member : name == "graph") {
                read_element(child, name, usual, depth + 1);
            } else if (is_member || (kind == "graph" && !name.empty() && name != "data" && name != "desc")) {
                refuse(child, fmt::format("GraphML has no element {} in a <{}>", text::excerpt(name), kind));
            } else if (name == "key" && element == root_) {
                read_key(child);
            }
        }
    }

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
            if (name_of(child) == "default") {
                builder_.read_attribute(default_weight_, name, joined_text(child));
            }
            if (default_weight_.text.size() > max_default_length) {
                refuse(child, fmt::format("a default weight may have {} characters at most", max_default_length));
            }
        }
    }

    void read_node(pugi::xml_node node) {
        const std::string_view id = node.attribute("id").value();
        if (id.empty() || text::find_malformed(id) != std::string_view::npos) {
            refuse(node, id.empty() ? "a node has no id" : "the node's id has a reference '&#...;' to no character");
        }
        builder_.add_new_node(id, place_of(node));
    }

    [[nodiscard]] Direction direction_of(pugi::xml_node edge, std::optional<Direction> usual) const {
        const pugi::xml_attribute own = edge.attribute("directed");
        const auto direction = own.empty() ? usual : direction_named(own.value(), {"true", "1"}, {"false", "0"});
        if (!direction && !own.empty()) {
            refuse(edge, "directed is 'true' or 'false', not " + text::excerpt(own.value()));
        }
        if (!direction && !builder_.overrules_directions()) {
            refuse(edge, R"(the edge's graph needs edgedefault="directed" or edgedefault="undirected")");
        }
        return direction.value_or(Direction::forward);
    }

    [[nodiscard]] Node end_of(pugi::xml_node edge, const char* end) const {
        const std::string_view id = edge.attribute(end).value();
        const auto node = builder_.find_node(id);
        if (!node) {
            refuse(edge, fmt::format("the edge's {} {} is no node's id", end, text::excerpt(id)));
        }
        return *node;
    }

    /// An edge that seems to have no weight may have one where GraphML does not put it.
    [[nodiscard]] EdgeWeight weight_of(pugi::xml_node edge) {
        const auto is_stray = [](auto part) { return text::equal_ignoring_case(part.name(), "weight"); };
        EdgeWeight weight;
        pugi::xml_node undeclared;
        for (const pugi::xml_node data : edge.children()) {
            if (name_of(data) != "data") {
                continue;
            }
            if (const auto key = names_.find(data.attribute("key").value()); key != names_.end()) {
                builder_.read_attribute(weight, key->second, joined_text(data));
            } else {
                undeclared = data;
            }
        }
        if (!weight.text.empty()) {
            return weight;
        }
        if (!undeclared.empty()) {
            refuse(undeclared, "no <key> for edges has the id " + text::excerpt(undeclared.attribute("key").value()));
        }
        if (!edge.find_attribute(is_stray).empty() || !edge.find_child(is_stray).empty()) {
            refuse(edge, "a weight belongs in <data>, with a <key> that is for edges");
        }
        return default_weight_;
    }

    std::string source_, text_;
    Builder builder_;
    pugi::xml_document document_;
    pugi::xml_node root_;
    std::map<std::string_view, std::string_view> names_; // by the id of a key that edges may use
    EdgeWeight default_weight_;
    std::vector<std::pair<pugi::xml_node, Direction>> edges_;
};

} // namespace

EdgeList read_graphml(text::LineReader& lines, const ReadOptions& options) {
    return GraphmlReader{lines, options}.read();
}

} // namespace forage::graph::detail
