#pragma once

// The library and the command share these stages, and differ only in how they call the exact search.

#include <forage/tour/result.hpp>
#include <forage/tour/search/problem.hpp>

#include <functional>

namespace forage::tour::detail {

/// The exact search ended like this. The round is empty if it has none.
struct Proof {
    Outcome outcome;
    Round round;
    double bound;
};

/// Runs the exact search within limits, from a feasible round or an empty one.
using Prover = std::function<Proof(const Timing& timing, const Round& known, const Options& limits)>;

/// `search(problem, limits)` returns a result and its bound.
Prover prover(const Instance& instance, auto search) {
    return [&instance, search](const Timing& timing, const Round& known, const Options& limits) {
        const auto prove = [&](const auto& problem) {
            const auto [result, bound] = search(problem, limits);
            Proof proof{result, {}, bound};
            for (const auto& state : result.path) {
                proof.round.push_back(state.at);
            }
            if (proof.round.size() == 1) {
                proof.round.push_back(0);
            }
            return proof;
        };
        return timing.count <= StopSet<1>::capacity
                   ? prove(TourProblem<1>{instance, timing, known})
                   : prove(TourProblem<max_stops_to_prove / 64>{instance, timing, known});
    };
}

/// The proof alone takes at most `max_stops_to_prove` stops.
enum class Stages : bool { all, proof_alone };

/// Builds a tour, improves it by local search, and lets `prove` do what it can with that tour as its bound.
[[nodiscard]] Tour plan(const Instance& instance, const Options& options, const Prover& prove,
                        Stages stages = Stages::all);

} // namespace forage::tour::detail
