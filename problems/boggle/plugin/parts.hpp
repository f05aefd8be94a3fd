// What the plugin's files share.
#pragma once

#include <forage/boggle/formats.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/plugin.hpp>
#include <forage/plugin/svg.hpp>

namespace forage::boggle::detail {

/// Appends the options that `board_format` and `load_dictionary` read.
std::vector<plugin::Option> with_shared_options(std::vector<plugin::Option> options);

BoardFormat board_format(const plugin::Invocation& call);
Dictionary load_dictionary(const plugin::Invocation& call);
bool may_be_board(std::string_view argument);

plugin::Verb solve_verb();

/// Draws the board with the path of a word, which may be empty; a large board only around that path.
[[nodiscard]] plugin::Svg draw_word(const Board& board, const Word& word, std::string caption);

} // namespace forage::boggle::detail
