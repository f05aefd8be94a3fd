// Visits every state of a tree from a stack of states: no ids, no parents and no visited set.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/observer.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace forage::detail {

template <class P, class Observer>
class TreeWalk {
    using State = StateOf<P>;

public:
    TreeWalk(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer), stack_(budget.memory) {}

    void push_starts() { for_each_start(problem_, Push{*this, nullptr}); }

    bool empty() const { return stack_.empty(); }
    void push(State&& state) { Push{*this, nullptr}(std::move(state), {}); }

    /// Moves the waiting states to a list. The oldest comes last; it is nearest the root, and so the most work.
    void hand_over(std::vector<State>& list) {
        while (!stack_.empty()) {
            list.push_back(pop());
        }
    }

    /// Depth-first, until `stop_at(state)` holds (true), or the states or the budget run out. A pause loses no state.
    [[gnu::always_inline]] bool run(auto&& stop_at) {
        while (!stack_.empty()) {
            note_depth();
            // The budget is asked before the state is reported, so that it is reported once; at a limit, it may still
            // be the goal.
            const bool may_expand = budget_.has_expansion();
            if (!may_expand && budget_.is_paused()) {
                break;
            }
            const State state = pop();
            if (stop_at(state)) {
                return true;
            }
            if (!may_expand || !budget_.allow_expansion()) {
                break;
            }
            notify_expand(observer_, state);
            const std::size_t before = stack_.size();
            for_each_successor(problem_, state, Push{*this, &state});
            budget_.generated += stack_.size() - before;
        }
        return false;
    }

    /// Reports all goals in any order. The states must be small.
    [[gnu::always_inline]] void run_in_any_order(auto&& on_goal) {
        while (!stack_.empty() && budget_.has_expansion()) {
            is_branch_free_ ? expand_batch(on_goal) : expand_one_by_one(on_goal);
        }
    }

private:
    static constexpr std::size_t batch_size = 64;

    struct Push {
        TreeWalk& walk;
        const State* parent;

        template <class Source>
        [[gnu::always_inline]] void operator()(Source&& next, CostOf<P> step) const {
            if (Observes<Observer> && parent != nullptr) {
                notify_generate(walk.observer_, *parent, std::as_const(next), step);
            }
            walk.budget_.memory.charge(
                owned_by_state(walk.problem_, walk.stack_.emplace_back(std::forward<Source>(next))));
        }

        [[gnu::always_inline]] void when(bool keep, const State& next) const
            requires(CopiedAsBytes<State> && !Observes<Observer>)
        {
            walk.stack_.push_back_if(keep, next);
            walk.budget_.memory.charge(keep ? owned_by_state(walk.problem_, next) : 0);
        }
    };

    // Pushes through its own copy of the stack's top, which can stay in a register for a whole batch.
    struct BatchPush {
        TreeWalk& walk;
        State* top;
        State* limit;
        State newest; ///< This copy of the top saves the next expansion a wait for memory.
        const State* parent = nullptr;
        bool has_emitted_if = false;

        [[gnu::always_inline]] void operator()(const State& next, CostOf<P> step) {
            notify_generate(walk.observer_, *parent, next, step);
            push_if(true, next);
            std::construct_at(&newest, next);
        }

        [[gnu::always_inline]] void when(bool keep, const State& next)
            requires(!Observes<Observer>)
        {
            has_emitted_if = true;
            push_if(keep, next);
        }

        [[gnu::always_inline]] void push_if(bool keep, const State& next) {
            if (top == limit) [[unlikely]] {
                top = walk.stack_.grow_past(top);
                limit = walk.stack_.end_of_room();
            }
            top = ::new (static_cast<void*>(top)) State(next) + static_cast<std::size_t>(keep);
        }
    };

    /// The branches inside `successors` are predicted best in depth-first order. It returns after a while, or when
    /// the problem shows that it has no such branches.
    [[gnu::always_inline]] void expand_one_by_one(auto& on_goal) {
        const std::size_t before = stack_.size();
        const std::uint64_t granted = std::min<std::uint64_t>(budget_.granted_expansions(), 256);
        std::uint64_t left = granted;
        BatchPush push{*this, stack_.end(), stack_.end_of_room(), stack_.back()};
        State* bottom = stack_.begin();
        note_depth();
        do {
            const State state = push.newest;
            --push.top;
            std::construct_at(&push.newest, push.top[-static_cast<std::ptrdiff_t>(push.top != bottom)]);
            if (problem_.is_goal(state)) {
                on_goal(state);
            }
            notify_expand(observer_, state);
            push.parent = &state;
            for_each_successor(problem_, state, push);
            bottom = stack_.begin();
        } while (--left != 0 && push.top != bottom && !push.has_emitted_if);
        stack_.set_end(push.top);
        is_branch_free_ = push.has_emitted_if;
        budget_.generated += stack_.size() + budget_.allow_expansions(granted - left) - before;
    }

    /// Takes many states at a time, for a problem that uses `emit_if`. A state's children then wait until their memory
    /// has arrived, and no branch hangs on the state just expanded, or on whether it is a goal.
    [[gnu::always_inline]] void expand_batch(auto& on_goal) {
        alignas(State) std::byte storage[batch_size * sizeof(State)];
        auto* const batch = reinterpret_cast<State*>(storage);
        note_depth();
        const std::size_t count = budget_.allow_expansions(std::min(batch_size, stack_.size()));
        std::uninitialized_copy(stack_.end() - count, stack_.end(), batch);
        stack_.truncate(stack_.size() - count);
        const std::size_t before = stack_.size();
        BatchPush push{*this, stack_.end(), stack_.end_of_room(), *batch};
        State* goals_end = batch; // The goals are moved to the front of the batch.
        for (const State& next : std::span{batch, count}) {
            const State state = next;
            const bool is_goal = problem_.is_goal(state);
            notify_expand(observer_, state);
            push.parent = &next;
            for_each_successor(problem_, state, push);
            goals_end = ::new (static_cast<void*>(goals_end)) State(state) + static_cast<std::size_t>(is_goal);
        }
        stack_.set_end(push.top);
        budget_.generated += stack_.size() - before;
        for (const State& goal : std::span{batch, goals_end}) {
            on_goal(goal);
        }
    }

    void note_depth() { budget_.stored = std::max<std::uint64_t>(budget_.stored, stack_.size()); }

    [[gnu::always_inline]] State pop() {
        budget_.memory.refund(owned_by_state(problem_, stack_.back()));
        State state = std::move(stack_.back());
        stack_.pop_back();
        return state;
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    Buffer<State> stack_;
    bool is_branch_free_ = false;
};

} // namespace forage::detail
