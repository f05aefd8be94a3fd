#include <forage/common/formats/cell_reader.hpp>
#include <forage/grid/formats.hpp>
#include <forage/grid/formats/parts.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace forage::grid {
namespace {

class CostReader final : common::CellReader {
public:
    using CellReader::CellReader;

    [[nodiscard]] CostMap read() && {
        // In a table, a row of such cells could pass for a comment or a rule.
        const bool has_punctuation = std::ranges::any_of(symbols(), [](const auto& given) {
            return std::ispunct(static_cast<unsigned char>(given.first[0])) != 0 && !text::parse_real(given.first);
        });
        starts_with_list() || has_punctuation ? read_rows() : read_table();
        end_map();
        return CostMap{Grid<double>{rows(), cols(), std::move(costs_)}};
    }

private:
    using Fields = std::span<const std::string_view>;

    [[nodiscard]] std::size_t size() const override { return costs_.size(); }

    void add_run(std::string_view run) override {
        for (std::size_t column = 1; !run.empty(); ++column) {
            const std::string_view symbol = text::first_character(run);
            run.remove_prefix(symbol.size());
            try {
                add_cell(symbol);
            } catch (const text::InputError& error) {
                throw text::InputError({}, 0, column, error.cause());
            }
        }
    }

    void add_cell(std::string_view written) override {
        check_size(size() + 1);
        const auto given = given_cost(written);
        costs_.push_back(given ? *given : detail::parse_cost(written));
    }

    /// A title or a header has different names. After an empty corner, it may count the columns instead.
    [[nodiscard]] bool is_heading(Fields fields) const {
        const auto is_name = [&](std::string_view field) {
            return !field.empty() && (text::is_letter(field[0]) || !text::is_ascii(field.substr(0, 1))) &&
                   !text::is_like_number(field) && !text::is_infinity(field) &&
                   !given_cost(fields.size() == 1 ? text::first_character(field) : field);
        };
        const Fields names = fields.subspan(fields[0].empty() ? 1 : 0);
        return (fields[0].empty() && common::counts_columns(names)) ||
               (std::ranges::all_of(names, is_name) && std::set(names.begin(), names.end()).size() == names.size());
    }

    /// `headings` counts the cells of the last row that was skipped: 1 for a title, and more for a header.
    void check_against_header(Fields fields, std::size_t headings) const {
        if (rows() == 0 && headings > 0 && (fields.size() == 1 || (headings > 1 && headings != fields.size()))) {
            throw text::InputError{"this row does not fit the header above it; drop a header with --skip-rows"};
        }
        if (headings < 2) {
            check_not_header(fields, 2);
        }
    }

    void read_table() {
        auto table = text::Table::cells(lines());
        std::size_t headings = 0;
        std::size_t labels = 0;
        bool has_runs = false;
        while (table.next()) {
            const Fields fields = text::without_empty_end(table.fields());
            if (rows() == 0 && is_heading(fields)) {
                headings = fields.size();
                labels = fields[0].empty() ? 1 : 0;
                continue;
            }
            has_runs |= rows() == 0 && fields.size() == 1 && fields[0].find('.') == std::string_view::npos;
            std::size_t field = labels;
            try {
                check_against_header(fields, headings);
                for (; field < fields.size(); ++field) {
                    has_runs&& fields.size() == 1 ? add_run(fields[0]) : add_cell(table.number(field));
                }
                end_row();
            } catch (const text::InputError& error) {
                throw has_runs ? lines().error(error.cause(), error.column())
                               : table.error(error.cause(), field < fields.size() ? field : text::Table::absent);
            }
        }
        check_comments(table, has_runs);
    }

    void check_comments(const text::Table& table, bool has_runs) const {
        text::FieldSplitter splitter{table.separator()};
        for (const text::Row& comment : table.comments()) {
            if (std::ranges::none_of(comment.text, text::is_letter) && !comment.text.starts_with('%') &&
                (has_runs ? comment.text.size() : splitter.split(comment.text).size()) == cols()) {
                throw text::InputError{lines().source(), comment.line,
                                       "this may be a comment or a row; if '#' is a wall, add --cost '#=0'"};
            }
        }
    }

    std::vector<double> costs_;
};

} // namespace

double detail::parse_cost(std::string_view written) {
    const auto cost = text::parse_real(written);
    if (cost ? *cost >= 0 && *cost <= CostMap::max_cost : text::is_infinity(written)) {
        return cost.value_or(0);
    }
    const std::string shown = text::excerpt(written);
    throw text::InputError(!cost ? shown + " is not a number; write a cost or 0 for a wall, or give it a --cost"
                           : *cost < 0
                               ? fmt::format("the cost {} is negative; write 0 for a wall, or give it a --cost", shown)
                               : fmt::format("the cost {} is above the limit of {}", shown, CostMap::max_cost));
}

CostMap read_costs(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows) {
    return CostReader{lines, symbols, skip_rows}.read();
}

} // namespace forage::grid
