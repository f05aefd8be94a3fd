// Loopless paths in order of cost, by Yen's algorithm with Lawler's refinement.
//
// The paths not yet reported are kept as disjoint families: those that begin with a given prefix and then avoid some
// next states. Each family is stood for by its cheapest path. Reporting that path splits the rest of its family by the
// place where they leave it, and one search finds the cheapest detour from each place.
#pragma once

#include <forage/detail/graph_search/detours.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/replay.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace forage::detail {

template <class P, class Observer>
class NextCheapestPaths {
    using State = StateOf<P>;
    using Cost = CostOf<P>;
    using Wide = WideCost<Cost>;
    using States = std::vector<State>;

public:
    NextCheapestPaths(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer) {}

    /// Returns true when it has reported `count` paths, or `report(path, cost)` returned false.
    bool report_first(std::uint64_t count, const auto& report) {
        wanted_ = count;
        split({}, {}, 0, {});
        Cost cost{};
        while (!families_.empty() && !budget_.stopped()) {
            const auto cheapest = families_.extract(families_.begin());
            const Family& family = cheapest.mapped();
            States path = cheapest_path_of(family);
            std::vector<Wide> costs{Wide{}};
            const auto add_step = [&](Cost step) {
                costs.push_back(checked_sum(static_cast<Cost>(costs.back()), step));
            };
            replay(problem_, path, add_step);
            cost = std::max(cost, static_cast<Cost>(costs.back())); // Rounding must not upset the order.
            if (!report(std::as_const(path), cost) || --wanted_ == 0) {
                return true;
            }
            split(std::move(path), costs, family.prefix_size, family.avoided);
        }
        return false;
    }

private:
    struct Path {
        States states;
        Charge bytes;
    };

    /// Its cheapest path leaves `origin` after `prefix_size` states. Sharing that path keeps a family small.
    struct Family {
        std::shared_ptr<const Path> origin;
        std::size_t prefix_size;
        States avoided;
        Detour<State, Wide> detour;
        Charge bytes;
    };

    static States cheapest_path_of(const Family& family) {
        const States& origin = family.origin->states;
        States path(origin.begin(), origin.begin() + static_cast<std::ptrdiff_t>(family.prefix_size));
        std::ranges::copy(family.detour.states, std::back_inserter(path));
        for (std::size_t position = family.detour.rejoins_before; position < origin.size(); ++position) {
            path.push_back(origin[position]);
        }
        return path;
    }

    /// The empty path splits into the one family of all paths.
    void split(States states, const std::vector<Wide>& costs, std::size_t first_size, States avoided) {
        const std::size_t bytes = owned_by(states);
        const auto origin = std::make_shared<const Path>(Path{std::move(states), Charge(budget_.memory, bytes)});
        const States& path = origin->states;
        Detours<P, Observer> detours(problem_, budget_, observer_, path, costs);
        for (std::size_t size = first_size;
             (size < path.size() || size == 0) && budget_.allow_more_time() && !budget_.stopped(); ++size) {
            if (!path.empty()) {
                avoided.push_back(path[size]);
            }
            const Wide ceiling = families_.size() == wanted_ ? families_.rbegin()->first : infinity<Wide>;
            if (auto detour = detours.find(size, avoided, ceiling)) {
                Charge owned(budget_.memory,
                             heap_block_size(sizeof(Family) + 48) + owned_by(detour->states) + owned_by(avoided));
                const Wide cost = detour->cost;
                families_.emplace(cost, Family{origin, size, avoided, std::move(*detour), std::move(owned)});
            }
            if (families_.size() > wanted_) {
                families_.erase(std::prev(families_.end()));
            }
            avoided.clear();
        }
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    std::multimap<Wide, Family> families_; ///< There are no more of them than paths are still wanted.
    std::uint64_t wanted_ = 0;
};

} // namespace forage::detail
