#pragma once

// A table has one reading or is an InputError. docs/text.md states the grammar.

#include <forage/text/fields.hpp>

#include <functional>
#include <optional>

namespace forage::text {

/// A reader asks for a column. A heading names it as a whole or, less surely, by one of its words.
struct Column {
    std::string name;               ///< This is its usual heading, and its role in `--columns`.
    std::string_view other_names{}; ///< They are blank-separated, in lower case and without `_`.
    std::string_view weak_names{};  ///< These count only where no other name does, since they could be data.
    bool is_number = false;
    bool is_optional = false; ///< A table may lack it, and its cells may be empty.
    bool has_place = true;    ///< A table without a header has the columns that have a place, in their order.
};

/// Tells whether a heading names a column, as a whole or by one of its words.
[[nodiscard]] bool heading_names(std::string_view heading, const Column& column);

/// These options say what a file cannot.
struct TableOptions {
    std::optional<std::size_t> skip_rows{}; ///< The table starts after this many lines.
    std::string columns{}; ///< It is `HEADING,...` or `ROLE=HEADING,...`. A number from 1 may stand for a heading.
    /// A batch waits for no row but the next, and a quote in it ends with its line.
    bool is_batch = false;
    std::string flag_prefix = "--"; ///< Errors write this before `columns` and `skip-rows`.
};

/// Holds a header, a title or a comment.
struct Row {
    std::vector<std::string> fields{};
    std::size_t line = 0; ///< The first line is 1.
    std::string text{};   ///< This is the row as it was written.
};

namespace detail {

struct Layout {
    Separator separator = Separator::comma;
    Row header{};
    std::vector<std::size_t> places{};
    std::vector<std::string> roles{};
    std::size_t width = std::string_view::npos; ///< A row may fill this many fields.
    bool may_be_row = false;                    ///< Nothing but its words tells the header from a row.
};

} // namespace detail

/// Tells whether a line holds more than a rule such as `---`, a code fence, or something that starts as a comment.
[[nodiscard]] bool is_table_row(std::string_view line);

/// Streams the rows of a table, with their cells in Unicode's NFC. `lines` must outlive it.
class Table {
public:
    /// This is the place of a column that the table lacks.
    static constexpr std::size_t absent = std::string_view::npos;

    Table(LineReader& lines, std::vector<Column> columns, const TableOptions& options = {});
    /// Reads bare cells, such as a matrix's. Every row comes, whatever its length, and `fields()[i]` is column `i`.
    [[nodiscard]] static Table cells(LineReader& lines, const TableOptions& options = {}) {
        return {lines, {}, options};
    }
    /// Reads bare cells, among which nothing is a comment.
    [[nodiscard]] static Table plain(LineReader& lines, Separator separator) { return {separator, lines}; }
    /// Reads CSV that a program wrote: commas, whole headings in the first row, no comments, and rows of any length.
    [[nodiscard]] static Table csv(LineReader& lines, std::vector<Column> columns);

    /// Moves to the next row that holds anything, and returns false at the end. It throws for a row that is too wide
    /// or lacks a required cell, and can then go on. It calls `before_waiting` when it needs more from a pipe.
    [[nodiscard]] bool next(const std::function<void()>& before_waiting = {});

    /// Returns the current row's cell in a column, by its index in the list of columns. A missing cell is empty.
    [[nodiscard]] std::string_view operator[](std::size_t column) const { return field_at(fields_, place(column)); }
    /// Returns a cell with a point for its decimal comma, valid until the next call. If nothing in the table shows
    /// that the mark in `1,500` is decimal, the last `next` throws, so read to the end.
    [[nodiscard]] std::string_view number(std::size_t column);
    /// Returns a latitude or a longitude as `number` does. It is too small for a mark to group thousands.
    [[nodiscard]] std::string_view degrees(std::size_t column);
    [[nodiscard]] bool is_quoted(std::size_t column) const { return rows_.is_quoted(place(column)); }
    /// Returns all fields of the current row, with any empty ones at its end.
    [[nodiscard]] std::span<const std::string_view> fields() const { return fields_; }
    /// Returns the line on which the current row starts.
    [[nodiscard]] std::size_t line_number() const { return rows_.line_number(); }
    /// Returns an error in the current row, or in its cell in a column. In the first row of a table without a header,
    /// it adds how to name or drop a header.
    [[nodiscard]] InputError error(std::string_view cause, std::size_t column = absent) const;

    /// Returns the header, which may be a comment. Its line is 0 if there is none.
    [[nodiscard]] const Row& header() const { return layout_.header; }
    /// Returns the index of a column's field, or `absent`.
    [[nodiscard]] std::size_t place(std::size_t column) const {
        return column < layout_.places.size() ? layout_.places[column] : layout_.places.empty() ? column : absent;
    }
    [[nodiscard]] std::string_view heading(std::size_t column) const {
        return field_at(header().fields, place(column));
    }
    /// Returns the one of a column's names by which the header or `--columns` chose it, such as `lat` for `y`.
    [[nodiscard]] std::string_view role(std::size_t column) const { return layout_.roles[column]; }
    /// Returns the indices of the fields that a row may fill and no column takes.
    [[nodiscard]] std::vector<std::size_t> other_fields() const;
    /// Returns the titles and comments above the current row, up to a thousand. They have no `fields`.
    [[nodiscard]] std::span<const Row> comments() const { return comments_; }
    [[nodiscard]] Separator separator() const { return rows_.separator(); }

private:
    /// These are the numbers seen so far that have a point, or a comma.
    struct Mark {
        bool is_decimal = false;
        std::optional<InputError> doubt{}; ///< It names the first in which the mark may group thousands.
    };

    Table(Separator separator, LineReader& lines) : lines_{&lines}, rows_{lines, separator} {}
    [[nodiscard]] std::string with_flag_prefix(std::string_view message) const;
    void add_comment(const Line& line);
    [[nodiscard]] bool is_row(const Line& line);
    [[nodiscard]] bool could_be_row(std::string_view line) const;
    void clean_fields();
    void check_row() const;
    void check_marks();

    LineReader* lines_;
    RowReader rows_;
    std::vector<Column> columns_;
    detail::Layout layout_;
    std::vector<Row> comments_;
    std::span<const std::string_view> fields_;
    std::vector<std::string> cleaned_;
    std::vector<std::string_view> cleaned_views_;
    std::size_t rows_read_ = 0;
    bool is_plain_ = true;
    std::string flag_prefix_ = "--";
    std::string number_;
    Mark point_, comma_;
};

} // namespace forage::text
