// This is the JSON of NetworkX's `node_link_data`, and of D3.

#include <forage/graph/formats/builder.hpp>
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

/// Its places are the numbers of the links, from 1.
class NodeLinkReader {
public:
    NodeLinkReader(const std::string& source, const ReadOptions& options)
        : source_{source}, builder_{options, source, std::bind_front(&NodeLinkReader::error, this)} {}

    EdgeList read(const json::value& graph) {
        const json::value* const links = member(graph, "links", "edges");
        const json::value* const nodes = member(graph, "nodes");
        if (links == nullptr || !links->is_array() || (nodes != nullptr && !nodes->is_array()) ||
            links != member(graph, "edges", "links")) {
            throw error(0, "node-link JSON is an object with a list of 'nodes', and one of either 'links' or 'edges'");
        }
        if (nodes != nullptr) {
            read_nodes(nodes->get_array());
        }
        const Direction usual = direction_of(graph, Direction::both, 0);
        for (std::size_t place = 0; const json::value& link : links->get_array()) {
            const Node from = end_of(link, "source", ++place);
            const Node to = end_of(link, "target", place);
            EdgeWeight weight;
            read_attributes(link.get_object(), "", weight);
            builder_.add_edge(from, to, weight, direction_of(link, usual, place), place);
        }
        return builder_.finish();
    }

private:
    [[nodiscard]] text::InputError error(std::size_t link, std::string_view cause) const {
        return {source_, link == 0 ? std::string{cause} : fmt::format("link {}: {}", link, cause)};
    }

    void read_nodes(const json::array& nodes) {
        node_count_ = nodes.size();
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const json::value* const id = nodes[index].is_object() ? member(nodes[index], "id", "name") : &nodes[index];
            const std::string name = id != nullptr ? text_of(*id) : std::to_string(index);
            if (builder_.add_node(name, 0) != index) {
                throw error(0, "two nodes have the id " + text::excerpt(name));
            }
            has_number_ids_ = has_number_ids_ || (id != nullptr && text::parse_real(name));
        }
    }

    [[nodiscard]] Direction direction_of(const json::value& object, Direction usual, std::size_t place) const {
        const json::value* const directed = member(object, "directed");
        const std::string value = directed != nullptr ? text_of(*directed) : "";
        if (directed != nullptr && value != "true" && value != "false") {
            throw error(place, "'directed' is true or false, not " + text::excerpt(value));
        }
        return directed == nullptr ? usual : value == "true" ? Direction::forward : Direction::both;
    }

    Node end_of(const json::value& link, std::string_view key, std::size_t place) {
        const json::value* const end = member(link, key);
        if (end == nullptr) {
            throw error(place, fmt::format("a link is an object with a '{}'", key));
        }
        const std::string name = text_of(*end);
        if (!node_count_) {
            return is_number(*end) ? builder_.add_bare_node(name, place) : builder_.add_node(name, place);
        }
        // D3 and NetworkX 1 give an end as its position among the nodes.
        const auto node =
            is_number(*end) && !has_number_ids_ ? text::parse_integer<Node>(name) : builder_.find_node(name);
        if (!node || *node >= *node_count_) {
            throw error(place, fmt::format("the {} {} is no node's id", key, text::excerpt(name)));
        }
        return *node;
    }

    /// An attribute in an inner object has a name such as `data.weight`.
    void read_attributes(const json::object& object, const std::string& prefix, EdgeWeight& weight) {
        constexpr std::size_t longest_prefix = 200;
        for (const auto& [key, value] : object) {
            const std::string name = prefix + std::string{key};
            if (value.is_object() && name.size() < longest_prefix) {
                read_attributes(value.get_object(), name + '.', weight);
            }
            if (key != "source" && key != "target") {
                builder_.read_attribute(weight, name, text_of(value));
            }
        }
    }

    std::string source_;
    Builder builder_;
    std::optional<std::size_t> node_count_;
    bool has_number_ids_ = false;
};

} // namespace

EdgeList read_node_link(text::LineReader& lines, const ReadOptions& options) {
    return NodeLinkReader{lines.source(), options}.read(parse_json(lines));
}

} // namespace forage::graph::detail
