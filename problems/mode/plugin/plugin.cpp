#include <forage/mode/formats/table.hpp>
#include <forage/plugin.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/strings.hpp>

#include <algorithm>

namespace forage::mode {
namespace {

void write_json_grid(plugin::JsonWriter json, const Table& table) {
    json.key("grid").begin_array();
    auto cell = table.cells.cells().begin();
    for (std::size_t row = 0; row < table.cells.rows(); ++row) {
        json.begin_array();
        for (std::size_t col = 0; col < table.cells.cols(); ++col) {
            const Value& value = table.values[*cell++];
            if (value.is_text) {
                json.value(value.text);
            } else {
                json.raw(value.text);
            }
        }
        json.end_array();
    }
    json.end_array();
}

// Any text is a grid of one cell, so a mistyped file name must not pass for one.
bool is_typed_grid(std::string_view argument) {
    const auto has_any = [&](std::string_view marks) {
        return argument.find_first_of(marks) != std::string_view::npos;
    };
    const std::string_view ending = argument.substr(argument.rfind('.') + 1);
    const bool has_extension = has_any(".") && !ending.empty() && std::ranges::all_of(ending, text::is_letter);
    const bool has_lists = text::looks_like_nested_lists(argument) || argument.find("[[") != std::string_view::npos;
    const bool is_one_row = has_any(",") && !has_any("/;");
    return has_any("\n") || (!has_extension && (has_lists || is_one_row));
}

void solve(plugin::Invocation& call) {
    const auto skip_rows =
        call.has("skip-rows") ? std::optional{static_cast<std::size_t>(call.integer("skip-rows"))} : std::nullopt;
    Table table = read_table(call.open_or_literal("FILE", is_typed_grid).lines(), skip_rows);
    detail::replace_with_modes(table.cells);
    call.answer([&](plugin::Query& query) {
        if (query.wants_json()) {
            write_json_grid(query.json(), table);
        } else {
            // A file or a pipe gets the cells as they are, since the answer is data.
            write_table(table, [&](std::string_view piece) {
                query.write(call.is_terminal() ? text::printable(piece, "\n\t") : piece);
            });
        }
    });
}

} // namespace

plugin::Plugin make_plugin() {
    return {
        .name = "mode",
        .summary = "replace each cell of a grid with the most frequent value around it",
        .description = "A cell's neighbourhood is itself and the up to eight cells around it. On a tie a cell\n"
                       "keeps its value if it can, and otherwise takes the first of the tied in reading order.\n"
                       "The grid is CSV (comma, semicolon, tab, bar or blank separated, with no header) or\n"
                       "nested lists in JSON or Python spelling. The answer has the form of the input.",
        .verbs = {
            {.summary = "print the grid of modes",
             .example = "echo '[[1, 1, 2], [1, 2, 1]]' | forage mode",
             .arguments = {{.name = "FILE", .help = "the grid, or a file that holds it", .kind = plugin::Kind::file}},
             .options = {{.name = "skip-rows", .value_name = "N", .help = "drop the first N lines, such as a header"}},
             .run = solve,
             .searches = false,
             .unused_options = {"color"}}}};
}

} // namespace forage::mode
