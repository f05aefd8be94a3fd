// Finds a state's id from its number, in a flat array: 4 bytes for each state that the problem has.
//
// A slot holds floor + id + 1. Raising the floor past a search's ids empties a workspace's array for the next search.
// Without a workspace the array would have to be cleared, so a search starts with a small table in which numbers share
// slots, and moves to the array once it has done enough work to pay for it.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/state/state_id.hpp>
#include <forage/problem.hpp>
#include <forage/workspace.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

namespace forage::detail {

template <IsDense P>
[[gnu::always_inline]] inline std::size_t number_of(const P& problem, const StateOf<P>& state) {
    if constexpr (HasConstIndex<P>) {
        return static_cast<std::size_t>(problem.index(state));
    } else {
        return static_cast<std::size_t>(state);
    }
}

template <IsDense P>
[[gnu::always_inline]] inline std::size_t checked_number(const P& problem, const StateOf<P>& state, std::size_t count) {
    const std::size_t number = number_of(problem, state);
    if (number >= count) {
        fail<std::out_of_range>("forage: a state's number is not below the problem's state_count()");
    }
    return number;
}

/// Multiplying by this spreads neighbouring numbers evenly over the top bits (Fibonacci hashing).
inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;

class DenseIndex {
public:
    template <class P>
    DenseIndex(const P& problem, Budget& budget)
        : state_count_(static_cast<std::size_t>(problem.state_count())), budget_(budget), small_(budget.memory) {}
    DenseIndex(const DenseIndex&) = delete;
    DenseIndex& operator=(const DenseIndex&) = delete;

    ~DenseIndex() {
        if (!flat_) {
            return;
        }
        budget_.memory.refund(state_count_ * sizeof(std::uint32_t));
        if (Workspace* const workspace = budget_.options().workspace) {
            flat_->floor += static_cast<StateId>(room_);
            flat_->next_idle = std::move(workspace->idle_);
            workspace->idle_ = std::move(flat_);
        }
    }

    [[gnu::always_inline]] void prefetch(std::size_t number) const { __builtin_prefetch(slots_ + home_of(number)); }

    /// The id of the state that most likely has this number, or a value that is no id.
    [[gnu::always_inline]] StateId likely_id(std::size_t number) const { return slots_[home_of(number)] - floor_ - 1; }

    [[gnu::always_inline]] StateId find_or_enter(std::size_t number, StateId new_id, const auto& is_it) {
        std::size_t slot = home_of(number);
        for (; slots_[slot] > floor_; slot = (slot + 1) & (small_.size() - 1)) {
            if (const StateId id = slots_[slot] - floor_ - 1; flat_ || is_it(id)) [[likely]] {
                return id;
            }
        }
        if (new_id != no_state) {
            slots_[slot] = floor_ + new_id + 1;
        }
        return new_id;
    }

    [[gnu::always_inline]] void rename(std::size_t number, StateId id, StateId new_id) {
        std::size_t slot = home_of(number);
        while (slots_[slot] != floor_ + id + 1) {
            slot = (slot + 1) & (small_.size() - 1);
        }
        slots_[slot] += new_id - id;
    }

    /// Threads own runs of numbers, so that they share no cache line.
    static std::size_t part_of(std::size_t number, std::size_t parts) {
        return ((number >> 9U) * golden_ratio >> 32U) * parts >> 32U;
    }

    /// Works as `HashIndex::claim` does. The small table has no parts, so there it finds no slot.
    [[gnu::always_inline]] std::pair<StateId, std::uint32_t*> claim(std::size_t number, StateId new_id,
                                                                    const auto& /*is_it*/) {
        if (!flat_) {
            return {};
        }
        slots_[number] = slots_[number] > floor_ ? slots_[number] : floor_ + new_id + 1;
        return {slots_[number] - floor_ - 1, slots_ + number};
    }

    std::size_t room() const { return room_; }

    /// Makes room for `needed` states, of which `count` exist. When the budget interrupts it, call it again.
    bool reserve(std::size_t needed, StateId count, const auto& number_of) {
        if (needed > room_) {
            resize(needed, count);
        }
        while (missing_ > 0) { // The newest comes first, as in HashIndex.
            --missing_;
            find_or_enter(number_of(missing_), missing_, [](StateId /*id*/) { return false; });
            if (missing_ % (1U << 16U) == 0 && missing_ > 0 && !budget_.allow_more_time()) {
                return false;
            }
        }
        return true;
    }

private:
    std::size_t home_of(std::size_t number) const { return number * multiplier_ >> shift_; }

    void resize(std::size_t needed, StateId count) {
        // The flat array needs no more room, but its next floor must lie above every id.
        const std::size_t room = std::clamp<std::size_t>(std::max(4 * room_, needed), 64, no_state);
        if (!flat_) {
            const std::size_t size = std::bit_ceil(4 * room);
            const bool is_affordable = state_count_ <= budget_.memory.available() / sizeof(std::uint32_t);
            if (size >= state_count_ / 2 || (is_affordable && (size >= state_count_ / 16 || has_workspace()))) {
                use_flat_array();
            } else {
                small_.assign_zeros(size);
                slots_ = small_.begin();
                shift_ = static_cast<unsigned>(std::countl_zero(size)) + 1;
            }
            missing_ = count;
        }
        room_ = room;
    }

    bool has_workspace() const { return budget_.options().workspace != nullptr; }

    void use_flat_array() {
        small_.release();
        if (state_count_ > budget_.memory.available() / sizeof(std::uint32_t)) {
            run_out_of(Limit::memory);
        }
        std::unique_ptr<DenseTable> table;
        if (Workspace* const workspace = budget_.options().workspace; workspace != nullptr && workspace->idle_) {
            table = std::move(workspace->idle_);
            workspace->idle_ = std::move(table->next_idle);
        }
        flat_ = table && table->size >= state_count_ && table->floor <= no_state ? std::move(table) : new_table();
        budget_.memory.charge(state_count_ * sizeof(std::uint32_t));
        slots_ = flat_->slots.get();
        floor_ = flat_->floor;
        multiplier_ = 1;
        shift_ = 0;
    }

    [[gnu::cold]] std::unique_ptr<DenseTable> new_table() const {
        auto table = std::make_unique<DenseTable>();
        // calloc leaves the pages that a search never touches unmapped.
        table->slots.reset(static_cast<std::uint32_t*>(std::calloc(state_count_ + 1, sizeof(std::uint32_t))));
        if (!table->slots) {
            run_out_of(Limit::memory);
        }
        table->size = state_count_;
        return table;
    }

    std::uint32_t* slots_ = nullptr;
    std::uint64_t multiplier_ = golden_ratio;
    unsigned shift_ = 0;
    std::uint32_t floor_ = 0;
    std::size_t room_ = 0;
    StateId missing_ = 0;
    std::size_t state_count_;
    Budget& budget_;
    Buffer<std::uint32_t> small_;
    std::unique_ptr<DenseTable> flat_;
};

} // namespace forage::detail
