#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <utility>

namespace forage::sudoku::detail {
namespace {

std::string draw_square(const Game& game, Position square, bool color) {
    const int value = game.board().at(square);
    if (color && game.is_given(square)) {
        return fmt::format("\x1b[22;32m{}\x1b[0m", value);
    }
    return value == 0 ? " " : std::to_string(value);
}

std::string draw_menu(const DialogueStyle& style) {
    std::string menu = "Options:\n"
                       "   ?  Show these instructions\n"
                       "   D  Display the board\n"
                       "   E  Edit one square\n"
                       "   S  Show the possible values for a square\n";
    if (style.full_menu) {
        menu += "   H  Hint at the next step\n"
                "   U  Undo the last move\n"
                "   R  Redo the last undone move\n"
                "   F  Fill in the solution\n";
    }
    if (!style.is_person) {
        return menu + "   Q  Save and Quit\n";
    }
    return menu + "   Q  Quit, with or without saving\n"
                  "Type b2 4 to put 4 in B2 (0 clears it), or words such as help, hint and quit.\n";
}

std::string draw_game(const Game& game, const DialogueStyle& style) {
    constexpr std::string_view after_column = "  |  |  \n";
    std::string drawing = "   A B C D E F G H I\n";
    for (int row = 0; row < game.board().size(); ++row) {
        drawing += fmt::format("{}{}  ", row == 3 || row == 6 ? "   -----+-----+-----\n" : "", row + 1);
        int column = 0;
        for (const char after : after_column) {
            drawing += draw_square(game, {row, column++}, style.color) + after;
        }
    }
    return drawing;
}

class GameDialogue {
public:
    GameDialogue(Game& game, plugin::Console& console, DialogueStyle style, Opening opening, const NoteHandler& note)
        : game_{&game}, console_{&console}, style_{style}, opening_{std::move(opening)}, note_{&note} {}

    bool run() {
        console_->write(draw_menu(style_) + '\n');
        show_progress();
        while (quitting_ == Quitting::cancelled) {
            console_->write("\n> ");
            const auto line = opening_.typed ? std::exchange(opening_.typed, std::nullopt) : console_->read_line();
            if (!line) {
                return false;
            }
            run_command(style_.is_person ? as_classic_command(*line) : *line);
        }
        return quitting_ == Quitting::done;
    }

private:
    /// A person gets further steps of a hint only while this many lines hold them, so that the board stays in view.
    static constexpr std::ptrdiff_t max_hint_lines = 8;

    void run_command(std::string_view line) {
        const std::string command = text::to_lower(text::take_word(line));
        typed_ahead_ = text::trim(line);
        if (command.empty()) {
            return;
        }
        const bool is_well_formed = command.size() == 1 && (typed_ahead_.empty() || command == "e" || command == "s");
        switch (is_well_formed ? command[0] : '\0') {
        case '?':
            console_->write(draw_menu(style_));
            break;
        case 'd':
            console_->write(draw_game(*game_, style_));
            break;
        case 'e':
            edit();
            break;
        case 's':
            show_possible_values();
            break;
        case 'f':
            finish();
            break;
        case 'h':
            show_hint();
            break;
        case 'u':
            step_in_history(&Game::undo, "undo");
            break;
        case 'r':
            step_in_history(&Game::redo, "redo");
            break;
        case 'q':
            quitting_ = style_.is_person ? quit_person(*game_, *console_, opening_.path)
                                         : quit_script(*game_, *console_, *note_);
            break;
        default:
            say("ERROR: Invalid command{}", style_.is_person ? ". Type ? to see the commands." : "");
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
        } else if (style_.is_person) {
            show_progress();
        } else {
            congratulate_if_finished();
        }
    }

    void show_possible_values() {
        const auto square = ask_for_square(false);
        if (!square) {
            return;
        }
        if (game_->board().at(*square) != 0) {
            say("ERROR: Square '{}' is filled", square_name(*square));
            return;
        }
        const std::string list = fmt::to_string(fmt::join(game_->possible_values(*square), ", "));
        say("The possible values for '{}' are: {}", square_name(*square), list.empty() ? "none" : list);
    }

