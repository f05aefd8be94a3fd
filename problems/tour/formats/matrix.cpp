// A matrix as a spreadsheet or `graph matrix` saves it, with names above and beside it or with none.

#include <forage/text/numbers.hpp>
#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/formats/readers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::tour::detail {
namespace {

/// CSV puts a `'` before text that a spreadsheet would take for a formula.
std::string name_in(std::string_view cell) {
    return std::string{cell.substr(cell.starts_with('\'') && cell.find_first_of("=+-@", 1) == 1 ? 1 : 0)};
}

/// The corner may say `km`, or `Distance (km)`.
std::string unit_in(std::string_view corner) {
    constexpr std::array units{"km", "m", "mi", "miles", "h", "hours", "min", "minutes", "s", "seconds"};
    const std::string lower = text::to_lower(corner);
    const auto* const unit = std::ranges::find_if(
        units, [&](const std::string& one) { return lower == one || lower.ends_with('(' + one + ')'); });
    return unit == units.end() ? "" : *unit;
}

class MatrixReader {
public:
    explicit MatrixReader(text::LineReader& lines) : source_{lines.source()}, table_{text::Table::cells(lines)} {}

    InstanceFile read_named(const MatrixLayout& layout) {
        read_header(layout);
        Instance& instance = file_.instance;
        instance.costs.resize(instance.stops.size());
        while (table_.next()) {
            const std::size_t from = row_named(name_in(table_[layout.side]), layout.side);
            instance.costs[from] = read_costs(from, layout.side + 1, instance.stops.size());
        }
        if (const auto lacking = std::ranges::find_if(instance.costs, &std::vector<double>::empty);
            lacking != instance.costs.end()) {
            const Stop& stop = instance.stops[static_cast<std::size_t>(lacking - instance.costs.begin())];
            throw text::InputError{source_, layout.header_line,
                                   fmt::format("{} has a column but no row", text::excerpt(stop.name))};
        }
        return std::move(file_);
    }

    /// Only its shape and its diagonal tell a bare matrix from other rows of numbers.
    InstanceFile read_bare() {
        constexpr std::string_view or_else = "; a table of stops needs a header such as name,x,y, or --columns";
        Instance& instance = file_.instance;
        std::optional<double> diagonal;
        std::size_t widest = 0;
        while (table_.next()) {
            const std::size_t from = instance.costs.size();
            if (from == 0) {
                for (std::size_t stop = 0; stop < std::min(table_.fields().size(), max_stops); ++stop) {
                    instance.stops.push_back({.name = std::to_string(stop)});
                }
                diagonal = text::parse_real(table_.number(0));
            }
            if (from == instance.stops.size()) {
                throw table_.error(fmt::format("a matrix of {0} columns has {0} rows{1}", from, or_else));
            }
            if (text::parse_real(table_.number(from)) != diagonal) {
                throw table_.error(fmt::format("a bare matrix has one value all down its diagonal{}", or_else), from);
            }
            instance.costs.push_back(read_costs(from, 0, instance.stops.size()));
            widest = std::max(widest, text::without_empty_end(table_.fields()).size());
        }
        if (widest > instance.costs.size()) {
            throw text::InputError{source_, fmt::format("the matrix has {} columns but {} rows{}", widest,
                                                        instance.costs.size(), or_else)};
        }
        instance.stops.resize(instance.costs.size());
        std::ranges::for_each(instance.costs, [&](std::vector<double>& row) { row.resize(instance.stops.size()); });
        return std::move(file_);
    }

private:
    void read_header(const MatrixLayout& layout) {
        while (table_.next() && table_.line_number() < layout.header_line) {
        }
        const std::size_t end = text::without_empty_end(table_.fields()).size();
        for (std::size_t field = layout.side + (layout.has_corner ? 1 : 0); field < end; ++field) {
            if (table_[field].empty() || file_.instance.stops.size() == max_stops) {
                throw table_.error(table_[field].empty() ? "this column has no name" : too_many_stops(), field);
            }
            file_.instance.stops.push_back({.name = name_in(table_[field])});
        }
        file_.unit = layout.has_corner ? unit_in(table_[layout.side]) : "";
    }

    /// Rows may come in any order, and those of a repeated name in the order of its columns.
    [[nodiscard]] std::size_t row_named(const std::string& name, std::size_t field) const {
        const Instance& instance = file_.instance;
        bool is_known = false;
        for (std::size_t stop = 0; stop < instance.stops.size(); ++stop) {
            if (instance.stops[stop].name == name) {
                if (instance.costs[stop].empty()) {
                    return stop;
                }
                is_known = true;
            }
        }
        throw table_.error(text::excerpt(name) + (is_known ? " has a row already" : " has a row but no column"), field);
    }

    std::vector<double> read_costs(std::size_t from, std::size_t first_field, std::size_t count) {
        const std::size_t filled = text::without_empty_end(table_.fields()).size();
        // Editors trim the tabs at the end of a line.
        const bool is_short =
            table_.fields().size() < first_field + count && table_.separator() != text::Separator::tab;
        if (is_short || filled > first_field + count) {
            throw table_.error(filled > first_field + max_stops
                                   ? too_many_stops()
                                   : fmt::format("the row has {} costs, and needs {}",
                                                 (is_short ? table_.fields().size() : filled) - first_field, count));
        }
        std::vector<double> costs(count);
        for (std::size_t to = 0; to < count; ++to) {
            const auto cost = parse_cost(table_.number(first_field + to), from == to);
            if (!cost) {
                const std::vector<Stop>& stops = file_.instance.stops;
                throw table_.error(not_a_cost(stops[from].name, stops[to].name, table_[first_field + to]),
                                   first_field + to);
            }
            costs[to] = *cost;
        }
        return costs;
    }

    std::string source_;
    text::Table table_;
    InstanceFile file_;
};

} // namespace

InstanceFile read_matrix(text::LineReader& lines, const MatrixLayout& layout) {
    return layout.header_line == 0 ? MatrixReader{lines}.read_bare() : MatrixReader{lines}.read_named(layout);
}

} // namespace forage::tour::detail
