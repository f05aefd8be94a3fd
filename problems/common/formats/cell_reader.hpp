#pragma once

// The forms in which a map is written, apart from what its cells mean. This header is private to the problems.

#include <forage/text/lines.hpp>

#include <map>
#include <span>

namespace forage::common {

using SymbolCosts = std::map<std::string, double, std::less<>>;

/// Tells whether a row is 0, 1, 2 and so on.
[[nodiscard]] bool counts_columns(std::span<const std::string_view> fields);

/// Reads a map row by row, and checks its shape. A derived class keeps the cells; its errors have at most a column.
class CellReader {
public:
    /// Reads the Moving AI header, if there is one. `lines` and `symbols` must outlive this object.
    CellReader(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows);
    CellReader(const CellReader&) = delete;
    CellReader& operator=(const CellReader&) = delete;
    virtual ~CellReader() = default;

protected:
    /// Adds a cell for each character.
    virtual void add_run(std::string_view run) = 0;
    /// Adds the cell that a field or an item of a list holds.
    virtual void add_cell(std::string_view written) = 0;
    /// Returns the number of cells so far.
    [[nodiscard]] virtual std::size_t size() const = 0;

    /// Reads nested lists, or rows of fields. In a table of one column, each field is a run.
    void read_rows();
    void end_row();
    /// Throws unless the map has all its rows.
    void end_map() const;
    /// Throws if a map may not have this many cells.
    static void check_size(std::size_t cells);
    /// Throws if these are a first row that counts `fewest` columns or more, unless rows were skipped.
    void check_not_header(std::span<const std::string_view> fields, std::size_t fewest) const;
    /// Returns the cost that the user gave a cell, however a number is spelt.
    [[nodiscard]] std::optional<double> given_cost(std::string_view written) const;

    [[nodiscard]] text::LineReader& lines() const { return *lines_; }
    [[nodiscard]] const SymbolCosts& symbols() const { return *symbols_; }
    [[nodiscard]] bool starts_with_list() const;
    [[nodiscard]] bool is_moving_ai() const { return height_ || width_; }
    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t cols() const { return cols_; }

private:
    void read_fields();
    void read_lists();

    text::LineReader* lines_;
    const SymbolCosts* symbols_;
    bool may_have_header_;
    // A header's promises are checked against the rows, and never size an allocation.
    std::optional<std::size_t> height_;
    std::optional<std::size_t> width_;
    std::size_t rows_ = 0;
    std::size_t cols_ = 0;
};

} // namespace forage::common
