// This is the JSON of NetworkX's `node_link_data`, and of D3.

#include <forage/graph/formats/readers.hpp>
#include <forage/graph/model/limits.hpp>
#include <forage/text/numbers.hpp>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parser.hpp>
#include <fmt/core.h>

namespace forage::graph::detail {
namespace {

namespace json = boost::json;

/// A string that starts with this was a number in the file.
constexpr char number_mark = '\x01';

/// Boost.JSON rounds decimals inexactly, and refuses Python's `NaN` and `Infinity`. So numbers become marked strings.
std::string with_numbers_quoted(std::string_view source) {
    std::string quoted;
    for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
        if (source[at] == '"') {
            for (end = at + 1; end < source.size() && source[end] != '"';) {
                end += source[end] == '\\' ? 2U : 1U;
            }
            ++end;
        } else {
            end = std::max(at + 1, std::min(source.find_first_of(" \t\n\",:[]{}", at), source.size()));
        }
        const std::string_view token = source.substr(at, end - at);
        if (token == "NaN" || token.ends_with("Infinity") || text::parse_real(token)) {
            quoted.append("\"\\u0001").append(token) += '"';
        } else {
            quoted += token;
        }
    }
    return quoted;
}

json::value parse_json(text::LineReader& lines) {
    const std::string source = with_numbers_quoted(lines.read_rest());
    json::parse_options options;
    options.max_depth = max_nesting;
    json::parser parser{{}, options};
    parser.reset(json::make_shared_resource<json::monotonic_resource>());
    json::error_code error;
    const std::size_t read = std::min(parser.write(source, error), source.size() - (source.empty() ? 0 : 1));
    if (error) {
        throw text::InputError{lines.source(), text::error_at({}, source, read, {}).line(),
                               "bad JSON: " + error.message()};
    }
    return parser.release();
}

bool is_number(const json::value& value) { return value.is_string() && value.get_string().starts_with(number_mark); }

/// A list is written as Python's tuple, such as `(0, 'a')`.
std::string text_of(const json::value& value) {
    if (const json::array* const list = value.if_array()) {
        std::string tuple;
        for (const json::value& item : *list) {
            const char* const quote = item.is_string() && !is_number(item) ? "'" : "";
            tuple += fmt::format("{}{}{}{}", tuple.empty() ? "" : ", ", quote, text_of(item), quote);
        }
        return '(' + tuple + ')';
    }
    if (const json::string* const string = value.if_string()) {
        return std::string{string->subview(is_number(value) ? 1 : 0)};
    }
    return value.is_bool() ? fmt::format("{}", value.get_bool()) : value.is_null() ? "" : "{...}";
}

/// A member that is `null` counts as absent.
const json::value* member(const json::value& object, std::string_view key, std::string_view other_key = {}) {
    const json::value* const found = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return found != nullptr && !found->is_null() ? found : other_key.empty() ? nullptr : member(object, other_key);
}

/// It tells whether any node has a number as its id.
bool read_listed_nodes(const json::array& nodes, Builder& builder) {
    bool has_number_ids = false;
    for (const json::value& node : nodes) {
        const json::value* const id = node.is_object() ? member(node, "id", "name") : &node;
        const std::string name = id != nullptr ? text_of(*id) : std::to_string(builder.node_count());
        builder.add_new_node(name, 0);
        has_number_ids = has_number_ids || (id != nullptr && text::parse_real(name));
    }
    return has_number_ids;
}

Direction stated_direction(const json::value& object, Direction usual, std::size_t place, const Builder& builder) {
    const json::value* const directed = member(object, "directed");
    const auto direction = directed != nullptr ? direction_named(text_of(*directed), {"true"}, {"false"}) : usual;
    if (!direction) {
        throw builder.error(place, "'directed' is true or false, not " + text::excerpt(text_of(*directed)));
    }
    return *direction;
}

/// An attribute in an inner object has a name such as `data.weight`.
void read_attributes(const json::object& object, const std::string& prefix, EdgeWeight& weight, Builder& builder) {
    constexpr std::size_t longest_prefix = 200;
    for (const auto& [key, value] : object) {
        const std::string name = prefix + std::string{key};
        if (value.is_object() && name.size() < longest_prefix) {
            read_attributes(value.get_object(), name + '.', weight, builder);
        }
        if (key != "source" && key != "target") {
            builder.read_attribute(weight, name, text_of(value));
        }
    }
}

} // namespace

EdgeList read_node_link(text::LineReader& lines, const ReadOptions& options) {
    // A place is the number of a link, from 1.
    const auto locate = [&](std::size_t link, std::string_view cause) -> text::InputError {
        return {lines.source(), link == 0 ? std::string{cause} : fmt::format("link {}: {}", link, cause)};
    };
    const json::value graph = parse_json(lines);
    const json::value* const links = member(graph, "links", "edges");
    const json::value* const nodes = member(graph, "nodes");
    if (links == nullptr || !links->is_array() || (nodes != nullptr && !nodes->is_array()) ||
        links != member(graph, "edges", "links")) {
        throw locate(0, "node-link JSON is an object with a list of 'nodes', and one of either 'links' or 'edges'");
    }
    Builder builder{options, locate};
    const bool has_number_ids = nodes != nullptr && read_listed_nodes(nodes->get_array(), builder);
    const auto end_of = [&](const json::value& link, std::string_view key, std::size_t place) {
        const json::value* const end = member(link, key);
        if (end == nullptr) {
            throw locate(place, fmt::format("a link is an object with a '{}'", key));
        }
        const std::string name = text_of(*end);
        if (nodes == nullptr) {
            return is_number(*end) ? builder.add_bare_node(name, place) : builder.add_node(name, place);
        }
        // D3 and NetworkX 1 give an end as its position among the nodes.
        const auto node =
            is_number(*end) && !has_number_ids ? text::parse_integer<Node>(name) : builder.find_node(name);
        if (!node || *node >= builder.node_count()) {
            throw locate(place, fmt::format("the {} {} is no node's id", key, text::excerpt(name)));
        }
        return *node;
    };
    const Direction usual = stated_direction(graph, Direction::both, 0, builder);
    for (std::size_t place = 0; const json::value& link : links->get_array()) {
        const Node from = end_of(link, "source", ++place);
        const Node to = end_of(link, "target", place);
        EdgeWeight weight;
        read_attributes(link.get_object(), "", weight, builder);
        builder.add_edge(from, to, weight, stated_direction(link, usual, place, builder), place);
    }
    return builder.finish();
}

} // namespace forage::graph::detail
