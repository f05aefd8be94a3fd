// A depth-first search for a step back to a state of the current path.
#pragma once

#include <forage/detail/state/replay.hpp>
#include <forage/detail/store/state_store.hpp>
#include <forage/observer.hpp>

namespace forage::detail {

template <class P, class Observer>
class CycleSearch {
public:
    CycleSearch(const P& problem, Budget& budget, Observer& observer)
        : problem_(problem), budget_(budget), observer_(observer), store_(problem, budget), children_(budget.memory),
          marks_(budget.memory), stack_(budget.memory) {}

    bool find(ResultOf<P>& result) {
        for_each_start(problem_, [&](const StateOf<P>& start, const auto& /*unused*/) { collect(start); });
        while (push_children() && !stack_.empty()) {
            Visit& visit = stack_.back();
            if (visit.is_expanded || marks_[visit.id] == Mark::finished) {
                marks_[visit.id] = Mark::finished;
                stack_.pop_back();
            } else if (marks_[visit.id] == Mark::on_path) {
                write_path(result);
                return true;
            } else if (budget_.allow_expansion()) {
                visit.is_expanded = true;
                marks_[visit.id] = Mark::on_path;
                expand(store_.state(visit.id));
            } else {
                break;
            }
        }
        return false;
    }

private:
    enum class Mark : std::uint8_t { seen, on_path, finished };

    struct Visit {
        StateId id;
        bool is_expanded = false;
    };

    void collect(const StateOf<P>& state) { children_.emplace_back(problem_, state, no_state, NoCost{}); }

    void expand(const StateOf<P>& state) {
        notify_expand(observer_, state);
        for_each_successor(problem_, state, [&](const StateOf<P>& next, const CostOf<P>& step) {
            ++budget_.generated;
            notify_generate(observer_, state, next, step);
            collect(next);
        });
    }

    /// A step back goes on top, so that a branch with no end cannot hide it.
    bool push_children() {
        if (!store_.reserve_more(children_.size())) {
            return false;
        }
        for (bool is_back = false; !children_.empty() && !is_back; children_.pop_back()) {
            StateId id = store_.find_or_add(children_.back());
            if constexpr (!HasNoTwins<P> && !IsTree<P>) {
                if (id < marks_.size() &&
                    marks_[id] == Mark::seen) { // The twin that this path leads to is the one to expand.
                    marks_[id] = Mark::finished;
                    id = store_.reroute(id, children_.back());
                }
            }
            if (id == marks_.size()) {
                marks_.emplace_back(Mark::seen);
            }
            is_back = marks_[id] == Mark::on_path;
            stack_.emplace_back(Visit{id});
        }
        children_.clear();
        store_.report_size();
        return true;
    }

    void write_path(ResultOf<P>& result) const {
        for (const Visit& visit : stack_) {
            if (visit.is_expanded || &visit == &stack_.back()) {
                result.path.push_back(store_.state(visit.id));
            }
        }
        if constexpr (!HasNoTwins<P>) { // The last step may lead to a twin of the state that it repeats.
            std::vector<StateOf<P>> last_step(result.path.end() - 2, result.path.end());
            replayed_cost(problem_, last_step);
            result.path.pop_back();
            result.path.push_back(std::move(last_step.back()));
        }
        result.cost = path_cost(problem_, result.path);
    }

    const P& problem_;
    Budget& budget_;
    Observer& observer_;
    StateStore<P, NoCost> store_;
    Buffer<typename StateStore<P, NoCost>::Child> children_;
    Buffer<Mark> marks_;
    Buffer<Visit> stack_;
};

} // namespace forage::detail
