#include <forage/graph/matrix.hpp>
#include <forage/graph/search/preparation.hpp>
#include <forage/graph/search/problem.hpp>

#include <future>
#include <numeric>

namespace forage::graph {
namespace detail {

/// Each hub's bucket lists the destinations that have it (Knopp, Sanders, Schultes, Schulz and Wagner, 2007).
class Buckets {
public:
    /// It gives up, and stays empty, at a limit or past `most_work`.
    void fill(const Hierarchy& hierarchy, std::span<const Node> destinations, double most_work, SearchSeries& series) {
        const std::size_t most_entries = series.options().max_memory.value_or(SIZE_MAX) / (4 * sizeof(Entry));
        Climb climb{hierarchy, from_goal};
        Lists<Hub> labels;
        std::uint64_t work = 0;
        for (const Node destination : destinations) {
            const Outcome climbed = climb.run(hierarchy.ranks[destination]);
            work += work_of(climbed.stats) + climb.list_hubs([&](const Hub& hub) { labels.items.push_back(hub); });
            labels.end_list();
            if (!climbed || static_cast<double>(work) > most_work || labels.items.size() > most_entries ||
                !series.may_go_on()) {
                return;
            }
        }
        Lists<Entry> entries{.items = std::vector<Entry>(labels.items.size()),
                             .starts = std::vector<std::size_t>(hierarchy.nodes.size() + 1)};
        for (const Hub& hub : labels.items) {
            ++entries.starts[hub.rank];
        }
        std::partial_sum(entries.starts.begin(), entries.starts.end(), entries.starts.begin());
        for (std::size_t column = destinations.size(); column-- > 0;) {
            for (const Hub& hub : labels[column]) {
                entries.items[--entries.starts[hub.rank]] = {column, hub.cost};
            }
        }
        entries_ = std::move(entries);
    }

    [[nodiscard]] bool empty() const { return entries_.items.empty(); }

    /// It lowers each column's cost to that by way of the hub, and returns its work.
    std::uint64_t relax(const Hub& hub, std::span<Weight> costs) const {
        for (const auto& [column, cost] : entries_[hub.rank]) {
            costs[column] = std::min(costs[column], hub.cost + cost);
        }
        return entries_[hub.rank].size() / 4;
    }

private:
    struct Entry {
        std::size_t column;
        Weight cost;
    };

    Lists<Entry> entries_;
};

} // namespace detail

class CostMatrix::Engine {
public:
    Engine(const Network& network, std::span<const Node> destinations, std::uint64_t rows)
        : network_{&network}, storage_{&detail::storage_of(network)},
          destinations_{destinations.begin(), destinations.end()}, columns_(network.names().size(), detail::no_node),
          rows_{rows}, preparation_{network} {
        for (Node column = 0; const Node destination : destinations) {
            detail::check_node(network, destination);
            if (std::exchange(columns_[destination], column++) == detail::no_node) {
                ++distinct_;
            }
        }
        preparation_.expect(rows);
    }

    CostRow row(Node origin, const Options& options) {
        detail::check_node(*network_, origin);
        const auto* const hierarchy = preparation_.hierarchy(options);
        CostRow row;
        if (hierarchy != nullptr && !options.stop.stop_requested() && has_buckets(*hierarchy, options)) {
            row = climbs_.lend([&](detail::Climb& climb) { return by_buckets(*hierarchy, climb, origin); }, *hierarchy,
                               detail::from_start);
            preparation_.count_prepared(row.stats);
        } else {
            row =
                preparation_.answer_plainly(options, [&](const Options& limits) { return by_search(origin, limits); });
        }
        row.costs.resize(row ? row.costs.size() : 0);
        return row;
    }

private:
    bool has_buckets(const detail::Hierarchy& hierarchy, const Options& options) {
        std::call_once(buckets_tried_, [&] {
            SearchSeries series{options};
            try {
                buckets_.fill(hierarchy, destinations_, preparation_.share_of(rows_) / 2, series);
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): plain searches need far less
            }
        });
        return !buckets_.empty();
    }

