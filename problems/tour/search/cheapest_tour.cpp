#include <forage/optimize.hpp>
#include <forage/tour/cheapest_tour.hpp>
#include <forage/tour/search/planner.hpp>

namespace forage::tour {

Tour cheapest_tour(const Instance& instance, const Options& options) {
    const auto search = [](const auto& problem, const Options& limits) {
        const auto best = minimize(problem, limits);
        return std::pair{best, best.bound};
    };
    return detail::plan(instance, options, detail::prover(instance, search));
}

} // namespace forage::tour
