#include <forage/sudoku/assignments.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/solve.hpp>

namespace forage::sudoku::detail {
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

} // namespace

plugin::Verb solve_verb() {
    return puzzle_verb({.name = "solve",
                        .summary = "print one solution of each puzzle",
                        .example = with_sample_puzzle("forage sudoku "),
                        .options = {format_option(), plugin::svg_option("draw the first puzzle with its solution")},
                        .algorithms = {"bfs"},
                        .run = run_solve});
}

plugin::Verb count_verb() {
    return puzzle_verb(
        {.name = "count",
         .summary = "count the solutions of each puzzle; a + marks a count that stopped at the limit",
         .example = with_sample_puzzle("forage sudoku count --limit 2 "),
         .options =
             {{.name = "limit", .value_name = "N", .help = "stop at this many solutions", .default_value = "1000000"}},
         .run = run_count});
}

} // namespace forage::sudoku::detail
