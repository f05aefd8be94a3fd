#include <forage/graph/formats/node_tables.hpp>
#include <forage/graph/graph.hpp>
#include <forage/graph/plugin/pairs.hpp>
#include <forage/plugin.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage::graph {
namespace {

using namespace plugin;

constexpr const char* description =
    R"(The extension gives the format: .gr is DIMACS, .graphml is GraphML, .dot and .gv are DOT,
and .json is node-link JSON. A Matrix Market file is known by its banner.
Anything else is an edge list, with rows of 'from to [weight]' and an optional header.

The weight is the attribute or column 'weight'. If the edges have no numbers, each costs 1.
An edge goes the way that the file says, and otherwise one way.)";

Network load_network(const Invocation& call) {
    call.refuse_together("weight", {"unweighted"});
    call.refuse_together("directed", {"undirected"});
    Input input = call.open("FILE");
    const Format format = call.has("format") ? static_cast<Format>(call.choice("format")) : format_of(input.name());
    const text::TableOptions table = format == Format::edges ? call.table_options("FILE") : text::TableOptions{};
    const ReadOptions options{.weight = call.has("weight") ? call.value("weight") : "",
                              .undirected = call.has("undirected"),
                              .skip_rows = table.skip_rows,
                              .columns = table.columns,
                              .unweighted = call.has("unweighted"),
                              .directed = call.has("directed")};
    if (call.has("weight") && std::ranges::count(options.columns, ',') > 1) {
        throw UsageError{"--weight and --columns both name the weight; leave one out"};
    }
    try {
        return Network{read_graph(input.lines(), format, options)};
    } catch (const text::InputError& error) {
        if (call.has("format") || (call.has("FILE") && call.value("FILE") != "-") || error.line() > 2) {
            throw;
        }
        throw text::InputError{error.source(), error.line(), error.column(),
                               error.cause() + " (standard input is an edge list, unless --format says otherwise)"};
    }
}

Node find_end(const Invocation& call, std::string_view option, const Network& network) {
    const std::string name = text::nfc(call.value(option));
    if (const auto node = network.find(name)) {
        return *node;
    }
    throw text::InputError{fmt::format("--{}: {}", option, detail::no_such_node(name, network.names()))};
}

/// Each path is an answer: the `k` cheapest, or without `k` all of least cost.
void answer_several(Query& query, const Network& network, Node from, Node to, std::optional<std::int64_t> k) {
    bool has_answer = false;
    const OnRoute write_next = [&](std::span<const Node> path, Cost cost) {
        if (std::exchange(has_answer, true)) {
            query.next_answer();
        }
        detail::write_route(query, network, path, cost);
        return true;
    };
    try {
        const Enumeration listed =
            k ? k_shortest_routes(network, from, to, static_cast<std::uint64_t>(*k), write_next, query.options())
              : all_shortest_routes(network, from, to, write_next, query.options());
        if (!listed && has_answer) {
            query.next_answer(); // A list that is cut short says so in an answer of its own.
        }
        query.record(listed);
    } catch (const std::overflow_error&) {
        if (has_answer) {
            query.next_answer(); // The error must not discard the last path.
        }
        throw;
    }
}

void solve(Invocation& call) {
    call.refuse_together("pairs", {"from", "to", "k", "all-shortest", "estimates"});
    call.refuse_together("k", {"all-shortest", "estimates"});
    call.refuse_together("all-shortest", {"estimates"});
    if (call.has("pairs")) {
        Input pairs = call.open("pairs");
        detail::answer_pairs(call, load_network(call), std::move(pairs));
        return;
    }
    for (const auto& [end, verb] : {std::pair{"from", "starts"}, std::pair{"to", "ends"}}) {
        if (!call.has(end)) {
            throw UsageError{fmt::format("--{} is required: where the path {}; or give --pairs", end, verb)};
        }
    }
    const auto k = call.has("k") ? std::optional{call.integer("k", 1)} : std::nullopt;
    const bool several = k || call.has("all-shortest");
    if (several && (call.has("compare") || call.has("explored") || call.has("replay"))) {
        throw UsageError{
            "--compare, --explored and --replay look at a search for one path; leave out --k and --all-shortest"};
    }
    const Network network = load_network(call);
    std::vector<double> estimates;
    if (call.has("estimates")) {
        estimates = detail::read_estimates(call.open("estimates").lines(), call.table_options("estimates"), network);
    }
    const bool by_astar = call.has("estimates") && !call.has("algorithm") && !call.has("compare");
    call.answer([&](Query& query) {
        const Node from = find_end(call, "from", network);
        const Node to = find_end(call, "to", network);
        if (!several) {
            if (const Route route = detail::search_as_chosen(query, network, from, to, estimates, by_astar)) {
                detail::write_route(query, network, route.path, route.cost);
            }
        } else if (query.algorithm() == Dijkstra::name || query.algorithm() == Astar::name) {
            answer_several(query, network, from, to, k);
        } else {
            throw UsageError{"only the algorithms dijkstra and astar fit --k and --all-shortest"};
        }
    });
}

