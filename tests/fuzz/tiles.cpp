#include "targets.hpp"

#include <forage/tiles/formats.hpp>
#include <forage/tiles/formats/parts.hpp>
#include <forage/tiles/search/pattern_table.hpp>

#include <sstream>

namespace forage::fuzz {
namespace {

using text::LineReader;

void read_tiles_board(std::string_view bytes) {
    accepts([&] { return tiles::parse_size(bytes); });
    accepts([&] { return tiles::parse_board(bytes, tiles::parse_size("2x3")); });
    accepts([&] { return tiles::parse_board(bytes); });
    auto lines = LineReader::from_string(bytes);
    const auto size = has_option(bytes, 0) ? std::optional{tiles::Size{2, 3}} : std::nullopt;
    while (const auto board = tiles::detail::next_board(lines, size)) {
        accepts([&] { return tiles::is_solvable(tiles::parse_board(board->text, size), tiles::Goal::blank_last); });
    }
}

void read_cached_table(std::string_view bytes) {
    constexpr tiles::Size size{2, 2};
    const tiles::detail::Pattern pattern = tiles::detail::patterns_for(size).front();
    tiles::detail::PatternTable table{size, pattern};
    std::istringstream file{std::string{bytes}};
    const bool is_intact = table.read(file);
    const std::string moves(table.moves(), table.moves() + tiles::detail::placements_of(size, pattern));
    require(!is_intact || bytes.starts_with(moves), "a table is what its file holds");
    require(is_intact || moves == std::string(moves.size(), '\0'), "a refused table is left empty");
}

const Targets tiles_targets{{"tiles-board", read_tiles_board}, {"tiles-cache", read_cached_table}};

} // namespace
} // namespace forage::fuzz
