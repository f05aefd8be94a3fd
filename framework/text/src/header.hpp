#pragma once

// A table's header, or the user's `--columns`, shows which field is which column.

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

/// This is a column as the reader and the user together ask for it.
struct Wanted : Column {
    std::string role{};                    ///< The user called it so.
    std::size_t own_place = Table::absent; ///< It stands here if no heading says otherwise.
    bool is_numbered = false;
    std::string heading{}; ///< If there is one, no other name counts.
};

Match match_heading(std::string_view heading, const Column& column);

/// Returns a match for each column. No two share a heading.
std::vector<Match> match_headings(const Row& row, std::span<const Wanted> columns);

std::vector<Wanted> wanted_columns(std::span<const Column> columns, std::string_view choices);

/// Returns the index of the row that names the columns, or the number of rows.
std::size_t find_header(std::span<const Row> rows, std::span<const Wanted> columns, bool is_start_known);

/// `comments` are those above the first of `rows`.
Layout lay_out(std::span<const Row> rows, std::span<const Row> comments, Separator separator,
               std::span<const Wanted> columns, bool is_start_known);

} // namespace forage::text::detail
