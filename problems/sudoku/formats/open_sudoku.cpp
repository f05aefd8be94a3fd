#include <forage/sudoku/formats/scanner.hpp>

#include <pugixml.hpp>

#include <utility>

namespace forage::sudoku::detail {
namespace {

/// The app exports a game as `version: N` and some fields for each square: its value first, and last a 0 for a given.
std::string givens_of_game(std::string_view data) {
    constexpr std::size_t squares = 81;
    if (const std::string_view whole = data; text::take_word(data) != "version:" || text::take_word(data).empty()) {
        return std::string{whole};
    }
    std::vector<std::string_view> fields;
    while (!data.empty() && fields.size() <= 8 * squares) {
        if (const std::string_view field = text::trim(text::take_until('|', data)); !field.empty()) {
            fields.push_back(field); // Version 2 doubles the bar after pencil marks.
        }
    }
    const std::size_t stride = fields.size() / squares;
    std::string givens;
    for (std::size_t first = 0; stride >= 3 && fields.size() % squares == 0 && first < fields.size(); first += stride) {
        const std::string_view editable = fields[first + stride - 1];
        if (fields[first].size() == 1 && text::is_digit(fields[first][0]) && (editable == "0" || editable == "1")) {
            givens += editable == "0" ? fields[first][0] : '.';
        }
    }
    return givens.size() == squares ? givens : "a damaged OpenSudoku game"; // The reader quotes words in its error.
}

} // namespace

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
    for (const pugi::xpath_node& found : document.select_nodes("/descendant::game")) {
        const pugi::xml_node game = found.node();
        const auto start = content.begin() + game.offset_debug();
        line += static_cast<std::size_t>(std::count(std::exchange(counted, start), start, '\n'));
        handle(givens_of_game(game.attribute("data").as_string(game.attribute("cells_data").value())), line);
    }
}

} // namespace forage::sudoku::detail
