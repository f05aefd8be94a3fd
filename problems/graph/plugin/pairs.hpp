#pragma once

#include <forage/graph/formats/node_tables.hpp>
#include <forage/graph/plugin/answers.hpp>
#include <forage/graph/router.hpp>

namespace forage::graph::detail {

/// An entry is two names with this between them, which no text holds.
inline constexpr char between_names = '\0';

/// Looking for the nearest match takes longer than a query, so only the first rows get one.
inline constexpr std::uint64_t rows_with_hints = 100;

/// Rows wait before they are answered, so that the router sees early whether the batch is large.
inline void split_pairs(text::LineReader& lines, const text::TableOptions& options, plugin::Entries& entries,
                        Router& router) {
    constexpr std::size_t most_waiting_bytes = std::size_t{1} << 20U;
    text::Table table{lines, end_columns(), options};
    std::vector<std::pair<std::string, std::size_t>> waiting;
    std::size_t bytes = 0;
    const std::function<void()> release = [&] {
        router.expect(waiting.size());
        bytes = 0;
        for (const auto& [names, line] : std::exchange(waiting, {})) {
            entries.add(names, line);
        }
    };
    for (bool has_row = true; has_row;) {
        try {
            has_row = table.next(release);
        } catch (const text::InputError& error) {
            release();
            entries.reject(error, table.line_number());
            continue;
        }
        if (has_row) {
            waiting.emplace_back(std::string{table[0]}.append(1, between_names).append(table[1]), table.line_number());
            bytes += sizeof(waiting[0]) + waiting.back().first.size();
        }
        if (!has_row || bytes >= most_waiting_bytes) {
            release();
        }
    }
}

inline void write_pair(plugin::Query& query, const Network& network, Node from, Node to, const Route& route,
                       bool with_path) {
    if (route) {
        write_route(query, network, std::span{route.path}.first(with_path ? route.path.size() : 0), route.cost);
    }
    if (!query.wants_json() && (route ? !with_path : route.status == Status::no_solution)) {
        query.print("{} from {} to {}", route ? "" : "no path", text::printable(network.names()[from]),
                    text::printable(network.names()[to]));
    }
}

/// It answers each row of `--pairs`, as a batch.
inline void answer_pairs(plugin::Invocation& call, const Network& network, plugin::Input pairs) {
    Router router{network};
    const bool wants_paths = call.has("paths");
    const bool is_chosen = call.has("algorithm") || call.has("compare");
    text::TableOptions options = call.table_options("pairs");
    options.is_batch = true;

    const auto answer = [&](const plugin::Entry& entry, plugin::Query& query) {
        const std::size_t gap = entry.text.find(between_names);
        const std::array names{entry.text.substr(0, gap), entry.text.substr(gap + 1)};
        const auto from = network.find(names[0]);
        const auto to = network.find(names[1]);
        if (query.wants_json()) {
            query.json().field("from", names[0]).field("to", names[1]);
        }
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
        write_pair(query, network, *from, *to, route, wants_paths);
    };
    call.answer_each(
        std::move(pairs), [&]() -> plugin::Solver { return answer; },
        [&](text::LineReader& lines, plugin::Entries& entries) { split_pairs(lines, options, entries, router); });
}

} // namespace forage::graph::detail
