#include <forage/graph/matrix.hpp>
#include <forage/graph/search/preparation.hpp>
#include <forage/graph/search/problem.hpp>

#include <future>

namespace forage::graph {
namespace {

/// Each hub's bucket lists the destinations that have it (Knopp, Sanders, Schultes, Schulz and Wagner, 2007).
struct BucketEntry {
    std::size_t column;
    detail::Units cost;
};
using Buckets = std::vector<std::vector<BucketEntry>>;

/// There are none at a limit, or past `most_work`.
Buckets fill_buckets(const detail::Hierarchy& hierarchy, std::span<const Node> destinations, double most_work,
                     const Options& options) {
    const std::size_t most_entries = options.max_memory.value_or(SIZE_MAX) / (4 * sizeof(BucketEntry));
    SearchSeries series{options};
    detail::Climb climb{hierarchy, detail::from_goal};
    Buckets buckets(hierarchy.nodes.size());
    std::size_t entries = 0;
    std::uint64_t work = 0;
    for (std::size_t column = 0; column < destinations.size(); ++column) {
        const Outcome climbed = climb.run(hierarchy.ranks[destinations[column]]);
        work += detail::work_of(climbed.stats) + climb.list_hubs([&](const detail::Hub& hub) {
            buckets[hub.rank].push_back({column, hub.cost});
            ++entries;
        });
        if (!climbed || static_cast<double>(work) > most_work || entries > most_entries || !series.may_go_on()) {
            return {};
        }
    }
    return buckets;
}

} // namespace

struct CostMatrix::Engine {
    const Network* network;
    std::vector<Node> destinations;
    std::uint64_t rows;
    std::vector<Node> columns = std::vector(network->names().size(), detail::no_node); ///< by node: its last column
    std::size_t distinct = 0;
    detail::Preparation preparation{*network};
    std::once_flag buckets_tried{};
    Buckets buckets{};
    detail::ScratchPool<detail::Climb> climbs{};

    bool has_buckets(const detail::Hierarchy& hierarchy, const Options& options) {
        std::call_once(buckets_tried, [&] {
            try {
                buckets = fill_buckets(hierarchy, destinations, preparation.share_of(rows) / 2, options);
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): plain searches need far less
            }
        });
        return !buckets.empty();
    }

    CostRow by_buckets(const detail::Hierarchy& hierarchy, detail::Climb& climb, Node origin) {
        CostRow row{climb.run(hierarchy.ranks[origin])};
        std::vector<detail::Units> least(destinations.size(), hierarchy.ceiling);
        const std::uint64_t work = climb.list_hubs([&](const detail::Hub hub) {
            for (const auto& [column, cost] : buckets[hub.rank]) {
                least[column] = std::min(least[column], hub.cost + cost);
            }
            row.stats.generated += buckets[hub.rank].size() / 4;
        });
        row.stats.generated += work;
        preparation.count_prepared(row.stats);
        row.costs.resize(least.size());
        for (std::size_t column = 0; column < least.size(); ++column) {
            if (least[column] < hierarchy.ceiling) {
                row.costs[column] = network->storage().cost_of(least[column]);
            }
        }
        return row;
    }

    [[nodiscard]] CostRow by_search(Node origin, const Options& options) const {
        std::vector<std::optional<Cost>> costs(destinations.size());
        std::size_t missing = distinct;
        const auto keep = [&](Node node, auto cost) {
            if (columns[node] != detail::no_node) {
                costs[columns[node]] = network->storage().cost_of(cost);
                --missing;
            }
            return missing != 0;
        };
        const Outcome outcome = network->storage().visit([&](const auto& graph) -> Outcome {
            return distances(detail::make_problem(graph, origin, origin), keep, options);
        });
        for (std::size_t column = 0; column < costs.size(); ++column) {
            costs[column] = costs[columns[destinations[column]]];
        }
        return {outcome, std::move(costs)};
    }
};

CostMatrix::CostMatrix(const Network& network, std::span<const Node> destinations, std::uint64_t rows)
    : engine_{new Engine{&network, {destinations.begin(), destinations.end()}, rows}} {
    for (Node column = 0; const Node destination : destinations) {
        detail::check_node(network, destination);
        if (std::exchange(engine_->columns[destination], column++) == detail::no_node) {
            ++engine_->distinct;
        }
    }
    engine_->preparation.expect(rows);
}

CostMatrix::~CostMatrix() = default;

CostRow CostMatrix::row(Node origin, const Options& options) {
    Engine& engine = *engine_;
    detail::check_node(*engine.network, origin);
    const auto* const hierarchy = engine.preparation.hierarchy(options);
    const auto by_buckets = [&](detail::Climb& climb) { return engine.by_buckets(*hierarchy, climb, origin); };
    const auto by_search = [&](const Options& limits) { return engine.by_search(origin, limits); };
    CostRow row = hierarchy != nullptr && engine.has_buckets(*hierarchy, options)
                      ? engine.climbs.lend(by_buckets, *hierarchy, detail::from_start)
                      : engine.preparation.answer_plainly(options, by_search);
    row.costs.resize(row ? row.costs.size() : 0);
    return row;
}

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
