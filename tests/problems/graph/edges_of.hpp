#pragma once

#include "run_forage.hpp"

#include <forage/graph/formats.hpp>
#include <forage/text/error.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

using namespace forage::graph;
using forage::testing::contains;

/// The edges as `a>b:2 `, or the error.
inline std::string edges_of(Format format, std::string_view content, const ReadOptions& options = {}) {
    try {
        auto lines = forage::text::LineReader::from_string(content, "g");
        const EdgeList list = read_graph(lines, format, options);
        std::string shown;
        for (std::size_t index = 0; const auto& [from, to] : list.edges) {
            const auto weight = std::visit([&](const auto& all) { return fmt::to_string(all[index]); }, list.weights);
            shown += fmt::format("{}>{}:{} ", list.names[from], list.names[to], weight);
            ++index;
        }
        return shown;
    } catch (const forage::text::InputError& error) {
        return error.what();
    }
}

inline std::string repeated(std::string_view before, std::string_view after, int count) {
    std::string joined;
    for (int index = 0; index < count; ++index) {
        joined += fmt::format("{}{}{}", before, index, after);
    }
    return joined;
}
