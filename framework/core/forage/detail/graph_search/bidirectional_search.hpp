// Dijkstra's algorithm from both ends. Each side looks for its children on the other. The best such meeting is the
// answer once the two frontiers, and the cheapest step that could join them, together cost at least as much.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/state/equality_audit.hpp>
#include <forage/detail/state/problem_view.hpp>
#include <forage/detail/state/replay.hpp>

#include <cstdint>
#include <optional>

namespace forage::detail {

/// Tells whether a problem's code can give a step a cost. If not, every step costs 1. Compiling such a call to `emit`
/// brings `mark` into the program, and that is built before any other code runs.
template <class P>
struct CostedSteps {
    struct Mark {
        Mark() noexcept { exist = true; }
    };

    static inline bool exist = false;
    [[gnu::init_priority(101)]] static inline const Mark mark{};
};

/// This is a reversible problem seen in one direction. It is never a tree, because the two sides must be able to look
/// each other's states up.
template <class P>
struct DirectedSpace : ProblemView<P> {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    using ProblemView<P>::problem;
    bool is_backward;
    const State& goal;

    void starts(auto&& emit) const { is_backward ? emit(goal) : for_each_start(problem, emit); }

    template <class Emitter>
    [[gnu::always_inline]] void successors(const State& state, Emitter&& emit) const {
        Step<Emitter> step{*this, state, emit};
        if (!is_backward) {
            for_each_unchecked_successor(problem, state, step);
            return;
        }
        Emit<P, Step<Emitter>> back{step};
        if constexpr (HasConstPredecessorsThatReturnARange<P>) {
            emit_each<State>(problem.predecessors(state), back);
        } else {
            problem.predecessors(state, back);
        }
    }

    auto state_count() const
        requires IsDense<P>
    {
        return problem.state_count();
    }

    auto index(const State& state) const
        requires(IsDense<P> && HasConstIndex<P>)
    {
        return problem.index(state);
    }

    template <class Emitter>
    struct Step {
        const DirectedSpace& space;
        const State& state;
        Emitter& emit;

        static void note_cost() { static_cast<void>(&CostedSteps<P>::mark); }

        template <class Next>
        [[gnu::always_inline]] void operator()(Next&& next, const Cost& cost) const {
            const State& other = next;
            if (!is_step_allowed(space.problem, space.is_backward ? other : state, space.is_backward ? state : other)) {
                return;
            }
            if constexpr (NeedsEqualityAudit<P>) { // Else the two sides could pass each other.
                audit_equality(next, space.goal);
            }
            emit(std::forward<Next>(next), cost);
        }
    };
};

/// Shows an observer the steps of a backward search in their own direction.
template <class Observer>
struct DirectedObserver {
    Observer& observer;
    bool is_backward;

    void on_expand(const auto& state) const {
        if (is_backward) {
            notify_origin(observer, {.is_backward = true});
        }
        notify_expand(observer, state);
    }

    void on_generate(const auto& from, const auto& to, auto step) const {
        notify_generate(observer, is_backward ? to : from, is_backward ? from : to, step);
    }
};

template <class P, class Observer>
class BidirectionalSearch {
    using Wide = WideCost<CostOf<P>>;
    using Side = BestFirst<DirectedSpace<P>, ByCost, const DirectedObserver<Observer>>;

public:
    BidirectionalSearch(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), goal_(problem.goal()), observers_{{observer, false}, {observer, true}},
          spaces_{{{problem}, false, goal_}, {{problem}, true, goal_}}, forward_(spaces_[0], budget, observers_[0]),
          backward_(spaces_[1], budget, observers_[1]) {}

    bool find(ResultOf<P>& result) {
        forward_.expander.start();
        backward_.expander.start();
        bool running = open_children(forward_, backward_) && open_children(backward_, forward_);
        while (running && may_improve()) {
            const bool is_forward = forward_.open_list.size() <= backward_.open_list.size();
            running = expand_layer(is_forward ? forward_ : backward_, is_forward ? backward_ : forward_);
        }
        if (!running || !best_) {
            return false;
        }
        result.path = forward_.store().path_to(best_->forward);
        for (StateId id = best_->backward; id != no_state; id = backward_.store()[id].parent()) {
            result.path.push_back(backward_.store().state(id));
        }
        result.cost = replayed_cost(problem_, result.path); // `predecessors` emitted the second half.
        return true;
    }

private:
    /// One step joins the two states.
    struct Meeting {
        Wide cost;
        StateId forward;
        StateId backward;
    };

    [[gnu::always_inline]] bool may_improve() const {
        const auto& forward = forward_.open_list;
        const auto& backward = backward_.open_list;
        if (forward.empty() || backward.empty() || !best_) {
            return !forward.empty() && !backward.empty();
        }
        Wide least = wide_sum(forward.top_priority(), backward.top_priority());
        if constexpr (Number<CostOf<P>>) {
            least = wide_sum<Wide>(least, CostedSteps<P>::exist ? 0 : 1);
        }
        return least < best_->cost;
    }

    /// The sides take turns by whole layers of equal cost, since two that were both half done could not prove a
    /// meeting.
    [[gnu::noinline]] bool expand_layer(Side& side, Side& other) {
        const Wide layer = side.open_list.top_priority();
        do {
            side.select();
            side.expand_batch([](const auto&... /*any*/) { return false; });
            if (!side.batch.empty() || !open_children(side, other)) {
                return false;
            }
        } while (may_improve() && side.open_list.top_priority() == layer);
        return true;
    }

    [[gnu::always_inline]] bool open_children(Side& side, Side& other) {
        for (const auto& child : side.expander.children) {
            if (const StateId twin = other.store().find(child); twin != no_state) [[unlikely]] {
                const Wide cost = wide_sum(child.cost, other.store()[twin].cost);
                if (!best_ || cost < best_->cost) {
                    best_ = &side == &forward_ ? Meeting{cost, child.parent, twin} : Meeting{cost, twin, child.parent};
                }
            }
        }
        const bool running = side.open_children();
        budget_.stored = std::uint64_t{side.store().distinct_states()} + other.store().distinct_states();
        return running;
    }

    const P& problem_;
    Budget& budget_;
    const StateOf<P> goal_;
    const DirectedObserver<Observer> observers_[2];
    const DirectedSpace<P> spaces_[2];
    Side forward_;
    Side backward_;
    std::optional<Meeting> best_;
};

} // namespace forage::detail
