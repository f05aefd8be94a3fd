#pragma once

// A worker fills in a context and lends it to a `Query`, which leaves the answer there.

#include <forage/detail/distributed/transport.hpp>
#include <forage/plugin/algorithms.hpp>
#include <forage/plugin/batch.hpp>
#include <forage/plugin/detail/search_log.hpp>

namespace forage::plugin::detail {

struct QueryContext;

/// All that a query knows of the other ranks of forage-mpi.
class SearchRanks {
public:
    static constexpr std::string_view other_algorithm = "only a search by astar, dijkstra or bfs is spread over ranks";

    virtual ~SearchRanks() = default;

    /// Returns the transport once all ranks have come to this search, and cuts `limits` to this rank's share. If one
    /// does not come, rank 0 gets null and the others throw.
    virtual forage::detail::Transport* join_search(QueryContext& context, Options& limits) = 0;
    /// Says once why rank 0 works alone.
    virtual void remark_alone(std::string_view reason) = 0;
};

/// What has been recorded for the answer that is being written.
struct Findings {
    Outcome outcome{.status = Status::solved};
    Guarantee guarantee = Guarantee::none;
    std::optional<long double> cost{};
    bool is_cost_scaled = false; ///< by the problem's `shown_cost`
    std::optional<long double> score{};
    std::optional<long double> bound{}; ///< only from an optimisation
    std::optional<double> suboptimality{};
    std::vector<std::string> actions{};           ///< each as a JSON value
    std::vector<std::string> labels{};            ///< of the path's states, for people
    std::vector<std::uint64_t> stored_per_rank{}; ///< empty unless a search was spread
    std::uint64_t bytes_sent = 0;
    std::size_t kept_bytes = 0; ///< of the answer, whatever is thrown

    /// An optimisation that was cut short guarantees nothing.
    [[nodiscard]] bool is_unproved() const { return bound && bound != cost; }
    [[nodiscard]] Guarantee kept_guarantee() const { return is_unproved() ? Guarantee::none : guarantee; }
    [[nodiscard]] std::optional<long double> solved_cost() const { return outcome ? cost : std::nullopt; }
};

struct QueryContext {
    // The worker sets these.
    Options options;
    Tuning tuning;
    Entry entry;
    std::string_view algorithm;
    bool wants_json = false;
    SearchLog* log = nullptr;     ///< only for `--explored` or `--replay`
    SearchRanks* ranks = nullptr; ///< only while searches may be spread
    std::stop_source stop;
    std::function<void()> end_answer;

    // The query sets these.
    Findings found;
    Stats spent{};      ///< by all answers of the query
    std::string answer; ///< the plugin's text or JSON fields
    std::string messages;
    bool is_ordered = false; ///< The other ranks have been told of this query.
    /// While a search runs on scaled costs, this turns one into people's units.
    std::function<double(double)> unscale;

    /// The last status counts, and statistics add up.
    void record(const Outcome& outcome) {
        found.outcome.status = outcome.status;
        found.outcome.limit = outcome.limit;
        found.outcome.stats += outcome.stats;
        spent += outcome.stats;
    }
    [[nodiscard]] double shown(double cost) const { return unscale ? unscale(cost) : cost; }
};

} // namespace forage::plugin::detail
