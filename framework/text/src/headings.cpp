#include "layout.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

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
    return std::ranges::any_of(std::views::split(list, ' '), [&](auto name) { return std::ranges::equal(name, word); });
}

/// Returns the column that `ROLE=HEADING` is for, unless the user has chosen it already.
Wanted* find_role(std::span<Wanted> columns, std::string_view choice) {
    for (Wanted& column : columns) {
        const Match match = match_heading(choice.substr(0, choice.find('=')), column);
        if (match.is_whole() && !column.is_chosen() && choice.find('=') != std::string_view::npos) {
            column.role = match.name;
            return &column;
        }
    }
    return nullptr;
}

} // namespace

std::vector<Wanted> wanted_columns(std::span<const Column> columns, std::string_view choices) {
    std::vector<Wanted> wanted;
    std::string roles;
    for (std::size_t place = 0; const Column& column : columns) {
        wanted.push_back({column, column.has_place ? place++ : Table::absent});
        roles += (roles.empty() ? "" : ",") + printable(column.name);
    }
    FieldSplitter splitter{Separator::comma};
    const auto chosen = without_empty_end(splitter.split(choices, "--columns"));
    const bool has_roles = !chosen.empty() && chosen[0].find('=') != Table::absent;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const std::string_view choice = chosen[index];
        Wanted* const in_order = index < wanted.size() ? &wanted[index] : nullptr;
        Wanted* const column = has_roles ? find_role(wanted, choice) : in_order;
        const std::string_view heading = has_roles ? trim(choice.substr(choice.find('=') + 1)) : choice;
        const auto number = parse_integer(heading);
        if (column == nullptr || number.value_or(1) < 1) {
            throw InputError{"--columns", fmt::format("{} does not fit; give headings or numbers from 1 for {}, in "
                                                      "that order or as ROLE=HEADING",
                                                      excerpt(choice), roles.empty() ? "no column" : roles)};
        }
        if (number) {
            column->is_numbered = true;
            column->own_place = static_cast<std::size_t>(*number - 1);
        } else if (!heading.empty()) {
            column->heading = nfc(heading);
            column->own_place = Table::absent;
        }
    }
    // Once the user has named headings, those are what a header must have.
    if (std::ranges::count(wanted, "", &Wanted::heading) != std::ssize(wanted)) {
        for (Wanted& column : wanted) {
            column.is_optional = column.heading.empty() && (column.is_optional || column.is_numbered);
        }
    }
    return wanted;
}

Match match_heading(std::string_view heading, const Column& column) {
    const std::string name = squeezed(column.name);
    const auto fit_of = [&](const std::string& word) {
        if (word == name || is_listed(word, column.other_names)) {
            return word == name ? Fit::name : Fit::other_name;
        }
        return is_listed(word, column.weak_names) ? Fit::weak_name : Fit::none;
    };
    const std::string whole = squeezed(heading);
    if (heading == column.name) {
        return {Fit::exact, column.name};
    }
    if (const Fit fit = fit_of(whole); fit != Fit::none && !whole.empty()) {
        return {fit, fit == Fit::name ? column.name : whole};
    }
    Match best;
    if (!column.is_number && std::ranges::any_of(heading, is_digit)) {
        return best; // `Source 1` is a name.
    }
    for (const std::string& word : words_of_heading(heading)) {
        const bool is_plural = word.size() > 3 && word.back() == 's' && fit_of(word) == Fit::none;
        const std::string stem = word.substr(0, word.size() - (is_plural ? 1 : 0));
        if (const Fit fit = fit_of(stem); fit != Fit::none && (!best || (best.is_weak() && fit != Fit::weak_name))) {
            const std::string rest = std::string{whole}.erase(std::min(whole.find(word), whole.size()), word.size());
            best = {fit == Fit::weak_name ? Fit::weak_word : Fit::word, stem, rest};
        }
    }
    return best;
}

std::vector<Match> match_headings(const Row& row, std::span<const Wanted> columns) {
    // The required columns choose first, and among them those that fit best.
    std::multimap<std::tuple<bool, Fit, std::size_t>, Match> candidates;
    bool needs_words = false;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Wanted& column = columns[index];
        const Column names = column.heading.empty() ? Column{column} : Column{column.heading};
        bool has_whole = false;
        for (std::size_t place = 0; place < row.fields.size(); ++place) {
            Match match = match_heading(clean_cell(row.fields[place]), names);
            match.place = place;
            has_whole |= match.is_whole();
            if (match.is_whole() || (match && column.heading.empty())) {
                candidates.emplace(std::tuple{column.is_optional, match.fit, index}, match);
            }
        }
        needs_words |= !column.is_optional && !has_whole;
    }
    std::vector<Match> matches(columns.size());
    for (const auto& [turn, match] : candidates) {
        const auto [is_optional, fit, index] = turn;
        if (std::ranges::count(matches, match.place, &Match::place) != 0) {
            continue;
        }
        // Beside `to_stop`, `from_stop` is as likely as `source`.
        const bool do_words_tie = needs_words && !is_optional && !columns[index].is_number;
        if (!matches[index]) {
            matches[index] = match;
        } else if (fit == matches[index].fit || (do_words_tie && fit == Fit::word)) {
            matches[index].rival = match.place;
        }
    }
    return matches;
}

} // namespace forage::text::detail
