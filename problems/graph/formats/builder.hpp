#pragma once

// The readers share the numbering of nodes, and the rules for weights.

#include <forage/graph/edge_list.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace forage::graph::detail {

enum class Direction : std::uint8_t { forward, backward, both };

using Words = std::initializer_list<std::string_view>;

inline bool is_one_of(std::string_view word, Words words) {
    return std::ranges::any_of(words, [&](std::string_view known) { return text::equal_ignoring_case(word, known); });
}

inline std::optional<Direction> direction_named(std::string_view word, Words forward, Words both) {
    if (is_one_of(text::trim(word), forward)) {
        return Direction::forward;
    }
    return is_one_of(text::trim(word), both) ? std::optional{Direction::both} : std::nullopt;
}

/// This makes the error for a place, which is a line or an offset as the reader likes.
using Locate = std::function<text::InputError(std::size_t place, std::string_view cause)>;

inline Locate by_line(const std::string& source) {
    return [source](std::size_t line, std::string_view cause) { return text::InputError{source, line, cause}; };
}

/// A unit may follow the number, as in `100 km`, and a currency may precede it.
inline bool starts_with_number(std::string_view value) {
    const std::size_t first = value.find_first_not_of("+-.~ $£€¥");
    return first != std::string_view::npos && text::is_digit(value[first]);
}

/// Ids go by names such as `id`, `edge_id` and `EdgeID`, NetworkX's `key`, and what pandas calls its index.
inline bool is_id(std::string_view name) {
    return name.empty() || name.starts_with("Unnamed: ") || name == "key" || name == "index" ||
           text::heading_names(name, {"id", "eid fid gid uid uuid suid osmid edgeid linkid objectid"});
}

/// The result is the plainest way to write a number, and is empty for other text.
inline std::string plain_spelling(std::string_view name) {
    if (const auto whole = text::parse_whole(name)) {
        return std::to_string(*whole);
    }
    // A double would merge long ids.
    const auto real = name.find_first_of(".eE") == std::string_view::npos ? std::nullopt : text::parse_real(name);
    return real ? fmt::to_string(*real) : "";
}

/// This is what an edge's attributes say of its weight.
struct EdgeWeight {
    std::string text{};
    std::string rival{};   ///< A second weight that differs is an error.
    bool is_exact = false; ///< The attribute's name has the letter case that the user gave.
};

/// The builder collects nodes and edges, and checks the weights.
class Builder {
public:
    Builder(ReadOptions options, Locate locate)
        : options_{std::move(options)}, locate_{std::move(locate)},
          weight_name_{options_.weight.empty() ? "weight" : text::nfc(options_.weight)} {}

    [[nodiscard]] std::size_t node_count() const { return list_.names.size(); }
    [[nodiscard]] const std::string& weight_name() const { return weight_name_; }
    [[nodiscard]] bool is_weight(std::string_view name) const { return text::equal_ignoring_case(name, weight_name_); }
    [[nodiscard]] bool overrules_directions() const { return options_.directed || options_.undirected; }
    [[nodiscard]] text::InputError error(std::size_t place, std::string_view cause) const {
        return locate_(place, cause);
    }

    /// A name that is known keeps its node.
    Node add_node(std::string_view name, std::size_t place) {
        if (const auto known = find_node(name)) {
            return *known;
        }
        if (list_.names.size() == max_nodes) {
            throw error(place, fmt::format("a graph may have {} nodes at most", max_nodes));
        }
        const auto node = static_cast<Node>(list_.names.size());
        numbers_.emplace(list_.names.emplace_back(text::nfc(name)), node);
        is_bare_.push_back(false);
        return node;
    }

    void add_new_node(std::string_view name, std::size_t place) {
        if (const std::size_t next = list_.names.size(); add_node(name, place) != next) {
            throw error(place, "two nodes have the id " + text::excerpt(name));
        }
    }

    /// A name without quotes could be a number, which may be spelt in only one way.
    Node add_bare_node(std::string_view name, std::size_t place) {
        const Node node = add_node(name, place);
        if (is_bare_[node]) {
            return node;
        }
        is_bare_[node] = true;
        const std::string plain = starts_with_number(name) ? plain_spelling(name) : "";
        if (plain.empty() || (plain == name && !unusual_numbers_.contains(plain))) {
            return node;
        }
        const Node usual = find_node(plain).value_or(node);
        const Node twin =
            usual != node && is_bare_[usual] ? usual : unusual_numbers_.emplace(plain, node).first->second;
        if (twin != node) {
            throw error(place, fmt::format("the nodes {} and {} are the same number; spell them alike, or put them in "
                                           "double quotes if they are two names",
                                           text::excerpt(name), text::excerpt(list_.names[twin])));
        }
        return node;
    }

    [[nodiscard]] std::optional<Node> find_node(std::string_view name) const {
        auto found = numbers_.find(name);
        if (found == numbers_.end() && !text::is_ascii(name)) {
            found = numbers_.find(text::nfc(name));
        }
        return found == numbers_.end() ? std::nullopt : std::optional{found->second};
    }

    void note_number(std::string_view name, std::string_view value) {
        if (!has_weights_ && starts_with_number(value) && !numeric_attributes_.contains(name)) {
            numeric_attributes_.emplace(name);
        }
    }

