#include <forage/plugin.hpp>
#include <forage/search_series.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/tiles/formats/parts.hpp>
#include <forage/tiles/search/in_place.hpp>
#include <forage/tiles/tiles.hpp>

#include <algorithm>
#include <map>

namespace forage::tiles {
namespace {

using plugin::Idastar;

/// These are all but IDA*, which has problem types of its own.
using CopyingAlgorithms =
    plugin::Algorithms<plugin::Astar, plugin::Dijkstra, plugin::Bfs, plugin::Dfs, plugin::Iddfs, plugin::Bidirectional,
                       plugin::Greedy, plugin::WeightedAstar, plugin::Beam, plugin::Anytime>;

/// Up to here, tables save no time worth having.
constexpr unsigned most_cells_without_tables = 9;

/// Tells a board, even a mistyped one, from the name of a file that does not exist.
bool is_like_a_board(std::string_view argument) {
    return text::looks_like_nested_lists(argument) ||
           std::ranges::count_if(argument, text::is_digit) > 2 * std::ranges::count_if(argument, text::is_letter);
}

Solution search_with(const Board& board, const Estimator& estimator, plugin::Query& query) {
    const std::size_t held = estimator.table_bytes();
    const auto search = [&](const auto& puzzle, auto algorithms) {
        const auto result = query.search(puzzle, algorithms, remaining_limits(query.options(), {}, held));
        query.record({result.status, result.limit, {.peak_memory = result.stats.peak_memory + held}});
        return to_solution(puzzle, result);
    };
    if (query.algorithm() == Idastar::name) {
        return detail::with_in_place_puzzle(
            board, estimator, [&](const auto& puzzle) { return search(puzzle, plugin::Algorithms<Idastar>{}); });
    }
    return board.size.cells() <= max_packed_cells ? search(Puzzle<PackedCells>{board, estimator}, CopyingAlgorithms{})
                                                  : search(Puzzle<Cells>{board, estimator}, CopyingAlgorithms{});
}

Solution solve_query(const Board& board, std::optional<Heuristic> heuristic, Solver& solver, plugin::Query& query) {
    // Only the solver knows when tables become worth their time.
    if (!heuristic && board.size.cells() > most_cells_without_tables && query.algorithm() == Idastar::name &&
        !query.wants_explored()) {
        Solution solution = solver.solve(board, query.options(), heuristic);
        query.record(solution);
        query.record_cost(static_cast<long double>(solution.moves.size()), Idastar::guarantee);
        return solution;
    }
    const auto prepared = solver.prepare(board.size, heuristic.value_or(Heuristic::conflict), query.options());
    return query.record(prepared) ? search_with(board, *prepared.estimator, query) : Solution{prepared};
}

void write_moves(const std::vector<int>& moves, plugin::Query& query) {
    if (query.wants_json()) {
        query.omit_actions();
        query.json().field("cost", moves.size()).field("moves", moves);
        return;
    }
    query.print("{} {}{}", moves.size(), moves.size() == 1 ? "move" : "moves", moves.empty() ? "" : ":");
    for (const int tile : moves) {
        query.print(" {}", tile);
    }
}

void run_tiles(plugin::Invocation& call) {
    const Goal goal = call.value("goal") == "blank-first" ? Goal::blank_first : Goal::blank_last;
    const std::map<std::string, std::optional<Heuristic>> heuristics{
        {"auto", {}}, {"manhattan", Heuristic::manhattan}, {"conflict", Heuristic::conflict}, {"pdb", Heuristic::pdb}};
    const std::optional<Heuristic> heuristic = heuristics.at(call.value("heuristic"));
    const auto size = call.has("size") ? std::optional{call.parse("size", parse_size)} : std::nullopt;
    Solver solver{goal, default_cache_folder()};
    const auto answer = [&](const plugin::Entry& entry, plugin::Query& query) {
        const Board board = parse_board(entry.text, size);
        if (!is_solvable(board, goal)) {
            query.record(Status::no_solution);
            if (query.wants_explored()) {
                query.show_path({{.label = detail::draw_cells(board.cells, board.size)}});
            }
        } else if (const Solution solution = solve_query(board, heuristic, solver, query)) {
            write_moves(solution.moves, query);
        }
    };
    const auto split = [&](text::LineReader& lines, plugin::Entries& entries) {
        while (const auto board = detail::next_board(lines, size)) {
            if (board->fault.empty()) {
                entries.add(board->text, board->line);
            } else {
                entries.reject(text::InputError{board->fault}, board->line);
            }
        }
    };
    call.answer_each(call.open_or_literal("FILE", is_like_a_board), [&]() -> plugin::Solver { return answer; }, split);
}

} // namespace

plugin::Plugin make_plugin() {
    std::vector<std::string> algorithms = CopyingAlgorithms::names();
    algorithms.emplace(algorithms.begin(), Idastar::name);
    const plugin::Verb solve{
        .summary = "print the tiles to slide, for each board",
        .example = "forage tiles '8 6 7 2 5 4 3 0 1'\n"
                   "forage tiles '3 1 2 4 0 5' --size 2x3 --goal blank-first",
        .arguments = {{.name = "FILE", .help = "a file of boards, or one board; standard input when left out"}},
        .options = {{.name = "size", .value_name = "RxC", .help = "rows and columns, up to 5x5; square when left out"},
                    {.name = "goal",
                     .value_name = "GOAL",
                     .help = "where the blank ends",
                     .default_value = "blank-last",
                     .choices = {"blank-last", "blank-first"}},
                    {.name = "heuristic",
                     .value_name = "NAME",
                     .help = "the estimate of the moves left",
                     .default_value = "auto",
                     .choices = {"auto", "manhattan", "conflict", "pdb"}}},
        .algorithms = algorithms,
        .run = run_tiles,
        .unused_options = {"color"}};
    return {.name = "tiles",
            .summary = "solve sliding-tile puzzles in the fewest moves",
            .description = "A board is its numbers, with 0 for the blank: all on one line, or a line for each row.",
            .verbs = {solve}};
}

} // namespace forage::tiles
