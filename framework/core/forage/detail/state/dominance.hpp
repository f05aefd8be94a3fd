// Reads a problem's `dominance_key`, and `dominates` or `resource`. Without a key, a state stands only for its equals.
#pragma once

#include <forage/detail/state/hash.hpp>
#include <forage/problem.hpp>

#include <cstdint>

namespace forage::detail {

template <class P>
using ResourceOf = std::remove_cvref_t<decltype(std::declval<const P&>().resource(std::declval<const StateOf<P>&>()))>;

template <HasResource P>
[[gnu::always_inline]] inline ResourceOf<P> resource_of(const P& problem, const StateOf<P>& state) {
    const ResourceOf<P> resource = problem.resource(state);
    if constexpr (std::floating_point<Magnitude<ResourceOf<P>>>) {
        if (!(magnitude(resource) >= -infinity<Magnitude<ResourceOf<P>>>)) {
            fail<std::domain_error>("forage: a resource is not a number");
        }
    }
    return resource;
}

template <class P>
[[gnu::always_inline]] inline decltype(auto) dominance_key_of(const P& problem, const StateOf<P>& state) {
    if constexpr (HasDominance<P>) {
        return problem.dominance_key(state);
    } else {
        return (state);
    }
}

template <class P>
[[gnu::always_inline]] inline std::uint64_t hash_dominance_key(const P& problem, const StateOf<P>& state) {
    if constexpr (HasDominance<P>) {
        if constexpr (std::is_same_v<std::remove_cvref_t<decltype(problem.dominance_key(state))>, StateOf<P>>) {
            return hash_state(problem, problem.dominance_key(state));
        } else {
            return mix(detail::hash_value(0, problem.dominance_key(state)));
        }
    } else {
        return hash_state(problem, state);
    }
}

/// The two states have equal keys.
template <class P>
[[gnu::always_inline]] inline bool dominates(const P& problem, const StateOf<P>& one, const StateOf<P>& other) {
    if constexpr (HasResource<P>) {
        return resource_of(problem, one) <= resource_of(problem, other);
    } else if constexpr (HasConstDominates<P>) {
        return static_cast<bool>(problem.dominates(one, other));
    } else {
        return true;
    }
}

} // namespace forage::detail
