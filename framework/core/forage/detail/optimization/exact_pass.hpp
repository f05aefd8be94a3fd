// A search that keeps every label, and expands them in an order that seldom has to go back. A beam goes by depth, so
// it expands a state again at each depth where it gets a better path, which can take quadratic time.
#pragma once

#include <forage/detail/optimization/branch_and_bound.hpp>
#include <forage/detail/queue/heap_queue.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace forage::detail {

/// This is Goldberg and Radzik's order. A round walks the keys that have open labels depth-first, and then takes them
/// again in topological order. With no cycle and no dominance, that expands a state at most twice.
class TopologicalOrder {
public:
    explicit TopologicalOrder(MemoryAccount& memory)
        : nodes_(memory), stack_(memory), finished_(memory), roots_(memory) {}

    /// Notes a step to the key of the label `sibling`, or to a new key, and the new label if it made one.
    void note_step(StateId sibling, bool has_new_label) {
        const auto id = static_cast<StateId>(nodes_.size());
        const StateId key = sibling == no_state ? id : nodes_[sibling].key;
        if (has_new_label) {
            nodes_.emplace_back(Node{key});
            nodes_[id].next_open = std::exchange(nodes_[key].first_open, id);
            if (nodes_[id].next_open == no_state) {
                roots_.emplace_back(key);
            }
        }
        if (!stack_.empty() && key < nodes_.size()) {
            stack_.emplace_back(Visit{key, false});
        }
    }

    StateId pop() {
        while (taken_ == no_state) {
            if (!stack_.empty()) {
                walk();
            } else if (!finished_.empty()) {
                if (!take_open_labels(finished_.back())) { // A key may step to itself, so it stays until it has none.
                    finished_.pop_back();
                }
            } else if (roots_.empty()) {
                return no_state;
            } else {
                for (++round_; !roots_.empty(); roots_.pop_back()) {
                    stack_.emplace_back(Visit{roots_.back(), false});
                }
            }
        }
        return std::exchange(taken_, nodes_[taken_].next_open);
    }

private:
    /// Each label has one. A key is named by its first label, whose node also has the last two members.
    struct Node {
        StateId key;
        StateId next_open = no_state;
        StateId first_open = no_state;
        std::uint32_t round = 0;
    };

    struct Visit {
        StateId key;
        bool is_entered;
    };

    bool take_open_labels(StateId key) {
        taken_ = std::exchange(nodes_[key].first_open, no_state);
        return taken_ != no_state;
    }

    void walk() {
        Visit& visit = stack_.back();
        if (visit.is_entered) {
            finished_.emplace_back(visit.key);
        } else if (nodes_[visit.key].round != round_ && take_open_labels(visit.key)) {
            nodes_[visit.key].round = round_;
            visit.is_entered = true;
            return;
        }
        stack_.pop_back();
    }

    Buffer<Node> nodes_;
    Buffer<Visit> stack_;
    Buffer<StateId> finished_;
    Buffer<StateId> roots_;
    StateId taken_ = no_state;
    std::uint32_t round_ = 0;
};

/// It goes in the order of A* until a step gains, and then starts again in topological order.
template <class P, class Objective, class Observer>
class ExactPass {
    using Search = BranchAndBound<P, Objective>;
    using Child = typename Search::Child;

public:
    ExactPass(Search& search, Observer& observer)
        : search_(search), budget_(search.budget), observer_(observer), table_(search.problem, budget_.memory),
          best_first_(budget_.memory), topological_(budget_.memory), children_(budget_.memory) {
        search_.collect_starts(children_);
        enter_children();
    }

    std::size_t stored() const { return table_.labels.size(); }

    /// Goes on until it has done half of all the search's expansions.
    void catch_up() {
        while (2 * expanded_ < budget_.expanded() && !search_.is_proved()) {
            const StateId id = has_gains() ? topological_.pop() : pop_best();
            if (id == no_state) {
                return search_.tighten_bound({});
            }
            const auto& label = table_.labels[id];
            if (!has_gains()) {
                search_.tighten_bound(label.promise);
            }
            if (label.is_closed() || !search_.could_win(label.promise)) {
                continue;
            }
            if (!budget_.allow_expansion()) {
                return;
            }
            if (std::has_single_bit(++expanded_)) {
                search_.check_for_gaining_cycle(label.way);
            }
            const StateId step = search_.trail.add(label.way);
            budget_.generated += search_.expand(table_.labels.state(label), label.cost, step, children_, observer_);
            const auto gains = [&](const Child& child) { return !child.is_closed() && label.cost < child.cost; };
            if (Objective::takes_losses && !has_gains_ && std::ranges::any_of(children_, gains)) {
                start_again_for_gains();
            }
            enter_children();
        }
    }

private:
    bool has_gains() const { return Objective::takes_losses && has_gains_; }

    StateId pop_best() {
        if (best_first_.empty()) {
            return no_state;
        }
        const StateId id = best_first_.top().id;
        best_first_.pop();
        return id;
    }

    void start_again_for_gains() {
        has_gains_ = true;
        table_.clear();
        children_.clear();
        search_.collect_starts(children_);
    }

    void enter_children() {
        search_.drain(children_, [&](Child& child) {
            const auto is_promising = [&] { return search_.is_promising(child); };
            if (has_gains()) {
                const StateId sibling = table_.find_key(child.state, child.hash);
                topological_.note_step(sibling, !search_.is_no_better(table_, child) &&
                                                    table_.admit(child, std::move(child.state), is_promising));
            } else if (table_.admit(child, std::move(child.state), is_promising)) {
                best_first_.push(child.promise, child.cost, table_.labels.size() - 1);
            }
        });
    }

    Search& search_;
    Budget& budget_;
    Observer& observer_;
    LabelTable<P, Objective> table_;
    HeapQueue<Rank<Objective>> best_first_;
    TopologicalOrder topological_;
    Buffer<Child> children_;
    std::uint64_t expanded_ = 0;
    bool has_gains_ = false;
};

} // namespace forage::detail
