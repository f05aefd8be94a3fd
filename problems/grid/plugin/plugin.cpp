#include <forage/grid/formats/parts.hpp>
#include <forage/grid/grid.hpp>
#include <forage/grid/plugin/picture.hpp>
#include <forage/grid/search/prepared_map.hpp>
#include <forage/plugin.hpp>

namespace forage::grid {
namespace {

using namespace plugin;

constexpr const char* description =
    R"(A map is a Moving AI .map, or rows of . and #. A straight step costs 1. A diagonal costs the
square root of 2, and needs both cells beside it free, unless --corners says otherwise. With --costs or
--cost, a step costs its length times the number of the cell that it enters; 0 and inf are walls.

A maze may have blanks for its floor. Without --from and --to, it starts at its one S or A, and
ends at its one G, E or B.

A scenario is a Moving AI .scen file: a query a line, with x (the column) before y (the row).
The default algorithm is jump point search (jps); with four moves, costs or cut corners it is A*.)";

constexpr std::string_view jump_point_search = "jps";
using StepAlgorithms = Algorithms<Astar, Dijkstra, Bfs, Bidirectional, Greedy, WeightedAstar, Beam, Anytime>;
using TerrainAlgorithms = Algorithms<Bfs, Dfs, Bidirectional, Greedy, WeightedAstar, Beam, Anytime>;

constexpr std::size_t most_drawn_rows = 60;
constexpr std::size_t most_drawn_cols = 80;

std::string with_green_route(std::string_view drawing) {
    std::string colored;
    for (const char mark : drawing) {
        const bool is_route = mark == 'A' || mark == '*' || mark == 'B';
        colored.append(is_route ? "\x1b[1;32m" : "").append(1, mark).append(is_route ? "\x1b[0m" : "");
    }
    return colored;
}

SymbolCosts chosen_costs(const Invocation& call) {
    SymbolCosts costs;
    for (const std::string_view given : call.values("cost")) {
        const std::size_t sign = given.rfind('=');
        try {
            if (sign == 0 || sign == std::string_view::npos) {
                throw text::InputError("write a cell, = and a number, such as '~=5' or 17=0");
            }
            const std::string_view cell = text::trim(given.substr(0, sign));
            const double cost = detail::parse_cost(text::trim(given.substr(sign + 1)));
            if (costs.emplace(cell.empty() ? " " : cell, cost).first->second != cost) {
                throw text::InputError("this cell has another cost already");
            }
        } catch (const text::InputError& error) {
            throw text::InputError("--cost " + text::excerpt(given), error.cause());
        }
    }
    return costs;
}

/// Reads MAP. An end that no option gives is the one that the map marks; a scenario needs none.
std::pair<CostMap, Ends> read_map_and_ends(const Invocation& call) {
    const auto chosen_end = [&](const char* name) -> std::optional<Position> {
        if (call.has(name)) {
            return call.parse(name, parse_position);
        }
        return call.has("scenario") ? std::optional{Position{}} : std::nullopt;
    };
    const auto from = chosen_end("from");
    const auto to = chosen_end("to");
    const SymbolCosts symbols = chosen_costs(call);
    const auto skipped =
        call.has("skip-rows") ? std::optional{static_cast<std::size_t>(call.integer("skip-rows"))} : std::nullopt;
    if (call.has("costs")) {
        if (!from || !to) {
            throw UsageError{"say where to go, with --from and --to, or with --scenario"};
        }
        return {read_costs(call.open("MAP").lines(), symbols, skipped), {*from, *to}};
    }
    Maze maze{call.open("MAP").lines(), symbols, skipped};
    const Ends ends{from ? *from : maze.start(), to ? *to : maze.goal()};
    return {std::move(maze).costs(), ends};
}

/// Answers queries, and holds what they share.
class RouteSolver {
public:
    RouteSolver(const Invocation& call, const CostMap& map)
        : costs_(&map), prepared_(map.map(), map.cells(), call.value("moves") == "4" ? Moves::four : Moves::eight,
                                  static_cast<Corners>(call.choice("corners")),
                                  call.has("scenario") ? detail::Queries::many : detail::Queries::one),
          lists_cells_(!call.has("scenario") || call.has("paths")),
          draws_(!call.has("scenario") && call.is_terminal() && prepared_.steps.rows() <= most_drawn_rows &&
                 prepared_.steps.cols() <= most_drawn_cols),
          in_color_(call.wants_color()) {}

