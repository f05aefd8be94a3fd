// An index for a search that drops dominated states. A key's front has those of its states that no other makes
// needless.
//
// `admit` says whether a state is needed, and with an id also adds it to its front. Fronts that are `late` take a state
// only when it is expanded. Their `Cost` is `NoCost` for a search in which a cheaper way counts for nothing.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/dominance.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/detail/store/key_table.hpp>

#include <cstdint>

namespace forage::detail {

/// Under `dominates`, or a key alone, a front is a list. Entering a state takes time in line with its length.
template <class P, class Cost, bool IsLate>
class RuleFronts {
public:
    static constexpr bool is_late = IsLate;
    using Price = Cost;

    RuleFronts(const P& problem, Budget& budget) : problem_(problem), keys_(budget.memory), links_(budget.memory) {}

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { keys_.prefetch(hash); }

    /// It closes the members that the state makes needless.
    [[gnu::always_inline]] bool admit(const auto& store, const StateOf<P>& state, std::uint32_t hash, const Cost& cost,
                                      StateId id) {
        auto& front =
            keys_.find(hash, [&](std::uint32_t link) { return have_one_key(problem_, store.state(link - 1), state); });
        for (std::uint32_t link = front.number; link != 0; link = links_[link - 1]) {
            if (!(cost < Cost(store[link - 1].cost)) &&
                (!HasConstDominates<P> || dominates(problem_, store.state(link - 1), state))) {
                return false;
            }
        }
        if (id == no_state) {
            return true;
        }
        while (links_.size() <= id) {
            links_.emplace_back();
        }
        links_[id] = front.number;
        keys_.set(front, hash, id + 1);
        for (std::uint32_t* link = &links_[id]; *link != 0;) {
            const StateId member = *link - 1;
            if (!(Cost(store[member].cost) < cost) &&
                (!HasConstDominates<P> || dominates(problem_, state, store.state(member)))) {
                store[member].close();
                *link = links_[member];
            } else {
                link = &links_[member];
            }
        }
        return true;
    }

private:
    const P& problem_;
    KeyTable<P> keys_;
    Buffer<std::uint32_t> links_; ///< Each member has the id of the next, plus one.
};

} // namespace forage::detail
