#include "targets.hpp"

#include <forage/boggle/formats.hpp>

namespace forage::fuzz {
namespace {

void read_boggle_board(std::string_view bytes) {
    accepts([&] { return boggle::detail::parse_size(bytes); });
    accepts([&] { return boggle::read_board(bytes, {.size = boggle::Size{2, 3}}); });
    static_cast<void>(boggle::read_board(bytes, {.size = {}, .q_is_qu = has_option(bytes, 0)}));
}

void read_word_list(std::string_view bytes) {
    static_cast<void>(
        boggle::read_dictionary(bytes, {.keep_names = has_option(bytes, 0), .keep_accents = has_option(bytes, 1)}));
}

const Targets boggle_targets{{"boggle-board", read_boggle_board}, {"boggle-words", read_word_list}};

} // namespace
} // namespace forage::fuzz