    CostRow by_buckets(const detail::Hierarchy& hierarchy, detail::Climb& climb, Node origin) const {
        CostRow row{climb.run(hierarchy.ranks[origin])};
        std::vector<detail::Weight> least(destinations_.size(), hierarchy.ceiling);
        const std::uint64_t work =
            climb.list_hubs([&](const detail::Hub& hub) { row.stats.generated += buckets_.relax(hub, least); });
        row.stats.generated += work;
        row.costs.resize(least.size());
        for (std::size_t column = 0; column < least.size(); ++column) {
            if (least[column] < hierarchy.ceiling) {
                row.costs[column] = storage_->cost_of(static_cast<detail::Units>(least[column]));
            }
        }
        return row;
    }

    [[nodiscard]] CostRow by_search(Node origin, const Options& options) const {
        std::vector<std::optional<Cost>> costs(destinations_.size());
        std::size_t missing = distinct_;
        const auto keep = [&](Node node, auto cost) {
            if (columns_[node] != detail::no_node) {
                costs[columns_[node]] = storage_->cost_of(cost);
                --missing;
            }
            return missing != 0;
        };
        Outcome outcome{Status::solved};
        try {
            outcome = storage_->visit([&](const auto& rows) -> Outcome {
                return distances(detail::make_problem(rows, origin, origin), keep, options);
            });
        } catch (const std::overflow_error&) {
            if (!std::ranges::all_of(destinations_, [&](Node node) {
                    return costs[columns_[node]] || detail::is_cut_off(*network_, origin, node, options);
                })) {
                throw;
            }
        }
        for (std::size_t column = 0; column < costs.size(); ++column) {
            costs[column] = costs[columns_[destinations_[column]]];
        }
        return {outcome, std::move(costs)};
    }

    const Network* network_;
    const detail::Storage* storage_;
    std::vector<Node> destinations_;
    std::vector<Node> columns_; ///< by node: the last column that has it
    std::size_t distinct_ = 0;
    std::uint64_t rows_;
    detail::Preparation preparation_;
    std::once_flag buckets_tried_;
    detail::Buckets buckets_;
    detail::ScratchPool<detail::Climb> climbs_;
};

CostMatrix::CostMatrix(const Network& network, std::span<const Node> destinations, std::uint64_t rows)
    : engine_{std::make_unique<Engine>(network, destinations, rows)} {}

CostMatrix::~CostMatrix() = default;

CostRow CostMatrix::row(Node origin, const Options& options) { return engine_->row(origin, options); }

void cost_matrix(const Network& network, std::span<const Node> origins, std::span<const Node> destinations,
                 const OnRow& on_row, const Options& options) {
    constexpr std::size_t cells_at_once = 1U << 17U;
    CostMatrix matrix{network, destinations, origins.size()};
    const std::size_t threads = std::max(options.threads, 1U);
    const std::size_t block = threads * (1 + cells_at_once / threads / (destinations.size() + 1));
    Options shared = options;
    shared.threads = 1;
    shared.workspace = nullptr;
    Options own = shared;
    shared.progress = nullptr;
    for (std::size_t first = 0; first < origins.size(); first += block) {
        std::vector<CostRow> rows(std::min(block, origins.size() - first));
        std::atomic<std::size_t> next = 0;
        const auto work = [&](const Options& limits) {
            for (std::size_t index = next++; index < rows.size(); index = next++) {
                rows[index] = matrix.row(origins[first + index], limits);
            }
        };
        std::vector<std::future<void>> helpers;
        while (helpers.size() + 1 < std::min(threads, rows.size())) {
            helpers.push_back(std::async(std::launch::async, work, std::cref(shared)));
        }
        work(own);
        std::ranges::for_each(helpers, &std::future<void>::get);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (!on_row(first + index, rows[index]) || rows[index].status == Status::cancelled) {
                return;
            }
        }
    }
}

} // namespace forage::graph
