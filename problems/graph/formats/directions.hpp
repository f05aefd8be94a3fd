#pragma once

// An edge list has no one way to say which way its edges go. What it plainly says holds, and the rest is an error.

#include <forage/graph/formats/builder.hpp>
#include <forage/text/table.hpp>

#include <map>

namespace forage::graph::detail {

class StatedDirection {
public:
    /// If the options give the direction, nothing in the file counts.
    StatedDirection(const ReadOptions& options, std::string source)
        : source_{std::move(source)}, is_overruled_{options.directed || options.undirected} {}

    /// Only a comment or a title that is `above_rows` can speak for all edges.
    void read_comment(std::string_view comment, std::size_t line, bool above_rows);

    /// It looks for a column that gives each edge's direction, or the weight of its way back.
    void read_header(const text::Table& table, std::string_view weight_heading);

    [[nodiscard]] Direction of_all() const { return of_all_; }
    [[nodiscard]] Direction of_row(const text::Table& table) const;

    /// It tells whether a field holds directions, so that its numbers are no weights.
    [[nodiscard]] bool takes(std::size_t field) const {
        return fields_.contains(field) && fields_.at(field) != Question::kind;
    }

    /// This field has the weight of the way back, as pgRouting's `reverse_cost` does. It may be `Table::absent`.
    [[nodiscard]] std::size_t reverse_weight() const { return reverse_weight_; }

private:
    /// What a heading asks: whether an edge goes one way, whether it goes both, which way, or of what kind it is.
    enum class Question : std::uint8_t { one_way, two_way, which_way, kind };

    [[noreturn]] void refuse(std::size_t line, const std::string& what) const;

    std::string source_;
    bool is_overruled_;
    Direction of_all_ = Direction::forward;
    std::map<std::size_t, Question> fields_;
    std::size_t reverse_weight_ = text::Table::absent;
};

} // namespace forage::graph::detail
