#pragma once

// `Query::search` picks an algorithm's row, and runs it on all ranks or in this process. Every plugin compiles this for
// each of its problem types, so each search is a function of its own that is never copied into a caller.

#include <forage/plugin/detail/query_context.hpp>
#include <forage/plugin/detail/recorder.hpp>

#ifndef FORAGE_WITHOUT_RANKS
#include <forage/detail/distributed/search.hpp>
#endif

namespace forage::plugin::detail {

/// Fills `result` by a search of all ranks, or says why rank 0 must search alone.
#ifdef FORAGE_WITHOUT_RANKS
template <class Row>
void search_on_ranks(const auto&... /*unused*/) {}
#else
template <class Row, class P>
[[gnu::noinline]] void search_on_ranks(QueryContext& context, const P& problem, const Options& limits, bool is_watched,
                                       std::optional<ResultOf<P>>& result) {
    using forage::detail::Method;
    if constexpr (Row::name != Astar::name && Row::name != Dijkstra::name && Row::name != Bfs::name) {
        context.ranks->remark_alone(SearchRanks::other_algorithm);
    } else if constexpr (!forage::detail::Number<CostOf<P>>) {
        context.ranks->remark_alone("only a search whose costs are numbers is spread over ranks");
    } else if constexpr (!forage::detail::StatesCanTravel<P>) {
        context.ranks->remark_alone("this problem's states cannot travel; make them trivially copyable, or give the "
                                    "problem serialize and deserialize");
    } else if (is_watched) {
        context.ranks->remark_alone("the states that a search explores can be drawn only in one process");
    } else if (Options share = limits; auto* const transport = context.ranks->join_search(context, share)) {
        constexpr Method uninformed = Row::name == Bfs::name ? Method::bfs : Method::dijkstra;
        constexpr Method method = Row::name == Astar::name ? Method::astar : uninformed;
        auto found = forage::detail::distributed_search(problem, method, *transport, std::move(share));
        context.record(found);
        std::vector<std::uint64_t>& most = context.found.stored_per_rank;
        most.resize(found.stored_per_rank.size());
        std::ranges::transform(most, found.stored_per_rank, most.begin(), std::ranges::max);
        context.found.bytes_sent += found.bytes_sent;
        result.emplace(std::move(static_cast<ResultOf<P>&>(found)));
    }
}
#endif

template <class Row, class P>
[[gnu::noinline]] ResultOf<P> search_here(QueryContext& context, const P& problem, const Options& limits,
                                          Watcher<P> watcher) {
    auto result = Row::run(problem, context.tuning, limits, watcher);
    context.record(result);
    if constexpr (requires { result.suboptimality; }) {
        context.found.suboptimality = result.suboptimality;
    } else if constexpr (std::is_same_v<Row, WeightedAstar>) {
        context.found.suboptimality = context.tuning.suboptimality;
    } else if constexpr (requires { result.bound; }) {
        const bool is_unknown = forage::detail::is_dead_end(result.bound);
        context.found.bound = is_unknown ? infinity<long double> : shown_cost(problem, result.bound);
    }
    return std::move(static_cast<ResultOf<P>&>(result));
}

/// The actions of a path as JSON values. There are none unless every step names one that JSON can hold.
template <class P>
[[gnu::cold, gnu::noinline]] std::vector<std::string>
actions_as_json(const P& problem, const std::vector<StateOf<P>>& path, bool is_maximizing) {
    std::vector<std::string> actions;
    for (std::size_t step = 1; step < path.size(); ++step) {
        std::string json = step_between(problem, path[step - 1], path[step], is_maximizing).action;
        if (json.empty()) {
            return {};
        }
        actions.push_back(std::move(json));
    }
    return actions;
}

/// What a replay must know of an algorithm to tell each state's cost.
template <class Row>
constexpr SearchLog::Method method_of() {
    using enum SearchLog::Keeps;
    const auto is_among = []<class... Rows>(Rows... /*rows*/) { return (std::is_same_v<Row, Rows> || ...); };
    return {.name = Row::name,
            .keeps = is_among(Bfs{}, Dfs{}) ? first
                     : is_among(Maximize{}) ? dearest
                                            : cheapest,
            .uses_heuristic = !is_among(Bfs{}, Dfs{}, Iddfs{}, Dijkstra{}, Bidirectional{})};
}

/// While this lives, the costs that a search reports as it runs are shown in people's units.
class ShownCosts {
public:
    template <class P>
    ShownCosts(QueryContext& context, [[maybe_unused]] const P& problem, [[maybe_unused]] bool counts_steps)
        : context_{&context} {
        using Cost = CostOf<P>;
        if constexpr (std::is_arithmetic_v<Cost> && requires { problem.shown_cost(Cost{}); }) {
            context.unscale = [&problem, counts_steps](double cost) {
                const bool is_cost =
                    !counts_steps && std::abs(cost) < static_cast<double>(std::numeric_limits<Cost>::max());
                return is_cost ? static_cast<double>(problem.shown_cost(static_cast<Cost>(cost))) : cost;
            };
        }
    }
    ShownCosts(const ShownCosts&) = delete;
    ShownCosts& operator=(const ShownCosts&) = delete;
    ~ShownCosts() { context_->unscale = nullptr; }

private:
    QueryContext* context_;
};

/// A problem may be gone when its path is written, so its states are described at once. That is done only if the
/// program holds a `write_path` for them, which sets this as it is loaded.
template <class State>
inline bool is_path_written = false;
template <class State>
inline const bool writes_paths = is_path_written<State> = true;

/// Runs the row that the context names, or the only one, and records what it finds.
template <class... Rows, class P>
[[gnu::noinline]] ResultOf<P> search_by_name(QueryContext& context, const P& problem, const Options& limits,
                                             const std::function<void(const StateOf<P>&)>& on_expand) {
    std::optional<ResultOf<P>> result;
    ResultOf<P> (*search)(QueryContext&, const P&, const Options&, Watcher<P>) = nullptr;
    Guarantee guarantee = Guarantee::none;
    SearchLog::Method logged;
    const auto choose = [&]<class Row>(Row /*row*/) {
        if constexpr (Row::template fits<P>) {
            if (sizeof...(Rows) > 1 && Row::name != context.algorithm) {
                return;
            }
            search = search_here<Row, P>;
            guarantee = Row::guarantee;
            logged = method_of<Row>();
            logged.weight = std::is_same_v<Row, WeightedAstar> ? context.tuning.suboptimality : 1;
            if (context.ranks != nullptr) {
                search_on_ranks<Row>(context, problem, limits, context.log != nullptr || on_expand, result);
            }
        }
    };
    (choose(Rows{}), ...);
    if (search == nullptr) {
        throw std::logic_error{"the plugin searches with algorithms that do not match its verb's: '" +
                               std::string{context.algorithm} + "' is missing"};
    }
    context.found.bound.reset();
    const ShownCosts shown_costs{context, problem, guarantee == Guarantee::fewest_steps || logged.name == Dfs::name};
    Recorder<P> recorder{problem, context.log, logged, on_expand};
    ResultOf<P> found = result ? std::move(*result) : search(context, problem, limits, recorder.watcher());
    context.found.guarantee = guarantee;
    context.found.cost = shown_cost(problem, found.cost);
    context.found.is_cost_scaled = requires { problem.shown_cost(found.cost); };
    context.found.actions = actions_as_json(problem, found.path, guarantee == Guarantee::greatest_cost);
    context.found.labels.clear();
    if constexpr (requires(const StateOf<P>& state) { problem.describe(state); }) {
        const bool wants_labels = is_path_written<StateOf<P>> && !context.wants_json;
        for (std::size_t step = 0; wants_labels && step < found.path.size(); ++step) {
            context.found.labels.emplace_back(problem.describe(found.path[step]));
        }
    }
    if (context.log != nullptr) {
        recorder.finish(found.path, found.cost, found.stats);
    }
    return found;
}

} // namespace forage::plugin::detail
