#pragma once

// The files that show a search.

#include <forage/plugin/detail/search_log.hpp>

namespace forage::plugin::detail {

/// Returns the HTML file that plays these searches back, side by side.
std::string replay_page(std::string_view problem, std::span<const SearchLog> runs);

/// Tells by its extension whether a file of `--explored` is GraphML, and not DOT. Throws `InputError`.
bool is_graphml(std::string_view path);

/// Returns the explored graph as that file. `remark` says what it lacks, if anything.
std::string explored_graph(std::string_view path, const SearchLog& log, const std::string& remark);

} // namespace forage::plugin::detail
