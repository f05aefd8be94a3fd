// One rank's part of a hash-distributed search: a best-first loop over the states that it owns.
//
// A state costs what it does in one process, and 2 bytes for its parent's rank. A child travels as its state, its hash,
// its parent's id and its cost. States with one dominance key have one owner. Otherwise a problem's `owner_key` keeps
// most children on their parent's rank.
#pragma once

#include <forage/detail/distributed/mailboxes.hpp>
#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/state/problem_view.hpp>

#include <cstdint>
#include <optional>

namespace forage::detail {

/// The method is chosen at run time, so that the three share one instantiation.
enum class Method : std::uint8_t { astar, dijkstra, bfs };

/// A* on this problem is the method on the one that it views.
template <class P>
struct MethodSpace : ProblemView<P> {
    using State = StateOf<P>;
    /// This is at least an `int`, since for `bfs` it counts steps.
    using Cost = decltype(CostOf<P>{} + 0);
    using ProblemView<P>::problem;
    Method method;

    void starts(auto&& emit) const { for_each_start(problem, emit); }

    [[gnu::always_inline]] void successors(const State& state, auto&& emit) const {
        const bool counts_steps = method == Method::bfs;
        for_each_successor(problem, state, [&](auto&& next, CostOf<P> step) __attribute__((always_inline)) {
            emit(std::forward<decltype(next)>(next), counts_steps ? Cost{1} : Cost{step});
        });
    }

    [[gnu::always_inline]] Cost heuristic(const State& state) const {
        const CostOf<P> h = method == Method::astar ? estimate(problem, state) : CostOf<P>{};
        return is_dead_end(h) ? infinity<Cost> : Cost{h};
    }

    decltype(auto) dominance_key(const State& state) const
        requires HasDominance<P>
    {
        return problem.dominance_key(state);
    }

    bool dominates(const State& one, const State& other) const
        requires HasConstDominates<P>
    {
        return problem.dominates(one, other);
    }

    auto resource(const State& state) const
        requires HasResource<P>
    {
        return problem.resource(state);
    }
};

template <class P>
class Shard {
    using Search = BestFirstToGoal<MethodSpace<P>, ByCostAndEstimate, NoObserver>;
    using Store = typename Search::Store;
    using Child = typename Store::Child;

public:
    using Cost = typename MethodSpace<P>::Cost;
    using Priority = WideCost<Cost>;

    struct Goal {
        Cost cost;
        StateId id;
    };

    Shard(const P& problem, Method method, Budget& budget, Mailboxes& mailboxes, const Transport& transport)
        : problem_(problem), mailboxes_(mailboxes), space_{{problem}, method}, search_(space_, budget, no_observer_),
          parent_ranks_(budget.memory), rank_(transport.rank()), ranks_(static_cast<std::uint64_t>(transport.ranks())) {
    }

    /// Each rank has all the starts, and keeps those that it owns.
    void open_starts() {
        search_.expander.start();
        post_children([this](int owner) { return owner == rank_; });
    }

    void open_message(int from, MessageReader message) {
        auto& children = search_.expander.children;
        while (!message.empty()) {
            const auto origin = message.get<Origin>();
            const auto collect = [&](auto&& held) {
                store().prefetch_slot(
                    children.emplace_back(+origin.key, std::forward<decltype(held)>(held), +origin.parent, +origin.cost)
                        .key);
            };
            if constexpr (sends_bits) {
                collect(message.get_packed());
            } else if constexpr (Store::is_packed) {
                collect(packed(message.get_state(problem_)));
            } else {
                collect(message.get_state(problem_));
            }
        }
        search_.open_children([&](StateId id) __attribute__((always_inline)) {
            (id == parent_ranks_.size() ? parent_ranks_.emplace_back() : parent_ranks_[id]) =
                static_cast<std::uint16_t>(from);
        });
    }

    /// This is the priority of the best state that could still lead to a cheaper goal.
    std::optional<Priority> least_priority() const {
        const auto& open = search_.open_list;
        const bool has_work = !open.empty() && (!ceiling_ || open.top_priority() < *ceiling_);
        return has_work ? std::optional{open.top_priority()} : std::nullopt;
    }

    /// Expands a batch of states of that priority, and returns how many it took.
    std::size_t expand_batch() {
        search_.select();
        const auto is_goal = [this](const StateOf<P>& state, const auto&... /*cost_and_id*/) {
            return problem_.is_goal(state);
        };
        for (StateId id = no_state; (id = search_.expand_batch(is_goal)) != no_state; search_.pass_over(id)) {
            if (const Cost cost = store()[id].cost; !best_goal_ || cost < best_goal_->cost) {
                best_goal_ = {cost, id};
                prune_from(cost);
            }
        }
        post_children([](int /*owner*/) { return true; });
        return search_.batch.size();
    }

    /// Some rank has a goal at this cost.
    void prune_from(Cost cost) {
        ceiling_ = std::min(static_cast<Priority>(cost), ceiling_.value_or(infinity<Priority>));
        search_.prune_from(*ceiling_);
    }

    const std::optional<Goal>& best_goal() const { return best_goal_; }
    std::size_t open_size() const { return search_.open_list.size(); }
    const Store& store() const { return search_.expander.store; }
    int parent_rank(StateId id) const { return parent_ranks_[id]; }

private:
    static constexpr bool sends_bits = Store::is_packed && TravelsPacked<P>;

    struct [[gnu::packed]] Origin {
        std::uint32_t key;
        StateId parent;
        Cost cost;
    };

    [[gnu::always_inline]] int owner_of(const Child& child) const {
        std::uint64_t key = child.key;
        if constexpr (HasConstOwnerKey<P> && !HasDominance<P>) {
            key = detail::hash_value(0, problem_.owner_key(store().state(child)));
        }
        return static_cast<int>((mix(key) >> 32U) * ranks_ >> 32U);
    }

    /// A rank sends to itself too, because who owns a child is a toss-up for the branch predictor.
    void post_children(const auto& is_wanted_by) {
        for (const Child& child : search_.expander.children) {
            if (const int owner = owner_of(child); is_wanted_by(owner)) {
                MessageWriter& outbox = mailboxes_.outbox(owner);
                outbox.put(Origin{child.key, child.parent, child.cost});
                if constexpr (sends_bits) {
                    outbox.put_bytes({child.held.data(), child.held.size()});
                } else {
                    outbox.put_state(problem_, store().state(child));
                }
            }
        }
        search_.expander.children.clear();
        open_message(rank_, MessageReader(mailboxes_.outbox(rank_).take_back()));
    }

    const P& problem_;
    Mailboxes& mailboxes_;
    NoObserver no_observer_;
    MethodSpace<P> space_;
    Search search_;
    Buffer<std::uint16_t> parent_ranks_;
    std::optional<Priority> ceiling_;
    std::optional<Goal> best_goal_;
    int rank_;
    std::uint64_t ranks_;
};

} // namespace forage::detail
