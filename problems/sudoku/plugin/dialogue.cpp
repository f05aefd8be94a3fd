#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <regex>
#include <utility>

namespace forage::sudoku::detail {
namespace {

/// A person's move, such as `b2=4`, `4 b2` or `b24`, becomes `b2 4`, and a square alone stays. Neither need exist, so
/// that the game can say which is wrong. `2b4` is no move, because either digit could be the value.
std::optional<std::string> as_move(std::string_view typed) {
    constexpr std::size_t longest_move = 80; // A regular expression takes stack for each character.
    static constexpr std::array<std::pair<const char*, const char*>, 6> spellings{{
        {R"(([a-z]\d)(\d))", "$1 $2"},
        {R"([a-z]\d+|\d+[a-z])", "$&"},
        {R"(([a-z]\d+|\d+[a-z])[\s=,:]+([^\s=,:]+))", "$1 $2"},
        {R"((\d+)[\s=,:]+([a-z]\d+|\d+[a-z]))", "$2 $1"},
        {R"(([a-z])[\s=,:]+(\d+)[\s=,:]+([^\s=,:]+))", "$1$2 $3"},
        {R"((?:clear|erase)\s+([a-z]\d+|\d+[a-z]))", "$1 0"},
    }};
    const std::string line{text::trim(typed)};
    for (std::smatch parts; const auto& [pattern, move] : spellings) {
        if (line.size() <= longest_move && std::regex_match(line, parts, std::regex{pattern, std::regex::icase})) {
            return parts.format(move);
        }
    }
    return std::nullopt;
}

/// A person's command, such as `help` or `b2 4`, is returned as a script has it: `?` or `e b2 4`.
std::string as_classic_command(std::string_view line) {
    static const std::map<std::string, std::string> letters{
        {"help", "?"}, {"menu", "?"}, {"display", "d"}, {"board", "d"}, {"edit", "e"}, {"show", "s"}, {"hint", "h"},
        {"undo", "u"}, {"redo", "r"}, {"fill", "f"},    {"solve", "f"}, {"quit", "q"}, {"exit", "q"}, {"save", "q"}};
    if (const auto move = as_move(line)) {
        return "e " + *move;
    }
    const std::string word = text::to_lower(text::take_word(line));
    const std::string letter = letters.contains(word) ? letters.at(word) : word;
    return letter + ' ' + (letter == "e" ? as_move(line) : std::nullopt).value_or(std::string{line});
}

/// A square is a column letter and a row digit, in either order and case.
std::optional<Position> parse_square(std::string_view typed) {
    std::string name = text::to_lower(typed);
    std::ranges::sort(name);
    if (name.size() != 2 || name[0] < '1' || name[0] > '9' || name[1] < 'a' || name[1] > 'i') {
        return std::nullopt;
    }
    return Position{name[0] - '1', name[1] - 'a'};
}

class GameDialogue {
public:
    GameDialogue(Game& game, const Sitting& sitting) : game_{&game}, sitting_{&sitting} {}

    bool run(std::optional<std::string> typed) {
        show_menu();
        say("");
        show_progress();
        while (quitting_ == Quitting::cancelled) {
            sitting_->console.write("\n> ");
            const auto line = typed ? std::exchange(typed, std::nullopt) : sitting_->console.read_line();
            if (!line) {
                return false;
            }
            run_command(sitting_->is_person ? as_classic_command(*line) : *line);
        }
        return quitting_ == Quitting::done;
    }

private:
    void run_command(std::string_view line) {
        const std::string command = text::to_lower(text::take_word(line));
        typed_ahead_ = text::trim(line);
        if (command.empty()) {
            return;
        }
        const bool is_well_formed = command.size() == 1 && (typed_ahead_.empty() || command == "e" || command == "s");
        switch (is_well_formed ? command[0] : '\0') {
        case '?':
            show_menu();
            break;
        case 'd':
            show_board();
            break;
        case 'e':
            edit();
            break;
        case 's':
            show_possible_values();
            break;
        case 'f':
            report(game_->finish(), game_->wrong_entry() ? "Your entries so far allow no solution; H finds a wrong one"
                                                         : "This puzzle has no solution");
            break;
        case 'h':
            show_hint();
            break;
        case 'u':
            report(game_->undo(), "There is nothing to undo");
            break;
        case 'r':
            report(game_->redo(), "There is nothing to redo");
            break;
        case 'q':
            quitting_ = quit(*game_, *sitting_);
            break;
        default:
            say("ERROR: Invalid command{}", sitting_->is_person ? ". Type ? to see the commands." : "");
        }
    }

    void edit() {
        const auto square = ask_for_square(true);
        if (!square) {
            return;
        }
        const std::string name = square_name(*square);
        if (game_->is_given(*square)) {
            say("ERROR: Square '{}' is read-only", name);
            return;
        }
        const auto value = ask(fmt::format("What is the value at '{}': ", name), false);
        if (!value) {
            return;
        }
        if (value->size() != 1 || game_->edit(*square, value->front() - '0') != Edit::accepted) {
            say("ERROR: Value {} in square '{}' is invalid", text::excerpt(*value), name);
        } else if (sitting_->is_person) {
            show_progress();
        } else {
            congratulate_if_finished();
        }
    }

    void show_possible_values() {
        const auto square = ask_for_square(false);
        if (square && game_->board().at(*square) != 0) {
            say("ERROR: Square '{}' is filled", square_name(*square));
        } else if (square) {
            const std::string list = fmt::to_string(fmt::join(game_->possible_values(*square), ", "));
            say("The possible values for '{}' are: {}", square_name(*square), list.empty() ? "none" : list);
        }
    }

