#include <forage/graph/formats/node_tables.hpp>
#include <forage/graph/plugin/answers.hpp>
#include <forage/graph/plugin/pairs.hpp>
#include <forage/graph/router.hpp>

namespace forage::graph::detail {
namespace {

/// An entry is two names with this between them, which no text holds.
constexpr char between_names = '\0';

/// Looking for the nearest match takes longer than a query, so only the first rows get one.
constexpr std::uint64_t rows_with_hints = 100;

/// Rows wait here before they are answered, so that the router sees early whether the batch is large.
class RowsAhead {
public:
    explicit RowsAhead(plugin::Entries& entries) : entries_{&entries} {}

    void add(std::string_view from, std::string_view to, std::size_t line) {
        bytes_ += sizeof(Row) + from.size() + to.size();
        rows_.push_back({std::string{from}.append(1, between_names).append(to), line});
        if (bytes_ >= most_bytes) {
            release();
        }
    }

    void release() {
        bytes_ = 0;
        for (const Row& row : std::exchange(rows_, {})) {
            entries_->add(row.text, row.line);
        }
    }

private:
    struct Row {
        std::string text;
        std::size_t line;
    };

    static constexpr std::size_t most_bytes = std::size_t{1} << 20U;

    plugin::Entries* entries_;
    std::vector<Row> rows_;
    std::size_t bytes_ = 0;
};

void split_pairs(text::LineReader& lines, const text::TableOptions& options, plugin::Entries& entries, Router& router) {
    text::Table table{lines, end_columns(), options};
    RowsAhead rows{entries};
    const std::function<void()> release = [&] { rows.release(); };
    for (bool has_row = true; has_row;) {
        try {
            has_row = table.next(release);
        } catch (const text::InputError& error) {
            rows.release();
            entries.reject(error, table.line_number());
            continue;
        }
        if (has_row) {
            router.expect(1);
            rows.add(table[0], table[1], table.line_number());
        }
    }
    rows.release();
}

} // namespace

void answer_pairs(plugin::Invocation& call, const Network& network, plugin::Input pairs) {
    const NameIndex index{network};
    Router router{network};
    const bool wants_paths = call.has("paths");
    const bool is_chosen = call.has("algorithm") || call.has("compare");
    text::TableOptions options = call.table_options("pairs");
    options.is_batch = true;

    const auto answer = [&](const plugin::Entry& entry, plugin::Query& query) {
        const std::size_t gap = entry.text.find(between_names);
        const auto read_end = [&](std::string_view field, std::string_view name) {
            if (query.wants_json()) {
                query.json().field(field, name);
            }
            return index.find(name);
        };
        const std::array names{entry.text.substr(0, gap), entry.text.substr(gap + 1)};
        const auto from = read_end("from", names[0]);
        const auto to = read_end("to", names[1]);
        query.keep_fields();
        if (!from || !to) {
            const std::size_t candidates = entry.index < rows_with_hints ? network.names().size() : 0;
            throw text::InputError{no_such_node(names[from ? 1 : 0], std::span{network.names()}.first(candidates))};
        }
        Route route;
        if (is_chosen || query.wants_explored()) {
            route = search_as_chosen(query, network, *from, *to);
        } else {
            route = wants_paths ? router.route(*from, *to, query.options()) : router.cost(*from, *to, query.options());
            query.record(route);
        }
        if (route) {
            write_route(query, network, std::span{route.path}.first(wants_paths ? route.path.size() : 0), route.cost);
        }
        if (!query.wants_json() && (route ? !wants_paths : route.status == Status::no_solution)) {
            query.print("{} from {} to {}", route ? "" : "no path", text::printable(names[0]),
                        text::printable(names[1]));
        }
    };
    call.answer_each(
        std::move(pairs), [&]() -> plugin::Solver { return answer; },
        [&](text::LineReader& lines, plugin::Entries& entries) { split_pairs(lines, options, entries, router); });
}

} // namespace forage::graph::detail
