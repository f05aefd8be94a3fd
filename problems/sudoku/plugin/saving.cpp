#include <forage/sudoku/plugin/saving.hpp>

#include <forage/sudoku/formats/scanner.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/files.hpp>
#include <forage/text/lines.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace forage::sudoku::detail {
namespace {

/// The reader skips titles and comments, but a save would lose them.
bool has_writing(std::string_view line) {
    const auto is_writing = [](char character) {
        return character == '#' || character == '%' || (text::is_letter(character) && text::to_lower(character) != 'x');
    };
    return !saved_givens(line, 0) && (std::ranges::any_of(line, is_writing) || scan_line(line).kind == LineKind::title);
}

bool file_holds(const std::string& path, std::string_view content) {
    try {
        return text::read_text(path, content.size()) == content;
    } catch (const text::InputError&) {
        return false;
    }
}

bool is_taken(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(name, ignored));
}

std::string first_free_name(const std::string& path) {
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("{}.{}", path, number); !is_taken(name)) {
            return name;
        }
    }
}

/// The old file gets its second name first, so that at no moment is it missing. Neither call replaces a file.
void write_keeping(const std::string& path, std::string_view content, const std::string& kept,
                   std::filesystem::perms at_most = std::filesystem::perms::all) {
    std::error_code error;
    std::filesystem::create_hard_link(std::filesystem::canonical(path), kept, error);
    if (error) {
        std::filesystem::copy_file(path, kept, error); // Some file systems have no links.
    }
    if (error) {
        throw std::system_error{error, fmt::format("cannot keep {} as {}", path, kept)};
    }
    try {
        text::write_atomically(path, content, at_most);
    } catch (const std::system_error&) {
        std::filesystem::remove(kept, error);
        throw;
    }
}

} // namespace

bool is_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool would_lose_content(const std::string& path, const Game& game) {
    constexpr std::size_t largest_board = std::size_t{64} << 10U;
    if (!is_file(path)) {
        return false;
    }
    try {
        // To the reader, a bare `-` is standard input.
        const std::string content = text::read_text(path == "-" ? "./-" : path, largest_board);
        auto lines = text::LineReader::from_string(content);
        while (const auto line = lines.next()) {
            if (has_writing(line->text)) {
                return true;
            }
        }
        if (content.empty()) {
            return false;
        }
        const OpenedGame held = read_game(content);
        return held.puzzle_count != 1 || held.game.givens() != game.givens();
    } catch (const text::InputError&) {
        return true;
    }
}

std::string write_with_backup(const std::string& path, std::string_view content) {
    const std::string first = path + ".bak";
    std::string kept = is_taken(first) ? first_free_name(first) : first;
    write_keeping(path, content, kept);
    return kept;
}

std::optional<std::string> write_autosave(const std::string& path, std::string_view content,
                                          const std::string& game_path) {
    std::error_code ignored; // The permissions are then unknown, which has every bit.
    const auto at_most = std::filesystem::status(game_path, ignored).permissions() | std::filesystem::perms::owner_all;
    if (!is_file(path) || file_holds(path, content)) {
        text::write_atomically(path, content, at_most);
        return std::nullopt;
    }
    std::string kept = first_free_name(path);
    write_keeping(path, content, kept, at_most);
    return kept;
}

} // namespace forage::sudoku::detail
