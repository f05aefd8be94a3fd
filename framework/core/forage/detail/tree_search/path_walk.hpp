// One bounded depth-first pass over copies of states, on a stack on the heap. It never enters a state that is on the
// current path: those are chained by hash, and leave their chains in the order that they came.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/tree_search/pass.hpp>
#include <forage/observer.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace forage::detail {

template <class P, bool ByCost, class Observer>
class PathWalk {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    using Measure = typename Cutoff<P, ByCost>::Measure;

public:
    PathWalk(const P& problem, Budget& budget, Observer& observer, Pass<P, ByCost>& pass)
        : problem_(problem), budget_(budget), observer_(observer), pass_(pass), stack_(budget.memory),
          children_(budget.memory), chains_(budget.memory) {}

    /// Searches below `root`, which was admitted. It returns true when it found a goal, or the budget ran out.
    bool walk(const State& root, Measure so_far, unsigned depth) {
        return walk(root, so_far, depth, [&](const State& state) { return problem_.is_goal(state); });
    }

    bool walk(const State& root, Measure so_far, unsigned depth, const auto& is_goal) {
        bool is_over = false;
        for (push({root, so_far, Cost{}, no_state, depth}); !stack_.empty();) {
            if (is_over || stack_.back().is_on_path || !enter_path() ||
                (stack_.size() > 1 && stack_.back().depth == pass_.claims.depth && !pass_.claims.claim())) {
                pop();
            } else if (is_goal(std::as_const(stack_.back().state))) {
                write_path();
                is_over = true;
            } else if (budget_.allow_expansion()) {
                expand_top();
            } else {
                is_over = true;
            }
        }
        return is_over;
    }

private:
    struct Frame {
        State state;
        Measure so_far;
        Cost step;
        StateId parent;
        unsigned depth;
        std::uint32_t hash = 0;
        std::uint32_t next_in_chain = 0; ///< A position plus one, as in `chains_`.
        bool is_on_path = false;
    };

    void push(Frame&& frame) {
        budget_.memory.charge(owned_by_state(problem_, stack_.emplace_back(std::move(frame)).state));
    }

    void pop() {
        const Frame& frame = stack_.back();
        if (!IsTree<P> && frame.is_on_path) {
            chain_of(frame) = frame.next_in_chain;
        }
        budget_.memory.refund(owned_by_state(problem_, frame.state));
        stack_.pop_back();
    }

    std::uint32_t& chain_of(const Frame& frame) { return chains_[frame.hash & (chains_.size() - 1)]; }

    void link(Frame& frame) {
        frame.next_in_chain = std::exchange(chain_of(frame), static_cast<std::uint32_t>(&frame - stack_.begin()) + 1);
    }

    /// Returns false when the top state is on the path already.
    bool enter_path() {
        Frame& frame = stack_.back();
        if constexpr (!IsTree<P>) {
            if (4 * stack_.size() > chains_.size()) {
                rebuild_chains();
            }
            frame.hash = static_cast<std::uint32_t>(hash_state(problem_, frame.state));
            for (std::uint32_t other = chain_of(frame); other != 0; other = stack_[other - 1].next_in_chain) {
                if (stack_[other - 1].hash == frame.hash && stack_[other - 1].state == frame.state) {
                    return false;
                }
            }
            link(frame);
        }
        frame.is_on_path = true;
        return true;
    }

    void rebuild_chains() {
        if (stack_.size() >= no_state / 8) {
            throw OutOfRoom(Limit::state_ids);
        }
        chains_.assign_zeros(std::bit_ceil(std::max<std::size_t>(4 * stack_.size(), 256)));
        for (Frame& frame : stack_) {
            if (frame.is_on_path) {
                link(frame);
            }
        }
    }

    void write_path() {
        const Frame* frame = &stack_.back();
        for (; frame->parent != no_state; frame = &stack_[frame->parent]) {
            pass_.found.states.push_back(frame->state);
            pass_.found.steps.push_back(frame->step);
        }
        pass_.found.states.push_back(frame->state);
    }

    void expand_top() {
        const auto position = static_cast<StateId>(stack_.size() - 1);
        const Frame& frame = stack_.back();
        const State& previous = (frame.parent == no_state ? frame : stack_[frame.parent]).state;
        notify_origin(observer_, {.depth = frame.depth});
        notify_expand(observer_, frame.state);
        for_each_successor(problem_, frame.state, [&](auto&& next, Cost step) __attribute__((always_inline)) {
            ++budget_.generated;
            notify_generate(observer_, frame.state, std::as_const(next), step);
            if constexpr (!IsTree<P>) {
                if (next == previous) {
                    return;
                }
            }
            const Measure so_far = pass_.cutoff.after(frame.so_far, step);
            if (pass_.cutoff.admits(so_far, ByCost ? estimate(problem_, next) : Cost{})) {
                children_.emplace_back(
                    Frame{std::forward<decltype(next)>(next), so_far, step, position, frame.depth + 1});
            }
        });
        for (; !children_.empty(); children_.pop_back()) {
            push(std::move(children_.back()));
        }
        budget_.stored = std::max<std::uint64_t>(budget_.stored, stack_.size());
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    Pass<P, ByCost>& pass_;
    Buffer<Frame> stack_;
    Buffer<Frame> children_; ///< They are kept apart, because the stack must not move while its top is being expanded.
    Buffer<std::uint32_t> chains_;
};

} // namespace forage::detail
