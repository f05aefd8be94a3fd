#include <forage/sudoku/check.hpp>
#include <forage/sudoku/plugin/booklet.hpp>
#include <forage/sudoku/plugin/plugin.hpp>

#include <map>
#include <mutex>

namespace forage::sudoku::detail {
namespace {

std::optional<PrintedPuzzle> admit(const SpeltBoard& puzzle, plugin::Query& query) {
    explore_assignments(query, puzzle.board, 2);
    const Diagnosis diagnosis = check(puzzle.board, query.options());
    if (!query.record(diagnosis) && diagnosis.status != Status::no_solution) {
        return std::nullopt;
    }
    if (!diagnosis.difficulty) {
        throw text::InputError{fmt::format("this puzzle has {}, so it is left out; 'forage sudoku check' says more",
                                           diagnosis ? "several solutions" : "no solution")};
    }
    if (query.wants_json()) {
        query.json().field("difficulty", name_of(*diagnosis.difficulty));
    } else {
        query.print("{}\n", name_of(*diagnosis.difficulty));
    }
    return PrintedPuzzle{puzzle, diagnosis.solution, *diagnosis.difficulty};
}

void run_print(plugin::Invocation& call) {
    const std::string& path = call.value("out");
    Booklet booklet{.title = call.value("title"),
                    .per_page = static_cast<std::size_t>(call.integer("per-page")),
                    .has_solutions = call.has("solutions")};
    std::mutex mutex;
    std::map<std::uint64_t, PrintedPuzzle> admitted; // Workers finish in any order.
    answer_each_board(call, [&](const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query) {
        if (const auto printed = admit(puzzle, query)) {
            const std::scoped_lock lock{mutex};
            admitted.emplace(entry.index, *printed);
        }
    });
    if (admitted.empty()) {
        call.note(fmt::format("{} is not written: there is no puzzle to print", text::printable(path)));
        return;
    }
    for (const auto& [index, puzzle] : admitted) {
        booklet.puzzles.push_back(puzzle);
    }
    call.write_file("out", to_html(booklet));
    call.note(fmt::format("{} has {} puzzle{}; open it in a browser to print it", text::printable(path),
                          admitted.size(), admitted.size() == 1 ? "" : "s"));
    if (text::to_lower(path).ends_with(".pdf")) {
        call.note(text::printable(path) + " holds HTML, whatever its name says; end the name in .html, and let the "
                                          "browser print it to a PDF");
    }
}

} // namespace

plugin::Verb print_verb() {
    return puzzle_verb(
        {.name = "print",
         .summary = "write the puzzles as a booklet that a browser prints on A4 or Letter",
         .example = "forage sudoku generate -n 8 | forage sudoku print --out book.html --solutions",
         .options =
             {{.name = "out",
               .value_name = "FILE",
               .help = "the HTML file to write",
               .kind = plugin::Kind::file,
               .required = true,
               .role = plugin::Option::Role::output},
              {.name = "per-page",
               .value_name = "N",
               .help = "how many puzzles a page holds",
               .default_value = "4",
               .choices = {"1", "2", "4", "6"}},
              {.name = "solutions", .help = "add the solutions at the back", .kind = plugin::Kind::flag},
              {.name = "title", .value_name = "TEXT", .help = "the heading of each page", .default_value = "Sudoku"}},
         .run = run_print});
}

} // namespace forage::sudoku::detail
