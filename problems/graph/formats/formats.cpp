#include <forage/graph/formats.hpp>
#include <forage/graph/formats/readers.hpp>

#include <array>

namespace forage::graph {

Format format_of(std::string_view path) {
    constexpr std::array extensions{std::pair{".json", Format::json}, std::pair{".gr", Format::dimacs},
                                    std::pair{".graphml", Format::graphml}, std::pair{".dot", Format::dot},
                                    std::pair{".gv", Format::dot}};
    const std::string name = text::to_lower(path);
    for (const auto& [extension, format] : extensions) {
        if (name.ends_with(extension) || name.ends_with(std::string{extension} + ".gz")) {
            return format;
        }
    }
    return Format::edges;
}

EdgeList read_graph(text::LineReader& lines, Format format, const ReadOptions& options) {
    lines.skip_to(format == Format::edges ? options.skip_rows.value_or(0) : 0);
    const auto ahead = lines.peek(1);
    std::string_view first = ahead.empty() ? "" : ahead[0].text;
    if (detail::is_one_of(text::take_word(first), {"%%MatrixMarket", "%MatrixMarket"})) {
        return detail::read_matrix_market(lines, options);
    }
    switch (format) {
    case Format::json:
        return detail::read_node_link(lines, options);
    case Format::dimacs:
        return detail::read_dimacs(lines, options);
    case Format::graphml:
        return detail::read_graphml(lines, options);
    case Format::dot:
        return detail::read_dot(lines, options);
    case Format::edges:
        break;
    }
    const auto separator = detail::networkx_separator(lines);
    return separator ? detail::read_networkx_rows(lines, *separator, options) : detail::read_edge_rows(lines, options);
}

} // namespace forage::graph
