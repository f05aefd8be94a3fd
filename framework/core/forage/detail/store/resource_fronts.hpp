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
#include <type_traits>
#include <vector>

namespace forage::detail {

template <class P, class Cost, bool IsLate>
class ResourceFronts {
    using Resource = ResourceOf<P>;

public:
    static constexpr bool is_late = IsLate;
    using Price = Cost;

    ResourceFronts(const P& problem, Budget& budget)
        : problem_(problem), keys_(budget.memory), fronts_(budget.memory), arrays_(budget.memory), log_(budget.memory),
          charged_(budget.memory) {}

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
        auto& slot = keys_.find(hash, [&](std::uint32_t number) {
            return have_one_key(problem_, store.state(arrays_[number - 1].member), state);
        });
        if (slot.number == 0) {
            if (id != no_state) {
                fronts_.emplace_back(Front{stair});
                arrays_.emplace_back(Array{id});
                keys_.set(slot, hash, static_cast<std::uint32_t>(fronts_.size()));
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
            front.last = cost < front.last.cost ? insert(key, stair) : stair;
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

    struct Array {
        StateId member;
        std::vector<Stair> stairs{};
    };

    /// Returns all of a front's stairs but the last.
    std::vector<Stair>& gather(std::uint32_t key) {
        std::vector<Stair>& stairs = arrays_[key].stairs;
        const auto gathered = std::ssize(stairs);
        for (std::uint32_t& link = fronts_[key].earlier; link != 0; link = log_[link - 1].earlier) {
            charged_.add(sizeof(Stair) * 3 / 2);
            stairs.push_back(log_[link - 1].last);
        }
        std::reverse(stairs.begin() + gathered, stairs.end());
        return stairs;
    }

    [[gnu::noinline]] bool is_behind_earlier(std::uint32_t key, Stair stair) {
        const std::vector<Stair>& earlier = gather(key);
        const auto dearer =
            std::ranges::partition_point(earlier, [&](const Stair& one) { return !(stair.cost < one.cost); });
        return dearer != earlier.begin() && dearer[-1].resource <= stair.resource;
    }

    /// The new stair is cheaper than the last. It replaces those that are no cheaper and have no less. Returns the
    /// last.
    [[gnu::noinline]] Stair insert(std::uint32_t key, Stair stair) {
        std::vector<Stair>& earlier = gather(key);
        const auto place =
            std::ranges::partition_point(earlier, [&](const Stair& one) { return one.cost < stair.cost; });
        const auto rest =
            std::find_if(place, earlier.end(), [&](const Stair& one) { return one.resource < stair.resource; });
        if (stair.resource <= fronts_[key].last.resource) {
            earlier.erase(place, rest);
            return stair;
        }
        charged_.add(place == rest ? sizeof(Stair) * 3 / 2 : 0);
        earlier.insert(earlier.erase(place, rest), stair);
        return fronts_[key].last;
    }

    const P& problem_;
    KeyTable<P> keys_;
    Buffer<Front> fronts_;
    Buffer<Array> arrays_;
    Buffer<Front> log_;
    Charge charged_;
    std::optional<Resource> ceiling_;
};

template <class P, class Cost, bool IsLate>
using FrontsOf = std::conditional_t<HasResource<P>, ResourceFronts<P, Cost, IsLate>, RuleFronts<P, Cost, IsLate>>;

} // namespace forage::detail
