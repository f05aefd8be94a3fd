#pragma once

// Each format has a reader.

#include <forage/graph/edge_list.hpp>
#include <forage/text/lines.hpp>

#include <optional>

namespace forage::graph::detail {

/// The test looks for the banner, and leaves it unread.
bool is_matrix_market(text::LineReader& lines);

/// It tells whether a line is no comment in NetworkX's format.
bool is_networkx_row(std::string_view line);

/// A line has such a separator if it ends in NetworkX's attributes, or has tuples as nodes.
std::optional<char> networkx_separator(std::string_view line);

EdgeList read_dimacs(text::LineReader& lines, const ReadOptions& options);
EdgeList read_dot(text::LineReader& lines, const ReadOptions& options);
EdgeList read_edge_rows(text::LineReader& lines, const ReadOptions& options);
EdgeList read_graphml(text::LineReader& lines, const ReadOptions& options);
EdgeList read_matrix_market(text::LineReader& lines, const ReadOptions& options);
EdgeList read_networkx_rows(text::LineReader& lines, char separator, const ReadOptions& options);
EdgeList read_node_link(text::LineReader& lines, const ReadOptions& options);

} // namespace forage::graph::detail
