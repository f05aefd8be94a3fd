// A breadth-first walk over numbered states that keeps no paths: one bit per state, and a queue of about one layer.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/rounds.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/store/number_set.hpp>
#include <forage/observer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

namespace forage::detail {

template <class P, class Observer>
class LayerWalk {
    using State = StateOf<P>;

public:
    LayerWalk(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer), seen_(state_count_, budget), queue_(budget.memory),
          waiting_(budget.memory) {}

    /// Calls `on_state(state, steps)`, and counts the calls. Returns true when that asked to stop.
    [[gnu::always_inline]] bool run(auto& on_state, std::uint64_t& reported) {
        seen_.open();
        queue_.reserve_first(1);
        for_each_start(problem_, [&](const State& start, const auto& /*unused*/) { add(start); });
        layer_end_ = queue_.size();
        bool is_stopped = false;
        while (!is_stopped && next_ < queue_.size() && budget_.has_expansion()) {
            is_stopped = shares_round()          ? walk_round(on_state, reported)
                         : !seen_.has_many()     ? walk<Lookup::few>(on_state)
                         : seen_.exceeds_cache() ? walk<Lookup::later>(on_state)
                                                 : walk<Lookup::many>(on_state);
            reported = dropped_ + next_;
            for (const State& state : waiting_) {
                add(state);
            }
            waiting_.clear();
        }
        seen_.close(queue_, dropped_ == 0, [&](const State& state) { return number_of(problem_, state); });
        return is_stopped;
    }

private:
    static constexpr std::size_t least_shared_states = 4096;
    static constexpr std::size_t least_walked_alone = 30'000;

    /// A successor is looked up in the hash table, in the bits, or later, once its bit has been fetched from memory.
    enum class Lookup : std::uint8_t { few, many, later };

    /// This is the sink of `successors`. Its copies of the walk's members can stay in registers.
    template <Lookup How>
    struct Enqueue {
        LayerWalk& walk;
        std::conditional_t<How == Lookup::few, NumberSet::Few, NumberSet::Many> seen;
        std::size_t state_count;
        State* end;
        State* end_of_room;
        const State* last; ///< The walk goes no further, and ends at once when a successor must wait for room.
        const State* current = nullptr;
        std::uint64_t generated = 0;

        [[gnu::always_inline]] void operator()(const State& next, const CostOf<P>& step) {
            ++generated;
            notify_generate(walk.observer_, *current, next, step);
            const std::size_t number = checked_number(walk.problem_, next, state_count);
            if constexpr (How == Lookup::later) {
                seen.prefetch(number);
                walk.waiting_.emplace_back(next);
                return;
            }
            if constexpr (How == Lookup::many) { // Here a branch is quicker than writing every successor.
                if (seen.contains(number)) {
                    return;
                }
            }
            if (end == end_of_room) [[unlikely]] {
                walk.set_aside(next);
                last = current + 1;
            } else {
                end = walk.append_if(seen.insert(number) || How == Lookup::many, next, end);
            }
        }
    };

    /// Goes on until `on_state` asks to stop, and returns true; or until a table is full or the granted expansions are
    /// spent.
    template <Lookup How>
    [[gnu::noinline, gnu::flatten]] bool walk(auto& on_state) {
        const CopyOrReference<P> problem = problem_; // Its functions are pure, so a copy does as well.
        const State* const first = queue_.begin() + next_;
        const State* next = first;
        const State* layer_end = queue_.begin() + layer_end_;
        std::size_t most = std::min(room() - next_, 4 * least_shared_states); // Then threads may take over.
        if constexpr (How == Lookup::later) { // Waiting successors must join the queue before their layer begins.
            most = std::min<std::size_t>(64, (next_ == layer_end_ ? queue_.size() : layer_end_) - next_);
        }
        Enqueue<How> enqueue{*this,
                             {},
                             state_count_,
                             queue_.end(),
                             queue_.begin() + room(),
                             first + std::min<std::uint64_t>(budget_.granted_expansions(), most)};
        if constexpr (How == Lookup::few) {
            enqueue.seen = seen_.few();
        } else {
            enqueue.seen = seen_.many();
        }
        std::size_t steps = steps_;
        bool is_stopped = false;
        do {
            // The end of a small layer is hard to predict, so it takes no branch.
            const bool is_new_layer = next == layer_end;
            steps += static_cast<std::size_t>(is_new_layer);
            layer_end = is_new_layer ? enqueue.end : layer_end;
            enqueue.current = next;
            const CopyOrReference<State> state = *next++;
            is_stopped = !wants_more(on_state, state, +steps);
            if (is_stopped) {
                break;
            }
            notify_expand(observer_, state);
            for_each_successor(problem, state, enqueue);
        } while (next != enqueue.end && next != enqueue.last);
        queue_.set_end(enqueue.end);
        next_ += budget_.allow_expansions(static_cast<std::size_t>(next - first));
        layer_end_ = static_cast<std::size_t>(layer_end - queue_.begin());
        steps_ = steps;
        budget_.bound = static_cast<double>(steps);
        budget_.generated += enqueue.generated;
        budget_.stored = std::max<std::uint64_t>(budget_.stored, queue_.size());
        return is_stopped;
    }

