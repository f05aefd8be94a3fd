#include <forage/sudoku/formats/scanner.hpp>

#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::sudoku::detail {
namespace {

using Cells = std::vector<std::string_view>;

constexpr auto absent = std::string_view::npos;
constexpr char unreadable = '?';
constexpr std::size_t longest_row = 20;
constexpr std::size_t shortest_damaged_board = 65; // Any usual hash is shorter.

constexpr bool is_one_of(char character, std::string_view set) { return set.find(character) != absent; }
constexpr bool is_side(std::size_t count) { return count == 4 || count == 9 || count == 16; }

constexpr char symbol_of_character(char character) {
    if (text::is_digit(character) || character == '.') {
        return character;
    }
    const char lower = text::to_lower(character);
    if (lower >= 'a' && lower <= 'p') {
        return static_cast<char>(lower - 'a' + 'A');
    }
    return is_one_of(lower, "_*-x?") ? '.' : unreadable;
}

char symbol_of_cell(std::string_view cell) {
    constexpr std::array<std::string_view, 9> empty{"null", "NULL", "None", "NaN", "nan", "NA", "..", "--", "__"};
    if (cell.size() <= 1) {
        return cell.empty() ? ' ' : symbol_of_character(cell.front());
    }
    if (std::ranges::find(empty, cell) != empty.end()) {
        return '.';
    }
    // `007` is three squares, but a program may write one as `7.0` or `7.0e+00`.
    const bool is_one_number = cell.size() <= (cell.starts_with('-') ? 3U : 2U) || cell.ends_with("e+00") ||
                               (cell.size() <= 5 && cell.ends_with(".0"));
    const auto number =
        is_one_number && !cell.starts_with('.') && !cell.ends_with('.') ? text::parse_whole<int>(cell) : std::nullopt;
    if (!number || *number < -16 || *number > 16) {
        return unreadable;
    }
    // A negative number is a player's entry, so the puzzle has nothing there.
    return *number < 0 ? '.' : std::string_view{"0123456789ABCDEFG"}[static_cast<std::size_t>(*number)];
}

/// Drawing characters become ASCII. Offsets stay as they were.
std::string to_plain(std::string_view line) {
    std::string plain{line};
    for (std::size_t offset = 0; offset < plain.size(); ++offset) {
        if (static_cast<unsigned char>(plain[offset]) < 0x80) {
            continue;
        }
        const std::string_view character = text::first_character(line.substr(offset));
        const auto among = [&](std::string_view set) { return character.size() > 1 && set.find(character) != absent; };
        char ascii = '\x7F';
        if (among("│┃║┆┊╎¦")) {
            ascii = '|';
        } else if (character.starts_with("\xE2\x94") || character.starts_with("\xE2\x95")) {
            ascii = '+';
        } else if (among("·•∙⋅□")) {
            ascii = '.';
        } else if (among("–—−")) {
            ascii = '-';
        } else if (among("\u00A0\u2009\u202F\u3000\u200B\uFEFF“”‘’")) {
            ascii = ' ';
        }
        plain.replace(offset, character.size(), character.size(), ' ')[offset] = ascii;
    }
    return plain;
}

/// Returns the cells between separators, or none unless the line is a spreadsheet's row.
Cells fields_of(std::string_view line, char separator) {
    constexpr std::string_view wrapping = " \t\"'[](){}";
    line = separator == '\t' ? line : text::trim(line);
    if (separator == '|' && line.size() > 1 && line.starts_with('|') && line.ends_with('|')) {
        line = line.substr(1, line.size() - 2);
    }
    line.remove_suffix(line.ends_with("},") || line.ends_with("),") || line.ends_with("],") ? 1 : 0);
    Cells fields;
    std::size_t words = 0;
    std::size_t numbers = 0;
    for (std::size_t start = 0; start <= line.size();) {
        std::string_view field = line.substr(start, line.find(separator, start) - start);
        start += field.size() + 1;
        field.remove_prefix(std::min(field.find_first_not_of(wrapping), field.size()));
        field = field.substr(0, field.find_last_not_of(wrapping) + 1);
        if (field.size() > 1 && symbol_of_cell(field) == unreadable && (++words > 1 || field.size() > longest_row)) {
            return {};
        }
        numbers += field.size() == 1 && text::is_digit(field.front()) ? 1 : 0;
        fields.push_back(field);
    }
    // One word among a row's numbers is a faulty square. With few numbers, it is a title.
    if (words != 0 && (numbers < 2 || fields.size() < 9)) {
        return {};
    }
    return (separator == '|' ? is_side(fields.size()) : fields.size() >= 4) ? fields : Cells{};
}

Cells words_of(std::string_view line) {
    const auto parts_words = [](char byte) {
        return !text::is_digit(byte) && byte != '.' && is_one_of(byte, " \t\r\v\f,;|!:/+\"'[](){}");
    };
    Cells words;
    while (!line.empty()) {
        const auto size = static_cast<std::size_t>(std::ranges::find_if(line, parts_words) - line.begin());
        if (size != 0) {
            words.push_back(line.substr(0, size));
        }
        line.remove_prefix(std::min(size + 1, line.size()));
    }
    return words;
}

/// A puzzle may stand among a rating, a hash and its solution. Returns the words that could be it.
Cells puzzles_among(const Cells& words) {
    const auto is_puzzle = [&](std::string_view word) {
        return word.size() >= shortest_damaged_board ||
               (word.size() == 16 && words.size() < 16 && word.find_first_not_of("01234.") == absent);
    };
    const auto is_full = [](std::string_view word) {
        const bool zero_is_a_value = word.size() == 256 && std::ranges::count(word, '0') == 16;
        return word.find_first_of(zero_is_a_value ? "._*-xX?" : "0._*-xX?") == absent;
    };
    Cells puzzles;
    std::ranges::copy_if(words, std::back_inserter(puzzles), is_puzzle);
    // The solution must not stand in for a puzzle that was cut short.
    const auto is_long = [](std::string_view word) { return word.size() > longest_row; };
    if (puzzles.size() > 1 || std::ranges::count_if(words, is_long) > 1) {
        std::erase_if(puzzles, is_full);
    }
    puzzles.erase(std::ranges::unique(puzzles).begin(), puzzles.end());
    return puzzles;
}

/// A square is a spreadsheet's cell, or else a word such as `12`, or else a character.
void find_squares(std::string_view plain, Row& row) {
    const auto add = [&](char symbol, const char* at, std::size_t size) {
        row.squares += symbol;
        if (symbol == unreadable && !row.fault) {
            const auto offset = static_cast<std::size_t>(at - plain.data());
            const std::string_view rest = std::string_view{row.text}.substr(offset);
            const std::string_view written = size == 1 ? text::first_character(rest) : rest.substr(0, size);
            row.fault = text::error_at(
                {}, row.text, offset, text::excerpt(written) + " is not a square: write a value, or . for an empty one",
                row.number);
        }
    };
    Cells cells;
    for (const char separator : {',', ';', '\t', '|'}) {
        if (cells.empty() && is_one_of(separator, plain)) {
            cells = fields_of(plain, separator);
            row.has_cells = !cells.empty() && separator != '|';
        }
    }
    Cells words = cells.empty() ? words_of(plain) : Cells{};
    const auto is_cell = [](std::string_view word) { return word.size() <= 2 || symbol_of_cell(word) != unreadable; };
    if (words.size() >= 4 && std::ranges::all_of(words, is_cell)) {
        cells.swap(words);
    }
    for (const std::string_view cell : cells) {
        add(symbol_of_cell(cell), cell.data(), cell.size());
    }
    const Cells puzzles = puzzles_among(words);
    if (puzzles.size() > 1) {
        row.fault = text::InputError{{}, row.number, "this line has several puzzles: keep one on each line"};
    }
    for (const std::string_view word : puzzles.empty() ? words : puzzles) {
        for (const char& character : word) {
            add(symbol_of_character(character), &character, 1);
        }
    }
}

/// Letters are squares only in a 16x16 puzzle, so elsewhere a line of many is a title.
bool is_title(std::string_view plain, std::string_view squares) {
    std::string shape{text::trim(plain).substr(0, 11)};
    std::ranges::replace_if(shape, text::is_digit, '0');
    const auto unread = static_cast<std::size_t>(std::ranges::count(squares, unreadable));
    if (squares.size() >= 200 || (squares.size() >= 15 && squares.size() <= 17 && unread <= 1)) {
        return 8 * unread > squares.size();
    }
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(squares, text::is_letter));
    const bool has_words = std::ranges::any_of(plain, text::is_letter) || unread != 0;
    return squares.size() < 4 || (has_words && 3 * (letters + unread) > squares.size()) || shape == "0000-00-00" ||
           shape == "00/00/0000";
}

