#pragma once

// The default answer for any problem: the cost and the path.

#include <forage/plugin/invocation.hpp>
#include <forage/plugin/query.hpp>

#include <string>

namespace forage::plugin {

/// Writes a solved result's `cost` and `path`. People see each state's `describe()`, or else its JSON.
template <class State, class Cost>
void write_path(Query& query, const Result<State, Cost>& result) {
    if (!result) {
        return;
    }
    if (query.wants_json()) {
        query.json().field("cost", result.cost).field("path", result.path);
        return;
    }
    std::string shown;
    if (const auto& cost = query.context_->found.cost; cost && query.context_->found.is_cost_scaled) {
        query.print("cost {}\n", static_cast<double>(*cost));
    } else if constexpr (std::is_arithmetic_v<Cost>) {
        query.print("cost {}\n", result.cost);
    } else {
        JsonWriter{shown}.value(result.cost);
        query.print("cost {}\n", shown);
    }
    if (const auto bound = query.bound(); bound && !query.context_->found.is_unproved()) {
        query.write("no path is better\n");
    } else if (bound) {
        query.print("not proved best; the bound is {}\n", static_cast<double>(*bound));
    }
    const std::vector<std::string>& labels = query.context_->found.labels;
    const std::vector<std::string>& actions = query.context_->found.actions;
    for (std::size_t step = 0; step < result.path.size(); ++step) {
        if (labels.size() == result.path.size()) {
            shown = text::printable(labels[step], "\n");
        } else {
            JsonWriter{shown = ""}.value(result.path[step]);
        }
        const bool has_action = step > 0 && actions.size() + 1 == result.path.size();
        query.print("{}{}\n", shown, has_action ? " by " + actions[step - 1] : "");
    }
}

/// Searches a problem with the chosen algorithm, and answers with the cost and the path.
template <detail::MeantAsProblem P>
void answer_with_path(Invocation& invocation, const P& problem) {
    invocation.answer([&problem](Query& query) { write_path(query, query.search(problem)); });
}

} // namespace forage::plugin
