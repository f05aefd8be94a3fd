// What the plugin's files share.
#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/dictionary.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/plugin/declaration.hpp>
#include <forage/plugin/query.hpp>
#include <forage/plugin/svg.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace forage::boggle::detail {

/// Appends the options that `load_dictionary` reads.
std::vector<plugin::Option> with_word_list_options(std::vector<plugin::Option> options);

Dictionary load_dictionary(const plugin::Invocation& call);

struct Listing {
    bool by_score = false; ///< longer words come first, and people see their points
    bool with_paths = false;
    std::optional<std::size_t> top{}; ///< only so many words are listed
};

/// The count and the score are the whole board's, however few words are listed.
void write_words(plugin::Query& query, const Board& board, const Words& found, const Listing& listing);

/// Returns "46 words, score 57".
[[nodiscard]] std::string summary_of(const Words& found, std::size_t shown);

/// Returns " 0,0 1,0 1,1".
[[nodiscard]] std::string cells_of(const Word& word);

plugin::Verb roll_verb();
plugin::Verb optimize_verb();

/// Draws the board with the path of a word, which may be empty; a large board only around that path.
[[nodiscard]] plugin::Svg draw_word(const Board& board, const Word& word, std::string caption);

} // namespace forage::boggle::detail
