#pragma once

// A table's first lines show its separator and header. With the user's `--columns`, they place its columns.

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
    std::size_t own_place = Table::absent; ///< It stands here if no heading says otherwise.
    bool is_numbered = false;
    std::string role{};    ///< The user called it so.
    std::string heading{}; ///< If there is one, no other name counts.

    [[nodiscard]] bool is_chosen() const { return is_numbered || !heading.empty(); }
};

std::vector<Wanted> wanted_columns(std::span<const Column> columns, std::string_view choices);

Match match_heading(std::string_view heading, const Column& column);

/// Returns a match for each column. No two share a heading.
std::vector<Match> match_headings(const Row& row, std::span<const Wanted> columns);

/// Tells whether a line is such as `|---|:-:|`, `+---+---+` or `=====`.
bool is_rule(std::string_view line);

Row comment_in(const Line& line);

/// Both consume Excel's line `sep=;`, and only peek at the rest. `comments` are those that were read already.
Separator find_separator(LineReader& lines);
Layout find_layout(LineReader& lines, std::span<const Column> columns, const TableOptions& options,
                   std::vector<Row> comments);

} // namespace forage::text::detail
