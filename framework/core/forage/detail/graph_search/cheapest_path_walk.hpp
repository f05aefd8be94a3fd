// Lists every cheapest path, depth-first from the starts, so that each holds the states that were emitted along it.
//
// On cycles of zero cost, the path so far may cut a state off from every goal. Such a state stays blocked until a state
// before it that did lead to a goal is left, as in Johnson's algorithm for cycles. So the time between two paths is
// polynomial.
#pragma once

#include <forage/detail/graph_search/shortest_path_graph.hpp>

#include <vector>

namespace forage::detail {

template <class P, class Observer>
class CheapestPathWalk {
    using State = StateOf<P>;

public:
    CheapestPathWalk(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), graph_(problem, budget, observer), choices_(budget.memory),
          frames_(budget.memory), marks_(budget.memory), blocked_(budget.memory) {}

    /// Returns true when `report(path, cost)` returned false.
    bool report_all(const auto& report) {
        if (!graph_.build()) {
            return false;
        }
        if constexpr (IsTree<P>) {
            for (const StateId id : graph_.steps().useful_states()) {
                if (!problem_.is_goal(graph_.store().state(id)) || !budget_.allow_more_time()) {
                    break;
                }
                if (!report(graph_.store().path_to(id), graph_.least_cost())) {
                    return true;
                }
            }
            return false;
        } else {
            return walk(report);
        }
    }

private:
    enum class Mark : std::uint8_t { free, listed, blocked };

    struct Choice {
        State state;
        StateId id;
    };

    struct Frame {
        std::size_t first_choice;
        std::size_t next_choice;
        std::size_t first_blocked;
        bool has_led_to_goal = false;
    };

    bool walk(const auto& report) {
        marks_.assign_zeros(graph_.store().size());
        for (list_choices(nullptr, no_state); !frames_.empty();) {
            if (frames_.back().next_choice == choices_.size()) {
                leave();
                continue;
            }
            const Choice& choice = choices_[frames_.back().next_choice++];
            if (marks_[choice.id] == Mark::blocked) {
                continue;
            }
            if (!budget_.allow_expansion()) {
                return false;
            }
            path_.push_back(choice.state);
            if (!problem_.is_goal(choice.state)) {
                list_choices(&path_.back(), choice.id);
            } else if (!report(std::as_const(path_), graph_.least_cost())) {
                return true;
            } else {
                frames_.back().has_led_to_goal = true;
                path_.pop_back();
            }
        }
        return false;
    }

    void list_choices(const State* state, StateId id) {
        const std::size_t first = choices_.size();
        frames_.emplace_back(Frame{first, first, blocked_.size()});
        if (state != nullptr) {
            marks_[blocked_.emplace_back(id)] = Mark::blocked;
        }
        graph_.for_each_tight_step(state, id, [&](const State& next, StateId to) {
            if (graph_.steps().is_useful(to) && marks_[to] == Mark::free) { // Parallel steps make no second path.
                choices_.emplace_back(Choice{next, to});
                marks_[to] = Mark::listed;
            }
        });
        for (std::size_t choice = first; choice < choices_.size(); ++choice) {
            marks_[choices_[choice].id] = Mark::free;
        }
    }

    void leave() {
        const Frame left = frames_.back();
        frames_.pop_back();
        choices_.truncate(left.first_choice);
        if (frames_.empty()) {
            return;
        }
        path_.pop_back();
        frames_.back().has_led_to_goal |= left.has_led_to_goal;
        for (; left.has_led_to_goal && blocked_.size() > left.first_blocked; blocked_.pop_back()) {
            marks_[blocked_.back()] = Mark::free;
        }
    }

    const P& problem_;
    Budget& budget_;
    ShortestPathGraph<P, Observer> graph_;
    std::vector<State> path_;
    Buffer<Choice> choices_;
    Buffer<Frame> frames_;
    Buffer<Mark> marks_;
    Buffer<StateId> blocked_; ///< These are the states of the path, each followed by those that failed below it.
};

} // namespace forage::detail