std::optional<std::string_view> value_of_note(std::string_view line, std::string_view label) {
    line = text::trim(line);
    if (!line.starts_with('#')) {
        return std::nullopt;
    }
    line = text::trim_start(line.substr(1));
    if (!text::equal_ignoring_case(line.substr(0, label.size()), label)) {
        return std::nullopt;
    }
    return text::trim_start(line.substr(label.size()));
}

} // namespace

Row scan_line(std::string_view line, std::size_t number) {
    Row row{.text = std::string{line.substr(0, std::min(line.find('#'), line.find("//")))}, .number = number};
    if (row.text.size() > longest_line) {
        row.kind = LineKind::board;
        row.fault =
            text::InputError{{}, number, fmt::format("a puzzle's line has at most {} KiB", longest_line >> 10U)};
        return row;
    }
    const std::string plain = to_plain(row.text);
    const std::string_view content = text::trim(plain);
    if (content.starts_with('%') || (content.starts_with("```") && content.size() < 16)) {
        return row;
    }
    find_squares(plain, row);
    const std::size_t count = row.squares.size();
    const auto has = [&](std::string_view set) { return plain.find_first_of(set) != absent; };
    row.has_dashes = !row.has_cells && count <= longest_row && has("-_*");
    const bool is_drawn = plain.find_first_not_of(" \t-_*=~+|!:.,;'\"/\\[](){}") == absent && has("-_*=~+");
    if (count == 0 || (is_drawn && !row.has_cells && (!is_side(count) || has("=~+.:")))) {
        row.kind = content.empty() ? LineKind::gap : LineKind::border;
    } else {
        row.kind = is_title(plain, row.squares) ? LineKind::title
                   : count > longest_row        ? LineKind::board
                                                : LineKind::row;
    }
    return row;
}

