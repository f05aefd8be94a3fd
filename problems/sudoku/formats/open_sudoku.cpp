#include <forage/sudoku/formats/scanner.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace forage::sudoku::detail {

void split_open_sudoku(text::LineReader& lines, const BoardTextHandler& handle) {
    constexpr std::size_t largest_file = std::size_t{64} << 20U;
    std::size_t line = lines.line_number() + 1;
    const std::string content = lines.read_rest(largest_file);
    pugi::xml_document document;
    const auto parsed = document.load_buffer(content.data(), content.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        const std::size_t offset = std::min(static_cast<std::size_t>(parsed.offset), content.size() - 1);
        throw text::error_at(lines.source(), content, offset, std::string{"bad XML: "} + parsed.description(), line);
    }
    if (!document.child("opensudoku")) {
        throw text::InputError{lines.source(), line, "this XML has no <opensudoku> element"};
    }
    auto counted = content.begin();
    const auto take_game = [&](const pugi::xml_node& game) {
        const auto start = content.begin() + game.offset_debug();
        line += static_cast<std::size_t>(std::count(counted, start, '\n'));
        counted = start;
        handle(game.attribute("data").as_string(game.attribute("cells_data").value()), line);
    };
    for (const pugi::xml_node& root : document.children("opensudoku")) {
        for (const pugi::xml_node& child : root.children()) {
            if (std::string_view{child.name()} == "game") {
                take_game(child);
            }
            for (const pugi::xml_node& game : child.children("game")) { // Those of a folder.
                take_game(game);
            }
        }
    }
}

std::optional<Board> read_open_sudoku_cells(std::string_view data) {
    constexpr std::size_t squares = 81;
    constexpr std::size_t most_fields = 8 * squares;
    if (text::take_word(data) != "version:" || text::take_word(data).empty() || std::ranges::count(data, '|') < 2 ||
        text::trim(data).find('\n') != std::string_view::npos) {
        return std::nullopt;
    }
    std::vector<std::string_view> fields;
    while (!data.empty() && fields.size() <= most_fields) {
        const std::string_view field = data.substr(0, data.find('|'));
        data.remove_prefix(std::min(field.size() + 1, data.size()));
        if (!text::trim(field).empty()) { // Version 2 doubles the bar after pencil marks.
            fields.push_back(text::trim(field));
        }
    }
    // Each version adds fields between a square's value and its last, which is 0 for a given.
    const std::size_t stride = fields.size() / squares;
    if (stride < 3 || fields.size() % squares != 0) {
        throw text::InputError{"this OpenSudoku game is damaged: its data does not make 81 squares"};
    }
    std::vector<std::uint8_t> givens;
    for (std::size_t first = 0; first < fields.size(); first += stride) {
        const std::string_view value = fields[first];
        const std::string_view editable = fields[first + stride - 1];
        if (value.size() != 1 || !text::is_digit(value[0]) || (editable != "0" && editable != "1")) {
            throw text::InputError{"this OpenSudoku game is damaged at square " + std::to_string(givens.size() + 1)};
        }
        givens.push_back(static_cast<std::uint8_t>(editable == "0" ? value[0] - '0' : 0));
    }
    return Board{givens};
}

} // namespace forage::sudoku::detail