    /// An edge's attribute may be its weight, or a number that the user could mean as one.
    void read_attribute(EdgeWeight& weight, std::string_view name, std::string_view value) {
        value = text::trim(value);
        if (!is_weight(name)) {
            note_number(name, value);
            return;
        }
        const bool is_exact = name == options_.weight;
        if (value.empty() || (weight.is_exact && !is_exact)) {
            return;
        }
        if (weight.text.empty() || is_exact != weight.is_exact) {
            weight = {.text = std::string{value}, .is_exact = is_exact};
        } else if (value != weight.text &&
                   (!text::parse_real(value) || text::parse_real(value) != text::parse_real(weight.text))) {
            weight.rival = value;
        }
    }

    void add_edge(Node from, Node to, const EdgeWeight& weight, Direction direction, std::size_t place) {
        if (!weight.rival.empty() && !options_.unweighted) {
            refuse({.from = from, .to = to, .place = place},
                   fmt::format("has two weights, {} and {}", text::excerpt(weight.text), text::excerpt(weight.rival)));
        }
        add_edge(from, to, weight.text, direction, place);
    }

    /// An empty `weight` means that the edge has none. Nodes that were never added are named by their number from 1.
    void add_edge(Node from, Node to, std::string_view weight, Direction direction, std::size_t place) {
        const LocatedEdge edge{.from = from, .to = to, .place = place};
        const bool is_closed = !weight.empty() && !text::is_digit(weight[0]) && text::is_infinity(weight);
        weight = options_.unweighted ? "1" : weight;
        has_weights_ = has_weights_ || !weight.empty();
        if (weight.empty() && !first_without_weight_) {
            first_without_weight_ = edge;
        }
        if (first_without_weight_ && has_weights_) {
            refuse(*first_without_weight_,
                   fmt::format("has no {}, though other edges have one", text::printable(weight_name_)));
        }
        if (is_closed) {
            return;
        }
        direction = options_.undirected ? Direction::both : options_.directed ? Direction::forward : direction;
        add_weight(edge, weight.empty() ? "1" : weight, direction == Direction::both ? 2 : 1);
        if (direction != Direction::backward) {
            list_.edges.emplace_back(from, to);
        }
        if (direction != Direction::forward) {
            list_.edges.emplace_back(to, from);
        }
        if (list_.edges.size() > max_edges) {
            throw error(place, fmt::format("a graph may have {} edges at most", max_edges));
        }
    }

    [[nodiscard]] EdgeList finish() {
        constexpr std::size_t most_names = 64;
        std::vector<std::string> names;
        for (const std::string& name : numeric_attributes_) {
            if (names.size() < most_names && !is_id(name)) {
                names.push_back(text::excerpt(name));
            }
        }
        if (first_without_weight_ && (!options_.weight.empty() || !names.empty())) {
            const std::string others =
                names.empty() ? "" : fmt::format(", but have numbers in {}", fmt::join(names, ", "));
            throw error(first_without_weight_->place,
                        fmt::format("the edges have no {}{}; name their cost with --weight NAME, or count edges with "
                                    "--unweighted",
                                    text::excerpt(weight_name_), others));
        }
        return std::move(list_);
    }

private:
    struct NameHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
    };
    struct LocatedEdge {
        Node from, to;
        std::size_t place;
    };

    void add_weight(const LocatedEdge& edge, std::string_view weight, std::size_t copies) {
        const auto whole = text::parse_integer(weight);
        const auto real = whole ? std::optional{static_cast<double>(*whole)} : text::parse_real(weight);
        if (!real) {
            refuse(edge, fmt::format("has the weight {}, which is not a number", text::excerpt(weight)));
        }
        if (*real < 0) {
            refuse(edge, "has the negative weight " + text::excerpt(weight));
        }
        if (!whole && weight.find_first_of(".eE") == std::string_view::npos) {
            refuse(edge, fmt::format("has the weight {}, which does not fit 64 bits", text::excerpt(weight)));
        }
        if (auto* const wholes = std::get_if<0>(&list_.weights)) {
            if (whole) {
                wholes->insert(wholes->end(), copies, *whole);
                return;
            }
            list_.weights = std::vector<double>(wholes->begin(), wholes->end());
        }
        auto& reals = std::get<1>(list_.weights);
        reals.insert(reals.end(), copies, *real);
    }

    [[noreturn]] void refuse(const LocatedEdge& edge, std::string_view fault) const {
        const auto name = [&](Node node) {
            return text::excerpt(node < list_.names.size() ? list_.names[node] : std::to_string(node + 1));
        };
        throw error(edge.place, fmt::format("the edge from {} to {} {}", name(edge.from), name(edge.to), fault));
    }

    ReadOptions options_;
    Locate locate_;
    std::string weight_name_;
    EdgeList list_;
    boost::unordered_flat_map<std::string, Node, NameHash, std::equal_to<>> numbers_;
    std::vector<bool> is_bare_;                                    ///< by node
    boost::unordered_flat_map<std::string, Node> unusual_numbers_; ///< by their plain spelling
    std::optional<LocatedEdge> first_without_weight_;
    std::set<std::string, std::less<>> numeric_attributes_;
    bool has_weights_ = false;
};

} // namespace forage::graph::detail
