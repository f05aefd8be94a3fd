// Indexes for a search that drops dominated states. A key's front has those of its states that no other makes needless.
//
// `admit` says whether a state is needed, and with an id also adds it to its front. Fronts that are `late` take a state
// only when it is expanded. Their `Cost` is `NoCost` for a search in which a cheaper way counts for nothing.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/dominance.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/detail/store/key_table.hpp>
#include <forage/detail/store/nodes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace forage::detail {

/// Under `dominates`, or a key alone, a front is a list. Entering a state takes time in line with its length.
template <class P, class Cost, bool IsLate>
class RuleFronts {
public:
    static constexpr bool is_late = IsLate;
    using Price = Cost;

    RuleFronts(const P& problem, Budget& budget)
        : problem_(problem), keys_(problem, budget.memory), links_(budget.memory) {}

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { keys_.prefetch(hash); }

    /// It closes the members that the state makes needless.
    [[gnu::always_inline]] bool admit(const auto& store, const StateOf<P>& state, std::uint32_t hash, const Cost& cost,
                                      StateId id) {
        auto& front =
            keys_.find(state, hash, [&](std::uint32_t link) -> decltype(auto) { return store.state(link - 1); });
        for (std::uint32_t link = front.number; link != 0; link = links_[link - 1]) {
            if (!(cost < Cost(store[link - 1].cost)) &&
                (!HasConstDominates<P> || dominates(problem_, store.state(link - 1), state))) {
                return false;
            }
        }
        if (id == no_state) {
            return true;
        }
        if (front.number == 0) {
            keys_.count_key();
        }
        for (std::uint32_t* link = &front.number; *link != 0;) {
            const StateId member = *link - 1;
            if (!(Cost(store[member].cost) < cost) &&
                (!HasConstDominates<P> || dominates(problem_, state, store.state(member)))) {
                store[member].close();
                *link = links_[member];
            } else {
                link = &links_[member];
            }
        }
        while (links_.size() <= id) {
            links_.emplace_back();
        }
        links_[id] = front.number;
        front = {hash, id + 1};
        return true;
    }

private:
    const P& problem_;
    KeyTable<P> keys_;
    Buffer<std::uint32_t> links_; ///< Each member has the id of the next, plus one.
};

/// Under `resource`, a front is a staircase of rising costs and falling resources. A search expands a key's states in
/// order of cost, unless its heuristic tells them apart. So the last stair nearly always decides, as in bi-objective A*
/// (Hernandez and others).
template <class P, class Cost, bool IsLate>
class ResourceFronts {
    using Resource = ResourceOf<P>;

public:
    static constexpr bool is_late = IsLate;
    using Price = Cost;

    ResourceFronts(const P& problem, Budget& budget)
        : problem_(problem), keys_(problem, budget.memory), fronts_(budget.memory), stairs_(budget.memory) {}

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { keys_.prefetch(hash); }

    /// Says whether the last stair of its front dominates a state, if that can be seen at once. It takes no branch.
    [[gnu::always_inline]] bool surely_drops(const StateOf<P>& state, std::uint32_t hash, const auto& cost) const {
        const std::uint32_t number = keys_.sure_number(hash);
        if (fronts_.empty()) {
            return false;
        }
        const Stair& last = fronts_[number - (number != 0 ? 1 : 0)].last;
        return (int{number != 0} & int{problem_.resource(state) >= last.resource} & int{!(Cost(cost) < last.cost)}) !=
               0;
    }

    /// States with this much of the resource, or more, are needless whatever their key.
    void prune_from(Resource ceiling) { ceiling_ = ceiling; }

    [[gnu::always_inline]] bool admit(const auto& store, const StateOf<P>& state, std::uint32_t hash, const Cost& cost,
                                      StateId id) {
        const Stair stair{cost, resource_of(problem_, state)};
        if (ceiling_ && stair.resource >= *ceiling_) {
            return false;
        }
        auto& slot = keys_.find(state, hash, [&](std::uint32_t number) -> decltype(auto) {
            return store.state(fronts_[number - 1].member);
        });
        if (slot.number == 0) {
            if (id != no_state) {
                fronts_.emplace_back(Front{stair, id});
                keys_.count_key();
                slot = {hash, static_cast<std::uint32_t>(fronts_.size())};
            }
            return true;
        }
        Front& front = fronts_[slot.number - 1];
        if (stair.resource >= front.last.resource && (!(cost < front.last.cost) || is_behind_earlier(front, stair))) {
            return false;
        }
        if (id != no_state) {
            add(front, stair);
        }
        return true;
    }

private:
    struct Stair {
        [[no_unique_address]] Cost cost;
        Resource resource;
    };

    struct Front {
        Stair last;
        StateId member;
        std::uint32_t count = 0; ///< So many earlier stairs lie in `stairs_`, from `first` on.
        std::uint32_t first = 0;
        std::uint32_t room = 0;
    };

    [[gnu::noinline]] bool is_behind_earlier(const Front& front, Stair stair) const {
        const Stair* const first = stairs_.begin() + front.first;
        const Stair* const dearer = std::partition_point(first, first + front.count,
                                                         [&](const Stair& one) { return !(stair.cost < one.cost); });
        return dearer != first && dearer[-1].resource <= stair.resource;
    }

    [[gnu::always_inline]] void add(Front& front, const Stair& stair) {
        if (front.count == front.room && !std::is_same_v<Cost, NoCost>) [[unlikely]] {
            make_room(front);
        }
        if (front.last.cost < stair.cost) [[likely]] {
            stairs_[front.first + front.count++] = std::exchange(front.last, stair);
        } else {
            insert(front, stair);
        }
    }

    /// The new stair is no dearer than the last. It replaces those that are no cheaper and have no less.
    [[gnu::noinline]] void insert(Front& front, Stair stair) {
        Stair* const first = stairs_.begin() + front.first;
        Stair* const end = first + front.count;
        Stair* const place = std::partition_point(first, end, [&](const Stair& one) { return one.cost < stair.cost; });
        if (stair.resource <= front.last.resource) {
            front.last = stair;
            front.count = static_cast<std::uint32_t>(place - first);
            return;
        }
        Stair* const rest = std::find_if(place, end, [&](const Stair& one) { return one.resource < stair.resource; });
        rest == place       ? std::move_backward(rest, end, end + 1)
        : place + 1 == rest ? end
                            : std::move(rest, end, place + 1);
        *place = stair;
        front.count = static_cast<std::uint32_t>((place + 1 - first) + (end - rest));
    }

    /// The old room is not used again, which at most doubles the memory.
    [[gnu::noinline]] void make_room(Front& front) {
        front.room = std::max(2 * front.room, 2U);
        if (stairs_.size() + front.room > UINT32_MAX) {
            run_out_of(Limit::state_ids);
        }
        stairs_.reserve_more(front.room);
        const std::uint32_t old = std::exchange(front.first, static_cast<std::uint32_t>(stairs_.size()));
        for (std::uint32_t stair = 0; stair < front.room; ++stair) {
            stairs_.emplace_reserved(stair < front.count ? stairs_[old + stair] : front.last);
        }
    }

    const P& problem_;
    KeyTable<P> keys_;
    Buffer<Front> fronts_;
    Buffer<Stair> stairs_;
    std::optional<Resource> ceiling_;
};

template <class P, class Cost, bool IsLate>
struct FrontsFor : std::type_identity<RuleFronts<P, Cost, IsLate>> {};

template <HasResource P, class Cost, bool IsLate>
struct FrontsFor<P, Cost, IsLate> : std::type_identity<ResourceFronts<P, Cost, IsLate>> {};

} // namespace forage::detail