    bool shares_round() {
        return !AlwaysObserves<Observer> && queue_.size() - next_ >= least_shared_states && seen_.has_many() &&
               dropped_ + next_ >= least_walked_alone && is_worth_sharing(rounds_, budget_, observer_, 2U);
    }

    /// A round's states are reported before any of them is expanded. It returns true if `on_state` asks to stop.
    [[gnu::noinline]] bool walk_round(auto& on_state, std::uint64_t& reported) {
        if (next_ == layer_end_) {
            budget_.bound = static_cast<double>(++steps_);
            layer_end_ = queue_.size();
        }
        const std::span<const State> round{queue_.begin() + next_,
                                           std::min(layer_end_ - next_, rounds_->most_states())};
        for (const State& state : round) {
            ++next_;
            if (!wants_more(on_state, state, +steps_)) {
                return true;
            }
        }
        reported = dropped_ + next_;
        rounds_->expand(round.size(), [&](const Rounds::Stride& stride) {
            return expand_stride(round.subspan(stride.first, stride.end - stride.first), stride.slice);
        });
        rounds_->children.settle();
        rounds_->children.drain([this](const State& state) {
            if (queue_.size() == room()) [[unlikely]] {
                make_room();
            }
            queue_.set_end(append_if(true, state, queue_.end()));
        });
        budget_.stored = std::max<std::uint64_t>(budget_.stored, queue_.size());
        return false;
    }

    /// The threads share the bits, and whoever sets a state's bit keeps the state in the slice's first lane.
    Stats expand_stride(std::span<const State> states, std::size_t slice) const {
        const NumberSet::Many seen = seen_.many();
        Buffer<State>& waiting = rounds_->children.at(slice, 1);
        for (const State& state : states) {
            for_each_successor(problem_, state, [&](const State& next, const CostOf<P>& /*step*/) {
                seen.prefetch(checked_number(problem_, next, state_count_));
                waiting.emplace_back(next);
            });
        }
        for (State& state : waiting) {
            if (seen.insert_atomically(number_of(problem_, state))) {
                rounds_->children.at(slice).emplace_back(std::move(state));
            }
        }
        const Stats work{.expanded = states.size(), .generated = waiting.size()};
        waiting.clear();
        return work;
    }

    /// How long the queue may be before it or the set must grow.
    std::size_t room() const { return std::min(queue_.capacity(), seen_.room() - dropped_); }

    /// Returns the queue's new end.
    [[gnu::always_inline]] State* append_if(bool is_new, const State& state, State* end) {
        if constexpr (CopiedAsBytes<State>) {
            return ::new (static_cast<void*>(end)) State(state) + static_cast<std::size_t>(is_new);
        } else {
            if (is_new) {
                budget_.memory.charge(owned_by_state(problem_, queue_.emplace_reserved(state)));
            }
            return queue_.end();
        }
    }

    [[gnu::noinline]] void set_aside(CopyOrReference<State> state) { waiting_.emplace_back(state); }

    void add(const State& state) {
        if (queue_.size() == room()) [[unlikely]] {
            make_room();
        }
        const std::size_t number = checked_number(problem_, state, state_count_);
        const bool is_new = seen_.has_many() ? seen_.many().insert(number) : seen_.few().insert(number);
        queue_.set_end(append_if(is_new, state, queue_.end()));
    }

    [[gnu::noinline]] void make_room() {
        if (dropped_ + queue_.size() == seen_.room()) {
            seen_.grow();
        }
        if (queue_.size() == queue_.capacity() && next_ > std::max(queue_.size() / 3, seen_.numbers_worth_keeping())) {
            for (std::size_t position = 0; !CopiedAsBytes<State> && position < next_; ++position) {
                budget_.memory.refund(owned_by_state(problem_, queue_[position]));
            }
            queue_.drop_front(next_);
            dropped_ += next_;
            layer_end_ -= std::exchange(next_, 0);
        }
        queue_.reserve_more(1);
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    std::size_t state_count_ = static_cast<std::size_t>(problem_.state_count());
    NumberSet seen_;
    Buffer<State> queue_;
    Buffer<State> waiting_; ///< These successors found no room, and no table may move during an expansion.
    std::unique_ptr<RoundsOf<State>> rounds_;
    std::size_t next_ = 0;
    std::size_t layer_end_ = 0;
    std::size_t dropped_ = 0; ///< So many expanded states have left the front of the queue.
    std::size_t steps_ = 0;
};

} // namespace forage::detail
