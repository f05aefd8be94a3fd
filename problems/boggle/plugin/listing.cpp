#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace forage::boggle::detail {

std::string summary_of(const Words& found, std::size_t shown) {
    return fmt::format("{} word{}{}, score {}", found.words.size(), found.words.size() == 1 ? "" : "s",
                       shown < found.words.size() ? fmt::format(" ({} shown)", shown) : "", found.score);
}

std::string cells_of(const Word& word) {
    std::string cells;
    for (const Position cell : word.path) {
        cells += fmt::format(" {},{}", cell.row, cell.col);
    }
    return cells;
}

void write_words(plugin::Query& query, const Board& board, const Words& found, const Listing& listing) {
    std::vector<std::pair<const Word*, std::size_t>> listed; // Letters are counted only for a list by score.
    listed.reserve(found.words.size());
    for (const Word& word : found.words) {
        listed.emplace_back(&word, listing.by_score ? count_letters(word.text) : 0);
    }
    if (listing.by_score) { // The words come sorted, so those of one length stay in the alphabet's order.
        std::ranges::stable_sort(listed, std::greater{}, [](const auto& entry) { return entry.second; });
    }
    listed.resize(std::min(listed.size(), listing.top.value_or(listed.size())));
    if (query.wants_json()) {
        plugin::JsonWriter json = query.json();
        json.key("words").begin_array();
        for (const auto& [word, letters] : listed) {
            json.value(word->text);
        }
        json.end_array().field("score", found.score).field("count", found.words.size());
        if (listing.with_paths) {
            json.key("paths").begin_object();
            for (const auto& [word, letters] : listed) {
                json.field(word->text, word->path);
            }
            json.end_object();
        }
        return;
    }
    std::size_t width = 0;
    for (const auto& [word, letters] : listed) {
        width = std::max(width, text::count_characters(word->text));
    }
    for (const auto& [word, letters] : listed) {
        std::string line = word->text + std::string(width + 1 - text::count_characters(word->text), ' ');
        if (listing.by_score) {
            line += fmt::format(" {:2} {:7}", points_for(letters), points_for(letters) == 1 ? "point" : "points");
        }
        query.print("{}\n", text::trim_end(listing.with_paths ? line + cells_of(*word) : line));
    }
    query.print("{}x{} board: {}\n", board.tiles().rows(), board.tiles().cols(), summary_of(found, listed.size()));
}

} // namespace forage::boggle::detail
