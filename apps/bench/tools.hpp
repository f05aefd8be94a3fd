#pragma once

#include <string>
#include <vector>

/// The parts of forage-bench, which run.sh calls. Solvers read standard input and print one answer a line.
namespace bench {

using Arguments = std::vector<std::string>;

/// REPORT COMMAND...: runs the command and adds its CPU seconds, wall seconds and peak KiB to the file REPORT.
void measure(const Arguments& arguments);

/// KIND SEED SIZE: prints a seeded input.
void make_input(const Arguments& arguments);

/// forage|hand JOB: one problem type, searched by the library or by a skilled hand loop.
void generic_search(const Arguments& arguments);

/// forage|hand JOB: the quickest route within a tank, or every best trade-off of time and fuel.
void budget_search(const Arguments& arguments);

/// forage|hand JOB: many small searches, by the library or by a careful loop over flat arrays.
void small_searches(const Arguments& arguments);

/// Backtracking on the cell with the fewest candidates.
void textbook_sudoku(const Arguments& arguments);

/// WORDS: scores 4x4 boards by a recursive walk of a 26-way trie.
void textbook_boggle(const Arguments& arguments);

/// IDA* on the 15-puzzle, in place, with an incremental Manhattan distance.
void textbook_tiles(const Arguments& arguments);

/// Anytime beam search for the cheapest tour of a matrix with time windows.
void textbook_tour(const Arguments& arguments);

/// MAP: Boost.Graph's A* on each query of a scenario.
void boost_grid(const Arguments& arguments);

/// FROM TO: Boost.Graph's Dijkstra on a DIMACS graph.
void boost_graph(const Arguments& arguments);

} // namespace bench
