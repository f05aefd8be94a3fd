#pragma once

#include <forage/graph/routes.hpp>

#include <memory>

namespace forage::graph {

/// A row of a matrix is solved even if it reaches no destination.
struct CostRow : Outcome {
    std::vector<std::optional<Cost>> costs{}; ///< Each destination has its least cost, or nothing if there is no path.
};

/// A matrix gives the costs from one origin at a time to fixed destinations, for any number of threads. It prepares a
/// hierarchy when that pays, as a Router does, and throws what shortest_route() throws.
class CostMatrix {
public:
    /// The network must outlive the matrix, of which about `rows` rows will be wanted.
    CostMatrix(const Network& network, std::span<const Node> destinations, std::uint64_t rows);
    CostMatrix(const CostMatrix&) = delete;
    CostMatrix& operator=(const CostMatrix&) = delete;
    ~CostMatrix();

    /// The costs are empty unless the row is solved.
    [[nodiscard]] CostRow row(Node origin, const Options& options = {});

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

/// The callback gets an origin's place in the list and its row, and returns whether to go on.
using OnRow = std::function<bool(std::size_t origin, const CostRow& row)>;

/// It works out the rows on `options.threads` threads, and gives them to `on_row` in order, on the calling thread.
/// The limits apply to each row.
void cost_matrix(const Network& network, std::span<const Node> origins, std::span<const Node> destinations,
                 const OnRow& on_row, const Options& options = {});

} // namespace forage::graph
