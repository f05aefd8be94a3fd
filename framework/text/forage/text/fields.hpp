#pragma once

// Fields follow CSV: one in double quotes may hold separators and line ends, and `""` for a quote. Blanks around a
// field are dropped, and a quote inside an unquoted field is an ordinary character.

#include <forage/text/lines.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forage::text {

/// A separator stands between fields, and its value is the character to write. `blanks` is any run of spaces and tabs,
/// and with `none` a row is one field.
enum class Separator : char { tab = '\t', semicolon = ';', comma = ',', bar = '|', blanks = ' ', none = '\n' };

/// Returns a row without the empty cells that spreadsheets pad it with.
[[nodiscard]] inline std::span<const std::string_view> without_empty_end(std::span<const std::string_view> fields) {
    while (!fields.empty() && fields.back().empty()) {
        fields = fields.first(fields.size() - 1);
    }
    return fields;
}

/// Returns the field at a place, or an empty one where the row is too short.
[[nodiscard]] std::string_view field_at(const auto& fields, std::size_t place) {
    return place < fields.size() ? fields[place] : std::string_view{};
}

/// Returns a cell in NFC, without the no-break and zero-width spaces that web pages leave around it.
[[nodiscard]] std::string clean_cell(std::string_view cell);

/// Splits one row at a time, reusing its memory.
class FieldSplitter {
public:
    static constexpr std::size_t max_fields = 10'000'000;

    explicit FieldSplitter(Separator separator) : separator_(separator) {}

    /// Returns the fields of `row`, valid while `row` is and until the next call. Bad quoting is an InputError at the
    /// place given by `source` and `line`.
    std::span<const std::string_view> split(std::string_view row, std::string_view source = {}, std::size_t line = 1);

private:
    friend class RowReader;

    /// Returns where a quote that is never closed opens, or npos.
    std::size_t try_split(std::string_view row, std::string_view source, std::size_t line);
    std::string_view unescape(std::string_view quoted, std::string_view row);

    Separator separator_;
    std::vector<std::string_view> fields_;
    std::string unescaped_;
};

/// Streams the rows of a table. Empty lines are skipped, and so are the rules and outer bars of Markdown. A row of
/// empty fields (`,,`) is not, and nothing is a comment.
class RowReader {
public:
    /// A row that spans lines may hold 16 MiB.
    static constexpr std::size_t max_quoted_size = std::size_t{16} << 20U;

    /// Takes the separator from Excel's `sep=;` line, which it consumes, or else from the first rows.
    explicit RowReader(LineReader& lines);
    /// Uses a known separator. In either form, `lines` must outlive this object.
    RowReader(LineReader& lines, Separator separator, bool quotes_span_lines = true)
        : lines_(&lines), splitter_(separator), quotes_span_lines_(quotes_span_lines) {}

    /// Moves to the next row. Returns false at the end.
    [[nodiscard]] bool next();
    /// Moves to the row that starts with `line`, which the caller has just read.
    void take(const Line& line);

    /// Returns the fields of the current row, valid until the next read.
    [[nodiscard]] std::span<const std::string_view> fields() const { return splitter_.fields_; }
    [[nodiscard]] bool is_quoted(std::size_t field) const;
    /// Returns the current row as it was written.
    [[nodiscard]] std::string_view text() const { return row_; }
    /// Returns the line on which the current row starts.
    [[nodiscard]] std::size_t line_number() const { return line_number_; }
    [[nodiscard]] Separator separator() const { return splitter_.separator_; }
    [[nodiscard]] InputError error(std::string_view cause) const { return {lines_->source(), line_number_, cause}; }
    /// Returns an error in one field of the current row, counted from 0.
    [[nodiscard]] InputError error(std::string_view cause, std::size_t field) const;

private:
    void join_lines(std::size_t open_quote);
    [[nodiscard]] std::size_t offset_of(std::size_t field) const;

    LineReader* lines_;
    FieldSplitter splitter_;
    bool quotes_span_lines_;
    std::string_view row_;
    std::string joined_;
    std::size_t line_number_ = 0;
    std::optional<bool> has_outer_bars_; // The first row with a bar decides.
};

/// Appends a field to `row`, in quotes if it would not read back otherwise.
void append_field(std::string& row, std::string_view field, Separator separator);

/// Appends a user's text to a row of CSV. What a spreadsheet would take for a formula gets a leading `'`.
void append_csv_text(std::string& row, std::string_view text);

} // namespace forage::text