    void finish() {
        if (game_->finish()) {
            show_progress();
        } else if (game_->wrong_entry()) {
            say("Your entries so far allow no solution; H finds a wrong one");
        } else {
            say("This puzzle has no solution");
        }
    }

    void show_hint() {
        if (const auto wrong = game_->wrong_entry()) {
            say("Your {} in {} is wrong: it leads to no solution", game_->board().at(*wrong), square_name(*wrong));
            return;
        }
        if (unshown_steps_.empty() || hinted_board_ != game_->board()) {
            const Explanation next = hint(game_->board());
            if (!next) {
                say("This puzzle has no solution");
            }
            hinted_board_ = game_->board();
            unshown_steps_.assign(next.steps.begin(), next.steps.end());
        }
        show_next_steps();
        congratulate_if_finished();
    }

    void show_next_steps() {
        for (std::ptrdiff_t lines = 0; !unshown_steps_.empty(); unshown_steps_.pop_front()) {
            const Step& step = unshown_steps_.front();
            const std::string drawing = draw_hint(name_of(step.technique), step.text, style_);
            const bool is_first = lines == 0;
            lines += std::ranges::count(drawing, '\n');
            if (style_.is_person && !is_first && lines > max_hint_lines) {
                say("Type H again to go on: a digit is {} step{} away.", unshown_steps_.size(),
                    unshown_steps_.size() == 1 ? "" : "s");
                return;
            }
            console_->write(drawing);
        }
    }

    void step_in_history(bool (Game::*step)(), std::string_view verb) {
        if ((game_->*step)()) {
            show_progress();
        } else {
            say("There is nothing to {}", verb);
        }
    }

    void show_progress() {
        console_->write(draw_game(*game_, style_));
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
            console_->write(question);
            const auto line = console_->read_line();
            if (!line) {
                quitting_ = Quitting::input_ended;
                return std::nullopt;
            }
            // A person may answer the question for a square with the whole move.
            const auto move = style_.is_person && more_follows ? as_move(*line) : std::nullopt;
            if (!move) {
                return std::string{text::trim(*line)};
            }
            typed_ahead_ = *move;
        }
        if (!more_follows) {
            return std::exchange(typed_ahead_, {});
        }
        std::string_view rest = typed_ahead_;
        std::string answer{text::take_word(rest)};
        typed_ahead_ = std::string{text::trim(rest)};
        return answer;
    }

    template <class... T>
    void say(fmt::format_string<T...> format, T&&... values) {
        console_->write(fmt::format(format, std::forward<T>(values)...) + '\n');
    }

    Game* game_;
    plugin::Console* console_;
    DialogueStyle style_;
    Opening opening_;
    const NoteHandler* note_;
    std::string typed_ahead_; // This is the rest of the command's line.
    Board hinted_board_;      // The unshown steps hold for this board.
    std::deque<Step> unshown_steps_;
    Quitting quitting_ = Quitting::cancelled;
};

} // namespace

std::string draw_hint(std::string_view technique, std::string_view reasoning, const DialogueStyle& style) {
    std::string drawing = fmt::format("Hint ({}):", technique);
    if (!style.is_person || drawing.size() + 1 + text::count_characters(reasoning) <= style.columns) {
        return fmt::format("{} {}\n", drawing, reasoning);
    }
    std::size_t used = 0;
    bool starts_clause = true;
    for (reasoning = text::trim(reasoning); !reasoning.empty();) {
        const std::string_view word = text::take_word(reasoning);
        const std::size_t width = 1 + text::count_characters(word);
        if (starts_clause || used + width > style.columns) {
            used = starts_clause ? 2 : 4;
            drawing.append("\n").append(used, ' ');
        }
        drawing.append(" ").append(word);
        used += width;
        starts_clause = word.ends_with('.') || word.ends_with(';');
    }
    return drawing + '\n';
}

bool play(Game& game, plugin::Console& console, DialogueStyle style, Opening opening, const NoteHandler& note) {
    return GameDialogue{game, console, style, std::move(opening), note}.run();
}

} // namespace forage::sudoku::detail
