#pragma once

// The first search of a query finds the earliest arrival, and on its way the earliest time at every node that could be
// part of such a journey.

#include <forage/cost.hpp>
#include <forage/transit/search/question.hpp>

#include <string>

namespace forage::transit::detail {

/// A step costs twice its seconds, and the last one costs 1 more. So every node that ties with the goal is expanded
/// before it.
class Onward {
public:
    struct State {
        Node node;
        std::int32_t time;
        std::uint32_t mark; ///< Aboard, it tells the run.

        /// The time is the cost so far, and the earliest is the best.
        bool operator==(const State& other) const { return node == other.node; }
    };

    /// The question must outlive the problem.
    explicit Onward(const Question& question)
        : question_(&question), network_(&question.network), start_(network_->node_count()),
          bearings_(question.last.walks.empty() || question.bearings.empty() ? nullptr : question.bearings.data()) {
        goal_bearings_.seconds.fill(INT16_MAX);
        for (const Walk& walk : bearings_ != nullptr ? std::span{question.last.walks} : std::span<const Walk>{}) {
            goal_bearings_.include(bearings_[walk.stop].after(walk.seconds));
        }
    }

    [[nodiscard]] State start() const { return {start_, question_->departure, 0}; }
    [[nodiscard]] bool is_goal(const State& state) const { return state.node == start_ + 1; }
    [[nodiscard]] std::size_t state_count() const { return std::size_t{start_} + 2; }
    [[nodiscard]] static std::size_t index(const State& state) { return state.node; }
    [[nodiscard]] static int shown_cost(int cost) { return cost / 2; }

    [[nodiscard]] std::string describe(const State& state) const {
        const std::string clock = question_->feed.zone.format(network_->time_of(state.time)).substr(11, 8);
        if (state.node >= start_) {
            return clock + (is_goal(state) ? " end" : " start");
        }
        const char* const where = network_->is_aboard(state.node)  ? " aboard at "
                                  : network_->is_ready(state.node) ? " waiting at "
                                                                   : " off at ";
        return clock + where + question_->feed.stops[network_->stop_of(state.node)].name;
    }

    [[nodiscard]] int heuristic(const State& state) const {
        if (state.node < start_) {
            network_->prefetch(state.node, state.time, state.mark);
        }
        const bool has_bound = bearings_ != nullptr && state.node < start_;
        const int least = has_bound ? bearings_[network_->stop_of(state.node)].least_seconds_to(goal_bearings_) : 0;
        return state.time + least > question_->deadline ? infinity<int> : 2 * least;
    }

    void successors(State state, auto&& emit) const {
        const auto go = [&emit, now = state.time, deadline = question_->deadline](
                            Node node, std::int32_t time, std::uint32_t mark) __attribute__((always_inline)) {
            if (time <= deadline) {
                emit(State{node, time, mark}, 2 * (time - now));
            }
        };
        const auto finish = [&](std::int32_t seconds) {
            if (seconds <= question_->deadline - state.time) {
                emit(State{start_ + 1, state.time + seconds, 0}, (2 * seconds) + 1);
            }
        };
        if (network_->is_ready(state.node)) {
            network_->board(state.node, state.time, go);
        } else if (!network_->is_aboard(state.node)) {
            for (const Hop& change : network_->changes.from[network_->berth_of(state.node)]) {
                go(Network::ready_at(change.to), state.time + change.seconds, 0);
            }
            if (const Walk* const walk = question_->last.at(network_->stop_of(state.node))) {
                finish(walk->seconds);
            }
        } else if (state.node < start_) {
            network_->ride_on(state.node, state.mark, go);
        } else if (state.node == start_) {
            for (const Walk& walk : question_->first.walks) {
                go(Network::ready_at(walk.stop), state.time + walk.seconds, 0);
            }
            finish(question_->direct.seconds);
        }
    }

private:
    Bearings goal_bearings_;
    const Question* question_;
    const Network* network_;
    Node start_; ///< The start and the goal follow the network's own nodes.
    const Bearings* bearings_;
};

} // namespace forage::transit::detail
