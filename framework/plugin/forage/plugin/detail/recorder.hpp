#pragma once

// A recorder passes a search's events on to the recordings of `--explored` and `--replay`.

#include <forage/observer.hpp>
#include <forage/plugin/detail/query_context.hpp>
#include <forage/plugin/detail/state_table.hpp>

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace forage::plugin::detail {

template <class P>
class Recorder;

/// The one observer of all searches that a query runs, so that no algorithm is compiled twice. While its recorder is
/// not listening, it costs a predictable branch.
template <class P>
struct Watcher {
    Recorder<P>* recorder;

    [[nodiscard]] bool is_active() const { return recorder->is_listening_; }

    [[gnu::always_inline]] void on_expand(const StateOf<P>& state) const {
        if (is_active()) [[unlikely]] {
            recorder->expand(state);
        }
    }

    [[gnu::always_inline]] void on_generate(const StateOf<P>& from, const StateOf<P>& to, CostOf<P> step) const {
        if (is_active()) [[unlikely]] {
            recorder->generate(from, to, step);
        }
    }

    [[gnu::always_inline]] void on_origin(forage::detail::Origin origin) const {
        if (recorder->log_ != nullptr) [[unlikely]] {
            recorder->log_->set_origin(origin);
        }
    }
};

/// A recorder listens to one search. Without recordings it only passes expanded states on.
template <class P>
class Recorder {
    using State = StateOf<P>;
    using Cost = CostOf<P>;

public:
    [[gnu::noinline]] Recorder(const P& problem, Recordings recordings, SearchLog::Method method,
                               const std::function<void(const State&)>& on_expand)
        : problem_{&problem}, graph_{recordings.graph}, log_{recordings.log}, on_expand_{on_expand},
          is_listening_{recordings || on_expand}, graph_states_{problem}, log_states_{problem} {
        if (recordings) {
            begin(method);
        }
    }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    [[gnu::noinline]] ~Recorder() = default;

    [[nodiscard]] Watcher<P> watcher() { return {this}; }

    void mark_goal(const State& goal) {
        if (const auto vertex = graph_ != nullptr ? vertex_of(goal) : std::nullopt) {
            graph_->mark_way_to(*vertex);
        }
        if (log_ != nullptr && !log_->is_full()) {
            log_->mark_goal(log_states_.find_or_add(goal));
        }
    }

    /// Ends the recordings. The path's states are kept, even if they came too late.
    [[gnu::cold, gnu::noinline]] void finish(const std::vector<State>& path, Cost cost, const Stats& stats) {
        if (graph_ != nullptr) {
            mark_path_in_graph(path);
        }
        if (log_ != nullptr) {
            finish_log(path, stats);
            log_->path_cost = path.empty() ? std::nullopt : std::optional{shown(cost)};
        }
    }

private:
    friend Watcher<P>;

    // A small state goes by value: taking its address would keep it out of the registers.
    using Passed = std::conditional_t<std::is_trivially_copyable_v<State> && sizeof(State) <= 32, State, const State&>;

    [[gnu::cold, gnu::noinline]] void begin(SearchLog::Method method) {
        if (!forage::detail::StateHasEquality<P>) {
            throw std::runtime_error{"--explored and --replay need states that can be compared with =="};
        }
        if (graph_ != nullptr) {
            *graph_ = {}; // Only the last search of a query is shown.
        }
        if (log_ != nullptr) {
            method.keeps = forage::detail::IsTree<P> ? SearchLog::Keeps::both : method.keeps;
            log_->begin(method);
            forage::detail::for_each_start(*problem_, [this](const State& start, Cost /*cost*/) {
                if (log_has_room()) {
                    log_->add_start(log_states_.add_generated(start));
                }
            });
        }
    }

    [[gnu::cold, gnu::noinline]] void expand(Passed state) {
        if (on_expand_) {
            on_expand_(state);
        }
        if (const auto vertex = graph_has_room() ? vertex_of(state) : std::nullopt) {
            graph_->mark_expanded(*vertex);
        }
        if (log_has_room()) {
            log_->expand(log_states_.find_or_add(state));
        }
        is_listening_ = on_expand_ || graph_has_room() || log_has_room();
    }

    [[gnu::cold, gnu::noinline]] void generate(Passed from, Passed to, Cost step) {
        const auto source = graph_has_room() ? vertex_of(from) : std::nullopt;
        if (const auto target = source ? vertex_of(to) : std::nullopt; source && target) {
            graph_->add_step(*source, *target, shown(step), false);
        }
        if (log_has_room()) {
            log_->generate(log_states_.add_generated(log_->is_expanding_backward() ? from : to), shown(step));
        }
    }

    [[nodiscard]] bool graph_has_room() const { return graph_ != nullptr && !graph_->is_cut_short; }
    [[nodiscard]] bool log_has_room() const { return log_ != nullptr && !log_->is_full(); }
    [[nodiscard]] double shown(Cost cost) const { return static_cast<double>(shown_cost(*problem_, cost)); }

    void mark_path_in_graph(const std::vector<State>& path) {
        std::size_t previous = 0;
        for (std::size_t step = 0; step < std::min(path.size(), ExploredGraph::most_states); ++step) {
            const std::size_t vertex = vertex_of(path[step], SIZE_MAX).value_or(0);
            graph_->mark_solution(vertex);
            if (step > 0) {
                graph_->add_step(previous, vertex, graph_states_.step(path[step - 1], path[step], false).cost, true);
            }
            previous = vertex;
        }
        graph_->is_cut_short |= path.size() > ExploredGraph::most_states;
    }

    void finish_log(const std::vector<State>& path, const Stats& stats) {
        const bool is_maximizing = log_->method.keeps == SearchLog::Keeps::dearest;
        const auto details = [&](std::size_t state) { return log_states_.details(state, log_->method.uses_heuristic); };
        if constexpr (requires { problem_->map_position(problem_->goal()); }) {
            log_->goal = details(log_states_.find_or_add(problem_->goal())).position;
        }
        log_->finish(stats.expanded, details, [&](std::size_t from, std::size_t to) {
            return log_states_.step(log_states_[from], log_states_[to], is_maximizing).action;
        });
        // The table may hold a twin of a state, whose steps differ from those that the path took.
        std::vector<Waypoint> way;
        for (std::size_t place = 0; place < std::min(path.size(), SearchLog::most_path_states); ++place) {
            way.push_back(details(log_states_.find_or_add(path[place])));
            if (place > 0) {
                const Waypoint step = log_states_.step(path[place - 1], path[place], is_maximizing);
                way[place].cost = way[place - 1].cost + step.cost;
                way[place].action = step.action;
            }
        }
        if (!way.empty()) {
            log_->show_path(way, path.size());
        }
    }

    [[gnu::cold, gnu::noinline]] std::optional<std::size_t> vertex_of(const State& state,
                                                                      std::size_t room = ExploredGraph::most_states) {
        if (const auto known = graph_states_.find(state)) {
            return known;
        }
        if (graph_states_.size() >= room) {
            graph_->is_cut_short = true;
            return std::nullopt;
        }
        const std::size_t vertex = graph_states_.add(state);
        graph_->add_state(graph_states_.label(vertex));
        return vertex;
    }

    const P* problem_;
    ExploredGraph* graph_;
    SearchLog* log_;
    std::function<void(const State&)> on_expand_;
    bool is_listening_;
    StateTable<P> graph_states_;
    StateTable<P> log_states_;
};

} // namespace forage::plugin::detail