    void answer(Query& query, Ends ends, Picture& picture, const Entry& entry = {}) const {
        prepared_.check_ends(ends.from, ends.to);
        std::vector<bool> explored;
        OnExpand mark;
        if (picture.is_wanted(entry)) {
            explored.resize(prepared_.steps.size());
            mark = [&explored](const detail::Place& place) { explored[place.cell()] = true; };
        }
        if (query.wants_explored()) {
            const auto terrain = [this, own = prepared_.map->terrain()[ends.from]](std::int64_t row, std::int64_t col) {
                return prepared_.map->terrain()[{row, col}] == own ? costs_->cost({row, col}) : 0;
            };
            query.set_scenery({.rows = prepared_.steps.rows(), .cols = prepared_.steps.cols(), .terrain = terrain});
        }
        const bool is_plain = prepared_.is_plain && query.algorithm() != Dfs::name;
        const auto path = is_plain ? search(query, ends, mark).path : search_terrain(query, ends, mark).path;
        if (path.empty()) {
            return;
        }
        const double cost = prepared_.cost_of(path);
        const auto cells = lists_cells_ ? prepared_.cells_of(path) : std::vector<Position>{};
        if (query.wants_json()) {
            query.json().field("cost", cost);
            if (lists_cells_) {
                query.json().field("path", cells);
            }
        } else {
            write_text(query, cost, cells);
        }
        const auto draw = [&] {
            const bool lacks_jumps = !is_plain && query.algorithm() == jump_point_search;
            return detail::draw_search(*costs_, prepared_.cells_of(path), cost, explored,
                                       lacks_jumps ? Astar::name : query.algorithm());
        };
        picture.draw(draw, entry);
    }

private:
    using OnExpand = std::function<void(const detail::Place&)>;

    ResultOf<detail::StepProblem> search(Query& query, Ends ends, const OnExpand& on_expand) const {
        using enum detail::StepProblem::Detours;
        const std::string_view name = query.algorithm();
        const bool goes_cheapest_first = name == jump_point_search || name == Astar::name || name == Dijkstra::name;
        const detail::StepProblem by_steps{prepared_.steps, ends.from, ends.to, goes_cheapest_first ? skipped : kept};
        if (name != jump_point_search) {
            return query.search(by_steps, StepAlgorithms{}, query.options(), on_expand);
        }
        if (prepared_.steps.moves() == Moves::four) {
            return query.search(by_steps, Algorithms<Astar>{}, query.options(), on_expand);
        }
        return query.search(detail::JumpPointProblem{prepared_.steps, prepared_.jumps, ends.from, ends.to},
                            Algorithms<Astar>{}, query.options(), on_expand);
    }

    ResultOf<detail::TerrainProblem> search_terrain(Query& query, Ends ends, const OnExpand& on_expand) const {
        // Dijkstra's search is A* without a heuristic, which saves compiling it.
        const std::string_view name = query.algorithm();
        const detail::TerrainProblem problem{prepared_.steps, prepared_.costs,
                                             name == Dijkstra::name ? 0 : prepared_.least_cost, ends.from, ends.to};
        if (name == jump_point_search || name == Astar::name || name == Dijkstra::name) {
            return query.search(problem, Algorithms<Astar>{}, query.options(), on_expand);
        }
        return query.search(problem, TerrainAlgorithms{}, query.options(), on_expand);
    }

