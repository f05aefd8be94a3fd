#pragma once

// A heading names a column as a whole, or by one of its words.

#include <forage/text/table.hpp>

#include <cstdint>

namespace forage::text::detail {

/// A heading names a column in one of these ways, of which the first is the surest.
enum class Fit : std::uint8_t { exact, name, other_name, weak_name, word, weak_word, none };

struct Match {
    Fit fit = Fit::none;
    std::string name{};                ///< This one of the column's names matched.
    std::string rest{};                ///< These are the heading's other words.
    std::size_t place = Table::absent; ///< This is the heading's index.
    std::size_t rival = Table::absent; ///< The heading here fits as well.

    [[nodiscard]] bool is_whole() const { return fit < Fit::word; }
    [[nodiscard]] bool is_weak() const { return fit == Fit::weak_name || fit == Fit::weak_word; }
    explicit operator bool() const { return fit != Fit::none; }
};

Match match_heading(std::string_view heading, const Column& column);

/// Returns a match for each column, of at least the fit that `loosest` has for it. No two share a heading.
std::vector<Match> match_headings(std::span<const std::string> headings, std::span<const Column> columns,
                                  std::span<const Fit> loosest);

} // namespace forage::text::detail
