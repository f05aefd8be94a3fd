// Catches an `==` that ignores a field when no hash says so. A search would take equal states for different ones.
#pragma once

#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <type_traits>

namespace forage::detail {

template <class State>
concept MayIgnoreFields = std::is_class_v<State> && !HasOwnHash<State>;

template <class P>
concept NeedsEqualityAudit = !HasConstHash<P> && !(IsDense<P> && HasConstIndex<P>) && MayIgnoreFields<StateOf<P>>;

[[noreturn]] inline void refuse_ignored_field() {
    fail<std::logic_error>(
        "forage: the state's == ignores a field, so give the state a member `std::size_t hash() const` "
        "that ignores it too; or let == compare every field, and merge states with a dominance_key");
}

template <class State>
[[gnu::always_inline]] inline void audit_equality(const State& one, const State& other) {
    if (one == other && detail::hash_value(0, one) != detail::hash_value(0, other)) [[unlikely]] {
        refuse_ignored_field();
    }
}

/// Each `Auditor` may make this many more comparisons in the process, so that small searches do not keep paying.
template <class Auditor>
inline std::atomic<int> comparisons_left{1024};

/// Compares the first states of a process with each other. Each time that a store has doubled, it also compares the
/// newest with a sample of the others, though for small sizes only once. It returns true while it wants to see more.
template <class Store>
bool audit_store(const Store& store, auto& cursor, StateId& audited) {
    static std::atomic<StateId> largest{0};
    constexpr StateId few = 32;
    constexpr StateId sample = 1024;
    const StateId size = store.size();
    int comparisons = 0;
    const auto compare = [&](StateId newer, StateId first, StateId end) {
        const auto& state = store.state(newer, cursor);
        for (StateId older = first; older < end; ++older, ++comparisons) {
            audit_equality(state, store.state(older));
        }
    };
    if (comparisons_left<Store>.load(std::memory_order_relaxed) > 0) {
        for (; audited < std::min(size, 2 * few); ++audited) {
            compare(audited, 0, audited);
        }
        return (comparisons_left<Store> -= comparisons) > 0;
    }
    if (size >= 2 * std::max({few, audited, std::min(largest.load(std::memory_order_relaxed), 8 * sample)})) {
        largest = audited = size;
        compare(size - 1, 0, std::min(size, sample));
        compare(size - 2, size - std::min(size, sample), size);
        for (StateId id = size - few; id < size; ++id) {
            compare(id, size - few, id);
        }
    }
    return false;
}

} // namespace forage::detail
