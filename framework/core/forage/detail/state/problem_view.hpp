// The base of a problem that is made from another, and has the same states.
#pragma once

#include <forage/problem.hpp>

#include <cstddef>

namespace forage::detail {

/// Numbers serve it as a hash, so its states are always looked up by one, unless it adds `state_count` and `index`.
template <class P>
struct ProblemView {
    using State = StateOf<P>;
    const P& problem;

    auto hash(const State& state) const
        requires(HasConstHash<P> || (IsDense<P> && HasConstIndex<P>))
    {
        if constexpr (HasConstHash<P>) {
            return problem.hash(state);
        } else {
            return problem.index(state);
        }
    }

    std::size_t owned_memory(const State& state) const
        requires HasConstOwnedMemory<P>
    {
        return problem.owned_memory(state);
    }
};

} // namespace forage::detail
