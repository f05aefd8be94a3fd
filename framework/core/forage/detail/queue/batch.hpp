// The open states that a best-first search expands together, so that the cache misses of their children overlap.
//
// A batch holds states of the least priority, so any goal among them is as good as the first. Real or widely spread
// costs leave few such states. A search may then add early ones, of slightly higher priority.
#pragma once

#include <forage/detail/queue/open_list.hpp>
#include <forage/detail/store/expander.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace forage::detail {

template <class Priority>
class Batch {
public:
    bool empty() const { return next_ == size_; }
    std::size_t size() const { return size_; }
    StateId front() const { return ids_[next_]; }
    void pop_front() { ++next_; }
    const Priority& priority() const { return least_; }

    /// Says whether more states of the least priority may wait.
    bool is_full() const { return first_early_ == largest_batch; }

    /// Says whether a state of lower priority may come before the front one.
    bool is_front_early() const { return next_ >= first_early_; }

    [[gnu::always_inline]] void take_one(OpenList<Priority>& open) {
        least_ = open.top_priority();
        ids_[0] = open.top();
        open.pop();
        next_ = 0;
        first_early_ = size_ = 1;
    }

    [[gnu::noinline]] void take_many(OpenList<Priority>& open, const auto& store, bool may_add_early) {
        least_ = open.top_priority();
        next_ = size_ = 0;
        do {
            take_top(open, store);
        } while (size_ < largest_batch && !open.empty() && open.top_priority() == least_);
        first_early_ = size_;
        if (may_add_early && size_ < largest_batch) {
            add_early(open, store);
        }
        for (std::size_t place = 0; place < size_; ++place) {
            store.prefetch_bits(ids_[place]);
        }
    }

private:
    /// Adds more early states each time that they changed nothing, and far fewer once a child should have come first.
    void add_early(OpenList<Priority>& open, const auto& store) {
        early_quarters_ = least_ < last_early_ ? early_quarters_ / 2 : std::min(early_quarters_ + 1, 4 * largest_batch);
        last_early_ = {};
        const std::size_t most = std::min({size_ + (early_quarters_ / 4), largest_batch, size_ + (open.size() / 64)});
        while (size_ < most) {
            last_early_ = open.top_priority();
            take_top(open, store);
        }
    }

    [[gnu::always_inline]] void take_top(OpenList<Priority>& open, const auto& store) {
        ids_[size_] = open.top();
        store.prefetch_node(ids_[size_++]);
        open.pop();
    }

    std::array<StateId, largest_batch> ids_;
    std::size_t next_ = 0;
    std::size_t size_ = 0;
    std::size_t first_early_ = 0;
    std::size_t early_quarters_ = 0; ///< This is how many early states to add, in quarters of a state.
    Priority least_{};
    Priority last_early_{};
};

} // namespace forage::detail
