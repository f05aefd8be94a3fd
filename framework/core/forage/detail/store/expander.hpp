// Expands stored states and enters their children: the step that every graph search shares.
//
// A large search waits on memory, not on arithmetic. So children are first collected, from one state or from a batch,
// with their index slots prefetched; by the time they are looked up, the cache misses have overlapped.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/store/state_store.hpp>
#include <forage/observer.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace forage::detail {

/// Batches defeat tie-breaking, and gain nothing while the tables fit in the cache.
inline constexpr StateId batching_threshold = 30'000;
inline constexpr std::size_t largest_batch = 64;

/// Only a search that looks at every step needs the children that are stored already.
enum class Repeats : std::uint8_t { drop, keep };

/// Says whether a node is the same state, at no higher cost. It takes no branch.
[[gnu::always_inline]] inline bool is_as_good_as(const auto& node, const auto& state, const auto& cost) {
    return static_cast<bool>(static_cast<int>(static_cast<bool>(node.state == state)) &
                             static_cast<int>(!(cost < node.cost)));
}

template <class P, bool KeepsCosts, class Observer, Repeats OnRepeat = Repeats::drop, Seeks Aim = Seeks::all_states>
class Expander {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    static constexpr bool drops_repeats =
        OnRepeat == Repeats::drop && !IsTree<P> && !StateStore<P, KeepsCosts, Aim>::has_fronts;
    static constexpr bool is_cheap_to_compare =
        CopiedAsBytes<State> && sizeof(State) <= 32 && StateHasEquality<P> && CopiedAsBytes<Cost>;
    /// A numbered state's slot is found so quickly that a known child is dropped as soon as it is emitted.
    static constexpr bool drops_at_once = drops_repeats && is_cheap_to_compare && IsDense<P>;

public:
    using Store = StateStore<P, KeepsCosts, Aim>;
    using PathCost = typename Store::PathCost;

    struct Child {
        template <class Source>
        Child(Source&& next, typename Store::Key its_key, StateId from, PathCost path_cost)
            : state(std::forward<Source>(next)), key(its_key), parent(from), cost(std::move(path_cost)) {}

        State state;
        [[no_unique_address]] std::conditional_t<drops_at_once, Absent<2>, typename Store::Key> key;
        StateId parent;
        [[no_unique_address]] std::conditional_t<drops_at_once, Absent<3>, StateId> likely_match{};
        [[no_unique_address]] PathCost cost;
    };

    Expander(const P& problem, Budget& budget, Observer& observer)
        : store(problem, budget), children(budget.memory), problem_(problem), budget_(budget), observer_(observer) {}

    /// How many states to expand before their children are entered.
    std::size_t batch_size() const { return store.size() < batching_threshold ? 1 : largest_batch; }

    /// With many successors per state, a few states fill a batch.
    bool has_enough_children() const { return children.size() >= 8 * largest_batch; }

    void collect_starts() {
        for_each_start(problem_, [&](const State& start, Cost /*unused*/) { collect_start(start, PathCost{}); });
    }

    void collect_start(const State& start, PathCost cost) {
        children.emplace_back(start, store.key_of(start), no_state, cost);
    }

    /// Collects the children of a stored state.
    [[gnu::always_inline]] void expand(StateId id) {
        budget_.generated += expand_into(children, id, observer_, Here{*this, children});
    }

    /// Returns how many children there were. They go to `list_for(key)`, or to `list` where known ones are dropped at
    /// once. It changes nothing else, so several threads may call it.
    [[gnu::always_inline]] std::uint64_t expand_into(Buffer<Child>& list, StateId id, auto& observer,
                                                     const auto& list_for) const {
        const auto& node = store[id];
        const CopyOrReference<State> state = node.state;
        const PathCost so_far = node.cost;
        std::uint64_t generated = 0;
        auto collect = collector_for(list, id, list_for);
        notify_expand(observer, state);
        for_each_successor(problem_, state, [&](auto&& next, const Cost& step) __attribute__((always_inline)) {
            ++generated;
            notify_generate(observer, state, std::as_const(next), step);
            collect(std::forward<decltype(next)>(next), so_far, step);
        });
        collect.finish();
        return generated;
    }

    /// Stores the collected children, calling `on_child(child, id, is_new)` for each until it returns false.
    /// Returns false when the budget interrupted it before the first.
    template <bool LastFirst = false>
    [[gnu::always_inline]] bool enter_children(const auto& on_child) {
        if (!store.reserve_more(children.size())) {
            return false;
        }
        if constexpr (drops_repeats && !drops_at_once) {
            if (store.size() >= batching_threshold && children.size() >= 16) {
                drop_known_children();
            }
        }
        for (Child *first = children.begin(), *end = children.end(); first != end;) {
            Child& child = LastFirst ? *--end : *first++;
            const auto [id, is_new] = enter(child);
            if (!on_child(child, id, is_new)) {
                break;
            }
        }
        children.clear();
        budget_.stored = std::max<std::uint64_t>(budget_.stored, store.size());
        return true;
    }

