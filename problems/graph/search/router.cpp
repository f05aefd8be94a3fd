#include <forage/graph/router.hpp>
#include <forage/graph/search/preparation.hpp>
#include <forage/graph/search/scratch_pool.hpp>
#include <forage/graph/search/unpacker.hpp>

namespace forage::graph {
namespace detail {

/// A cheapest path goes by a hub that both of its ends have. The search serves one thread at a time.
class PairSearch {
public:
    PairSearch(const Storage& storage, const Hierarchy& hierarchy)
        : storage_{&storage}, hierarchy_{&hierarchy}, start_{hierarchy, from_start}, goal_{hierarchy, from_goal},
          unpacker_{hierarchy} {}

    Route answer(Node from, Node to, bool wants_path) {
        from = hierarchy_->ranks[from];
        to = hierarchy_->ranks[to];
        const Outcome first = start_.run(from);
        Route route{first ? goal_.run(to) : first};
        if (!route) {
            return route;
        }
        route.stats += first.stats;
        Weight least = hierarchy_->ceiling;
        for (const Node rank : goal_.ranks()) {
            least = std::min(least, cost_by(rank));
        }
        if (least == hierarchy_->ceiling) {
            route.status = Status::no_solution;
            return route;
        }
        route.cost = storage_->cost_of(static_cast<Units>(least));
        if (wants_path) {
            route.path = unpacker_.path(from, highest_hub_at(least), to);
        }
        return wants_path && route.path.empty() ? Route{{Status::limit_reached, Limit::memory, route.stats}} : route;
    }

private:
    [[nodiscard]] Weight cost_by(Node rank) const { return start_.cost(rank) + goal_.cost(rank); }

    [[nodiscard]] Node highest_hub_at(Weight cost) const {
        Node highest = 0;
        for (const Node rank : goal_.ranks()) {
            highest = cost_by(rank) == cost ? std::max(highest, rank) : highest;
        }
        return highest;
    }

    const Storage* storage_;
    const Hierarchy* hierarchy_;
    Climb start_, goal_;
    Unpacker unpacker_;
};

} // namespace detail

class Router::Engine {
public:
    explicit Engine(const Network& network) : preparation{network}, network_{&network} {}

    Route answer(Node from, Node to, bool wants_path, const Options& options) {
        detail::check_node(*network_, std::max(from, to));
        const auto* const hierarchy = preparation.hierarchy(options);
        if (hierarchy == nullptr) {
            Route route = preparation.answer_plainly(
                options, [&](const Options& limits) { return shortest_route(*network_, from, to, limits); });
            route.path.resize(route && wants_path ? route.path.size() : 0);
            return route;
        }
        if (options.stop.stop_requested()) {
            return {{Status::cancelled}};
        }
        Route route = searches_.lend([&](detail::PairSearch& search) { return search.answer(from, to, wants_path); },
                                     detail::storage_of(*network_), *hierarchy);
        preparation.count_prepared(route.stats);
        return route;
    }

    detail::Preparation preparation;

private:
    const Network* network_;
    detail::ScratchPool<detail::PairSearch> searches_;
};

Router::Router(const Network& network) : engine_{std::make_unique<Engine>(network)} {}

Router::~Router() = default;

void Router::expect(std::uint64_t queries) { engine_->preparation.expect(queries); }

bool Router::prepare(const Options& options) {
    SearchSeries series{options};
    engine_->preparation.finish(series);
    return engine_->preparation.hierarchy({.max_expansions = SearchSeries::unlimited}) != nullptr;
}

Route Router::route(Node from, Node to, const Options& options) { return engine_->answer(from, to, true, options); }

Route Router::cost(Node from, Node to, const Options& options) { return engine_->answer(from, to, false, options); }

} // namespace forage::graph
