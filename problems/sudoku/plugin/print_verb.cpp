#include <forage/sudoku/check.hpp>
#include <forage/sudoku/plugin/plugin.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace forage::sudoku::detail {
namespace {

struct PrintedPuzzle {
    std::uint64_t index = 0;
    SpeltBoard givens;
    Board solution;
    Difficulty difficulty = Difficulty::easy;
};

// A sheet is narrower than A4 and shorter than Letter. The page has no margin, so a browser adds no header of its own.
constexpr std::string_view booklet_style = R"(
@page { margin: 0 }
body { margin: 0; color: #1f2937; font: 11pt Helvetica, Arial, sans-serif }
section { box-sizing: border-box; width: 208mm; height: 276mm; margin: 0 auto; padding: 15mm 15mm 9mm;
  display: flex; flex-direction: column; background: #fff }
section + section { break-before: page }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm; margin: 0 2.5mm;
  padding-bottom: 2mm; border-bottom: 0.3mm solid }
h1 { margin: 0; font: bold 19pt/1.25 Georgia, "Times New Roman", serif; overflow-wrap: anywhere }
header span, figcaption span { color: #4b5563; font-size: 0.8em; letter-spacing: 0.12em; text-transform: uppercase }
footer { color: #4b5563; font-size: 9pt; text-align: center }
.grids { flex: 1; min-height: 0; display: grid; place-items: center; padding: 2mm 0;
  grid-template: repeat(var(--rows), 1fr) / repeat(var(--columns), 1fr) }
.of-1 { --rows: 1; --columns: 1; --side: 178mm; font-size: 15pt }
.of-2 { --rows: 2; --columns: 1; --side: 104mm; font-size: 12pt }
.of-4 { --rows: 2; --columns: 2; --side: 87mm }
.of-6 { --rows: 3; --columns: 2; --side: 68mm; font-size: 10pt }
.of-12 { --rows: 4; --columns: 3; --side: 51mm; font-size: 9pt }
figure { width: var(--side); margin: 0 }
figcaption { display: flex; justify-content: space-between; align-items: baseline; padding: 0 3% }
svg { display: block; width: 100%; height: auto }
@media screen {
  body { background: #e5e7eb }
  section { margin: 8mm auto; box-shadow: 0 1mm 4mm #0003 }
}
)";

std::string figure_of(const PrintedPuzzle& puzzle, std::size_t number, bool is_solved) {
    const auto& [givens, symbols] = puzzle.givens;
    return fmt::format("<figure>\n<figcaption><b>{} {}</b> <span>{}</span></figcaption>\n{}</figure>\n",
                       is_solved ? "Solution" : "Puzzle", number, name_of(puzzle.difficulty),
                       draw_board(givens, is_solved ? puzzle.solution : givens, symbols).document());
}

/// The document needs no other file, and each of its sheets fits both A4 and Letter.
std::string to_html(const std::vector<PrintedPuzzle>& puzzles, const plugin::Invocation& call) {
    const std::string title = plugin::as_xml_text(text::printable(call.value("title")));
    // A long title wraps, and shrinks so that even in the widest capitals it leaves the grids their room.
    const double points =
        std::min(19.0, std::sqrt(7000.0 / static_cast<double>(text::count_characters(call.value("title")) + 1)));
    std::string html = fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                                   "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n",
                                   title, booklet_style);
    std::size_t page = 0;
    const auto add_sheets = [&](std::size_t per_page, bool is_solved) {
        for (std::size_t first = 0; first < puzzles.size(); first += per_page) {
            html += fmt::format("<section>\n<header><h1 dir=\"auto\" style=\"font-size: {:.1f}pt\">{}</h1>{}</header>\n"
                                "<div class=\"grids of-{}\">\n",
                                points, title, is_solved ? "<span>Solutions</span>" : "", per_page);
            for (std::size_t index = first; index < std::min(first + per_page, puzzles.size()); ++index) {
                html += figure_of(puzzles[index], index + 1, is_solved);
            }
            html += fmt::format("</div>\n<footer>{}</footer>\n</section>\n", ++page);
        }
    };
    add_sheets(static_cast<std::size_t>(call.integer("per-page")), false);
    if (call.has("solutions")) { // They are only looked up, so they are as small as their digits allow.
        const auto is_large = [](const PrintedPuzzle& puzzle) { return puzzle.solution.size() > 9; };
        add_sheets(std::ranges::any_of(puzzles, is_large) || puzzles.size() <= 6 ? 6 : 12, true);
    }
    html += "</body>\n</html>\n";
    return html;
}

void run_print(plugin::Invocation& call) {
    const std::string& path = call.value("out");
    std::mutex mutex;
    std::vector<PrintedPuzzle> admitted;
    answer_each_board(call, [&](const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query) {
        explore_assignments(query, puzzle.board, 2);
        const Diagnosis diagnosis = check(puzzle.board, query.options());
        if (!query.record(diagnosis) && diagnosis.status != Status::no_solution) {
            return;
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
        const std::scoped_lock lock{mutex};
        admitted.push_back({entry.index, puzzle, diagnosis.solution, *diagnosis.difficulty});
    });
    if (admitted.empty()) {
        call.note(fmt::format("{} is not written: there is no puzzle to print", text::printable(path)));
        return;
    }
    std::ranges::sort(admitted, {}, &PrintedPuzzle::index); // Workers finish in any order.
    call.write_file("out", to_html(admitted, call));
    call.note(fmt::format("{} has {} puzzle{}; open it in a browser to print it", text::printable(path),
                          admitted.size(), admitted.size() == 1 ? "" : "s"));
    if (text::to_lower(path).ends_with(".pdf")) {
        call.note(text::printable(path) + " holds HTML, whatever its name says; end the name in .html, and let the "
                                          "browser print it to a PDF");
    }
}

} // namespace

plugin::Verb print_verb() {
    return {.name = "print",
            .summary = "write the puzzles as a booklet that a browser prints on A4 or Letter",
            .example = "forage sudoku generate -n 8 | forage sudoku print --out book.html --solutions",
            .options = {{.name = "out",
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
                        {.name = "title",
                         .value_name = "TEXT",
                         .help = "the heading of each page",
                         .default_value = "Sudoku"}},
            .run = run_print};
}

} // namespace forage::sudoku::detail
