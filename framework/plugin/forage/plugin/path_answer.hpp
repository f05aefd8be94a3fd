#pragma once

// The default answer for any problem: the cost and the path.

#include <forage/plugin/invocation.hpp>
#include <forage/plugin/query.hpp>

namespace forage::plugin {

/// Writes a solved result's `cost` and `path`. People see each state's `describe()`, or else its JSON.
template <class State, class Cost>
void write_path(Query& query, const Result<State, Cost>& result) {
    static_cast<void>(&detail::writes_paths<State>);
    if (!result) {
        return;
    }
    if (query.wants_json()) {
        query.json().field("cost", result.cost).field("path", result.path);
        return;
    }
    const detail::Findings& found = query.context_->found;
    if (found.cost && found.is_cost_scaled) {
        query.print("cost {}\n", static_cast<double>(*found.cost));
    } else if constexpr (std::is_arithmetic_v<Cost>) {
        query.print("cost {}\n", result.cost);
    } else {
        query.print("cost {}\n", JsonWriter::try_format(result.cost));
    }
    if (found.bound && found.is_unproved()) {
        query.print("not proved best; the bound is {}\n", static_cast<double>(*found.bound));
    } else if (found.bound) {
        query.write("no path is better\n");
    }
    for (std::size_t step = 0; step < result.path.size(); ++step) {
        const bool has_label = found.labels.size() == result.path.size();
        const bool has_action = step > 0 && found.actions.size() + 1 == result.path.size();
        query.write(has_label ? text::printable(found.labels[step], "\n") : JsonWriter::try_format(result.path[step]));
        query.write(has_action ? " by " + found.actions[step - 1] + '\n' : "\n");
    }
}

/// Searches a problem with the chosen algorithm, and answers with the cost and the path.
template <detail::MeantAsProblem P>
void answer_with_path(Invocation& invocation, const P& problem) {
    invocation.answer([&problem](Query& query) { write_path(query, query.search(problem)); });
}

} // namespace forage::plugin
