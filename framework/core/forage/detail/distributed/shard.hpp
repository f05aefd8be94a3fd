// One rank's part of a hash-distributed search: the states that it owns, and the open ones among them.
//
// A state costs what it does in one process, and 2 bytes for its parent's rank. A child travels as its state, its
// parent's id and its cost. A problem's `owner_key` keeps most children on their parent's rank.
#pragma once

#include <forage/detail/distributed/mailboxes.hpp>
#include <forage/detail/queue/batch.hpp>
#include <forage/detail/queue/open_list.hpp>
#include <forage/detail/queue/priority.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/detail/store/state_numbering.hpp>

#include <cstdint>
#include <optional>

namespace forage::detail {

/// The method is chosen at run time, so that the three share one instantiation.
enum class Method : std::uint8_t { astar, dijkstra, bfs };

template <class P>
class Shard {
    using State = StateOf<P>;

public:
    /// This is at least an `int`, since for `bfs` it counts steps.
    using Cost = decltype(CostOf<P>{} + 0);
    using Priority = WideCost<Cost>;

    struct Goal {
        Cost cost;
        StateId id;
    };

    Shard(const P& problem, Method method, Budget& budget, Mailboxes& mailboxes, const Transport& transport)
        : problem_(problem), budget_(budget), mailboxes_(mailboxes), hashed_{problem},
          expander_(hashed_, budget, no_observer_), parent_ranks_(budget.memory), open_(budget.memory),
          rank_(transport.rank()), ranks_(static_cast<std::uint64_t>(transport.ranks())), method_(method) {}

    void open_starts() {
        for_each_start(problem_, [&](const State& start, auto /*unused*/) {
            if (owner_of(start) == rank_) {
                expander_.collect_start(start, Cost{});
            }
        });
        open_children(rank_);
    }

    void open_message(int from, MessageReader message) {
        while (!message.empty()) {
            State state = message.get_state(problem_);
            const auto origin = message.get<Origin>();
            collect(std::move(state), origin.parent, origin.cost);
        }
        open_children(from);
    }

    /// This is the priority of the best state that could still lead to a cheaper goal.
    std::optional<Priority> least_priority() const {
        const bool has_work = !open_.empty() && (!ceiling_ || open_.top_priority() < *ceiling_);
        return has_work ? std::optional{open_.top_priority()} : std::nullopt;
    }

    /// Expands a batch of states of that priority, and returns how many it took.
    std::size_t expand_batch() {
        batch_.take_least(open_, expander_.batch_size(), expander_.store);
        if constexpr (HasConstOwnerKey<P>) {
            for (const StateId id : batch_) {
                expander_.store.prefetch_node(expander_.store[id].parent());
            }
        }
        while (!batch_.empty() && expand(batch_.front())) {
            batch_.pop_front();
        }
        open_message(rank_, MessageReader(mailboxes_.outbox(rank_).take_back()));
        return batch_.size();
    }

    /// Some rank has a goal at this cost.
    void prune_from(Cost cost) {
        ceiling_ = std::min(static_cast<Priority>(cost), ceiling_.value_or(infinity<Priority>));
    }

    const std::optional<Goal>& best_goal() const { return best_goal_; }
    std::size_t open_size() const { return open_.size(); }
    decltype(auto) node(StateId id) const { return expander_.store[id]; }
    int parent_rank(StateId id) const { return parent_ranks_[id]; }

private:
    using Expansion = Expander<HashedStates<P, Cost>, true, NoObserver, Repeats::drop, Seeks::one_path>;

    struct [[gnu::packed]] Origin {
        StateId parent;
        Cost cost;
    };

    /// The index uses the hash's lower half.
    [[gnu::always_inline]] int owner_of(const State& state) const {
        std::uint64_t hash = 0;
        if constexpr (HasConstOwnerKey<P>) {
            hash = mix(hash_value(0, problem_.owner_key(state)));
        } else {
            hash = hash_state(hashed_, state);
        }
        return static_cast<int>((hash >> 32U) * ranks_ >> 32U);
    }

    /// Returns false when the budget ran out.
    [[gnu::flatten]] bool expand(StateId id) {
        auto&& node = expander_.store[id];
        if (node.is_closed()) {
            return true;
        }
        node.close();
        if (problem_.is_goal(std::as_const(node.state))) {
            if (!best_goal_ || node.cost < best_goal_->cost) {
                best_goal_ = {node.cost, id};
                prune_from(node.cost);
            }
            return true;
        }
        if (!budget_.allow_expansion()) {
            return false;
        }
        // These are copied, because the compiler must assume that writing bytes changes any member.
        const Cost so_far = node.cost;
        const bool counts_steps = method_ == Method::bfs;
        const bool has_parent_here = HasConstOwnerKey<P> && node.parent() != no_state && parent_ranks_[id] == rank_;
        const auto& parent = expander_.store[has_parent_here ? node.parent() : id];
        std::uint64_t generated = 0;
        for_each_successor(problem_, node.state, [&](const State& next, CostOf<P> step) __attribute__((always_inline)) {
            ++generated;
            const Cost cost = checked_sum<Cost>(so_far, counts_steps ? 1 : step);
            if (HasConstOwnerKey<P> && next == parent.state) {
                return;
            }
            // Without a key the rank sends to itself too, because who owns a child is a toss-up for the branch
            // predictor.
            if (const int owner = owner_of(next); HasConstOwnerKey<P> && owner == rank_) {
                collect(next, id, cost);
            } else {
                mailboxes_.outbox(owner).put_state(problem_, next, Origin{id, cost});
            }
        });
        budget_.generated += generated;
        return true;
    }

    template <class Source>
    [[gnu::always_inline]] void collect(Source&& state, StateId parent, Cost cost) {
        const auto key = expander_.store.key_of(state);
        expander_.store.prefetch_slot(key);
        expander_.children.emplace_back(std::forward<Source>(state), key, parent, cost);
    }

    void open_children(int from) {
        expander_.enter_children([&](auto& child, StateId id, bool is_new) __attribute__((always_inline)) {
            if (is_new) {
                parent_ranks_.emplace_back();
            } else if (child.cost < expander_.store[id].cost) {
                expander_.store.reopen(id, std::move(child.state), child.parent, child.cost);
            } else {
                return true;
            }
            parent_ranks_[id] = static_cast<std::uint16_t>(from);
            const CostOf<P> h = method_ == Method::astar ? estimate(problem_, expander_.store[id].state) : CostOf<P>{};
            if (h != infinity<CostOf<P>>) {
                open_.push(wide_sum<Cost>(child.cost, h), static_cast<Priority>(h), id);
            }
            return true;
        });
    }

    const P& problem_;
    Budget& budget_;
    Mailboxes& mailboxes_;
    NoObserver no_observer_;
    HashedStates<P, Cost> hashed_;
    Expansion expander_;
    Buffer<std::uint16_t> parent_ranks_;
    OpenList<Priority> open_;
    Batch<Priority> batch_;
    std::optional<Priority> ceiling_;
    std::optional<Goal> best_goal_;
    int rank_;
    std::uint64_t ranks_;
    Method method_;
};

} // namespace forage::detail
