#include <forage/boggle/formats.hpp>
#include <forage/boggle/model/lexicon.hpp>
#include <forage/text/error.hpp>
#include <forage/text/numbers.hpp>

#include <algorithm>
#include <stdexcept>

namespace forage::boggle {
namespace {

constexpr std::string_view note_marks = "/ \t,;";

// Drops the flags of `cat/S` and the number of `cat 12`. Each line keeps its place, for the errors.
std::string without_notes(std::string_view lines) {
    std::string words;
    while (!lines.empty()) {
        const std::string_view entry = detail::take_entry(lines);
        const std::size_t end = std::min(entry.find_first_of(note_marks), entry.size());
        std::string_view note = entry.substr(std::min(entry.find_first_not_of(" \t,;", end), entry.size()));
        note = note.substr(0, note.find_first_of(note_marks, 1));
        const bool is_note = note.empty() || note.starts_with('/') || text::parse_real(note);
        words.append(is_note ? entry.substr(0, end) : entry) += '\n';
    }
    return words;
}

} // namespace

Dictionary read_dictionary(std::string_view text, WordRules rules) {
    // Most lists have no notes, and a search for each mark is far quicker than a look at each entry.
    const auto occurs = [&](char mark) { return text.find(mark) != std::string_view::npos; };
    try {
        return text.size() <= Dictionary::max_bytes && std::ranges::any_of(note_marks, occurs)
                   ? detail::Lexicon::as_dictionary(without_notes(text), rules)
                   : detail::Lexicon::as_dictionary(text, rules);
    } catch (const std::invalid_argument& error) {
        throw text::InputError(error.what());
    }
}

} // namespace forage::boggle
