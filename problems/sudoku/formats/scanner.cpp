#include <forage/sudoku/formats/scanner.hpp>

#include <forage/text/numbers.hpp>

namespace forage::sudoku::detail {
namespace {

using Cells = std::vector<std::string_view>;

constexpr auto absent = std::string_view::npos;
constexpr char unreadable = '?';
constexpr std::size_t longest_row = 20;

/// No set has a digit or a dot, which are nearly all of a large file.
constexpr bool is_one_of(char character, std::string_view set) {
    return !text::is_digit(character) && character != '.' && set.find(character) != absent;
}
constexpr bool is_side(std::size_t count) { return count == 4 || count == 9 || count == 16; }

char symbol_of_cell(std::string_view cell) {
    constexpr std::array<std::string_view, 9> empty{"null", "NULL", "None", "NaN", "nan", "NA", "..", "--", "__"};
    if (cell.size() <= 1) {
        const char symbol = cell.empty() ? ' ' : cell.front();
        if (const char lower = text::to_lower(symbol); lower >= 'a' && lower <= 'p') {
            return static_cast<char>(lower - 'a' + 'A');
        }
        if (cell.empty() || text::is_digit(symbol) || symbol == '.') {
            return symbol;
        }
        return is_one_of(symbol, "_*-xX?") ? '.' : unreadable;
    }
    // `007` is three squares, but a program may write one as `7.0` or `7.0e+00`.
    const bool is_one_number = cell.size() <= (cell.starts_with('-') ? 3U : 2U) || cell.ends_with("e+00") ||
                               (cell.size() <= 5 && cell.ends_with(".0"));
    const auto number =
        is_one_number && !cell.starts_with('.') && !cell.ends_with('.') ? text::parse_whole<int>(cell) : std::nullopt;
    if (!number || *number < -16 || *number > 16) {
        return std::ranges::count(empty, cell) != 0 ? '.' : unreadable;
    }
    return *number < 0 ? static_cast<char>(-*number) : "0123456789ABCDEFG"[*number];
}

/// Drawing characters become ASCII, and quotes and brackets become blanks. Offsets stay as they were.
std::string to_plain(std::string_view line) {
    constexpr std::array<std::string_view, 4> look_alikes{"|│┃║┆┊╎¦", ".·•∙⋅□", "-–—−",
                                                          " \u00A0\u2009\u202F\u3000\u200B\uFEFF“”‘’"};
    std::string plain{line};
    for (std::size_t offset = 0; offset < plain.size(); ++offset) {
        if (is_one_of(plain[offset], "\"'[](){}")) {
            plain[offset] = ' ';
        } else if (static_cast<unsigned char>(plain[offset]) >= 0x80) {
            const std::string_view character = text::first_character(line.substr(offset));
            char ascii = character >= "\u2500" && character <= "\u257F" ? '+' : '\x7F';
            for (const std::string_view set : look_alikes) {
                ascii = character.size() > 1 && set.find(character) != absent ? set.front() : ascii;
            }
            plain.replace(offset, character.size(), character.size(), ' ')[offset] = ascii;
        }
    }
    return plain;
}

Cells split_at(std::string_view line, std::string_view separators) {
    Cells cells;
    for (const char* start = line.data();;) {
        const char* const end = std::find_if(start, line.end(), [&](char byte) { return is_one_of(byte, separators); });
        cells.push_back(text::trim({start, end}));
        if (end == line.end()) {
            return cells;
        }
        start = end + 1;
    }
}

/// Returns no cells unless the line is a spreadsheet's row. One word among its numbers is a faulty square.
Cells cells_between(std::string_view line, std::string_view separator) {
    line = separator == "\t" ? line : text::trim(line);
    if (line.size() > 1 && line.starts_with('|') && line.ends_with('|') && separator == "|") {
        line = line.substr(1, line.size() - 2);
    }
    const Cells cells = split_at(line, separator);
    const auto is_word = [](std::string_view cell) { return cell.size() > 1 && symbol_of_cell(cell) == unreadable; };
    const auto is_number = [](std::string_view cell) { return cell.size() == 1 && text::is_digit(cell[0]); };
    const bool may_be_faulty = cells.size() >= 9 && std::ranges::count_if(cells, is_number) >= 2;
    const bool is_row = separator == "|" ? is_side(cells.size()) : cells.size() >= 4;
    return is_row && std::ranges::count_if(cells, is_word) <= (may_be_faulty ? 1 : 0) ? cells : Cells{};
}

/// A puzzle may stand among a rating, a hash and its solution. Returns the words that could be it.
Cells puzzles_among(Cells words) {
    constexpr std::size_t longest_hash = 64;
    // The solution must not stand in for a puzzle that was cut short.
    const bool may_have_solution =
        std::ranges::count_if(words, [](std::string_view word) { return word.size() > longest_row; }) > 1;
    std::erase_if(words, [is_row = words.size() >= 16](std::string_view word) {
        return word.size() <= longest_hash &&
               (word.size() != 16 || is_row || word.find_first_not_of("01234.") != absent);
    });
    if (words.size() > 1 || may_have_solution) {
        std::erase_if(words, [](std::string_view word) {
            const bool zero_is_a_value = word.size() == 256 && std::ranges::count(word, '0') == 16;
            return word.find_first_of(zero_is_a_value ? "._*-xX?" : "0._*-xX?") == absent;
        });
    }
    words.erase(std::ranges::unique(words).begin(), words.end());
    return words;
}

/// A square is a spreadsheet's cell, or else a word such as `12`, or else a character. Returns true for the first.
bool find_squares(std::string_view plain, Row& row) {
    const auto add = [&](std::string_view square) {
        row.squares += symbol_of_cell(square);
        if (row.squares.back() == unreadable && !row.fault) {
            const auto offset = static_cast<std::size_t>(square.data() - plain.data());
            const std::string_view rest = std::string_view{row.text}.substr(offset);
            const std::string shown = text::excerpt(square.size() == 1 ? text::first_character(rest) : square);
            row.fault = text::error_at({}, row.text, offset,
                                       shown + " is not a square: write a value, or . for an empty one", row.number);
        }
    };
    Cells words = split_at(plain, " \t\r\v\f,;|!:/+");
    std::erase(words, "");
    const Cells puzzles = puzzles_among(words);
    if (puzzles.size() > 1) {
        row.fault = text::InputError{{}, row.number, "this line has several puzzles: keep one on each line"};
    }
    for (const std::string_view separator : {",", ";", "\t", "|"}) {
        if (const Cells cells = puzzles.empty() ? cells_between(plain, separator) : Cells{}; !cells.empty()) {
            std::ranges::for_each(cells, add);
            return separator != "|";
        }
    }
    const auto is_cell = [](std::string_view word) { return word.size() <= 2 || symbol_of_cell(word) != unreadable; };
    const bool words_are_squares = words.size() >= 4 && std::ranges::all_of(words, is_cell);
    for (const std::string_view word : puzzles.empty() ? words : puzzles) {
        const std::size_t size = words_are_squares ? word.size() : 1;
        for (std::size_t start = 0; start < word.size(); start += size) {
            add(word.substr(start, size));
        }
    }
    return false;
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

} // namespace

Row scan_line(std::string_view line, std::size_t number) {
    Row row{.text = std::string{line.substr(0, std::min(line.find('#'), line.find("//")))}, .number = number};
    const std::string_view content = text::trim(row.text);
    if (row.text.size() > longest_line) {
        row.kind = LineKind::board;
        row.fault = text::InputError{{}, number, "a puzzle's line has at most 64 KiB"};
        return row;
    }
    if (content.starts_with('%') || (content.starts_with("```") && content.size() < 16)) {
        return row;
    }
    std::string plain = to_plain(row.text);
    if (content.ends_with("},") || content.ends_with("),") || content.ends_with("],")) {
        plain.erase(plain.rfind(',')); // This comma parts rows, and not squares.
    }
    const bool has_cells = find_squares(plain, row);
    const std::size_t count = row.squares.size();
    const auto has = [&](std::string_view set) { return plain.find_first_of(set) != absent; };
    // The minus of an entry is no dash.
    row.has_dashes = !has_cells && count <= longest_row &&
                     std::ranges::count_if(plain, [](char byte) { return is_one_of(byte, "-_*"); }) >
                         std::ranges::count_if(row.squares, [](char square) { return square < ' '; });
    const bool is_drawn = plain.find_first_not_of(" \t-_*=~+|!:.,;/\\") == absent && has("-_*=~+");
    if (count == 0 || (is_drawn && !has_cells && (!is_side(count) || has("=~+.:")))) {
        row.kind = text::trim(plain).empty() ? LineKind::gap : LineKind::border;
    } else if (is_title(plain, row.squares)) {
        row.kind = LineKind::title;
    } else {
        row.kind = count > longest_row ? LineKind::board : LineKind::row;
    }
    return row;
}

std::optional<std::string_view> saved_givens(std::string_view line, std::size_t number) {
    if (!text::trim(text::take_until('#', line)).empty()) {
        return std::nullopt;
    }
    const std::string name = text::to_lower(text::trim(text::take_until(':', line)));
    const std::string_view value = text::trim(line);
    if (name == "forage-game" && value != "1") {
        throw text::InputError{
            {}, number, "this saved game is of version " + text::excerpt(value) + ", and needs a later forage"};
    }
    // A count of givens, perhaps with words and a date, is only a comment.
    constexpr std::ptrdiff_t most_digits_in_a_comment = 24;
    const auto is_square = [](char character) { return text::is_digit(character) || character == '.'; };
    const bool has_squares = std::ranges::count_if(value.substr(0, 3), is_square) == 3 ||
                             std::ranges::count_if(value, is_square) > most_digits_in_a_comment;
    return name == "givens" && has_squares ? std::optional{value} : std::nullopt;
}

void drop_borders(std::vector<Row>& rows) {
    const auto spells_with_dashes = [](const Row& row) { return !row.may_be_filler() && row.has_dashes; };
    if (!std::ranges::all_of(rows, &Row::may_be_filler) && std::ranges::none_of(rows, spells_with_dashes)) {
        std::erase_if(rows, [](const Row& row) { return row.has_dashes; });
    }
}

std::size_t usual_side(std::span<const Row> rows) {
    const auto votes = [&](std::size_t side) {
        return std::ranges::count(rows, side, [](const Row& row) -> std::size_t {
            return row.squares.size() <= 6 ? 4 : row.squares.size() <= 12 ? 9 : 16;
        });
    };
    return std::ranges::max({std::size_t{9}, std::size_t{16}, std::size_t{4}}, {}, votes);
}

} // namespace forage::sudoku::detail