std::size_t usual_side(std::span<const Row> rows) {
    const auto votes = [&](std::size_t side) {
        return std::ranges::count(rows, side, [](const Row& row) -> std::size_t {
            return row.squares.size() <= 6 ? 4 : row.squares.size() <= 12 ? 9 : 16;
        });
    };
    return std::ranges::max({std::size_t{9}, std::size_t{16}, std::size_t{4}}, {}, votes);
}

void drop_borders(std::vector<Row>& rows) {
    const auto spells_with_dashes = [](const Row& row) { return !row.may_be_filler() && row.has_dashes; };
    if (!std::ranges::all_of(rows, &Row::may_be_filler) && std::ranges::none_of(rows, spells_with_dashes)) {
        std::erase_if(rows, [](const Row& row) { return row.has_dashes; });
    }
}

bool starts_progress_section(std::string_view line) {
    const std::string name = text::to_lower(text::trim(line));
    return name == "[state]" || name == "[pencilmarks]" || name == "[solution]" || name == "[colours]" ||
           name == "[colors]" || name == "[pmcolours]";
}

std::optional<std::string_view> saved_givens(std::string_view line, std::size_t number) {
    if (const auto version = value_of_note(line, "forage-game:"); version && *version != "1") {
        throw text::InputError{
            {}, number, "this saved game is of version " + text::excerpt(*version) + ", and needs a later forage"};
    }
    constexpr std::ptrdiff_t longest_count = 2;
    constexpr std::ptrdiff_t most_digits_in_a_comment = 24;
    const auto is_square = [](char character) { return text::is_digit(character) || character == '.'; };
    const auto value = value_of_note(line, "givens:");
    const bool has_squares = value && (std::ranges::find_if_not(*value, is_square) - value->begin() > longest_count ||
                                       std::ranges::count_if(*value, is_square) > most_digits_in_a_comment);
    return has_squares ? value : std::nullopt;
}

} // namespace forage::sudoku::detail