void list_distances(Invocation& call) {
    std::optional<Cost> within;
    if (call.has("within")) {
        within = call.number("within");
        if (const auto whole = text::parse_integer<std::int64_t>(call.value("within"))) {
            within = *whole; // A double would round a large one.
        }
    }
    const Network network = load_network(call);
    call.answer([&](Query& query) {
        const Distances found = distances_from(network, find_end(call, "from", network), within, query.options());
        if (query.record(found) && query.wants_json()) {
            query.json().key("distances").begin_array();
            for (const auto& [node, cost] : found.nodes) {
                query.json().begin_object().field("node", network.names()[node]).field("cost", cost).end_object();
            }
            query.json().end_array();
        } else if (found) {
            for (const auto& [node, cost] : found.nodes) {
                detail::write_route(query, network, {&node, 1}, cost);
            }
        }
    });
}

void print_matrix(Invocation& call) {
    const Network network = load_network(call);
    const auto read = [&](std::string_view option) {
        return detail::read_nodes(call.open(option).lines(), call.table_options(option), network);
    };
    const auto names_of = [&](const std::vector<Node>& nodes) {
        std::vector<std::string> names(nodes.size());
        std::ranges::transform(nodes, names.begin(), [&](Node node) { return network.names()[node]; });
        return names;
    };
    const std::vector<Node> origins = read("origins");
    const std::vector<Node> destinations = call.has("destinations") ? read("destinations") : origins;
    CostMatrix matrix{network, destinations, origins.size()};
    const Solver answer = [&](const Entry& entry, Query& query) {
        if (const CostRow row = matrix.row(origins[entry.index], query.options()); query.record(row)) {
            query.json().field("costs", row.costs);
        }
    };
    call.answer_matrix(names_of(origins), names_of(destinations), [&] { return Solver{answer}; });
}

/// Every verb reads its graph in the same way.
std::vector<Option> with_file_options(std::vector<Option> options) {
    options.insert(options.end(),
                   {{.name = "weight", .value_name = "NAME", .help = "the attribute or column that holds the weights"},
                    {.name = "unweighted", .help = "every edge costs 1, whatever numbers it has", .kind = Kind::flag},
                    {.name = "directed", .help = "every edge goes only the way that it is written", .kind = Kind::flag},
                    {.name = "undirected", .help = "every edge goes both ways", .kind = Kind::flag},
                    {.name = "format",
                     .value_name = "NAME",
                     .help = "the file's format, whatever its extension",
                     .choices = {"edges", "dimacs", "graphml", "dot", "json"}}}); // in the order of `Format`
    return options;
}

} // namespace

plugin::Plugin make_plugin() {
    auto algorithms = AllAlgorithms::names();
    std::iter_swap(algorithms.begin(), std::ranges::find(algorithms, Dijkstra::name));
    const Argument file{.name = "FILE", .help = "the graph", .kind = Kind::table};
    const Verb paths{.summary = "find the cheapest path between two nodes, or between many pairs",
                     .example =
                         "printf 'A B 9\\nA C 3\\nC B 4\\n' | forage graph --from A --to B\n"
                         "echo 'graph { a -- {b c} -- d }' | forage graph --format dot --from a --to d --all-shortest",
                     .arguments = {file},
                     .options = with_file_options(
                         {{.name = "from", .value_name = "NODE", .help = "where the path starts"},
                          {.name = "to", .value_name = "NODE", .help = "where the path ends"},
                          {.name = "k", .value_name = "N", .help = "list the N cheapest paths that repeat no node"},
                          {.name = "all-shortest", .help = "list every path of least cost", .kind = Kind::flag},
                          {.name = "pairs", .help = "give the cost for each row 'from,to'", .kind = Kind::table},
                          {.name = "paths", .help = "with --pairs, give each path too", .kind = Kind::flag},
                          {.name = "estimates",
                           .help = "rows 'node,estimate' give the heuristic, and make astar the default",
                           .kind = Kind::table}}),
                     .algorithms = algorithms,
                     .run = solve,
                     .unused_options = {"color"}};
    const Verb nearest{
        .name = "distances",
        .summary = "list the least cost from one node to each other, nearest first",
        .example = "printf 'A B 9\\nA C 3\\nC B 4\\n' | forage graph distances --from A --within 5",
        .arguments = {file},
        .options = with_file_options(
            {{.name = "from", .value_name = "NODE", .help = "where the paths start", .required = true},
             {.name = "within", .value_name = "COST", .help = "list only the nodes that cost at most this"}}),
        .run = list_distances,
        .unused_options = {"color"},
        .list_field = "distances"};
    const Verb matrix{
        .name = "matrix",
        .summary = "give the least cost from each origin to each destination",
        .example = "printf 'A B 9\\nA C 3\\nC B 4\\n' | forage graph matrix --origins <(printf 'A\\nB\\nC\\n') --csv",
        .arguments = {file},
        .options = with_file_options(
            {{.name = "origins", .help = "the rows' nodes, one a line", .kind = Kind::table, .required = true},
             {.name = "destinations", .help = "the columns' nodes, if they are not the origins", .kind = Kind::table}}),
        .run = print_matrix,
        .unused_options = {"color"}};
    return {.name = "graph",
            .summary = "find cheapest paths in a DIMACS, GraphML, DOT or edge-list file",
            .description = description,
            .verbs = {paths, nearest, matrix}};
}

} // namespace forage::graph
