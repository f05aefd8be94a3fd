// Catches an `==` that ignores a field when no hash says so. A search would take equal states for different ones.
#pragma once

#include <forage/detail/state/hash.hpp>
#include <forage/problem.hpp>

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

} // namespace forage::detail
