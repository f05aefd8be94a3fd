#pragma once

#include <forage/detail/distributed/search.hpp>
#include <forage/detail/mpi_transport.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

/// These functions spread one search over the ranks of an MPI communicator, so that it has the memory of all.
///
/// Every rank makes the same call with the same problem, between `MPI_Init` and `MPI_Finalize`, and gets the same
/// DistributedResult. Which of several equal paths comes back depends on timing. Only the calling thread calls MPI.
///
/// A state that can be packed travels as it is stored, and so does a trivially copyable one without pointers. For any
/// other, the problem needs `serialize(state, bytes)`, which fills a `std::vector<std::byte>`, and
/// `deserialize(bytes)`, which reads a span of them. A state belongs to the rank that its hash names, so a hash must
/// not depend on the process. With `owner_key(state)`, that key decides instead; choose one that most steps leave as it
/// is.
///
/// Each rank stores its share of the states, and sends each successor that it does not own to the rank that does.
/// `max_memory` holds for each rank, and `max_expansions` is divided among them. A limit or a stop request on any rank
/// ends the search on all.
///
/// They throw `std::invalid_argument` for `MPI_COMM_NULL`, an intercommunicator, or more than 65,535 ranks. If one rank
/// meets an exception that Problem lists, it throws that, and the others throw `std::runtime_error`.
namespace forage::mpi {

/// Finds a path of least cost by A*, with any heuristic that never overestimates. See forage::mpi for what else it
/// needs, returns, throws and costs.
template <InformedProblem P>
DistributedResult<StateOf<P>, CostOf<P>> astar(const P& problem, MPI_Comm communicator, const Options& options = {}) {
    detail::MpiTransport transport(communicator);
    return detail::distributed_search(problem, detail::Method::astar, transport, options);
}

/// Finds a path of least cost by Dijkstra's algorithm. See forage::mpi for what else it needs, returns, throws and
/// costs.
template <Problem P>
DistributedResult<StateOf<P>, CostOf<P>> dijkstra(const P& problem, MPI_Comm communicator,
                                                  const Options& options = {}) {
    detail::MpiTransport transport(communicator);
    return detail::distributed_search(problem, detail::Method::dijkstra, transport, options);
}

/// Finds a path of the fewest steps by breadth-first search. See forage::mpi for what else it needs, returns, throws
/// and costs.
template <Problem P>
DistributedResult<StateOf<P>, CostOf<P>> bfs(const P& problem, MPI_Comm communicator, const Options& options = {}) {
    detail::MpiTransport transport(communicator);
    return detail::distributed_search(problem, detail::Method::bfs, transport, options);
}

} // namespace forage::mpi
