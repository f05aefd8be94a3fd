#include <forage/sudoku/assignments.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/solve.hpp>

namespace forage::sudoku {
namespace detail {
namespace {

/// The plain problem may come to another solution first, or to none before the recording is full.
void show_solution(plugin::Query& query, const Board& givens, const Board& solution) {
    std::vector<plugin::Waypoint> path{{.label = Assignments::describe(givens)}};
    for (Board board = givens; const auto square = Assignments::tightest_square(board);) {
        board.set(*square, solution.at(*square));
        path.push_back({.label = Assignments::describe(board),
                        .cost = static_cast<double>(path.size()),
                        .action = fmt::format("{}={}", square_name(*square), board.at(*square))});
    }
    query.show_path(path);
}

std::optional<Board> solve_board(plugin::Query& query, const Board& givens) {
    if (query.algorithm() == plugin::Bfs::name) {
        const auto found = query.search(Assignments{givens}, plugin::Algorithms<plugin::Bfs>{});
        return found ? std::optional{found.path.back()} : std::nullopt;
    }
    explore_assignments(query, givens, 1);
    const Solution solution = solve(givens, query.options());
    if (solution && query.wants_explored()) {
        show_solution(query, givens, solution.board);
    }
    return query.record(solution) ? std::optional{solution.board} : std::nullopt;
}

void run_solve(plugin::Invocation& call) {
    const std::string format = board_format(call);
    plugin::Picture picture{call};
    answer_each_board(call, [&](const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query) {
        if (const auto solution = solve_board(query, puzzle.board)) {
            write_board(query, format, "solution", {*solution, puzzle.symbols});
            picture.draw([&] { return draw_board(puzzle.board, *solution, puzzle.symbols); }, entry);
        }
    });
    picture.save();
}

void run_count(plugin::Invocation& call) {
    const auto limit = static_cast<std::uint64_t>(call.integer("limit", 1));
    answer_each_board(call, [limit](const SpeltBoard& puzzle, const plugin::Entry& /*entry*/, plugin::Query& query) {
        explore_assignments(query, puzzle.board, limit);
        const Enumeration found = count(puzzle.board, limit, query.options());
        const bool finished = query.record(found) || found.status == Status::no_solution;
        const bool exact = finished && found.goals < limit;
        if (query.wants_json()) {
            query.json().field("count", found.goals).field("exact", exact);
        } else if (finished) {
            query.print("{}{}\n", found.goals, exact ? "" : "+");
        }
    });
}

std::vector<plugin::Verb> verbs() {
    const std::string sample = ".6.1.........7.5....364.91....2..49.9.64.57.2.48..7....54.263....2.9.........1.2.";
    const auto for_each_board = [](auto answer) {
        return [answer](plugin::Invocation& call) { answer_each_board(call, answer); };
    };
    std::vector<plugin::Verb> all{
        {.name = "solve",
         .summary = "print one solution of each puzzle",
         .example = "forage sudoku " + sample,
         .options = {format_option(), plugin::svg_option("draw the first puzzle with its solution")},
         .algorithms = {"bfs"},
         .run = run_solve},
        {.name = "count",
         .summary = "count the solutions of each puzzle; a + marks a count that stopped at the limit",
         .example = "forage sudoku count --limit 2 " + sample,
         .options =
             {{.name = "limit", .value_name = "N", .help = "stop at this many solutions", .default_value = "1000000"}},
         .run = run_count},
        {.name = "check",
         .summary = "say whether each puzzle has just one solution, and where to look if not",
         .example = "forage sudoku check " + sample,
         .run = for_each_board(check_board)},
        {.name = "hint",
         .summary = "give the steps that fill one more square, and keep the solution secret",
         .example = "forage sudoku hint " + sample,
         .run = for_each_board(hint_at_board)},
        {.name = "explain",
         .summary = "solve each puzzle step by step as a person would, and rate it",
         .example = "forage sudoku explain " + sample,
         .run = for_each_board(explain_board)},
        print_verb()};
    for (plugin::Verb& verb : all) {
        verb.arguments = {{.name = "FILE",
                           .help = "a file of puzzles, or one puzzle; standard input when left out",
                           .kind = plugin::Kind::file}};
        verb.algorithms.insert(verb.algorithms.begin(), "dfs");
        verb.unused_options = {"color"};
    }
    all.insert(all.end() - 1, generate_verb()); // Puzzles are made before they are printed.
    all.push_back(play_verb());
    return all;
}

} // namespace
} // namespace detail

plugin::Plugin make_plugin() {
    return {.name = "sudoku",
            .summary = "solve Sudoku puzzles and count their solutions",
            .description = "A puzzle is a line of 81 squares or a grid; 4x4 and 16x16 puzzles are read too.\n"
                           "An empty square is one of . 0 _ * - x. A file may hold any number of puzzles, and is read\n"
                           "by its content: lists, grids with borders, CSV, nested lists, .sdk, .ss, .sdm, OpenSudoku.",
            .verbs = detail::verbs()};
}

} // namespace forage::sudoku
