#include <forage/graph/formats/builder.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace forage::graph::detail {
namespace {

/// A unit may follow the number, as in `100 km`, and a currency may precede it.
bool starts_with_number(std::string_view value) {
    const std::size_t first = value.find_first_not_of("+-.~ $£€¥");
    return first != std::string_view::npos && text::is_digit(value[first]);
}

/// Ids go by names such as `id`, `edge_id` and `EdgeID`, NetworkX's `key`, and what pandas calls its index.
bool is_id(std::string_view name) {
    return name.empty() || name.starts_with("Unnamed: ") || name == "key" || name == "index" ||
           text::heading_names(name, {"id", "eid fid gid uid uuid suid osmid edgeid linkid objectid"});
}

/// The result is the plainest way to write a number, and is empty for other text.
std::string plain_spelling(std::string_view name) {
    if (const auto whole = text::parse_whole(name)) {
        return std::to_string(*whole);
    }
    // A double would merge long ids.
    const auto real = name.find_first_of(".eE") == std::string_view::npos ? std::nullopt : text::parse_real(name);
    return real ? fmt::to_string(*real) : "";
}

} // namespace

Builder::Builder(ReadOptions options, std::string source, Locate locate)
    : options_{std::move(options)}, source_{std::move(source)}, locate_{std::move(locate)},
      weight_name_{options_.weight.empty() ? "weight" : text::nfc(options_.weight)} {}

Node Builder::add_node(std::string_view name, std::size_t place) {
    if (const auto known = find_node(name)) {
        return *known;
    }
    if (list_.names.size() == max_nodes) {
        throw error(place, fmt::format("a graph may have {} nodes at most", max_nodes));
    }
    const auto node = static_cast<Node>(list_.names.size());
    numbers_.emplace(list_.names.emplace_back(text::nfc(name)), node);
    return node;
}

Node Builder::add_bare_node(std::string_view name, std::size_t place) {
    const Node node = add_node(name, place);
    bare_places_.resize(list_.names.size());
    bare_places_[node] = bare_places_[node] == 0 ? place : bare_places_[node];
    return node;
}

std::optional<Node> Builder::find_node(std::string_view name) const {
    auto found = numbers_.find(name);
    if (found == numbers_.end() && !text::is_ascii(name)) {
        found = numbers_.find(text::nfc(name));
    }
    return found == numbers_.end() ? std::nullopt : std::optional{found->second};
}

void Builder::read_attribute(EdgeWeight& weight, std::string_view name, std::string_view value) {
    constexpr std::size_t most_names = 64;
    value = text::trim(value);
    if (!is_weight(name)) {
        if (!has_weights_ && starts_with_number(value) && numeric_attributes_.size() < most_names &&
            !numeric_attributes_.contains(name) && !is_id(name)) {
            numeric_attributes_.emplace(name);
        }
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

void Builder::add_edge(Node from, Node to, const EdgeWeight& weight, Direction direction, std::size_t place) {
    if (!weight.rival.empty() && !options_.unweighted) {
        refuse({.from = from, .to = to, .place = place},
               fmt::format("has two weights, {} and {}", text::excerpt(weight.text), text::excerpt(weight.rival)));
    }
    add_edge(from, to, weight.text, direction, place);
}

void Builder::add_edge(Node from, Node to, std::string_view weight, Direction direction, std::size_t place) {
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

void Builder::add_weight(const LocatedEdge& edge, std::string_view weight, std::size_t copies) {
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

text::InputError Builder::error(std::size_t place, std::string_view cause) const {
    return locate_ ? locate_(place, cause) : text::InputError{source_, place, cause};
}

void Builder::refuse(const LocatedEdge& edge, std::string_view fault) const {
    const auto name = [&](Node node) {
        return text::excerpt(node < list_.names.size() ? list_.names[node] : std::to_string(node + 1));
    };
    throw error(edge.place, fmt::format("the edge from {} to {} {}", name(edge.from), name(edge.to), fault));
}

void Builder::check_spellings() const {
    boost::unordered_flat_map<std::string, Node> unusual; // by their plain spelling
    for (Node node = 0; node < bare_places_.size(); ++node) {
        const std::string& name = list_.names[node];
        const std::string plain = bare_places_[node] != 0 && starts_with_number(name) ? plain_spelling(name) : "";
        if (plain.empty() || plain == name) {
            continue;
        }
        const Node usual = find_node(plain).value_or(max_nodes);
        const bool is_bare = usual < bare_places_.size() && bare_places_[usual] != 0;
        if (const Node twin = is_bare ? usual : unusual.emplace(plain, node).first->second; twin != node) {
            throw error(std::max(bare_places_[node], bare_places_[twin]),
                        fmt::format("the nodes {} and {} are the same number; spell them alike, or put them in double "
                                    "quotes if they are two names",
                                    text::excerpt(list_.names[twin]), text::excerpt(name)));
        }
    }
}

EdgeList Builder::finish() {
    if (first_without_weight_ && (!options_.weight.empty() || !numeric_attributes_.empty())) {
        std::vector<std::string> names(numeric_attributes_.size());
        std::ranges::transform(numeric_attributes_, names.begin(), text::excerpt);
        const std::string others = names.empty() ? "" : fmt::format(", but have numbers in {}", fmt::join(names, ", "));
        throw error(first_without_weight_->place,
                    fmt::format("the edges have no {}{}; name their cost with --weight NAME, or count edges with "
                                "--unweighted",
                                text::excerpt(weight_name_), others));
    }
    check_spellings();
    return std::move(list_);
}

} // namespace forage::graph::detail
