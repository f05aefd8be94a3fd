#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

namespace forage::sudoku::detail {
namespace {

struct CommandWord {
    std::string_view word;
    std::string_view letter;
};

constexpr auto command_words = std::to_array<CommandWord>({{"help", "?"},
                                                           {"menu", "?"},
                                                           {"display", "d"},
                                                           {"board", "d"},
                                                           {"edit", "e"},
                                                           {"show", "s"},
                                                           {"hint", "h"},
                                                           {"undo", "u"},
                                                           {"redo", "r"},
                                                           {"fill", "f"},
                                                           {"solve", "f"},
                                                           {"quit", "q"},
                                                           {"exit", "q"},
                                                           {"save", "q"}});

bool is_numeral(std::string_view word) { return !word.empty() && std::ranges::all_of(word, text::is_digit); }

bool resembles_square(std::string_view word) {
    return !word.empty() && ((text::is_letter(word.front()) && is_numeral(word.substr(1))) ||
                             (text::is_letter(word.back()) && is_numeral(word.substr(0, word.size() - 1))));
}

std::vector<std::string> parts_of_move(std::string line) {
    std::ranges::replace_if(line, [](char byte) { return byte == '=' || byte == ',' || byte == ':'; }, ' ');
    std::vector<std::string> parts;
    for (std::string_view rest = text::trim(line); !rest.empty();) {
        parts.emplace_back(text::take_word(rest));
    }
    return parts;
}

} // namespace

std::optional<Position> parse_square(std::string_view name) {
    if (name.size() != 2) {
        return std::nullopt;
    }
    const bool row_first = text::is_digit(name[0]);
    const char row = name[row_first ? 0 : 1];
    const char column = text::to_lower(name[row_first ? 1 : 0]);
    if (row < '1' || row > '9' || column < 'a' || column > 'i') {
        return std::nullopt;
    }
    return Position{row - '1', column - 'a'};
}

// `2b4` and `2 b 4` are no moves, because either digit could be the value.
std::optional<std::string> as_move(std::string_view line) {
    const std::vector<std::string> parts = parts_of_move(std::string{line});
    if (parts.size() == 1 && resembles_square(parts[0])) {
        const bool holds_value = parts[0].size() == 3 && text::is_letter(parts[0].front());
        return holds_value ? fmt::format("{} {}", parts[0].substr(0, 2), parts[0].back()) : parts[0];
    }
    if (parts.size() == 2 && resembles_square(parts[0])) {
        return fmt::format("{} {}", parts[0], parts[1]);
    }
    if (parts.size() == 2 && is_numeral(parts[0]) && resembles_square(parts[1])) {
        return fmt::format("{} {}", parts[1], parts[0]);
    }
    if (parts.size() == 3 && is_numeral(parts[1]) && parts[0].size() == 1 && text::is_letter(parts[0].front())) {
        return fmt::format("{}{} {}", parts[0], parts[1], parts[2]);
    }
    return std::nullopt;
}

std::string as_classic_command(std::string_view line) {
    if (const auto move = as_move(line)) {
        return fmt::format("e {}", *move);
    }
    std::string command = text::to_lower(text::take_word(line));
    const std::string rest{text::trim(line)};
    if ((command == "clear" || command == "erase") && resembles_square(rest)) {
        return fmt::format("e {} 0", rest);
    }
    for (const auto& [word, letter] : command_words) {
        if (command == word) {
            command = letter;
        }
    }
    return fmt::format("{} {}", command, command == "e" ? as_move(rest).value_or(rest) : rest);
}

} // namespace forage::sudoku::detail
