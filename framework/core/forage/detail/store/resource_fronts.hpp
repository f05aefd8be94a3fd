// The dominance fronts of a problem with a `resource`. They are used as those of a rule are.
//
// A front is a staircase of rising costs and falling resources. A search expands a key's states in order of cost,
// unless its heuristic tells them apart. So the last stair nearly always decides, as in bi-objective A* (Hernandez and
// others). Earlier stairs are only logged, and are gathered into a sorted array once one is needed.
#pragma once

#include <forage/detail/store/dominance_fronts.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

namespace forage::detail {

template <class P, class Cost, bool IsLate>
class ResourceFronts {
    using Resource = ResourceOf<P>;

public:
    static constexpr bool is_late = IsLate;
    using Price = Cost;

    ResourceFronts(const P& problem, Budget& budget)
        : problem_(problem), keys_(problem, budget.memory), fronts_(budget.memory), arrays_(budget.memory),
          log_(budget.memory), stairs_(budget.memory) {}

    [[gnu::always_inline]] void prefetch(std::uint32_t hash) const { keys_.prefetch(hash); }

    /// States with this much of the resource, or more, are needless whatever their key.
    void prune_from(Resource ceiling) { ceiling_ = ceiling; }

    /// Says whether the last stair of its front dominates a state, if that can be seen at once. It takes no branch, and
    /// needs a front to exist.
    [[gnu::always_inline]] bool surely_drops(const StateOf<P>& state, std::uint32_t hash, const auto& cost) const {
        const std::uint32_t number = keys_.sure_number(hash);
        const Stair& last = fronts_[number - (number != 0 ? 1 : 0)].last;
        return (int{number != 0} & int{problem_.resource(state) >= last.resource} & int{!(Cost(cost) < last.cost)}) !=
               0;
    }

    bool empty() const { return fronts_.empty(); }

    [[gnu::always_inline]] bool admit(const auto& store, const StateOf<P>& state, std::uint32_t hash, const Cost& cost,
                                      StateId id) {
        const Stair stair{cost, resource_of(problem_, state)};
        if (ceiling_ && stair.resource >= *ceiling_) {
            return false;
        }
        auto& slot = keys_.find(state, hash, [&](std::uint32_t number) -> decltype(auto) {
            return store.state(arrays_[number - 1].member);
        });
        if (slot.number == 0) {
            if (id != no_state) {
                fronts_.emplace_back(Front{stair});
                arrays_.emplace_back(Array{id});
                keys_.count_key();
                slot = {hash, static_cast<std::uint32_t>(fronts_.size())};
            }
            return true;
        }
        const std::uint32_t key = slot.number - 1;
        Front& front = fronts_[key];
        if (stair.resource >= front.last.resource && (!(cost < front.last.cost) || is_behind_earlier(key, stair))) {
            return false;
        }
        if (id != no_state && front.last.cost < cost) {
            log_.emplace_back(front);
            front = {stair, static_cast<std::uint32_t>(log_.size())};
        } else if (id != no_state) {
            insert(key, stair);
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
        std::uint32_t earlier = 0; ///< This is the place in the log of the stair before, plus one.
    };

    /// A front's gathered stairs lie in `stairs_`.
    struct Array {
        StateId member;
        std::size_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t room = 0;
    };

    /// Returns all of a front's stairs but the last, with room for one more.
    std::span<Stair> gather(std::uint32_t key) {
        Array& array = arrays_[key];
        std::uint32_t count = array.count;
        for (std::uint32_t link = fronts_[key].earlier; link != 0; link = log_[link - 1].earlier) {
            ++count;
        }
        if (count >= array.room) { // The old room is not used again, which at most doubles the memory.
            array.room = (2 * count) + 1;
            stairs_.reserve_more(array.room);
            const std::size_t old = std::exchange(array.first, stairs_.size());
            for (std::uint32_t stair = 0; stair < array.room; ++stair) {
                stairs_.emplace_reserved(stair < array.count ? stairs_[old + stair] : fronts_[key].last);
            }
        }
        array.count = count;
        for (std::uint32_t& link = fronts_[key].earlier; link != 0; link = log_[link - 1].earlier) {
            stairs_[array.first + --count] = log_[link - 1].last;
        }
        return {stairs_.begin() + array.first, array.count};
    }

    [[gnu::noinline]] bool is_behind_earlier(std::uint32_t key, Stair stair) {
        const std::span<Stair> earlier = gather(key);
        const auto dearer =
            std::ranges::partition_point(earlier, [&](const Stair& one) { return !(stair.cost < one.cost); });
        return dearer != earlier.begin() && dearer[-1].resource <= stair.resource;
    }

    /// The new stair is no dearer than the last. It replaces those that are no cheaper and have no less.
    [[gnu::noinline]] void insert(std::uint32_t key, Stair stair) {
        Stair& last = fronts_[key].last;
        if (!(stair.cost < last.cost)) {
            last = stair;
            return;
        }
        const std::span<Stair> earlier = gather(key);
        Stair* const end = earlier.data() + earlier.size();
        Stair* const place =
            std::partition_point(earlier.data(), end, [&](const Stair& one) { return one.cost < stair.cost; });
        std::ptrdiff_t count = place - earlier.data();
        if (stair.resource <= last.resource) {
            last = stair;
        } else {
            Stair* const rest =
                std::find_if(place, end, [&](const Stair& one) { return one.resource < stair.resource; });
            if (rest == place) {
                std::copy_backward(rest, end, end + 1);
            } else if (rest > place + 1) {
                std::copy(rest, end, place + 1);
            }
            *place = stair;
            count += 1 + (end - rest);
        }
        arrays_[key].count = static_cast<std::uint32_t>(count);
    }

    const P& problem_;
    KeyTable<P> keys_;
    Buffer<Front> fronts_;
    Buffer<Array> arrays_;
    Buffer<Front> log_;
    Buffer<Stair> stairs_;
    std::optional<Resource> ceiling_;
};

template <class P, class Cost, bool IsLate>
struct FrontsFor : std::type_identity<RuleFronts<P, Cost, IsLate>> {};

template <HasResource P, class Cost, bool IsLate>
struct FrontsFor<P, Cost, IsLate> : std::type_identity<ResourceFronts<P, Cost, IsLate>> {};

} // namespace forage::detail
