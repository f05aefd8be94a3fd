// The cheapest way to leave a cheapest path at each place along it, without returning to the part before that place.
//
// Two things keep these searches short. A search ends where it meets the path again, since the rest of the path is the
// best way on from there. And each search teaches the later ones a better heuristic, as in Adaptive A* (Koenig and
// Likhachev): later searches only have more states forbidden, so what it proved still holds.
#pragma once

#include <forage/detail/graph_search/best_first.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace forage::detail {

template <class State, class Cost>
struct Detour {
    std::vector<State> states{};
    std::size_t rejoins_before = 0; ///< The path goes on from this position, if it is that long.
    Cost cost{};                    ///< This is the cost of the whole new path.
};

template <class P, class Observer>
class Detours {
    using Wide = WideCost<CostOf<P>>;

public:
    /// `costs` are those from the start to each state of the path.
    Detours(const P& problem, Budget& budget, Observer& observer, const std::vector<StateOf<P>>& path,
            const std::vector<Wide>& costs)
        : problem_(problem), budget_(budget), observer_{observer}, path_(path), costs_(costs),
          numbering_(problem, budget), to_go_(budget.memory) {
        // So a state of the path has its position for a number.
        for (std::size_t position = 0; position < path.size() && numbering_.find_or_add(path[position]) != no_state;
             ++position) {
            to_go_.emplace_back(costs.back() - costs[position]);
        }
    }

    /// Finds the cheapest detour after `prefix_size` states that does not go next to an avoided one, if it costs less
    /// than `ceiling`. Prefixes must come in rising order.
    std::optional<Detour<StateOf<P>, Wide>> find(std::size_t prefix_size, const std::vector<StateOf<P>>& avoided,
                                                 Wide ceiling) {
        const Space space{*this, prefix_size};
        BestFirst<Space, ByCostAndEstimate, Unnumbered> search(space, budget_, observer_);
        search.prune_from(ceiling);
        const auto start_from = [&](const StateOf<P>& state, const CostOf<P>& step) {
            const Wide cost = prefix_size == 0 ? Wide{} : wide_sum(costs_[prefix_size - 1], widened(step));
            if (std::find(avoided.begin(), avoided.end(), state) == avoided.end()) {
                space.offer(state, [&](const Numbered& start) { search.expander.add_start(start, cost); });
            }
        };
        prefix_size == 0 ? for_each_start(problem_, start_from)
                         : for_each_successor(problem_, path_[prefix_size - 1], start_from);
        const StateId end = search.run([&](const Numbered& at, Wide /*cost*/, StateId /*id*/) {
            return at.number < path_.size() || problem_.is_goal(at.state);
        });
        if (budget_.stopped()) {
            return std::nullopt;
        }
        const auto& store = search.store();
        const Wide least = end == no_state ? ceiling : wide_sum(store[end].cost, to_go_[store.state(end).number]);
        for (StateId id = 0; id < store.size(); ++id) {
            if (store[id].is_closed() && store[id].cost < least) {
                Wide& to_go = to_go_[store.state(id).number];
                to_go = std::max(to_go, is_dead_end(least) ? least : least - store[id].cost);
            }
        }
        if (end == no_state) {
            return std::nullopt;
        }
        Detour<StateOf<P>, Wide> detour{.rejoins_before = std::size_t{store.state(end).number} + 1, .cost = least};
        for (Numbered& at : store.path_to(end)) {
            detour.states.push_back(std::move(at.state));
        }
        return detour;
    }

private:
    struct Numbered {
        StateOf<P> state;
        StateId number;

        bool operator==(const Numbered& other) const { return number == other.number; }
    };

    /// It is the problem without the prefix. Its starts are given to the search.
    struct Space {
        using State = Numbered;
        using Cost = Wide;
        Detours& detours;
        std::size_t prefix_size;

        static void starts(auto&& /*emit*/) {}
        static StateId hash(const Numbered& at) { return at.number; }
        Wide heuristic(const Numbered& at) const { return detours.to_go_[at.number]; }

        /// Such a small search keeps its states whole.
        std::size_t owned_memory(const Numbered& at) const { return owned_by_state(detours.problem_, at.state); }

        void successors(const Numbered& at, auto&& emit) const {
            for_each_successor(detours.problem_, at.state, [&](const StateOf<P>& next, const CostOf<P>& step) {
                offer(next, [&](Numbered&& allowed) { emit(std::move(allowed), widened(step)); });
            });
        }

        void offer(const StateOf<P>& state, const auto& take) const {
            const StateId number = detours.numbering_.find_or_add(state);
            if (number == detours.to_go_.size()) {
                const CostOf<P> h = estimate(detours.problem_, state);
                detours.to_go_.emplace_back(is_dead_end(h) ? infinity<Wide> : widened(h));
            }
            if (number != no_state && number >= prefix_size) {
                take(Numbered{state, number});
            }
        }
    };

    /// It shows the observer the problem's own states.
    struct Unnumbered {
        Observer& observer;

        void on_expand(const Numbered& at) const { notify_expand(observer, at.state); }
        void on_generate(const Numbered& from, const Numbered& to, Wide step) const {
            notify_generate(observer, from.state, to.state, static_cast<CostOf<P>>(step));
        }
    };

    const P& problem_;
    Budget& budget_;
    Unnumbered observer_;
    const std::vector<StateOf<P>>& path_;
    const std::vector<Wide>& costs_;
    StateNumbering<P> numbering_;
    Buffer<Wide> to_go_; ///< For each number it holds a lower bound on the cost to a goal, which on the path is exact.
};

} // namespace forage::detail
