// A matrix is a numbered batch of rows. Each worker turns its row from JSON into a line of the table.

#include <forage/plugin/invocation.hpp>

#include "output/json_parts.hpp"
#include "session.hpp"

#include <forage/text/fields.hpp>

namespace forage::plugin {

namespace {

struct MatrixStyle {
    bool is_csv;
    bool is_terminal;

    [[nodiscard]] char separator() const { return is_csv ? ',' : '\t'; }

    void append_name(std::string& line, const std::string& name) const {
        if (is_csv) {
            text::append_csv_text(line, is_terminal ? text::printable(name) : name);
        } else {
            line += text::printable(name);
        }
    }

    [[nodiscard]] std::string header(std::span<const std::string> destinations) const {
        std::string line;
        for (const std::string& name : destinations) {
            append_name(line += separator(), name);
        }
        return line + '\n';
    }

    [[nodiscard]] std::string row(const std::string& origin, std::string_view answer,
                                  const detail::Findings& found) const {
        std::string line;
        line.reserve(answer.size());
        append_name(line, origin);
        const std::string_view costs = detail::find_member(answer, "costs");
        // Empty cells would claim that there is no route.
        if (costs.empty() || (!found.outcome && found.outcome.status != Status::no_solution)) {
            return line + separator() + detail::describe_status(found);
        }
        line += separator();
        for (const char byte : detail::inside(costs)) {
            if (byte == ',') {
                line += separator();
            } else if (byte != 'n' && byte != 'u' && byte != 'l') {
                line += byte;
            } else if (byte == 'n' && !is_csv) {
                line += '-';
            }
        }
        return line;
    }
};

} // namespace

void Invocation::answer_matrix(std::span<const std::string> origins, std::span<const std::string> destinations,
                               const SolverFactory& make_solver) {
    detail::Settings& settings = session_->settings;
    const bool is_table = settings.compared.empty() && (settings.csv || !settings.json);
    const MatrixStyle style{.is_csv = settings.csv, .is_terminal = settings.terminal};
    settings.json &= !is_table;
    if (is_table && !session_->is_follower()) {
        session_->printer.finish_csv();
        session_->printer.print({.output = style.header(destinations)});
    }
    answer_numbered(origins.size(), [&]() -> Solver {
        return [&, solve = make_solver()](const Entry& entry, Query& query) {
            query.json().field("from", origins[entry.index]);
            query.keep_fields();
            solve(entry, query);
            if (detail::QueryContext& context = *query.context_; is_table) {
                context.answer = style.row(origins[entry.index], context.answer, context.found);
            }
        };
    });
}

} // namespace forage::plugin
