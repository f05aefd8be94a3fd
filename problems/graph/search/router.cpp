#include <forage/graph/router.hpp>
#include <forage/graph/search/pair_search.hpp>
#include <forage/graph/search/preparation.hpp>

namespace forage::graph {

struct Router::Engine {
    const Network* network;
    detail::Preparation preparation{*network};
    detail::ScratchPool<detail::PairSearch> searches{};

    Route answer(Node from, Node to, bool wants_path, const Options& options) {
        detail::check_node(*network, std::max(from, to));
        const auto* const hierarchy = preparation.hierarchy(options);
        if (hierarchy == nullptr) {
            Route route = preparation.answer_plainly(
                options, [&](const Options& limits) { return shortest_route(*network, from, to, limits); });
            route.path.resize(route && wants_path ? route.path.size() : 0);
            return route;
        }
        const auto search = [&](detail::PairSearch& pair) {
            return pair.run(network->storage(), from, to, wants_path);
        };
        Route route = searches.lend(search, *hierarchy);
        preparation.count_prepared(route.stats);
        return route;
    }
};

Router::Router(const Network& network) : engine_{new Engine{&network}} {}

Router::~Router() = default;

void Router::expect(std::uint64_t queries) { engine_->preparation.expect(queries); }

bool Router::prepare(const Options& options) { return engine_->preparation.finish(options); }

Route Router::route(Node from, Node to, const Options& options) { return engine_->answer(from, to, true, options); }

Route Router::cost(Node from, Node to, const Options& options) { return engine_->answer(from, to, false, options); }

} // namespace forage::graph
