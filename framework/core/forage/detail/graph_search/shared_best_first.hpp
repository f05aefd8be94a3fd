// Drives the best-first loop to a goal. Where many states have the least priority, threads expand them as a round.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/detail/store/shared_expansion.hpp>

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

namespace forage::detail {

template <class P, class Order, class Search>
class BestFirstRounds {
    using Cost = CostOf<P>;

    /// Where sums are rounded, a state can wait twice at one priority. Only one thread may then close states.
    static constexpr bool has_exact_priorities =
        std::integral<Cost> && (std::signed_integral<Cost> || sizeof(Cost) < 8);

public:
    BestFirstRounds(const P& problem, Search& search, Budget& budget)
        : problem_(problem), search_(search), store_(search.store()), shared_(problem, search.expander, budget),
          ids_(budget.memory) {}

    /// Takes over the search's batch and more states of its priority, or returns false if one thread should expand it.
    bool take_batch() {
        auto& open = search_.open_list;
        const auto least = search_.batch.priority();
        if (!(least == priority_) || settled_ == 0) {
            priority_ = least;
            settled_ = store_.size();
        }
        if (open.empty() || !(open.top_priority() == least) || !shared_.is_worthwhile()) {
            return false;
        }
        for (ids_.clear(); !search_.batch.empty(); search_.batch.pop_front()) {
            ids_.emplace_back(search_.batch.front());
        }
        // A round defeats tie-breaking, so it is kept small beside the work that lower priorities needed anyway.
        const std::size_t most = std::min(shared_.most_states(), Order::uses_heuristic ? settled_ / 128 : SIZE_MAX);
        for (; ids_.size() < most && !open.empty() && open.top_priority() == least; open.pop()) {
            ids_.emplace_back(open.top());
        }
        if constexpr (!has_exact_priorities) {
            close_all();
        }
        return true;
    }

    /// Returns a goal among those states, or else opens their children.
    StateId expand() {
        std::atomic<StateId> goal{no_state};
        shared_.expand(ids_.size(), [&](const Rounds::Stride& stride, auto& cursor, const auto& expand) {
            const std::size_t last = stride.slice_end - 1;
            for (std::size_t place = stride.first; place < stride.end; ++place) {
                store_.prefetch_node(ids_[std::min(place + 32, last)]);
                store_.prefetch_bits(ids_[std::min(place + 16, last)]);
                const StateId id = ids_[place];
                if (has_exact_priorities && store_[id].is_closed()) {
                    continue;
                }
                store_[id].close();
                if (const auto& state = store_.state(id, cursor); problem_.is_goal(state)) {
                    goal = id;
                } else {
                    expand(id, state);
                }
            }
        });
        if (goal == no_state) {
            shared_.enter(
                [this](Buffer<Opened>& opened, StateId id, const StateOf<P>& state, const Cost& cost) {
                    opened.emplace_back(Opened{id, cost, Order::uses_heuristic ? estimate(problem_, state) : Cost{}});
                },
                [this](const Opened& state) { search_.open(state.id, state.cost, state.estimate); });
        }
        return goal;
    }

private:
    struct Opened {
        StateId id;
        Cost cost;
        Cost estimate;
    };

    void close_all() {
        std::size_t kept = 0;
        for (std::size_t place = 0; place < ids_.size(); ++place) {
            store_.prefetch_node(ids_[std::min(place + 16, ids_.size() - 1)]);
            if (auto&& node = store_[ids_[place]]; !node.is_closed()) {
                node.close();
                ids_[kept++] = ids_[place];
            }
        }
        ids_.truncate(kept);
    }

    const P& problem_;
    Search& search_;
    typename Search::Store& store_;
    SharedExpansion<typename Search::Store, Opened> shared_;
    Buffer<StateId> ids_;
    typename Search::Priority priority_{};
    std::size_t settled_ = 0; ///< So many states were stored when the search came to this priority.
};

template <class P, class Order, class Observer>
class SharedBestFirst : public BestFirstToGoal<P, Order, Observer> {
    using Search = BestFirstToGoal<P, Order, Observer>;

public:
    SharedBestFirst(const P& problem, Budget& budget, Observer& observer, Order order)
        : Search(problem, budget, observer, order), problem_(problem), budget_(budget),
          may_share_(may_share_rounds(budget.options(), observer)) {}

    /// `is_goal` is the problem's.
    StateId run(const auto& is_goal) {
        this->start();
        while (this->open_children() && this->select()) {
            const bool is_shared = this->batch.is_full() && may_share_ && take_batch();
            const StateId goal = is_shared ? rounds_->expand() : this->expand_batch(is_goal);
            if (goal != no_state || !this->batch.empty()) {
                return goal;
            }
        }
        return no_state;
    }

private:
    [[gnu::noinline]] bool take_batch() {
        if (!rounds_) {
            rounds_ = std::make_unique<BestFirstRounds<P, Order, Search>>(problem_, *this, budget_);
        }
        return rounds_->take_batch();
    }

    const P& problem_;
    Budget& budget_;
    bool may_share_;
    std::unique_ptr<BestFirstRounds<P, Order, Search>> rounds_;
};

template <class P, class Order, class Observer>
[[gnu::always_inline]] inline ResultOf<P> best_first(const P& problem, Order order, const Options& options,
                                                     Observer& observer) {
    using Alone = BestFirstToGoal<P, Order, Observer>;
    // Other orders may find paths of different costs when they break ties differently.
    constexpr bool can_share = (std::is_same_v<Order, ByCost> || std::is_same_v<Order, ByCostAndEstimate>) &&
                               !Alone::judges_late && !AlwaysObserves<Observer>;
    return with_budget(options, [&](Budget& budget) {
        std::conditional_t<can_share, SharedBestFirst<P, Order, Observer>, Alone> search(problem, budget, observer,
                                                                                         order);
        return run_to_goal(problem, search, budget);
    });
}

} // namespace forage::detail
