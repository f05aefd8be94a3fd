// An edge list is a table with one row for each edge.

#include <forage/graph/formats/directions.hpp>
#include <forage/graph/formats/node_tables.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <map>

namespace forage::graph::detail {
namespace {

enum EdgeColumn : std::uint8_t { from_column, to_column, weight_column, reverse_column };

std::vector<text::Column> edge_columns(const Builder& builder) {
    const std::string& weight = builder.weight_name();
    std::vector<text::Column> columns = end_columns();
    columns.push_back(
        {.name = weight, .is_number = true, .is_optional = true, .has_place = builder.is_weight("weight")});
    columns.push_back({.name = "reverse_" + weight, .is_number = true, .is_optional = true, .has_place = false});
    return columns;
}

/// The rows below the first may show that it need not be an edge.
class FirstRow {
public:
    explicit FirstRow(const text::Table& table)
        : numbers_{number_in(table, from_column), number_in(table, to_column), number_in(table, weight_column)},
          lacks_weight_{!starts_with_number(table[weight_column])} {
        const std::string_view stem = table[from_column].substr(0, table[from_column].size() - 1);
        if (stem.size() > 2 && text::is_letter(stem[0]) && table[to_column].starts_with(stem) &&
            table[to_column].size() == stem.size() + 1) {
            stem_ = stem;
        }
    }

    void read_below(const text::Table& table) {
        ++edges_;
        for (const std::size_t column : {from_column, to_column}) {
            if (highest_ != no_number && highest_ <= std::max(numbers_[0], numbers_[1])) {
                highest_ = std::max(highest_, number_in(table, column));
            }
            if (!stem_.empty() && table[column].starts_with(stem_)) {
                stem_.clear();
            }
        }
    }

    /// It may count the nodes and edges, or a matrix's rows, columns and entries.
    [[nodiscard]] bool may_count() const {
        const auto [rows, columns, entries] = numbers_;
        return edges_ > 0 && std::max(rows, columns) != no_number && highest_ <= std::max(rows, columns) &&
               ((columns == edges_ && highest_ <= rows) || entries == edges_);
    }

    /// Headings are words above numbers, or a pair such as `city1,city2` that is like no other node.
    [[nodiscard]] bool may_be_header() const {
        const bool is_above_numbers = std::min(numbers_[0], numbers_[1]) == no_number && highest_ != no_number;
        return edges_ > 0 && lacks_weight_ && (is_above_numbers || !stem_.empty());
    }

private:
    static constexpr std::size_t no_number = SIZE_MAX;

    static std::size_t number_in(const text::Table& table, std::size_t column) {
        return table.is_quoted(column) ? no_number
                                       : text::parse_integer<std::size_t>(table[column]).value_or(no_number);
    }

    std::array<std::size_t, 3> numbers_;
    std::string stem_;
    bool lacks_weight_;
    std::size_t edges_ = 0, highest_ = 0;
};

class EdgeTable {
public:
    EdgeTable(text::LineReader& lines, const ReadOptions& options)
        : source_{lines.source()}, options_{&options}, builder_{options, std::bind_front(&EdgeTable::locate, this)},
          table_{lines, edge_columns(builder_), {.skip_rows = options.skip_rows, .columns = options.columns}} {
        for (const std::size_t field : table_.other_fields()) {
            others_[field] = question_in(table_.header(), field, builder_);
        }
    }

    EdgeList read() {
        if (!table_.next()) {
            throw text::InputError{source_, "there are no edges"};
        }
        const std::size_t line = table_.line_number();
        read_comments(line);
        doubtful_line_ = options_->skip_rows || text::is_table_row(table_.header().text) ? 0 : line;
        FirstRow first{table_};
        read_row();
        while (table_.next()) {
            read_row();
            if (doubtful_line_ != 0) {
                first.read_below(table_);
            }
        }
        read_comments(line);
        if (first.may_count() || (first.may_be_header() && table_.header().line == 0)) {
            throw text::InputError{
                source_, line,
                fmt::format("this row may {} drop it with --skip-rows {}, or keep it as an edge with --skip-rows {}",
                            first.may_count() ? "count the nodes and edges;" : "be a header; name it with --columns,",
                            line, line - 1)};
        }
        doubtful_line_ = 0;
        return builder_.finish();
    }

private:
    /// A fault in the first row may mean that it is no edge.
    [[nodiscard]] text::InputError locate(std::size_t line, std::string_view cause) const {
        const std::string advice = fmt::format(
            "; if this row is no edge, drop it with --skip-rows {}, or name its headings with --columns", line);
        return {source_, line, std::string{cause} + (line == doubtful_line_ ? advice : "")};
    }

    void read_comments(std::size_t first_row) {
        for (const text::Row& comment : table_.comments()) {
            if (comment.line != table_.header().line) {
                usual_ = direction_after(comment, comment.line < first_row, usual_, builder_);
            }
        }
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

    /// The other fields may give the direction, or hold numbers that the user could mean as weights.
    Direction read_other_fields(bool has_weight) {
        const std::vector<std::string>& headings = table_.header().fields;
        std::optional<Direction> stated;
        for (const auto& [field, question] : others_) {
            const std::string_view cell = field < table_.fields().size() ? table_.fields()[field] : "";
            const auto said = question ? answer_to(*question, cell) : std::nullopt;
            if (said ? stated && stated != said : question && question != Question::kind) {
                refuse_direction(builder_, table_.line_number(),
                                 text::excerpt(cell) + " under " + text::excerpt(headings[field]));
            }
            if (said) {
                stated = said;
            } else if (!has_weight) {
                const bool is_named = field < headings.size() && (field == 0 || !headings[field].empty());
                builder_.note_number(is_named ? headings[field] : fmt::format("column {}", field + 1), cell);
            }
        }
        return stated.value_or(usual_);
    }

    void read_row() {
        const std::size_t line = table_.line_number();
        const Node from = node_in(from_column);
        const Node to = node_in(to_column);
        const auto cost_in = [&](std::size_t column) {
            return options_->unweighted ? table_[column] : table_.number(column);
        };
        const std::string_view weight = cost_in(weight_column);
        if (table_.place(reverse_column) == text::Table::absent || builder_.overrules_directions()) {
            builder_.add_edge(from, to, weight, read_other_fields(!weight.empty()), line);
            return;
        }
        if (weight.empty()) {
            read_other_fields(false);
        }
        // pgRouting closes either way with a negative cost.
        const auto open = [](std::string_view cost) { return text::parse_real(cost).value_or(0) < 0 ? "inf" : cost; };
        builder_.add_edge(from, to, open(weight), Direction::forward, line);
        builder_.add_edge(to, from, open(cost_in(reverse_column)), Direction::forward, line);
    }

    std::string source_;
    const ReadOptions* options_;
    Builder builder_;
    text::Table table_;
    std::map<std::size_t, std::optional<Question>> others_; ///< by field
    Direction usual_ = Direction::forward;
    std::size_t doubtful_line_ = 0;
};

} // namespace

EdgeList read_edge_rows(text::LineReader& lines, const ReadOptions& options) {
    return EdgeTable{lines, options}.read();
}

} // namespace forage::graph::detail
