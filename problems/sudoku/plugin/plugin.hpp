#pragma once

#include <forage/plugin.hpp>
#include <forage/plugin/svg.hpp>
#include <forage/sudoku/formats.hpp>

#include <cstdint>
#include <functional>
#include <string_view>

namespace forage::sudoku {

plugin::Plugin make_plugin();

namespace detail {

/// A recording shows the plain problem, up to this many solutions, also where the tuned solver gives the answer.
void explore_assignments(plugin::Query& query, const Board& givens, std::uint64_t most_solutions);

/// The `FILE` argument may be a puzzle itself.
plugin::Input open_puzzles(const plugin::Invocation& call);

/// Each puzzle gets an answer. One that cannot be read, or whose answer throws `ConflictError`, is `invalid`.
void answer_each_board(plugin::Invocation& call,
                       const std::function<void(const SpeltBoard&, const plugin::Entry&, plugin::Query&)>& answer);

plugin::Option format_option();

/// Returns what `format_option` asks for. The default is a grid on a terminal and a line elsewhere.
std::string board_format(const plugin::Invocation& call);

/// With `--json`, the board is always one line, in the field `name`.
void write_board(plugin::Query& query, std::string_view format, std::string_view name, const SpeltBoard& spelt);

/// The givens are bold on shaded squares, and what `filled` adds to them is blue.
[[nodiscard]] plugin::Svg draw_board(const Board& givens, const Board& filled, Symbols symbols = Symbols::from_one);

void check_board(const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query);
void hint_at_board(const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query);
void explain_board(const SpeltBoard& puzzle, const plugin::Entry& entry, plugin::Query& query);

plugin::Verb generate_verb();
plugin::Verb print_verb();
plugin::Verb play_verb();

} // namespace detail
} // namespace forage::sudoku
