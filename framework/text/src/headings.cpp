#include "header.hpp"

#include <algorithm>

namespace forage::text::detail {
namespace {

constexpr std::size_t longest_heading = 1000;

bool is_in_word(char byte) { return is_letter(byte) || is_digit(byte) || static_cast<unsigned char>(byte) >= 0x80; }

/// Returns the words of `from_stop`, `From stop` or `FromStop`, in lower case.
std::vector<std::string> words_of_heading(std::string_view heading) {
    std::vector<std::string> words;
    char last = ' ';
    for (const char byte : heading.substr(0, longest_heading)) {
        if (is_in_word(byte)) {
            if (!is_in_word(last) || (byte != to_lower(byte) && last >= 'a' && last <= 'z')) {
                words.emplace_back();
            }
            words.back() += to_lower(byte);
        }
        last = byte;
    }
    return words;
}

/// Returns a heading's words in one, without a unit such as `(s)`.
std::string squeezed(std::string_view heading) {
    std::string whole = to_lower(heading.substr(0, std::min(heading.find_first_of("([", 1), longest_heading)));
    std::erase_if(whole, [](char byte) { return !is_in_word(byte); });
    return whole;
}

bool is_listed(std::string_view word, std::string_view list) {
    for (auto at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1)) {
        if ((at == 0 || list[at - 1] == ' ') && (at + word.size() == list.size() || list[at + word.size()] == ' ')) {
            return true;
        }
    }
    return false;
}

} // namespace

Match match_heading(std::string_view heading, const Column& column) {
    const std::string name = squeezed(column.name);
    const std::string whole = squeezed(heading);
    if (heading == column.name || (whole == name && !name.empty())) {
        return {heading == column.name ? Fit::exact : Fit::name, column.name};
    }
    if (is_listed(whole, column.other_names) || is_listed(whole, column.weak_names)) {
        return {is_listed(whole, column.other_names) ? Fit::other_name : Fit::weak_name, whole};
    }
    Match best;
    if (!column.is_number && std::ranges::any_of(heading, is_digit)) {
        return best; // `Source 1` is a name.
    }
    for (std::string word : words_of_heading(heading)) {
        const std::size_t length = word.size();
        const std::size_t start = std::min(whole.find(word), whole.size());
        const auto fit_of_word = [&] {
            const bool is_sure = word == name || is_listed(word, column.other_names);
            return is_sure ? Fit::word : is_listed(word, column.weak_names) ? Fit::weak_word : Fit::none;
        };
        if (fit_of_word() == Fit::none && length > 3 && word.back() == 's') {
            word.pop_back();
        }
        if (const Fit fit = fit_of_word(); fit < best.fit) {
            best = {fit, word, std::string{whole}.erase(start, length)};
        }
    }
    return best;
}

std::vector<Match> match_headings(const Row& row, std::span<const Wanted> columns) {
    std::vector<Match> matches(columns.size());
    const auto best_free = [&](std::size_t column, bool do_words_tie) {
        const std::string& chosen = columns[column].heading;
        const Column names = chosen.empty() ? Column{columns[column]} : Column{chosen};
        Match best;
        for (std::size_t place = 0; place < row.fields.size(); ++place) {
            Match match = match_heading(clean_cell(row.fields[place]), names);
            if (!(chosen.empty() ? bool{match} : match.is_whole()) ||
                std::ranges::count(matches, place, &Match::place) != 0) {
                continue;
            }
            if (match.fit == best.fit || (do_words_tie && std::max(match.fit, best.fit) == Fit::word)) {
                best.rival = place;
            } else if (match.fit < best.fit) {
                best = std::move(match);
                best.place = place;
            }
        }
        return best;
    };
    // The required columns choose first, and among them those that fit best.
    std::vector<std::pair<std::pair<bool, Fit>, std::size_t>> turns;
    bool needs_words = false;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const Match best = best_free(column, false);
        turns.push_back({{columns[column].is_optional, best.fit}, column});
        needs_words = needs_words || (!columns[column].is_optional && !best.is_whole());
    }
    std::ranges::sort(turns);
    for (const auto& [turn, column] : turns) {
        // Beside `to_stop`, `from_stop` is as likely as `source`.
        const bool do_words_tie = needs_words && !columns[column].is_optional && !columns[column].is_number;
        matches[column] = turn.second == Fit::none ? Match{} : best_free(column, do_words_tie);
    }
    return matches;
}

} // namespace forage::text::detail
