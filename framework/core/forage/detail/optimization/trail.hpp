// Paths without their states: 8 bytes a step, which say which successor of which earlier step it took.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/state/state_id.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace forage::detail {

/// Lets a lambda be given negative steps.
template <bool TakesLosses, class Sink>
struct WithLosses : Sink {
    static constexpr bool takes_losses = TakesLosses;
};

/// With no earlier step, the choice counts the problem's starts.
struct TrailStep {
    StateId earlier;
    std::uint32_t choice;
};

/// This is a path with the cost so far at each of its states.
template <class P>
struct Plan {
    std::vector<StateOf<P>> states;
    std::vector<CostOf<P>> costs;

    void add(const StateOf<P>& state, const CostOf<P>& step) {
        costs.push_back(costs.empty() ? CostOf<P>{} : checked_sum(costs.back(), step));
        states.push_back(state);
    }
};

class Trail {
public:
    explicit Trail(MemoryAccount& memory) : memory_(memory), steps_(memory) {}

    StateId add(TrailStep step) {
        if (steps_.size() == no_state) {
            run_out_of(Limit::state_ids);
        }
        steps_.emplace_back(step);
        return static_cast<StateId>(steps_.size() - 1);
    }

    /// Most paths die out, so now and then their steps are dropped. `for_each_end(visit)` must call `visit(step)` for
    /// the last step of each path that is still wanted, which is then renumbered.
    void tidy(const auto& for_each_end) {
        if (steps_.size() < next_tidying_) {
            return;
        }
        Buffer<StateId> new_ids(memory_);
        new_ids.assign_zeros(steps_.size());
        std::size_t ends = 0;
        for_each_end([&](const TrailStep& end) {
            ++ends;
            for (StateId id = end.earlier; id != no_state && new_ids[id] == 0; id = steps_[id].earlier) {
                new_ids[id] = 1;
            }
        });
        const auto renumber = [&](TrailStep& step) {
            step.earlier = step.earlier == no_state ? no_state : new_ids[step.earlier];
        };
        StateId kept = 0;
        for (StateId id = 0; id < steps_.size(); ++id) {
            if (new_ids[id] != 0) {
                new_ids[id] = kept;
                renumber(steps_[kept++] = steps_[id]);
            }
        }
        steps_.truncate(kept);
        for_each_end(renumber);
        next_tidying_ = least_untidy + (2 * (kept + ends));
    }

    /// Makes the choices again, from a start.
    template <class P>
    Plan<P> plan_to(const P& problem, TrailStep end) const {
        std::vector<std::uint32_t> choices{end.choice};
        for (; end.earlier != no_state; choices.push_back(end.choice)) {
            end = steps_[end.earlier];
        }
        Plan<P> plan;
        plan.states.reserve(choices.size()); // A state stays where it is while its successor is added.
        for (; !choices.empty(); choices.pop_back()) {
            std::uint32_t seen = 0;
            const auto choose = [&](const StateOf<P>& next, const CostOf<P>& step) {
                if (seen++ == choices.back()) {
                    plan.add(next, step);
                }
            };
            const WithLosses<true, decltype(choose)> sink{choose};
            plan.states.empty() ? for_each_start(problem, sink) : for_each_successor(problem, plan.states.back(), sink);
            if (seen <= choices.back()) {
                refuse_missing_step();
            }
        }
        return plan;
    }

private:
    static constexpr std::size_t least_untidy = 4096;

    MemoryAccount& memory_;
    Buffer<TrailStep> steps_;
    std::size_t next_tidying_ = least_untidy;
};

} // namespace forage::detail
