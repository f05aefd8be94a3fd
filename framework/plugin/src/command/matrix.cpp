// A matrix is a numbered batch of rows. Each worker turns its row from JSON into a line of the table.

#include <forage/plugin/invocation.hpp>

#include "output/json_parts.hpp"
#include "session.hpp"

#include <forage/text/fields.hpp>

namespace forage::plugin {

namespace {

char separator(const detail::Settings& settings) { return settings.csv ? ',' : '\t'; }

void append_name(std::string& line, const std::string& name, const detail::Settings& settings) {
    if (settings.csv) {
        text::append_csv_text(line, settings.terminal ? text::printable(name) : name);
    } else {
        line += text::printable(name);
    }
}

std::string row_of(const std::string& origin, const detail::QueryContext& context, const detail::Settings& settings) {
    std::string line;
    line.reserve(context.answer.size());
    append_name(line, origin, settings);
    line += separator(settings);
    const std::string_view costs = detail::find_member(context.answer, "costs");
    // Empty cells would claim that there is no route.
    if (costs.empty() || (!context.found.outcome && context.found.outcome.status != Status::no_solution)) {
        return line + detail::describe_status(context.found);
    }
    for (const char byte : detail::inside(costs)) {
        if (byte == ',') {
            line += separator(settings);
        } else if (byte != 'n' && byte != 'u' && byte != 'l') {
            line += byte;
        } else if (byte == 'n' && !settings.csv) {
            line += '-';
        }
    }
    return line;
}

} // namespace

void Invocation::answer_matrix(std::span<const std::string> origins, std::span<const std::string> destinations,
                               const SolverFactory& make_solver) {
    detail::Settings& settings = session_->settings;
    const bool is_table = settings.compared.empty() && (settings.csv || !settings.json);
    settings.json &= !is_table;
    if (is_table && !session_->is_follower()) {
        std::string header;
        for (const std::string& name : destinations) {
            append_name(header += separator(settings), name, settings);
        }
        session_->printer.finish_csv();
        session_->printer.write(header + '\n');
    }
    answer_numbered(origins.size(), [&]() -> Solver {
        return [&, solve = make_solver()](const Entry& entry, Query& query) {
            query.json().field("from", origins[entry.index]);
            query.keep_fields();
            solve(entry, query);
            if (is_table) {
                query.context_->answer = row_of(origins[entry.index], *query.context_, settings);
            }
        };
    });
}

} // namespace forage::plugin
