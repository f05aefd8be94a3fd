#pragma once

// A table is a grid as a file holds it, in CSV or nested lists.

#include <forage/mode/codes.hpp>
#include <forage/text/lines.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace forage::mode {

/// A table stores each different value once.
struct Value {
    std::string text;     ///< It is the text itself or, for a number or a constant, its JSON.
    std::string spelling; ///< The table's own form writes it so.
    bool is_text = true;
};

struct Table {
    Grid<detail::Code> cells; ///< Each is an index into `values`.
    std::deque<Value> values;
    char separator = ','; ///< It stood between the fields of CSV.
    std::string lists;    ///< It keeps a source of nested lists, so that writing can keep the layout.
};

using Write = std::function<void(std::string_view)>;

/// A table is written in pieces of about this size.
inline constexpr std::size_t piece_size = 1U << 16U;

/// Unless `is_start_known`, a first row that looks like a header or a title is an error.
[[nodiscard]] Table read_csv(text::LineReader& lines, bool is_start_known);
void write_csv(const Table& table, const Write& write);

[[nodiscard]] bool holds_lists(text::LineReader& lines);
[[nodiscard]] Table read_lists(text::LineReader& lines);
void write_lists(const Table& table, const Write& write);

[[nodiscard]] inline Table read_table(text::LineReader& lines, std::optional<std::size_t> skip_rows = {}) {
    lines.skip_to(skip_rows.value_or(0));
    return holds_lists(lines) ? read_lists(lines) : read_csv(lines, skip_rows.has_value());
}

/// Writes a table in the form that it was read in.
inline void write_table(const Table& table, const Write& write) {
    (table.lists.empty() ? write_csv : write_lists)(table, write);
}

} // namespace forage::mode
