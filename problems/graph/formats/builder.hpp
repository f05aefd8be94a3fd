#pragma once

// The readers share the numbering of nodes, and the rules for weights.

#include <forage/graph/edge_list.hpp>
#include <forage/text/lines.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <set>

namespace forage::graph::detail {

enum class Direction : std::uint8_t { forward, backward, both };

/// This is what an edge's attributes say of its weight.
struct EdgeWeight {
    std::string text{};
    std::string rival{};   ///< A second weight that differs is an error.
    bool is_exact = false; ///< The attribute's name has the letter case that the user gave.
};

/// The builder collects nodes and edges, and checks the weights.
class Builder {
public:
    /// `Locate` makes the error for a place, which is a line or an offset as the reader likes.
    using Locate = std::function<text::InputError(std::size_t place, std::string_view cause)>;

    /// Without `locate`, places are lines.
    Builder(ReadOptions options, std::string source, Locate locate = {});

    /// A name that is known keeps its node.
    Node add_node(std::string_view name, std::size_t place);
    /// A name without quotes could be a number, which may be spelt in only one way.
    Node add_bare_node(std::string_view name, std::size_t place);
    [[nodiscard]] std::optional<Node> find_node(std::string_view name) const;

    [[nodiscard]] const std::string& weight_name() const { return weight_name_; }
    [[nodiscard]] bool is_weight(std::string_view name) const { return text::equal_ignoring_case(name, weight_name_); }

    /// An edge's attribute may be its weight, or a number that the user could mean as one.
    void read_attribute(EdgeWeight& weight, std::string_view name, std::string_view value);

    /// An empty `weight` means that the edge has none. Nodes that were never added are named by their number from 1.
    void add_edge(Node from, Node to, std::string_view weight, Direction direction, std::size_t place);
    void add_edge(Node from, Node to, const EdgeWeight& weight, Direction direction, std::size_t place);

    [[nodiscard]] EdgeList finish();

private:
    struct NameHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
    };
    struct LocatedEdge {
        Node from, to;
        std::size_t place;
    };

    void add_weight(const LocatedEdge& edge, std::string_view weight, std::size_t copies);
    void check_spellings() const;
    [[nodiscard]] text::InputError error(std::size_t place, std::string_view cause) const;
    [[noreturn]] void refuse(const LocatedEdge& edge, std::string_view fault) const;

    ReadOptions options_;
    std::string source_;
    Locate locate_;
    std::string weight_name_;
    EdgeList list_;
    boost::unordered_flat_map<std::string, Node, NameHash, std::equal_to<>> numbers_;
    std::vector<std::size_t> bare_places_; ///< by node: where it first stands without quotes, or 0
    std::optional<LocatedEdge> first_without_weight_;
    std::set<std::string, std::less<>> numeric_attributes_;
    bool has_weights_ = false;
};

} // namespace forage::graph::detail
