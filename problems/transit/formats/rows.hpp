#pragma once

#include <forage/text/fields.hpp>
#include <forage/transit/formats/feed_files.hpp>
#include <forage/transit/formats/flaws.hpp>

#include <initializer_list>

namespace forage::transit::detail {

/// Streams one file of a feed. Unlike a `text::Table`, it mends a row with a stray quote, and goes on.
class Rows {
public:
    using Names = std::initializer_list<std::string_view>;

    /// Columns are numbered as they are listed, the required ones first. A file that is missing or empty has no rows.
    Rows(const FeedFiles& files, std::string_view name, Flaws& flaws, Names required, Names optional = {});

    /// Throws unless the file is there, with a header.
    void require() const;
    [[nodiscard]] bool exists() const { return lines_.has_value(); }
    [[nodiscard]] bool has_column(std::size_t column) const { return places_[column] != std::string_view::npos; }

    /// Moves to the next row that holds anything. Returns false at the end.
    [[nodiscard]] bool next();

    /// A missing cell is empty.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return places_[column] < fields_.size() ? text::trim(fields_[places_[column]]) : std::string_view{};
    }

    /// Returns a cell that holds a whole number. Data frames write `1.0` in a column that has gaps.
    [[nodiscard]] std::string_view whole(std::size_t column) const {
        const std::string_view cell = (*this)[column];
        return cell.size() > 2 && cell.ends_with(".0") ? cell.substr(0, cell.size() - 2) : cell;
    }

    [[nodiscard]] std::size_t line() const { return line_; }

    /// Returns a hash of the cells in all the listed columns.
    [[nodiscard]] std::size_t digest() const;

    /// Counts a flaw in the current row.
    void flaw(std::string_view fate, std::string_view thing = "row") { flaws_->add(name_, thing, fate, line_); }
    [[nodiscard]] text::InputError error(std::string_view cause) const { return {source_, line_, cause}; }

private:
    bool split(std::string_view row);
    bool join_lines();
    void mend_quotes();

    std::string_view name_;
    std::string source_;
    Flaws* flaws_;
    std::optional<text::LineReader> lines_;
    text::FieldSplitter splitter_{text::Separator::comma};
    std::vector<std::size_t> places_;
    std::span<const std::string_view> fields_;
    std::size_t line_ = 0;
    std::size_t width_ = SIZE_MAX;
    std::string odd_row_, joined_;
    std::vector<std::string_view> mended_;
};

} // namespace forage::transit::detail
