// Expands stored states and enters their children: the step that every graph search shares.
//
// A large search waits on memory, not on arithmetic. So children are first collected, from one state or from a batch,
// with their index slots prefetched; by the time they are looked up, the cache misses have overlapped.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/detail/state/successors.hpp>
#include <forage/detail/store/state_store.hpp>
#include <forage/observer.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace forage::detail {

/// Batches defeat tie-breaking, and gain nothing while the tables fit in the cache.
inline constexpr StateId batching_threshold = 30'000;
inline constexpr std::size_t largest_batch = 64;

/// A store's states are so cheap to compare that doing it with no branch pays.
template <class Store>
concept ComparesCheaply = (Store::is_hashed || Store::is_dense) && FitsRegisters<typename Store::State> &&
                          CopiedAsBytes<typename Store::Cost>;

/// Says whether a node is the same state, at no higher cost. It takes no branch where `==` can be done without.
template <class P>
[[gnu::always_inline]] inline bool is_as_good_as(const auto& node, const StateOf<P>& state, const auto& cost) {
    bool is_same = false;
    if constexpr (IsKnownByItsBytes<P>) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is nothing but integers
        is_same = std::memcmp(&node.kept.state, &state, sizeof state) == 0;
    } else {
        is_same = static_cast<bool>(node.kept.state == state);
    }
    return static_cast<bool>(static_cast<int>(is_same) & static_cast<int>(!(cost < node.cost)));
}

/// Without `ChecksSteps`, asking `is_allowed` is left to the search.
template <class Store, bool ChecksSteps = true>
class Expander {
    using P = typename Store::Problem;
    using State = StateOf<P>;
    using PathCost = typename Store::Cost;

public:
    using Child = typename Store::Child;

    Expander(const P& given, Budget& limits)
        : problem(given), budget(limits), store(given, limits), children(limits.memory) {}

    /// How many states to expand before their children are entered.
    std::size_t batch_size() const { return store.size() < batching_threshold ? 1 : largest_batch; }

    /// With many successors per state, a few states fill a batch.
    bool has_enough_children() const { return children.size() * sizeof(Child) >= 256 * largest_batch; }

    /// Collects the problem's starts, unless the search has begun.
    void start() {
        if (!std::exchange(is_started_, true)) {
            for_each_start(problem, [&](const State& first, const auto& /*unused*/) { add_start(first, PathCost{}); });
        }
    }

    void add_start(const State& first, PathCost cost) { children.emplace_back(problem, first, no_state, cost); }

    /// Returns a stored state, which lasts while it is expanded.
    [[gnu::always_inline]] decltype(auto) load(StateId id) { return store.state(id, current_); }

    /// Collects the children of a stored state.
    [[gnu::always_inline]] void expand(StateId id, const State& state, auto& observer) {
        const auto collect = [&](auto&& next, const PathCost& cost) __attribute__((always_inline)) {
            store.prefetch_slot(children.emplace_back(problem, std::forward<decltype(next)>(next), id, cost).key);
        };
        budget.generated += generate(id, state, observer, collect);
    }

    /// Calls `collect(next, cost)` for the children of a stored state, and returns how many it has. It changes nothing,
    /// so several threads may call it.
    [[gnu::always_inline]] std::uint64_t generate(StateId id, const State& state, auto& observer, auto& collect) const {
        const PathCost so_far = store[id].cost;
        std::uint64_t generated = 0;
        const auto on_step = [&](auto&& next, const CostOf<P>& step) __attribute__((always_inline)) {
            ++generated;
            notify_generate(observer, state, std::as_const(next), step);
            collect(std::forward<decltype(next)>(next), extended(so_far, step));
        };
        notify_expand(observer, state);
        if constexpr (ChecksSteps) {
            for_each_successor(problem, state, on_step);
        } else {
            for_each_unchecked_successor(problem, state, on_step);
        }
        return generated;
    }

    /// Stores the collected children, calling `on_child(child, id, is_new)` for each until it returns false. It may
    /// leave out those that bring nothing new. Returns false when the budget interrupted it before the first.
    template <bool LastFirst = false>
    [[gnu::always_inline]] bool enter_children(const auto& on_child) {
        if (!store.reserve_more(children.size())) {
            return false;
        }
        if constexpr (Store::is_hashed) {
            if (store.size() >= batching_threshold && children.size() >= 16) {
                fetch_likely_matches();
            }
        } else if constexpr (Store::has_fronts && HasResource<P> && CopiedAsBytes<Child>) {
            if (store.size() >= batching_threshold && !store.index().empty()) {
                drop_dominated_children();
            }
        }
        for (Child *first = children.begin(), *end = children.end(); first != end;) {
            Child& child = LastFirst ? *--end : *first++;
            const StateId new_id = store.size();
            if (const StateId id = store.find_or_add(child); !on_child(child, id, id == new_id)) {
                break;
            }
        }
        children.clear();
        store.report_size();
        return true;
    }

    void write_path(StateId goal, ResultOf<P>& result) const {
        result.path = store.path_to(goal);
        if constexpr (std::is_same_v<PathCost, CostOf<P>>) {
            result.cost = store[goal].cost;
        } else {
            result.cost = path_cost(problem, result.path);
        }
    }

    const P& problem;
    Budget& budget;
    Store store;
    Buffer<Child> children;

private:
    [[gnu::always_inline]] static PathCost extended(const PathCost& so_far, const CostOf<P>& step) {
        if constexpr (std::is_same_v<PathCost, CostOf<P>>) {
            return checked_sum(so_far, step);
        } else {
            return {};
        }
    }

    /// Fetches the stored state that each child is likely to equal. Then, where comparing is cheap, it drops the
    /// children that bring nothing new, with no branch: whether a child is a repeat is a toss-up for the branch
    /// predictor.
    void fetch_likely_matches() {
        std::array<StateId, 1024> matches; // NOLINT(cppcoreguidelines-pro-type-member-init)
        Child* kept = children.begin();
        for (const Child *first = kept, *end = children.end(); first != end;) {
            const std::size_t count = std::min(matches.size(), static_cast<std::size_t>(end - first));
            for (std::size_t place = 0; place < count; ++place) {
                matches[place] = store.or_first(store.index().likely_id(first[place].key));
                store.prefetch_node(matches[place]);
            }
            for (std::size_t place = 0; place < count; ++place, ++first) {
                if constexpr (ComparesCheaply<Store>) {
                    const Child child = *first; // It may be written over itself.
                    ::new (static_cast<void*>(kept)) Child(child);
                    kept += static_cast<std::size_t>(!is_as_good_as<P>(store[matches[place]], child.held, child.cost));
                } else {
                    store.prefetch_bits(matches[place]);
                    ++kept;
                }
            }
        }
        children.set_end(kept);
    }

    /// This too takes no branch.
    void drop_dominated_children() {
        Child* kept = children.begin();
        for (const Child& waiting : children) {
            const Child child = waiting; // It may be written over itself.
            ::new (static_cast<void*>(kept)) Child(child);
            kept += static_cast<std::size_t>(!store.index().surely_drops(child.held, child.key, child.cost));
        }
        children.set_end(kept);
    }

    bool is_started_ = false;
    [[no_unique_address]] typename Store::Cursor current_{};
};

} // namespace forage::detail
