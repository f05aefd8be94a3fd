#pragma once

// Each format has a reader.

#include <forage/graph/formats/builder.hpp>

namespace forage::graph::detail {

/// The first row has such a separator if it ends in NetworkX's attributes, or has tuples as nodes. It stays unread.
std::optional<char> networkx_separator(text::LineReader& lines);

EdgeList read_dimacs(text::LineReader& lines, const ReadOptions& options);
EdgeList read_dot(text::LineReader& lines, const ReadOptions& options);
EdgeList read_edge_rows(text::LineReader& lines, const ReadOptions& options);
EdgeList read_graphml(text::LineReader& lines, const ReadOptions& options);
EdgeList read_matrix_market(text::LineReader& lines, const ReadOptions& options);
EdgeList read_networkx_rows(text::LineReader& lines, char separator, const ReadOptions& options);
EdgeList read_node_link(text::LineReader& lines, const ReadOptions& options);

} // namespace forage::graph::detail
