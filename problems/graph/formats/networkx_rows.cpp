// By default, NetworkX writes an edge as `a b {'weight': 2}`. It quotes nothing, not even a node such as `(0, 1)`.

#include <forage/graph/formats/directions.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/text/numbers.hpp>

namespace forage::graph::detail {
namespace {

/// The text is taken up to the first `stop` that is outside quotes and brackets.
std::string_view take_until(std::string_view& rest, char stop) {
    std::size_t end = 0;
    std::size_t depth = 0;
    for (char quote = 0; end < rest.size() && (quote != 0 || depth != 0 || rest[end] != stop); ++end) {
        const char character = rest[end];
        if (quote != 0) {
            end += character == '\\' ? 1 : 0;
            quote = character == quote ? '\0' : quote;
        } else if (character == '\'' || character == '"') {
            quote = character;
        } else if (character == '(' || character == '[' || character == '{') {
            ++depth;
        } else if ((character == ')' || character == ']' || character == '}') && depth != 0) {
            --depth;
        }
    }
    const std::string_view taken = rest.substr(0, end);
    rest = end < rest.size() ? text::trim(rest.substr(end + 1)) : std::string_view{};
    return text::trim(taken);
}

/// NumPy's numbers print as `np.float64(2.5)`.
std::string_view without_numpy_type(std::string_view value) {
    const std::size_t open = value.find('(');
    const bool is_typed = value.starts_with("np.") && open != std::string_view::npos && value.ends_with(')');
    return is_typed ? value.substr(open + 1, value.size() - open - 2) : value;
}

std::string_view take_networkx_node(std::string_view& rest, char separator) {
    rest = text::trim(rest);
    if (rest.starts_with('(') && rest.find(',') < rest.rfind(')', rest.find('{'))) {
        return take_until(rest, separator);
    }
    const std::string_view node = rest.substr(0, separator == ' ' ? rest.find_first_of(" \t") : rest.find(separator));
    rest = text::trim(rest.substr(std::min(node.size() + 1, rest.size())));
    return text::trim(node);
}

std::string_view unquoted(std::string_view word) {
    return word.size() > 1 && (word[0] == '\'' || word[0] == '"') ? word.substr(1, word.size() - 2) : word;
}

bool is_in_braces(std::string_view data) { return data.starts_with('{') && data.ends_with('}'); }

EdgeWeight weight_among(std::string_view attributes, Builder& builder) {
    EdgeWeight weight;
    for (std::string_view rest = attributes; !rest.empty();) {
        std::string_view value = take_until(rest, ',');
        const std::string_view name = unquoted(take_until(value, ':'));
        builder.read_attribute(weight, name, unquoted(without_numpy_type(value)));
    }
    return weight;
}

/// A node's name may start with #.
bool is_networkx_row(std::string_view line) {
    return text::is_table_row(line) || (line.ends_with('}') && text::take_word(line).size() > 1);
}

} // namespace

std::optional<char> networkx_separator(text::LineReader& lines) {
    constexpr std::size_t most_comments = 1000;
    const auto ahead = lines.peek(most_comments);
    const auto first = std::ranges::find_if(ahead, is_networkx_row, &text::Line::text);
    const auto is_tuple = [](std::string_view node) {
        return node.starts_with('(') && node.ends_with(')') && node.find(',') != std::string_view::npos;
    };
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        std::string_view data = first == ahead.end() ? "" : first->text;
        const std::string_view from = take_networkx_node(data, separator);
        const std::string_view to = take_networkx_node(data, separator);
        // A table keeps tuples whole, unless they hold its separator.
        const bool splits_tuples = (separator == ',' || separator == ' ') && is_tuple(from) && is_tuple(to);
        if (!to.empty() && (is_in_braces(data) || (splits_tuples && (data.empty() || text::parse_real(data))))) {
            return separator;
        }
    }
    return std::nullopt;
}

EdgeList read_networkx_rows(text::LineReader& lines, char separator, const ReadOptions& options) {
    if (!options.columns.empty()) {
        throw text::InputError{lines.source(), "--columns does not fit NetworkX's rows; --weight names an attribute"};
    }
    Builder builder{options, by_line(lines.source())};
    Direction usual = Direction::forward;
    std::optional<bool> has_attributes;
    while (const auto line = lines.next_nonempty()) {
        if (!is_networkx_row(line->text)) {
            usual = direction_after({{}, line->number, std::string{line->text}}, !has_attributes, usual, builder);
            continue;
        }
        std::string_view data = line->text;
        const Node from = builder.add_bare_node(take_networkx_node(data, separator), line->number);
        const std::string_view to = take_networkx_node(data, separator);
        has_attributes = has_attributes.value_or(is_in_braces(data));
        if (to.empty() || has_attributes != is_in_braces(data)) {
            throw lines.error("expected two nodes and their data, as on the first line");
        }
        const EdgeWeight weight =
            is_in_braces(data) ? weight_among(data.substr(1, data.size() - 2), builder) : EdgeWeight{std::string{data}};
        builder.add_edge(from, builder.add_bare_node(to, line->number), weight, usual, line->number);
    }
    return builder.finish();
}

} // namespace forage::graph::detail
