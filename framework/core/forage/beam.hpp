#pragma once

#include <forage/detail/optimization/beam_pass.hpp>
#include <forage/detail/state/misdeclared.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <type_traits>

namespace forage {

/// Finds some path by beam search, which keeps only the `width` best states at each depth.
///
/// It needs an InformedProblem whose `Cost` is a number, and ranks states by their cost so far plus heuristic. It
/// returns a Result whose path need not be the cheapest. It may miss every path: if it runs out of states after
/// dropping some, it ends with Limit::beam_width and a `partial_path`. It throws `std::invalid_argument` for a width of
/// 0, and otherwise what Problem lists.
///
/// It is one pass of minimize(), on one thread, and drops dominated states too. It enters no state twice, and ends with
/// the first layer that has a goal. It expands and stores at most `width` states per depth.
template <InformedProblem P, class Observer = NoObserver>
ResultOf<P> beam(const P& problem, std::size_t width, const Options& options = {}, Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    if (width == 0) {
        detail::fail<std::invalid_argument>("forage: a beam's width must be at least 1");
    }
    detail::Budget budget(options);
    detail::BranchAndBound<P, detail::Minimum<P>> search(problem, budget);
    detail::BeamPass<P, detail::Minimum<P>, std::remove_reference_t<Observer>, true> pass(search, observer);
    std::optional<detail::TrailStep> nearest;
    CostOf<P> least{};
    budget.guard([&] {
        for (pass.restart(width, width); pass.advance() && !search.best;) {
            for (const auto& label : pass.layer()) {
                if (!nearest || label.promise - label.cost < least) {
                    least = static_cast<CostOf<P>>(label.promise - label.cost);
                    nearest = label.way;
                }
            }
        }
    });
    if (!search.best && !budget.stopped() && pass.has_dropped()) {
        budget.stop_at(Limit::beam_width);
    }
    ResultOf<P> result;
    budget.guard([&] {
        if (search.best) {
            result.path = search.trail.plan_to(problem, search.best->way).states;
            result.cost = search.best->cost;
        } else if (nearest && (budget.stopped() || options.keep_nearest)) {
            result.partial_path = search.trail.plan_to(problem, *nearest).states;
        }
    });
    static_cast<Outcome&>(result) = budget.outcome(!result.path.empty());
    return result;
}

} // namespace forage
