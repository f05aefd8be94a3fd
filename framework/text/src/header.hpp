#pragma once

// A table's header, or the user's `--columns`, shows which field is which column.

#include "headings.hpp"

namespace forage::text::detail {

class HeaderReader {
public:
    HeaderReader(std::span<const Column> columns, const TableOptions& options, std::string_view source);

    /// Returns the index of the row that names the columns, or the number of rows.
    [[nodiscard]] std::size_t find(std::span<const Row> rows) const;

    /// `comments` are those above the first of `rows`, and `underlined` is the line of a Markdown table's header.
    [[nodiscard]] Layout lay_out(std::span<const Row> rows, std::span<const Row> comments, Separator separator,
                                 std::size_t underlined) const;

private:
    void choose(std::size_t column, std::string_view heading);
    [[nodiscard]] std::vector<Match> match(const Row& row) const;
    [[nodiscard]] bool is_header(const Row& row, std::span<const Match> matches) const;
    [[nodiscard]] Row header_in_rows(std::span<const Row> rows, std::size_t underlined) const;
    [[nodiscard]] Row header_in_comments(std::span<const Row> comments, Separator separator, std::size_t width) const;
    void place_columns(Layout& layout, bool is_comment) const;
    [[noreturn]] void refuse_missing(const Row& row, bool is_header) const;

    std::vector<Column> columns_; // A heading that the user chose is its column's only name, and is required.
    std::span<const Column> declared_;
    std::vector<Fit> loosest_;
    std::vector<std::string> roles_;
    std::vector<std::size_t> own_places_; // These hold where there is no heading.
    std::vector<bool> is_numbered_;
    const TableOptions* options_;
    std::string_view source_;
};

} // namespace forage::text::detail
