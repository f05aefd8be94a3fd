// An edge list is a table with one row for each edge.

#include <forage/graph/formats/directions.hpp>
#include <forage/graph/formats/node_tables.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::graph::detail {
namespace {

enum EdgeColumn : std::uint8_t { from_column, to_column, weight_column, reverse_column };

std::vector<text::Column> edge_columns(const Builder& builder) {
    std::vector<text::Column> columns = end_columns();
    columns.push_back({.name = builder.weight_name(),
                       .is_number = true,
                       .is_optional = true,
                       .has_place = builder.is_weight("weight")});
    columns.push_back(
        {.name = "reverse_" + builder.weight_name(), .is_number = true, .is_optional = true, .has_place = false});
    return columns;
}

/// A first row with no header above it may count the nodes and edges, or a matrix's rows, columns and entries.
class CountRow {
public:
    /// It takes every row of the table.
    void read(const text::Table& table) {
        const auto number = [&](std::size_t column) {
            return table.is_quoted(column) ? std::nullopt : text::parse_integer<std::size_t>(table[column]);
        };
        if (rows_++ == 0) {
            line_ = table.line_number();
            first_ = {number(from_column), number(to_column), number(weight_column)};
            are_within_ = first_[0] && first_[1];
        } else if (are_within_) {
            const auto from = number(from_column);
            const auto to = number(to_column);
            are_within_ = from && to && std::max(from, to) <= std::max(first_[0], first_[1]);
            highest_ = std::max({highest_, from, to});
        }
    }

    void check(const std::string& source) const {
        const std::size_t edges = rows_ - 1;
        if (are_within_ && rows_ > 1 && ((first_[1] == edges && highest_ <= first_[0]) || first_[2] == edges)) {
            throw text::InputError{
                source, line_,
                fmt::format("this row may count the nodes and edges; drop it with --skip-rows {}, or "
                            "keep it as an edge with --skip-rows {}",
                            line_, line_ - 1)};
        }
    }

private:
    std::array<std::optional<std::size_t>, 3> first_{};
    std::optional<std::size_t> highest_;
    std::size_t line_ = 0, rows_ = 0;
    bool are_within_ = false;
};

class EdgeTable {
public:
    EdgeTable(text::LineReader& lines, const ReadOptions& options)
        : source_{lines.source()}, builder_{options, source_, std::bind_front(&EdgeTable::locate, this)},
          table_{lines, edge_columns(builder_), {.skip_rows = options.skip_rows, .columns = options.columns}},
          others_{table_.other_fields()}, stated_{options, source_}, is_unweighted_{options.unweighted},
          may_have_count_{!options.skip_rows && !text::is_table_row(table_.header().text)} {}

    EdgeList read() {
        if (!table_.next()) {
            throw text::InputError{source_, "there are no edges"};
        }
        first_line_ = table_.line_number();
        const auto read_comments = [&] {
            for (const text::Row& comment : table_.comments()) {
                if (comment.line != table_.header().line) {
                    stated_.read_comment(comment.text, comment.line, comment.line < first_line_);
                }
            }
        };
        read_comments();
        stated_.read_header(table_);
        CountRow count;
        do {
            read_row();
            if (may_have_count_) {
                count.read(table_);
            }
        } while (table_.next());
        read_comments();
        count.check(source_);
        is_read_ = true;
        return builder_.finish();
    }

private:
    /// A fault in the first row may mean that it is no edge.
    [[nodiscard]] text::InputError locate(std::size_t line, std::string_view cause) const {
        if (is_read_ || !may_have_count_ || line != first_line_) {
            return {source_, line, cause};
        }
        return {
            source_, line,
            fmt::format("{}; if this row is no edge, drop it with --skip-rows {}, or name its headings with --columns",
                        cause, line)};
    }

    [[nodiscard]] std::string_view field(std::size_t place) const {
        return place < table_.fields().size() ? table_.fields()[place] : "";
    }

    Node node_in(std::size_t column) {
        const std::string_view name = table_[column];
        if (table_.is_quoted(column)) {
            return builder_.add_node(name, table_.line_number());
        }
        if (name == "->" || name == "--" || name == "<->" || name == "→") {
            throw table_.error("an arrow is no node; give the ends with --columns 1,3, or read DOT with --format dot",
                               column);
        }
        return builder_.add_bare_node(name, table_.line_number());
    }

    void read_row() {
        const std::size_t line = table_.line_number();
        const Node from = node_in(from_column);
        const Node to = node_in(to_column);
        const auto cost_in = [&](std::size_t column) {
            return is_unweighted_ ? table_[column] : table_.number(column);
        };
        const std::string_view weight = cost_in(weight_column);
        if (weight.empty()) {
            offer_other_fields();
        }
        if (table_.place(reverse_column) == text::Table::absent || stated_.is_overruled()) {
            builder_.add_edge(from, to, weight, stated_.of_row(table_), line);
            return;
        }
        // pgRouting closes either way with a negative cost.
        const auto open = [](std::string_view cost) { return text::parse_real(cost).value_or(0) < 0 ? "inf" : cost; };
        builder_.add_edge(from, to, open(weight), Direction::forward, line);
        builder_.add_edge(to, from, open(cost_in(reverse_column)), Direction::forward, line);
    }

    void offer_other_fields() {
        const std::vector<std::string>& headings = table_.header().fields;
        EdgeWeight ignored;
        for (const std::size_t place : others_) {
            if (place >= headings.size()) {
                builder_.read_attribute(ignored, fmt::format("column {}", place + 1), field(place));
            } else if (!stated_.takes(place)) {
                builder_.read_attribute(ignored, place > 0 && headings[place].empty() ? " " : headings[place],
                                        field(place));
            }
        }
    }

    std::string source_;
    Builder builder_;
    text::Table table_;
    std::vector<std::size_t> others_;
    StatedDirection stated_;
    bool is_unweighted_, may_have_count_;
    std::size_t first_line_ = 0;
    bool is_read_ = false;
};

} // namespace

EdgeList read_edge_rows(text::LineReader& lines, const ReadOptions& options) {
    constexpr std::size_t most_comments = 1000;
    const auto ahead = lines.peek(most_comments);
    const auto first = std::ranges::find_if(ahead, is_networkx_row, &text::Line::text);
    const auto separator = first == ahead.end() ? std::nullopt : networkx_separator(first->text);
    if (!separator) {
        return EdgeTable{lines, options}.read();
    }
    if (!options.columns.empty()) {
        throw text::InputError{lines.source(), "--columns does not fit NetworkX's rows; --weight names an attribute"};
    }
    return read_networkx_rows(lines, *separator, options);
}

} // namespace forage::graph::detail
