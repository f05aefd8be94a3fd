#pragma once

#include <forage/plugin/algorithms.hpp>
#include <forage/plugin/detail/query_search.hpp>
#include <forage/plugin/json_writer.hpp>

#include <fmt/core.h>

namespace forage::plugin {

/// A query is one question being answered. It supplies the limits, runs or records the search, and takes the answer.
///
/// The framework writes `status`, `error`, `limit` and `stats`, and ends the line. The plugin writes its own JSON
/// fields or its text for people. An answer is `solved` unless something else was recorded; one that is not solved and
/// has no text gets a line that says why. Throwing `text::InputError` discards what was written and makes it `invalid`.
class Query {
public:
    /// \private Only the framework makes one.
    explicit Query(detail::QueryContext& context) : context_{&context} {}
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    /// Returns the limits, Ctrl-C, the threads and this worker's workspace, to pass to every library call. Expansions
    /// and time are what is left after the outcomes recorded so far, so ask again for each call.
    [[nodiscard]] const Options& options() const;

    /// Returns the algorithm to run, which is one of `Verb::algorithms`.
    [[nodiscard]] std::string_view algorithm() const { return context_->algorithm; }

    /// Runs the chosen algorithm, out of all that fit the problem, and records the outcome.
    template <detail::MeantAsProblem P>
    ResultOf<P> search(const P& problem) {
        return search(problem, AllAlgorithms{});
    }

    /// This form compiles only the listed algorithms. A list of one runs whatever name was chosen, so that a name
    /// of the plugin's own can stand for a problem type: `search(JumpPoints{map}, Algorithms<Astar>{})`.
    template <detail::MeantAsProblem P, class... Rows>
    ResultOf<P> search(const P& problem, Algorithms<Rows...> choices) {
        return search(problem, choices, options());
    }

    /// This form takes a changed copy of `options()`, such as a smaller limit for one stage. `on_expand`, if not
    /// empty, is called with each expanded state, and keeps the search on one thread.
    template <detail::MeantAsProblem P, class... Rows>
    ResultOf<P> search(const P& problem, Algorithms<Rows...> /*choices*/, const Options& limits,
                       const std::function<void(const StateOf<P>&)>& on_expand = {}) {
        if constexpr (forage::detail::Misdeclared<P>) {
            return forage::detail::explain_mistake<P>();
        } else {
            return detail::search_by_name<Rows...>(*context_, problem, limits, on_expand);
        }
    }

    /// Tells whether `--explored` or `--replay` wants this query's states. `search` supplies them; a plugin that does
    /// not call it can `explore`.
    [[nodiscard]] bool wants_explored() const { return context_->log != nullptr; }

    /// Gives `--replay` the scenery of the next search. Only that search and `show_path` call its functions.
    void set_scenery(const Scenery& scenery) {
        if (wants_explored()) {
            context_->log->next_scenery = scenery;
        }
    }

    /// Gives `--replay` the path of the answer, when that is not the path that `search` returned, or no search ran. For
    /// an answer that is not solved, pass the start alone. Call it after the search.
    void show_path(const std::vector<Waypoint>& path) {
        if (wants_explored()) {
            context_->log->show_path(path, path.size());
        }
    }

    /// Under `--explored` or `--replay`, walks the problem as `enumerate_goals` does, up to `most_goals` or until the
    /// file is full.
    template <Problem P>
    void explore(const P& problem, std::uint64_t most_goals = UINT64_MAX) {
        if (!wants_explored() || most_goals == 0) {
            return;
        }
        using detail::SearchLog;
        detail::Recorder<P> recorder{problem, context_->log, {.name = SearchLog::plain_walk}, {}};
        Options limits = options();
        limits.max_expansions =
            std::min<std::uint64_t>(limits.max_expansions.value_or(UINT64_MAX), SearchLog::most_expansions + 1);
        const auto on_goal = [&](const StateOf<P>& goal) {
            recorder.mark_goal(goal);
            return --most_goals != 0;
        };
        recorder.finish({}, {}, enumerate_goals(problem, on_goal, limits, recorder.watcher()).stats);
    }

    /// Leaves the last search's `actions` out of an answer that names its steps in another field.
    void omit_actions() { context_->found.actions.clear(); }

    /// Gives `--compare` the cost of a path that was not found by `search`.
    void record_cost(long double cost, Guarantee guarantee) {
        context_->found.cost = cost;
        context_->found.guarantee = guarantee;
    }

    /// Returns the bound of the last search, if that was by `Minimize` or `Maximize`.
    [[nodiscard]] std::optional<long double> bound() const { return context_->found.bound; }

    /// Sets the cost and the bound of an optimisation that `search` did not run, or whose path was improved afterwards.
    void record_optimum(long double cost, long double bound) {
        context_->found.cost = cost;
        context_->found.bound = bound;
        context_->found.guarantee = bound > cost || context_->found.guarantee == Guarantee::greatest_cost
                                        ? Guarantee::greatest_cost
                                        : Guarantee::least_cost;
    }

    /// Gives `--compare` a score to show in place of a cost.
    void record_score(long double score) { context_->found.score = score; }

    /// Records the outcome of a library call, and tells whether it is solved. The last status counts; statistics add.
    bool record(const Outcome& outcome) {
        context_->record(outcome);
        return outcome.status == Status::solved;
    }

    /// Works like `record`, for a call whose statistics already hold those of every `search` of this query.
    bool record_total(Outcome outcome) {
        outcome.stats.expanded -= context_->spent.expanded;
        outcome.stats.generated -= context_->spent.generated;
        outcome.stats.seconds -= context_->spent.seconds;
        return record(outcome);
    }

    bool record(Status status) {
        context_->found.outcome.status = status;
        return status == Status::solved;
    }

    /// Tells whether to answer through `json()`; otherwise answer through `write` and `print`.
    [[nodiscard]] bool wants_json() const { return context_->wants_json; }

    /// Returns the answer's object, open for more fields.
    [[nodiscard]] JsonWriter json() { return JsonWriter{context_->answer}; }

    /// Marks the fields so far as the question, such as `from` and `to`. They stay even if an error drops the others.
    void keep_fields() { context_->found.kept_bytes = wants_json() ? context_->answer.size() : 0; }

    /// Adds text for people.
    void write(std::string_view text) { context_->answer.append(text); }
    template <class... T>
    void print(fmt::format_string<T...> format, T&&... values) {
        write(fmt::vformat(format, fmt::make_format_args(values...)));
    }

    /// Adds a remark on standard error.
    void note(std::string_view message);

    /// Ends this answer and starts another, for a query that has several.
    void next_answer() { context_->end_answer(); }

private:
    friend class Invocation;
    template <class State, class Cost>
    friend void write_path(Query& query, const Result<State, Cost>& result);

    detail::QueryContext* context_;
    mutable Options remaining_;
};

} // namespace forage::plugin