    void write_text(Query& query, double cost, const std::vector<Position>& cells) const {
        if (draws_) {
            const std::string drawing = draw_route(costs_->map(), cells);
            query.write(in_color_ ? with_green_route(drawing) : drawing);
            query.print("cost {:.3f} in {} {}\n", cost, cells.size() - 1, cells.size() == 2 ? "step" : "steps");
            return;
        }
        query.print("cost {:.3f}{}", cost, lists_cells_ ? ":" : "");
        for (const Position at : cells) {
            query.print(" {},{}", at.row, at.col);
        }
        query.write("\n");
    }

    const CostMap* costs_;
    detail::PreparedMap prepared_;
    bool lists_cells_;
    bool draws_;
    bool in_color_;
};

void split_scenario(text::LineReader& lines, Entries& entries) {
    std::string map_name;
    while (const auto line = lines.next_nonempty()) {
        try {
            if (detail::is_query(line->text, map_name)) {
                entries.add(line->text, line->number);
            }
        } catch (const text::InputError& error) {
            entries.reject(error, line->number);
        }
    }
}

void solve(Invocation& call) {
    if (call.has("scenario") && (call.has("from") || call.has("to"))) {
        throw UsageError{"--scenario holds its own ends; leave out --from and --to"};
    }
    if (call.has("scenario") && call.value("scenario") == "-" && (!call.has("MAP") || call.value("MAP") == "-")) {
        throw UsageError{"the map and the scenario cannot both be standard input"};
    }
    Picture picture{call};
    const auto input = read_map_and_ends(call);
    const RouteSolver routes{call, input.first};
    const auto answer_row = [&](const Entry& entry, Query& query) {
        const Ends ends = parse_scenario_row(entry.text, input.first.map());
        if (query.wants_json()) {
            query.json().field("from", ends.from).field("to", ends.to);
            query.keep_fields();
        }
        routes.answer(query, ends, picture, entry);
    };
    if (call.has("scenario")) {
        call.answer_each(call.open("scenario"), [&]() -> Solver { return answer_row; }, split_scenario);
    } else {
        call.answer([&](Query& query) { routes.answer(query, input.second, picture); });
    }
    picture.save();
}

} // namespace

plugin::Plugin make_plugin() {
    std::vector<std::string> algorithms = StepAlgorithms::names();
    algorithms.emplace(algorithms.begin(), jump_point_search);
    algorithms.emplace_back(Dfs::name);
    const Verb verb{
        .summary = "find a shortest route",
        .example = R"(printf '.#.\n...\n' | forage grid - --from 0,0 --to 0,2)",
        .arguments = {{.name = "MAP", .help = "the map; standard input when left out", .kind = Kind::file}},
        .options = {{.name = "from", .value_name = "R,C", .help = "the start; the map's S or A when left out"},
                    {.name = "to", .value_name = "R,C", .help = "the goal; the map's G, E or B when left out"},
                    {.name = "moves",
                     .value_name = "N",
                     .help = "the neighbours of a cell",
                     .default_value = "8",
                     .choices = {"4", "8"}},
                    {.name = "corners",
                     .value_name = "RULE",
                     .help = "when a diagonal may pass walls",
                     .default_value = "never",
                     .choices = {"never", "one", "always"}}, // in the order of `Corners`
                    {.name = "costs", .help = "the map is a table of numbers, or rows of digits", .kind = Kind::flag},
                    {.name = "cost",
                     .value_name = "CELL=N",
                     .help = "the cost of a cell as it is written, such as ~=5 or 17=0; may be repeated",
                     .kind = Kind::list},
                    {.name = "skip-rows", .value_name = "N", .help = "drop the map's first N lines"},
                    {.name = "scenario", .help = "a query a line", .kind = Kind::file},
                    {.name = "paths", .help = "list the cells of a scenario's routes", .kind = Kind::flag},
                    svg_option("draw the route over the explored cells; of a scenario, the first")},
        .algorithms = algorithms,
        .run = solve};
    return {.name = "grid",
            .summary = "find shortest routes on a map of walls",
            .description = description,
            .verbs = {verb}};
}

} // namespace forage::grid