    /// Returns the child's id, and whether it is new. Room must have been reserved.
    [[gnu::always_inline]] std::pair<StateId, bool> enter(Child& child) {
        return store.find_or_add(child.state, key_of(child), child.parent, child.cost);
    }

    [[gnu::always_inline]] typename Store::Key key_of(const Child& child) const {
        if constexpr (drops_at_once) {
            return number_of(problem_, child.state);
        } else {
            return child.key;
        }
    }

    const Observer& observer() const { return observer_; }

    Store store;
    Buffer<Child> children;

private:
    [[gnu::always_inline]] static PathCost extended(const PathCost& so_far, const Cost& step) {
        if constexpr (KeepsCosts) {
            return checked_sum(so_far, step);
        } else {
            return {};
        }
    }

    /// A child that this thread will look up has its slot fetched.
    struct Here {
        const Expander& expander;
        Buffer<Child>& list;

        [[gnu::always_inline]] Buffer<Child>& operator()(typename Store::Key key) const {
            expander.store.prefetch_slot(key);
            return list;
        }
    };

    template <class ListFor>
    struct CollectAll {
        const Expander& expander;
        const ListFor& list_for;
        StateId parent;
        std::conditional_t<FitsNarrowNodes<State, PathCost>, State, const State&> grandparent;

        template <class Source>
        [[gnu::always_inline]] void operator()(Source&& next, const PathCost& so_far, const Cost& step) const {
            // The move straight back is never an improvement, and comparing is cheaper than hashing and probing.
            if constexpr (drops_repeats && !IsDense<P>) {
                if (next == grandparent) {
                    return;
                }
            }
            const auto key = expander.store.key_of(next);
            list_for(key).emplace_back(std::forward<Source>(next), key, parent, extended(so_far, step));
        }

        static void finish() {}
    };

    /// It leaves out the children that bring nothing new, with no branch. Its copies of members stay in registers.
    struct CollectNew {
        const Expander& expander;
        Buffer<Child>& list;
        StateId parent;
        DenseIndex::View index;
        std::size_t state_count;
        const std::remove_reference_t<decltype(std::declval<Store&>()[0])>* nodes;
        StateId last_id;
        Child* end;

        [[gnu::always_inline]] void operator()(const State& next, const PathCost& so_far, const Cost& step) {
            const PathCost cost = extended(so_far, step);
            const StateId match = index.likely_id(checked_number(expander.problem_, next, state_count));
            const bool is_known = is_as_good_as(nodes[std::min(match, last_id)], next, cost);
            if (end == list.end_of_room()) [[unlikely]] {
                end = list.grow_past(end);
            }
            ::new (static_cast<void*>(end)) Child(next, 0, parent, cost);
            end += static_cast<std::size_t>(!is_known);
        }

        void finish() const { list.set_end(end); }
    };

    template <class ListFor>
    [[gnu::always_inline]] auto collector_for([[maybe_unused]] Buffer<Child>& list, StateId id,
                                              [[maybe_unused]] const ListFor& list_for) const {
        if constexpr (drops_at_once) {
            const DenseIndex& index = store.index();
            return CollectNew{*this,     list, id, index.view(), index.state_count(), &store[0], store.size() - 1,
                              list.end()};
        } else {
            const StateId parent = store[id].parent();
            return CollectAll<ListFor>{*this, list_for, id, store[parent == no_state ? id : parent].state};
        }
    }

    /// Fetches the stored state that each child is likely to equal. Then, where comparing is cheap, it drops the
    /// children that bring nothing new, with no branch: whether a child is a repeat is a toss-up for the branch
    /// predictor.
    void drop_known_children() {
        for (Child& child : children) {
            child.likely_match = store.likely_match(child.key);
            store.prefetch_node(child.likely_match);
        }
        if constexpr (is_cheap_to_compare) {
            Child* kept = children.begin();
            for (const Child& waiting : children) {
                const Child child = waiting; // It may be written over itself.
                const bool is_repeat = is_as_good_as(store[child.likely_match], child.state, child.cost);
                ::new (static_cast<void*>(kept)) Child(child);
                kept += static_cast<std::size_t>(!is_repeat);
            }
            children.set_end(kept);
        }
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
};

} // namespace forage::detail
