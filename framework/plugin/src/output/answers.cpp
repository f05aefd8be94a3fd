#include "answers.hpp"

#include "json_parts.hpp"

#include <forage/plugin/json_writer.hpp>

#include <cmath>

namespace forage::plugin::detail {

namespace {

/// A solved answer names a limit only if that kept an optimisation from its proof.
std::string_view limit_name(const Findings& found) {
    const Outcome& outcome = found.outcome;
    const bool is_cut_short = outcome.status == Status::limit_reached || (outcome && found.is_unproved());
    return is_cut_short && outcome.limit != Limit::none ? name_of(outcome.limit) : "";
}

void write_stats(JsonWriter& json, const Findings& found) {
    const Stats& stats = found.outcome.stats;
    json.key("stats").begin_object().field("expanded", stats.expanded).field("generated", stats.generated);
    json.field("stored", stats.stored).field("peak_memory", stats.peak_memory);
    if (!found.stored_per_rank.empty()) {
        json.field("stored_per_rank", found.stored_per_rank).field("bytes_sent", found.bytes_sent);
    }
    json.field("seconds", stats.seconds).end_object();
}

} // namespace

std::string describe_status(const Findings& found) {
    std::string name{found.outcome && found.is_unproved() ? "not proved" : name_of(found.outcome.status)};
    std::ranges::replace(name, '_', ' ');
    const std::string_view limit = limit_name(found);
    return limit.empty() ? name : name.append(": ").append(limit);
}

void append_json_answer(std::string& output, QueryContext& context, bool names_algorithm, bool has_stats) {
    const Findings& found = context.found;
    std::string& fields = context.answer;
    JsonWriter json{fields};
    if (found.outcome && !found.actions.empty() && find_member(fields, "actions").empty()) {
        json.key("actions").begin_array();
        for (const std::string& action : found.actions) {
            json.raw(action);
        }
        json.end_array();
    }
    if (found.outcome && found.suboptimality) {
        json.field("suboptimality", *found.suboptimality);
    }
    if (found.bound && found.outcome.status != Status::no_solution && find_member(fields, "bound").empty()) {
        const bool is_whole = std::abs(*found.bound) < 9e18L && *found.bound == std::floor(*found.bound);
        is_whole ? json.field("bound", static_cast<std::int64_t>(*found.bound)) : json.field("bound", *found.bound);
        json.field("optimal", found.outcome && !found.is_unproved());
    }
    if (names_algorithm) {
        constexpr std::array guarantees{"least_cost", "fewest_steps", "none", "greatest_cost"};
        json.field("algorithm", context.algorithm);
        json.field("guarantee", guarantees.at(static_cast<std::size_t>(found.kept_guarantee())));
    }
    if (has_stats) {
        write_stats(json, found);
    }
    constexpr std::size_t most_frame_bytes = 64;
    output.reserve(output.size() + fields.size() + most_frame_bytes);
    output.append(R"({"status":")").append(name_of(found.outcome.status)).push_back('"');
    if (const std::string_view limit = limit_name(found); !limit.empty()) {
        output.append(R"(,"limit":")").append(limit).push_back('"');
    }
    if (!fields.empty() && fields.front() != ',') {
        output.push_back(',');
    }
    output.append(fields).append("}\n");
}

} // namespace forage::plugin::detail
