#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace forage::plugin::detail {

/// Turns answers from JSON into the rows of one table. The first answers are held back, to show the columns. If
/// more may follow, a last column takes any field that those lack.
class CsvTable {
public:
    /// `list_field` is that of the verb.
    explicit CsvTable(std::string list_field) : list_field_{std::move(list_field)} {}

    /// Takes whole answers, and returns the lines that are ready.
    std::string add(std::string_view answers);

    /// Returns the lines that were held back. `is_complete` says that no answer will follow.
    std::string release(bool is_complete);

    [[nodiscard]] bool holds_answers() const { return !held_.empty(); }

private:
    struct Column {
        std::string name;
        bool is_of_item;
        std::string_view value{}; ///< in the current row
    };

    void write_answer(std::string& output, std::string_view answer);
    void write_row(std::string& output);
    void end_line(std::string& output, std::string_view last_cell) const;
    void set_cells(std::string_view members, bool is_of_item, const std::string& prefix = {});
    void set_cell(std::string_view name, bool is_of_item, std::string_view value);

    std::string list_field_;
    std::vector<Column> columns_;
    std::vector<std::string> held_;
    bool holds_solved_ = false;
    bool has_header_ = false;
    std::array<std::string, 2> other_fields_; ///< the JSON members that have no column: the answer's, and the item's
    bool is_complete_ = false;
};

} // namespace forage::plugin::detail