    /// A person gets a few steps at a time, so that the board stays in view.
    void show_hint() {
        constexpr std::ptrdiff_t most_lines = 8;
        constexpr std::size_t columns = 80;
        if (const auto wrong = game_->wrong_entry()) {
            say("Your {} in {} is wrong: it leads to no solution", game_->board().at(*wrong), square_name(*wrong));
            return;
        }
        const Explanation next = hint(game_->board());
        if (!next) {
            say("This puzzle has no solution");
        }
        if (std::exchange(hinted_board_, game_->board()) != game_->board() || shown_steps_ == next.steps.size()) {
            shown_steps_ = 0;
        }
        for (std::ptrdiff_t lines = 0; shown_steps_ < next.steps.size(); ++shown_steps_) {
            const Step& step = next.steps[shown_steps_];
            const std::string drawing =
                draw_hint(name_of(step.technique), step.text, sitting_->is_person ? columns : SIZE_MAX);
            const bool is_first = lines == 0;
            lines += std::ranges::count(drawing, '\n');
            if (sitting_->is_person && !is_first && lines > most_lines) {
                const std::size_t left = next.steps.size() - shown_steps_;
                say("Type H again to go on: a digit is {} step{} away.", left, left == 1 ? "" : "s");
                return;
            }
            sitting_->console.write(drawing);
        }
        congratulate_if_finished();
    }

    void show_menu() {
        say("Options:\n"
            "   ?  Show these instructions\n"
            "   D  Display the board\n"
            "   E  Edit one square\n"
            "   S  Show the possible values for a square");
        if (sitting_->full_menu) {
            say("   H  Hint at the next step\n"
                "   U  Undo the last move\n"
                "   R  Redo the last undone move\n"
                "   F  Fill in the solution");
        }
        say("   Q  {}", sitting_->is_person
                            ? "Quit, with or without saving\n"
                              "Type b2 4 to put 4 in B2 (0 clears it), or words such as help, hint and quit."
                            : "Save and Quit");
    }

    void show_board() {
        say("   A B C D E F G H I");
        for (int row = 0; row < 9; ++row) {
            std::array<std::string, 9> squares;
            for (int column = 0; std::string & square : squares) {
                const int value = game_->board().at({row, column});
                square = value == 0 ? " " : std::to_string(value);
                if (game_->is_given({row, column++}) && sitting_->color) {
                    square = fmt::format("\x1b[22;32m{}\x1b[0m", value);
                }
            }
            const auto box = [&](std::size_t first) { return fmt::join(std::span{squares}.subspan(first, 3), " "); };
            say("{}{}  {}|{}|{}", row == 3 || row == 6 ? "   -----+-----+-----\n" : "", row + 1, box(0), box(3),
                box(6));
        }
    }

    void report(bool has_moved, std::string_view otherwise) {
        if (has_moved) {
            show_progress();
        } else {
            say("{}", otherwise);
        }
    }

    void show_progress() {
        show_board();
        congratulate_if_finished();
    }

    void congratulate_if_finished() {
        if (game_->is_finished()) {
            say("Congratulations! The board is complete.");
        }
    }

    std::optional<Position> ask_for_square(bool more_follows) {
        const auto name = ask("What are the coordinates of the square: ", more_follows);
        const auto square = name ? parse_square(*name) : std::nullopt;
        if (name && !square) {
            say("ERROR: Square {} is invalid", text::excerpt(*name));
        }
        return square;
    }

    /// An answer that was typed ahead on the command's line, as in `e b2 4`, needs no question.
    std::optional<std::string> ask(std::string_view question, bool more_follows) {
        if (typed_ahead_.empty()) {
            const auto line = sitting_->ask(question);
            if (!line) {
                quitting_ = Quitting::input_ended;
                return std::nullopt;
            }
            // A person may answer the question for a square with the whole move.
            const auto move = sitting_->is_person && more_follows ? as_move(*line) : std::nullopt;
            if (!move) {
                return std::string{text::trim(*line)};
            }
            typed_ahead_ = *move;
        }
        std::string_view rest = typed_ahead_;
        std::string answer{more_follows ? text::take_word(rest) : std::exchange(rest, {})};
        typed_ahead_ = std::string{text::trim(rest)};
        return answer;
    }

    template <class... T>
    void say(fmt::format_string<T...> format, T&&... values) {
        sitting_->console.write(fmt::format(format, std::forward<T>(values)...) + '\n');
    }

    Game* game_;
    const Sitting* sitting_;
    std::string typed_ahead_; // This is the rest of the command's line.
    Board hinted_board_;      // The steps that are shown hold for this board.
    std::size_t shown_steps_ = 0;
    Quitting quitting_ = Quitting::cancelled;
};

} // namespace

std::string draw_hint(std::string_view technique, std::string_view reasoning, std::size_t columns) {
    std::string drawing = fmt::format("Hint ({}):", technique);
    if (drawing.size() + 1 + reasoning.size() <= columns) {
        return fmt::format("{} {}\n", drawing, reasoning);
    }
    for (bool starts_clause = true; !reasoning.empty();) {
        const std::string_view word = text::take_word(reasoning);
        if (starts_clause || drawing.size() - drawing.rfind('\n') + word.size() > columns) {
            drawing += starts_clause ? "\n  " : "\n    ";
        }
        drawing.append(" ").append(word);
        starts_clause = word.ends_with('.') || word.ends_with(';');
    }
    return drawing + '\n';
}

bool play(Game& game, const Sitting& sitting, std::optional<std::string> typed) {
    return GameDialogue{game, sitting}.run(std::move(typed));
}

} // namespace forage::sudoku::detail
