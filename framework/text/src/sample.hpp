#pragma once

// A table's first lines show its separator. They are only peeked at.

#include <forage/text/table.hpp>

namespace forage::text::detail {

inline constexpr std::size_t sample_rows = 64;

/// Tells whether a line is `#` or `%` and then a blank. The sign may be repeated.
bool is_comment(std::string_view line);

/// Tells whether a line is such as `|---|:-:|`, `+---+---+` or `=====`.
bool is_rule(std::string_view line);

/// Consumes Excel's line `sep=;` if it comes next.
std::optional<Separator> take_declared_separator(LineReader& lines);

/// Returns the first rows that hold anything. One with bad quotes has no fields.
std::vector<Row> split_sample(std::span<const Line> lines, Separator separator, bool is_batch);

/// Gives the index of the header among rows, or their number if there is none.
using HeaderFinder = std::function<std::size_t(std::span<const Row>)>;

/// Returns the first separator that splits the rows alike, from the header on. Failing that, it is the one that splits
/// most of them, so that an error points at the odd row. `columns` is the least that a row needs.
Separator choose_separator(std::span<const Line> lines, std::size_t columns = 0, const HeaderFinder& find_header = {},
                           bool is_batch = false);

} // namespace forage::text::detail
