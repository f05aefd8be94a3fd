// Complete anytime beam search (Zhang; Kuroiwa and Beck): ever wider beams, until one drops nothing that could beat the
// best path. Once a key has turned up at two depths, an exact pass gets half of the work, and either may end the
// search.
#pragma once

#include <forage/detail/optimization/beam_pass.hpp>
#include <forage/detail/optimization/exact_pass.hpp>
#include <forage/detail/run/run_search.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace forage::detail {

template <class P, class Objective, class Observer>
class WideningBeam {
    using State = StateOf<P>;
    using Cost = CostOf<P>;

public:
    WideningBeam(const P& problem, const Options& options, Observer& observer, Objective /*objective*/)
        : problem_(problem), budget_(options), observer_(observer), search_(problem, budget_),
          beam_(search_, observer) {}

    Optimum<State, Cost> run(auto& on_better) {
        answer_.is_maximum = Objective::takes_losses;
        bool is_better = take_known_path();
        for (std::size_t width = is_better ? width_for_proof : 1;; width *= widening) {
            static_cast<Outcome&>(answer_) = budget_.outcome(false);
            answer_.status = answer_.path.empty() ? answer_.status : Status::solved;
            answer_.bound = search_.bound();
            answer_.is_optimal = answer_ && answer_.bound == answer_.cost;
            if ((is_better && !wants_more(on_better, std::as_const(answer_))) || search_.is_proved() ||
                budget_.stopped()) {
                return std::move(answer_);
            }
            budget_.guard([&] { run_beam(width); });
            is_better = false;
            if (search_.best && (answer_.path.empty() || Objective::is_better(search_.best->cost, answer_.cost))) {
                budget_.guard([&] { is_better = take(search_.trail.plan_to(problem_, search_.best->way)); });
            }
        }
    }

private:
    static constexpr std::size_t widening = 4;
    static constexpr std::size_t width_for_proof = 256; ///< Narrow beams seldom beat a path that was known.

    void run_beam(std::size_t width) {
        // Work on a layer that lacks nothing is never repeated, so it may be far wider while memory is cheap.
        const std::size_t cheap_bytes = std::min(budget_.memory.available() / 16, std::size_t{64} << 20U);
        const std::size_t cheap_width = cheap_bytes / sizeof(Label<State, Cost>);
        const std::size_t whole_width = std::min(width * std::min<std::size_t>(width, 64), cheap_width);
        beam_.restart(width, std::max(width, whole_width), answer_.path.size());
        while (!budget_.stopped() && !search_.is_proved() && beam_.advance()) {
            if (!beam_.has_repeats()) {
                beam_.tidy_trail();
                continue;
            }
            if (std::has_single_bit(beam_.depth())) {
                search_.check_for_gaining_cycle(beam_.layer()[0].way);
            }
            if (!exact_) {
                exact_.emplace(search_, observer_);
            }
            exact_->catch_up();
            budget_.stored = std::max<std::uint64_t>(budget_.stored, beam_.stored() + exact_->stored());
        }
    }

    bool take(Plan<P> plan) {
        if constexpr (Objective::takes_losses) {
            refuse_low_heuristic(problem_, plan);
        }
        answer_.path = std::move(plan.states);
        answer_.cost = plan.costs.back();
        return true;
    }

    bool take_known_path() {
        if constexpr (requires(P& problem) { problem.known_path(); }) {
            static_assert(requires { problem_.known_path(); }, "forage: write `std::vector<State> known_path() const`");
            if (const std::vector<State> path = problem_.known_path(); !path.empty()) {
                take(checked_plan(path));
                search_.offer(answer_.cost, {no_state, 0});
                return true;
            }
        }
        return false;
    }

    Plan<P> checked_plan(const std::vector<State>& path) const {
        std::optional<Cost> step;
        for_each_start(problem_, [&](const State& start, auto /*cost*/) { step = start == path[0] ? Cost{} : step; });
        Plan<P> plan;
        for (std::size_t place = 0; place < path.size(); ++place) {
            if (place > 0) {
                step = cheapest_step(problem_, path[place - 1], path[place], AnyCallback{}, Objective::takes_losses);
            }
            if (!step || static_cast<bool>(problem_.is_goal(path[place])) != (place + 1 == path.size())) {
                fail<std::invalid_argument>("forage: known_path must lead by steps from a start to its first goal");
            }
            plan.add(path[place], *step);
        }
        return plan;
    }

    const P& problem_;
    Budget budget_;
    Observer& observer_;
    BranchAndBound<P, Objective> search_;
    BeamPass<P, Objective, Observer> beam_;
    std::optional<ExactPass<P, Objective, Observer>> exact_;
    Optimum<State, Cost> answer_;
};

} // namespace forage::detail
