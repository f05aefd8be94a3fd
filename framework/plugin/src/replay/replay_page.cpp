// page/model.js describes the JSON that this file writes.

#include "replay_page.hpp"

#include "replay_template.hpp"

#include <forage/plugin/json_writer.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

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

class RunWriter {
public:
    RunWriter(JsonWriter json, SearchLog::Point origin) : json_{json}, origin_{origin} {}

    void write(const SearchLog& run) {
        json_.begin_object().field("algorithm", run.algorithm).field("method", run.method.name);
        const SearchLog::Answer& answer = run.answer;
        json_.key("answer").begin_object().field("ending", answer.ending).field("cost", answer.cost);
        json_.field("expanded", answer.expanded).field("text", answer.text).end_object();
        json_.field("remarks", run.remarks).field("weight", run.method.weight).field("actions", run.actions);
        if (run.goal) {
            json_.field("goal", relative(*run.goal));
        }
        json_.field("targetName", run.scenery.target_name);
        json_.field("expansionCount", run.expansion_count).key("expanded").begin_array();
        for (const std::uint32_t node : run.expansions) {
            json_.value(run.states[run.nodes[node].state].label);
        }
        json_.end_array().field("expansions", run.expansions).field("ends", run.ends).key("states").begin_array();
        for (const Waypoint& state : run.states) {
            json_.begin_array().value(state.label).value(state.heuristic);
            if (state.position) {
                json_.value(relative(*state.position));
            }
            json_.end_array();
        }
        json_.end_array().field("informed", run.method.uses_heuristic).key("nodes").begin_array();
        for (const SearchLog::Node& node : run.nodes) {
            json_.array(node.state, or_minus_one(node.parent), node.cost, node.entered, or_minus_one(node.left),
                        int{node.is_backward});
        }
        json_.end_array();
        write_targets(run);
        write_terrain(run.terrain);
        json_.end_object();
    }

private:
    [[nodiscard]] SearchLog::Point relative(SearchLog::Point point) const {
        return {point[0] - origin_[0], point[1] - origin_[1]};
    }

    void write_targets(const SearchLog& run) {
        json_.key("targets").begin_array();
        for (const auto& [cost, places] : run.targets) {
            json_.begin_array().value(cost).begin_array();
            for (const SearchLog::Point& place : places) {
                json_.value(relative(place));
            }
            json_.end_array().end_array();
        }
        json_.end_array();
    }

    // Shades go by ratio, so that a few very dear cells hide no other difference.
    void write_terrain(const SearchLog::Terrain& terrain) {
        double least = std::numeric_limits<double>::max();
        double most = 0;
        for (const double cost : terrain.costs) {
            least = cost > 0 ? std::min(least, cost) : least;
            most = std::max(most, cost);
        }
        const double range = std::log(most) - std::log(least);
        std::vector<std::string> rows;
        for (std::size_t cell = 0; cell < terrain.costs.size(); ++cell) {
            const double cost = terrain.costs[cell];
            const double shade = cost > 0 && range > 0 ? 9 * (std::log(cost) - std::log(least)) / range : 0;
            rows.resize((cell / terrain.cols) + 1);
            rows.back() += cost > 0 ? static_cast<char>('0' + std::clamp(std::lround(shade), 0L, 9L)) : '#';
        }
        json_.key("terrain").begin_object().field("corner", relative(terrain.corner));
        json_.field("stride", terrain.stride).field("rows", rows).end_object();
    }

    JsonWriter json_;
    SearchLog::Point origin_;
};

} // namespace

std::string replay_page(std::string_view problem, std::span<const SearchLog> runs) {
    std::string data;
    JsonWriter json{data};
    json.begin_object().field("problem", problem).key("runs").begin_array();
    RunWriter writer{json, origin_of(runs)};
    for (const SearchLog& run : runs) {
        writer.write(run);
    }
    json.end_array().end_object();

    constexpr std::string_view empty_data = R"({"problem": "", "runs": []})";
    const std::size_t place = replay_template.find(empty_data);
    std::string page{replay_template.substr(0, place)};
    for (const char character : data) {
        // Without this character, no label can end the script or open a comment.
        page += character == '<' ? std::string_view{"\\u003c"} : std::string_view{&character, 1};
    }
    return page.append(replay_template.substr(place + empty_data.size()));
}

} // namespace forage::plugin::detail
