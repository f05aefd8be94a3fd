// Beam search: a layer at a time, keeping the labels with the best promise.
//
// A later pass starts from the last layer that lacked nothing. Of earlier layers a pass remembers only a sample, until
// a key turns up at two depths.
#pragma once

#include <forage/detail/optimization/branch_and_bound.hpp>
#include <forage/detail/run/rounds.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace forage::detail {

/// A pass that `IsAlone` seeks any path, so it stays on one thread and enters no state twice.
template <class P, class Objective, class Observer, bool IsAlone = false>
class BeamPass {
    using Cost = CostOf<P>;
    using Search = BranchAndBound<P, Objective>;
    using Child = typename Search::Child;

public:
    BeamPass(Search& search, Observer& observer)
        : search_(search), budget_(search.budget), observer_(observer), layer_(search.problem, budget_.memory),
          whole_layer_(search.problem, budget_.memory), next_(search.problem, budget_.memory),
          history_(search.problem, budget_.memory), children_(budget_.memory) {}

    /// Until the pass first drops a label, a layer may have `whole_width` of them.
    void restart(std::size_t width, std::size_t whole_width, std::size_t known_depth = 0) {
        width_ = width;
        whole_width_ = whole_width;
        usual_depth_ = std::max({usual_depth_, depth_, known_depth});
        depth_ = whole_depth_;
        layer_.swap(whole_layer_);
        whole_layer_.clear();
        history_.clear();
        dropped_.reset();
    }

    /// Makes the next layer. Returns false when that is empty, or the budget ran out.
    bool advance() {
        const bool lacks_nothing = !dropped_;
        cutoff_.reset();
        choose_sample();
        if (depth_ == 0) {
            search_.collect_starts(children_);
        }
        const bool is_done = expand_layer();
        sift<false>(children_); // Even at a limit, there may be a goal among them.
        if (!is_done) {
            return false;
        }
        cut_next();
        if (lacks_nothing && dropped_) {
            whole_layer_.swap(layer_);
            whole_depth_ = depth_;
        }
        next_.pour_into(layer_);
        ++depth_;
        std::optional<Cost> open = dropped_;
        for (const auto& label : layer_) {
            keep_better(open, label.promise);
        }
        search_.tighten_bound(open);
        return layer_.size() > 0;
    }

    const Labels<P>& layer() const { return layer_; }
    std::size_t depth() const { return depth_; }
    bool has_dropped() const { return dropped_.has_value(); }
    bool has_repeats() const { return has_repeats_; }
    std::size_t stored() const {
        return std::size_t{layer_.size()} + whole_layer_.size() + next_.labels.size() + history_.labels.size();
    }

    void tidy_trail() {
        search_.trail.tidy([this](const auto& visit) {
            for (const Labels<P>* layer : {&layer_, &whole_layer_}) {
                for (auto& label : *layer) {
                    visit(label.way);
                }
            }
            if (search_.best) {
                visit(search_.best->way);
            }
        });
    }

private:
    static constexpr std::size_t children_at_once = 64;
    static constexpr std::size_t least_shared_width = 128;

    bool expand_layer() {
        for (const auto& label : layer_) {
            if (LabelTable<P, Objective>::merges && is_remembered(label.hash)) {
                history_.admit(label, layer_.state(label));
            }
        }
        for (std::size_t place = 0; place < layer_.size();) {
            if constexpr (!IsAlone && !AlwaysObserves<Observer> && std::is_move_assignable_v<Child>) {
                if (children_.empty() && layer_.size() - place >= least_shared_width &&
                    is_worth_sharing(rounds_, budget_, observer_)) {
                    place += expand_round(place);
                    continue;
                }
            }
            if (const auto& label = layer_[place++]; search_.could_win(label.promise)) {
                if (!budget_.allow_expansion()) {
                    return false;
                }
                const StateId step = search_.trail.add(label.way);
                budget_.generated += search_.expand(layer_.state(label), label.cost, step, children_, observer_);
                if (children_.size() >= children_at_once) {
                    sift<false>(children_);
                }
            }
        }
        return true;
    }

    /// The sample has about one key a layer. A pass that runs unusually deep may be in a cycle that slips through it.
    void choose_sample() {
        const bool takes_all = has_repeats_ || depth_ > 2 * usual_depth_;
        highest_sampled_ = UINT32_MAX / (takes_all ? 1 : width_);
    }

    /// The hash is stirred, since a sample of low hashes would crowd into the first slots of the table.
    bool is_remembered(std::uint32_t hash) const { return (hash ^ hash >> 16U) * 0x85ebca6bU <= highest_sampled_; }

