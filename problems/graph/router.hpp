#pragma once

#include <forage/graph/routes.hpp>

#include <memory>

namespace forage::graph {

/// A router answers many queries on one network, for any number of threads. It starts with plain searches, and
/// prepares a contraction hierarchy once they show that this pays. Costs are the same either way, but of several
/// cheapest paths it may then give another.
///
/// A query may go on to prepare after it has found its answer. That obeys what is left of its timeout, its memory
/// limit, its stop token and `progress`, and is no part of its statistics.
class Router {
public:
    /// The network must outlive the router.
    explicit Router(const Network& network);
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router();

    /// This many more queries will come. A router that knows can prepare sooner.
    void expect(std::uint64_t queries);

    /// It prepares at once, however long that takes, and tells whether there is a hierarchy now. Work that the timeout
    /// or the stop token interrupts is kept for later.
    bool prepare(const Options& options = {});

    /// The route is a path of least cost. It throws `std::out_of_range` for a node that the network lacks.
    [[nodiscard]] Route route(Node from, Node to, const Options& options = {});

    /// This is quicker than `route`, and leaves the path empty.
    [[nodiscard]] Route cost(Node from, Node to, const Options& options = {});

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

} // namespace forage::graph
