#pragma once

#include <forage/tour/search/estimator.hpp>

#include <utility>

namespace forage::tour::detail {

/// A state is the stops still to visit, the stop reached and the time. Of two that differ only in time, the earlier
/// dominates. The arguments must outlive the problem.
template <std::size_t Words>
class TourProblem {
public:
    using Stops = StopSet<Words>;
    using Cost = double;

    struct State {
        Stops left;
        std::size_t at;
        double time;

        bool operator==(const State&) const = default;
    };

    TourProblem(const Instance& instance, const Timing& timing, const Round& known)
        : instance_{&instance}, timing_{&timing}, known_{&known}, estimator_{timing}, nodes_(timing.count) {
        for (std::size_t stop = 0; stop < timing.count; ++stop) {
            find_next_stops(stop);
            fill_slots(stop);
        }
    }

    [[nodiscard]] State start() const {
        State state{{}, 0, timing_->earliest[0]};
        for (std::size_t stop = 1; stop < timing_->count; ++stop) {
            state.left.flip(stop);
        }
        return state;
    }

    [[nodiscard]] bool is_goal(const State& state) const { return state.at == 0 && state.left.is_empty(); }

    [[nodiscard]] double heuristic(const State& state) const {
        return is_goal(state) ? 0 : estimator_(state.left, state.at);
    }

    void successors(const State& state, auto&& emit) const {
        const std::vector<double>& travel = timing_->travel[state.at];
        const std::vector<double>& costs = timing_->costs[state.at];
        if (state.left.is_empty() && costs[0] != unlimited && state.time + travel[0] <= timing_->latest[0]) {
            emit(State{{}, 0, 0}, costs[0]);
        }
        const auto start_at = [&](std::size_t stop) {
            return std::max(state.time + travel[stop], nodes_[stop].earliest);
        };
        // Most stops fail these tests, in no pattern, so they are made without a branch.
        Stops in_time;
        (state.left & nodes_[state.at].next).for_each([&](std::size_t stop) {
            const Node& node = nodes_[stop];
            const double time = start_at(stop);
            const bool is_open = time <= node.latest;
            const bool loses_none = (state.left & node.slot(time).lost).is_empty();
            in_time.flip_if(stop, is_open && loses_none);
        });
        in_time.for_each([&](std::size_t stop) {
            const Node& node = nodes_[stop];
            State next{state.left, stop, start_at(stop)};
            next.left.flip(stop);
            if ((next.left & node.slot(next.time).open).is_empty() && !next.left.is_empty()) {
                // Whoever must wait at every next stop may as well wait here, which lets more states dominate.
                Stops ends = next.left;
                ends.flip(0);
                next.time = std::max(next.time, first_among(node.openings, ends));
                if (next.time == unlimited || !(next.left & node.slot(next.time).lost).is_empty()) {
                    return;
                }
            }
            emit(next, costs[stop]);
        });
    }

    [[nodiscard]] std::vector<State> known_path() const {
        std::vector<State> path{start()};
        for (std::size_t place = 1; place < known_->size() && path.size() == place; ++place) {
            successors(State{path.back()}, [&](const State& next, double /*cost*/) {
                if (next.at == (*known_)[place]) {
                    path.push_back(next);
                }
            });
        }
        return is_goal(path.back()) ? path : std::vector<State>{};
    }

    [[nodiscard]] std::pair<std::array<std::uint64_t, Words>, std::size_t> dominance_key(const State& state) const {
        return {state.left.words, state.at};
    }

    [[nodiscard]] double resource(const State& state) const { return state.time; }

    [[nodiscard]] std::string describe(const State& state) const { return instance_->stops[state.at].name; }

private:
    static constexpr std::size_t slot_count = 64;

    /// This holds for all who start their service at a stop within one part of its window.
    struct Slot {
        Stops lost; // These can no longer be reached in time.
        Stops open; // A leg leads to each of these with no wait.
    };

    struct Node {
        double earliest = 0, latest = 0, slots_per_time = 0;
        Stops next;
        std::vector<Ranked> openings; // To start here before this time means a wait at that stop.
        std::vector<Slot> slots;

        [[nodiscard]] std::size_t slot_at(double time) const {
            return static_cast<std::size_t>(
                static_cast<int>(std::min((time - earliest) * slots_per_time, slot_count - 1.0)));
        }
        [[nodiscard]] const Slot& slot(double time) const { return slots[slot_at(time)]; }
    };

    void find_next_stops(std::size_t stop) {
        Node& node = nodes_[stop];
        for (std::size_t other = 1; other < timing_->count; ++other) {
            if (timing_->costs[stop][other] != unlimited) {
                node.next.flip(other);
                node.openings.push_back({timing_->earliest[other] - timing_->travel[stop][other], other});
            }
        }
        std::stable_sort(node.openings.begin(), node.openings.end());
        node.openings.push_back({unlimited, 0});
    }

    void fill_slots(std::size_t stop) {
        const Timing& timing = *timing_;
        Node& node = nodes_[stop];
        node.earliest = timing.earliest[stop];
        node.latest = timing.latest[stop];
        double last_change = node.earliest;
        for (std::size_t other = 1; other < timing.count; ++other) {
            last_change =
                std::max(last_change, (timing.latest[other] == unlimited ? timing.earliest : timing.latest)[other]);
        }
        node.slots_per_time = (slot_count - 1) / std::max(std::min(node.latest, last_change) - node.earliest, grace);
        // A stop is entered in the first slot that lies wholly after its time, and then passed on to the later ones.
        node.slots.resize(slot_count + 1);
        const auto slot_after = [&](double time) -> Slot& {
            return node.slots[time < node.earliest ? 0 : node.slot_at(time) + 1];
        };
        for (std::size_t other = 1; other < timing.count; ++other) {
            const double deadline =
                timing.before[stop][other] ? -unlimited : timing.latest[other] - timing.quickest[stop][other];
            slot_after(deadline).lost.flip_if(other, other != stop);
            slot_after(timing.earliest[other] - timing.travel[stop][other]).open.flip_if(other, node.next.has(other));
        }
        for (std::size_t slot = 1; slot < slot_count; ++slot) {
            node.slots[slot] = {node.slots[slot].lost | node.slots[slot - 1].lost,
                                node.slots[slot].open | node.slots[slot - 1].open};
        }
    }

    const Instance* instance_;
    const Timing* timing_;
    const Round* known_;
    Estimator<Words> estimator_;
    std::vector<Node> nodes_;
};

} // namespace forage::tour::detail