    /// Threads find the children and their promises. The calling one then sifts those that have a chance, in order.
    /// It returns how many labels it took.
    std::size_t expand_round(std::size_t start) {
        const std::size_t count = std::min(layer_.size() - start, rounds_->most_states());
        const StateId first_step = search_.trail.add(layer_[start].way);
        for (std::size_t place = 1; place < count; ++place) {
            search_.trail.add(layer_[start + place].way);
        }
        const auto expand_some = [&](const Rounds::Stride& stride) {
            Stats work;
            NoObserver nobody;
            typename Labels<P>::Scratch scratch{};
            Buffer<Child>& list = rounds_->children.at(stride.slice);
            for (std::size_t place = stride.first; place < stride.end; ++place) {
                if (const auto& label = layer_[start + place]; search_.could_win(label.promise)) {
                    const std::size_t before = list.size();
                    ++work.expanded;
                    work.generated += search_.expand(layer_.state(label, scratch), label.cost,
                                                     first_step + static_cast<StateId>(place), list, nobody);
                    drop_hopeless(list, before);
                }
            }
            return work;
        };
        rounds_->expand(count, std::cref(expand_some));
        rounds_->children.settle();
        for (std::size_t slice = 0; slice < rounds_->children.size(); ++slice) {
            sift<true>(rounds_->children.at(slice));
        }
        return count;
    }

    void drop_hopeless(Buffer<Child>& list, std::size_t first) const {
        const Child* const end = std::remove_if(list.begin() + first, list.end(), [this](Child& child) {
            return !child.is_closed() && !(search_.is_promising(child) && is_before_cutoff(child));
        });
        list.truncate(static_cast<std::size_t>(end - list.begin()));
    }

    bool is_before_cutoff(const Child& child) const {
        return !cutoff_ || Rank<Objective>{child.promise, child.cost, no_state} < *cutoff_;
    }

    /// Dominance is tested first, since a heuristic usually costs more.
    template <bool HasPromises>
    void sift(Buffer<Child>& list) {
        constexpr std::ptrdiff_t ahead = 12;
        for (const Child& child : std::span{list.begin(), std::min<std::size_t>(list.size(), ahead)}) {
            next_.prefetch(child.hash);
        }
        search_.drain(list, [&](Child& child) __attribute__((always_inline)) {
            next_.prefetch((&child)[std::min(ahead, list.end() - &child - 1)].hash);
            next_.admit(child, std::move(child.state), [&] {
                return !(is_remembered(child.hash) && was_met_before(child)) &&
                       (HasPromises || search_.is_promising(child)) && is_before_cutoff(child);
            });
        });
        budget_.stored = std::max<std::uint64_t>(budget_.stored, stored());
        // Cutting as the layer grows keeps its memory in line with the width, however many successors there are.
        if (const std::size_t size = next_.labels.size(); size > children_at_once && size / 2 > most_labels()) {
            cut_next();
            Labels<P> kept(search_.problem, budget_.memory);
            next_.pour_into(kept);
            for (const auto& label : kept) {
                next_.admit(label, kept.state(label));
            }
        }
    }

    [[gnu::noinline]] bool was_met_before(const Child& child) {
        if constexpr (IsAlone) {
            return history_.has_as_good(child.state, child.hash, infinity<Cost>);
        } else {
            has_repeats_ = has_repeats_ || history_.find_key(child.state, child.hash) != no_state;
            return has_repeats_ && search_.is_no_better(history_, child);
        }
    }

    std::size_t most_labels() const { return dropped_ ? width_ : whole_width_; }

    /// If there are too many labels, it closes all but the best `width_`.
    void cut_next() {
        const Labels<P>& labels = next_.labels;
        if (labels.size() <= most_labels()) {
            return;
        }
        Buffer<Rank<Objective>> ranks(budget_.memory);
        ranks.reserve_more(labels.size());
        for (StateId id = 0; id < labels.size(); ++id) {
            if (!labels[id].is_closed()) {
                ranks.emplace_reserved(Rank<Objective>{labels[id].promise, labels[id].cost, id});
            }
        }
        if (ranks.size() <= most_labels()) {
            return;
        }
        std::nth_element(ranks.begin(), ranks.begin() + width_, ranks.end());
        for (const auto& rank : std::span{ranks.begin() + width_, ranks.end()}) {
            labels[rank.id].close();
        }
        cutoff_ = ranks[width_];
        keep_better(dropped_, cutoff_->promise);
    }

    static void keep_better(std::optional<Cost>& kept, const Cost& cost) {
        if (!kept || Objective::is_better(cost, *kept)) {
            kept = cost;
        }
    }

    Search& search_;
    Budget& budget_;
    Observer& observer_;
    Labels<P> layer_;
    Labels<P> whole_layer_; ///< No pass has dropped a label of this layer, or of one before it.
    LabelTable<P, Objective> next_;
    LabelTable<P, Objective> history_;
    Buffer<Child> children_;
    std::unique_ptr<RoundsOf<Child>> rounds_;
    std::optional<Cost> dropped_;           ///< This is the best promise that this pass has dropped.
    std::optional<Rank<Objective>> cutoff_; ///< A child must rank before this to get into the next layer.
    std::size_t width_ = 1;
    std::size_t whole_width_ = 1;
    std::size_t depth_ = 0; ///< The layer's paths have this many states.
    std::size_t whole_depth_ = 0;
    std::size_t usual_depth_ = 0;
    std::size_t highest_sampled_ = 0;
    bool has_repeats_ = IsAlone;
};

} // namespace forage::detail
