// page/model.js describes the JSON that this file writes.

#include "replay_template.hpp"

#include <forage/plugin/detail/search_log.hpp>
#include <forage/plugin/json_writer.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <cmath>

namespace forage::plugin::detail {

namespace {

/// Positions count from one of them, since JavaScript's numbers would lose the last digits of a far one.
SearchLog::Point origin_of(std::span<const SearchLog> runs) {
    for (const SearchLog& run : runs) {
        if (!run.states.empty() && run.states.front().position) {
            const auto [row, col] = *run.states.front().position; // NOLINT(bugprone-unchecked-optional-access)
            return {std::floor(row), std::floor(col)};
        }
    }
    return {};
}

std::int64_t or_minus_one(std::uint32_t number) { return number == SearchLog::none ? -1 : std::int64_t{number}; }

void write_run(JsonWriter& json, const SearchLog& run, SearchLog::Point origin) {
    const auto relative = [origin](SearchLog::Point at) { return std::pair{at[0] - origin[0], at[1] - origin[1]}; };
    json.begin_object().field("algorithm", run.algorithm).field("method", run.method.name);
    const SearchLog::Answer& answer = run.answer;
    json.key("answer").begin_object().field("ending", answer.ending).field("cost", answer.cost);
    json.field("expanded", answer.expanded).field("text", answer.text).end_object();
    json.field("remarks", run.remarks).field("weight", run.method.weight).field("actions", run.actions);
    if (run.goal) {
        json.field("goal", relative(*run.goal));
    }
    json.field("targetName", run.scenery.target_name);
    json.field("expansionCount", run.expansion_count).key("expanded").begin_array();
    for (const std::uint32_t node : run.expansions) {
        json.value(run.states[run.nodes[node].state].label);
    }
    json.end_array().field("expansions", run.expansions).field("ends", run.ends).key("states").begin_array();
    for (const Waypoint& state : run.states) {
        json.begin_array().value(state.label).value(state.heuristic);
        if (state.position) {
            json.value(relative(*state.position));
        }
        json.end_array();
    }
    json.end_array().field("informed", run.method.uses_heuristic).key("nodes").begin_array();
    for (const SearchLog::Node& node : run.nodes) {
        json.array(node.state, or_minus_one(node.parent), node.cost, node.entered, or_minus_one(node.left),
                   int{node.is_backward});
    }
    json.end_array().key("targets").begin_array();
    for (const auto& [cost, places] : run.targets) {
        json.begin_array().value(cost).begin_array();
        for (const SearchLog::Point& place : places) {
            json.value(relative(place));
        }
        json.end_array().end_array();
    }
    json.end_array().key("terrain").begin_object().field("corner", relative(run.terrain.corner));
    json.field("stride", run.terrain.stride).field("rows", run.terrain.rows).end_object().end_object();
}

} // namespace

std::string replay_page(std::string_view problem, std::span<const SearchLog> runs) {
    std::string data;
    JsonWriter json{data};
    json.begin_object().field("problem", problem).key("runs").begin_array();
    for (const SearchLog& run : runs) {
        write_run(json, run, origin_of(runs));
    }
    json.end_array().end_object();
    // Without this character, no label can end the script or open a comment.
    return boost::replace_first_copy(std::string{replay_template}, R"({"problem": "", "runs": []})",
                                     boost::replace_all_copy(data, "<", "\\u003c"));
}

} // namespace forage::plugin::detail
