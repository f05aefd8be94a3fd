#pragma once

#include <cgraph.h>

#include <memory>
#include <string>
#include <string_view>

namespace forage::graph::detail {

struct CloseGraph {
    void operator()(Agraph_t* graph) const { agclose(graph); }
};
using DotGraph = std::unique_ptr<Agraph_t, CloseGraph>;

/// It throws `text::InputError` for bad DOT, and for DOT that expands too far. cgraph keeps its state in globals, so
/// only one thread may use it at a time.
DotGraph parse_dot(std::string_view dot, const std::string& source);

} // namespace forage::graph::detail
