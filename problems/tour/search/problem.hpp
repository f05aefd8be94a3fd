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
            Node& node = nodes_[stop];
            for (std::size_t other = 1; other < timing.count; ++other) {
                if (timing.before[stop][other]) {
                    node.before.flip(other);
                } else if (other != stop) {
                    node.deadlines.push_back({timing.latest[other] - timing.quickest[stop][other], other});
                }
                if (timing.costs[stop][other] != unlimited) {
                    node.next.flip(other);
                    node.openings.push_back({timing.earliest[other] - timing.travel[stop][other], other});
                }
            }
            std::stable_sort(node.deadlines.begin(), node.deadlines.end());
            std::stable_sort(node.openings.begin(), node.openings.end());
            node.deadlines.push_back({unlimited, 0});
            node.openings.push_back({unlimited, 0});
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
        (state.left & nodes_[state.at].next).for_each([&](std::size_t stop) {
            const Node& node = nodes_[stop];
            double time = std::max(state.time + travel[stop], timing_->earliest[stop]);
            if (time > timing_->latest[stop] || !(state.left & node.before).is_empty()) {
                return;
            }
            Stops left = state.left;
            left.flip(stop);
            Stops ends = left;
            ends.flip(0);
            // Whoever must wait at every next stop may as well wait here, which lets more states dominate.
            time = left.is_empty() ? time : std::max(time, first_among(node.openings, ends));
            if (time != unlimited && time <= first_among(node.deadlines, ends)) {
                emit(State{left, stop, time}, costs[stop]);
            }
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
    struct Node {
        Stops before, next;
        std::vector<Ranked> deadlines; // To reach a stop in time, one must start here by this time.
        std::vector<Ranked> openings;  // To start here before this time means a wait at that stop.
    };

    const Instance* instance_;
    const Timing* timing_;
    const Round* known_;
    Estimator<Words> estimator_;
    std::vector<Node> nodes_;
};

} // namespace forage::tour::detail
