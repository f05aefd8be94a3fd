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

    [[nodiscard]] bool is_overruled() const { return is_overruled_; }

    /// Only a comment or a title that is `above_rows` can speak for all edges.
    void read_comment(std::string_view comment, std::size_t line, bool above_rows);

    /// It looks for a column that gives each edge's direction.
    void read_header(const text::Table& table);

    [[nodiscard]] Direction of_all() const { return of_all_; }
    [[nodiscard]] Direction of_row(const text::Table& table) const;

    /// It tells whether a field holds directions, so that its numbers are no weights.
    [[nodiscard]] bool takes(std::size_t field) const {
        return fields_.contains(field) && fields_.at(field) != Question::kind;
    }

private:
    /// What a heading asks: whether an edge goes one way, whether it goes both, which way, or of what kind it is.
    enum class Question : std::uint8_t { one_way, two_way, which_way, kind };

    [[noreturn]] void refuse(std::size_t line, const std::string& what) const;

    std::string source_;
    bool is_overruled_;
    Direction of_all_ = Direction::forward;
    std::map<std::size_t, Question> fields_;
};

} // namespace forage::graph::detail
