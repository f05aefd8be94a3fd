#pragma once

// A table is a grid as a file holds it, in CSV or nested lists.

#include <forage/mode/codes.hpp>
#include <forage/text/lines.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/core.h>

#include <array>
#include <deque>

namespace forage::mode {

using detail::Code;

inline constexpr std::size_t max_cells = 250'000'000;
inline constexpr std::size_t max_values = 5'000'000;

/// A table stores each different value once.
struct Value {
    std::string text;       ///< It is the text itself or, for a number or a constant, its JSON.
    std::string spelling{}; ///< The table's own form writes it so.
    bool is_text = true;
};

struct Table {
    Grid<Code> cells; ///< Each is an index into `values`.
    std::deque<Value> values;
    char separator = ','; ///< It stood between the fields of CSV.
    std::string lists{};  ///< It keeps a source of nested lists, so that writing can keep the layout.
};

/// Collects cells, giving equal values one code. Its errors have no place: the reader adds that.
class CodedCells {
public:
    std::vector<Code> cells;
    std::deque<Value> values;

    CodedCells() { character_codes_.fill(detail::outside); }

    /// Equal values have equal keys, and `make_value()` is called for a key that is new.
    void add(std::string_view key, const auto& make_value) {
        Code& code = key.size() == 1 ? character_codes_[static_cast<unsigned char>(key[0])] : hashed_code(key);
        if (code == detail::outside) {
            code = static_cast<Code>(values.size());
            values.push_back(make_value());
        }
        if (code == max_values || cells.size() == max_cells) {
            throw text::InputError(
                fmt::format("the grid is past the limit of {} cells or {} values", max_cells, max_values));
        }
        cells.push_back(code);
    }

private:
    Code& hashed_code(std::string_view key) {
        const auto known = codes_.find(key);
        return (known != codes_.end() ? known : codes_.emplace(keys_.emplace_back(key), detail::outside).first)->second;
    }

    std::array<Code, 256> character_codes_{}; // Most large grids hold single characters, which need no hashing.
    std::deque<std::string> keys_;
    boost::unordered_flat_map<std::string_view, Code, std::hash<std::string_view>> codes_;
};

/// It gets a row at a time.
using Write = std::function<void(std::string_view)>;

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
