// A label is a state with one path to it. A list of labels keeps their states packed, where that pays.
#pragma once

#include <forage/detail/memory/buffer.hpp>
#include <forage/detail/optimization/trail.hpp>
#include <forage/detail/state/owned_memory.hpp>
#include <forage/detail/state/packing.hpp>
#include <forage/detail/store/key_table.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <variant>

namespace forage::detail {

template <class Cost>
struct Arrival {
    Cost cost;
    Cost promise;
    TrailStep way;
    std::uint32_t hash = 0; ///< This is the hash of the dominance key.
    StateId next = 0;       ///< It links a front's labels by their ids plus one.

    /// Nothing goes on from such a label: it is dominated, outside the beam, or a goal.
    bool is_closed() const { return next == UINT32_MAX; }
    void close() { next = UINT32_MAX; }
};

template <class State, class Cost>
struct Label : Arrival<Cost> {
    template <class Source>
    Label(const Arrival<Cost>& arrival, Source&& reached)
        : Arrival<Cost>(arrival), state(std::forward<Source>(reached)) {}

    State state;
};

template <class P>
class Labels {
    using State = StateOf<P>;

public:
    /// In place of a packed state, a label has the offset of its bytes.
    using Kept = Label<std::conditional_t<PacksStates<P>, std::size_t, State>, CostOf<P>>;
    using Scratch = std::conditional_t<PacksStates<P>, State, std::monostate>;

    Labels(const P& problem, MemoryAccount& memory)
        : problem_(problem), labels_(memory), bytes_(memory), owned_(memory) {}

    Kept* begin() const { return labels_.begin(); }
    Kept* end() const { return labels_.end(); }
    StateId size() const { return static_cast<StateId>(labels_.size()); }
    Kept& operator[](std::size_t id) const { return labels_[id]; }

    /// The state lasts until the next call. Threads bring their own `scratch`.
    [[gnu::always_inline]] const State& state(const Kept& label) { return state(label, scratch_); }
    [[gnu::always_inline]] const State& state(const Kept& label, [[maybe_unused]] Scratch& scratch) const {
        if constexpr (PacksStates<P>) {
            unpack(bytes_.begin() + label.state, scratch);
            return scratch;
        } else {
            return label.state;
        }
    }

    [[gnu::always_inline]] bool has_key_of(const Kept& label, const State& other) {
        if constexpr (PacksStates<P> && !HasDominance<P> && HasNoTwins<P>) {
            return packed(other).is_at(bytes_.begin() + label.state);
        } else {
            return have_one_key(problem_, state(label), other);
        }
    }

    template <class Source>
    [[gnu::always_inline]] Kept& add(const Arrival<CostOf<P>>& arrival, Source&& reached) {
        if constexpr (PacksStates<P>) {
            const PackedState bits = packed(std::as_const(reached));
            return add_packed(arrival, bits.data(), bits.size());
        } else {
            owned_.add(owned_by_state(problem_, reached));
            return labels_.emplace_back(arrival, std::forward<Source>(reached));
        }
    }

    /// Moves a label here unless it is closed, and closes it in the other list.
    [[gnu::always_inline]] void take(Labels& other, StateId id) {
        if (Kept& label = other[id]; !label.is_closed()) {
            if constexpr (PacksStates<P>) {
                const std::size_t end = id + 1 < other.size() ? other[id + 1].state : other.bytes_.size();
                add_packed(label, other.bytes_.begin() + label.state, end - label.state);
            } else {
                add(label, std::move(label.state));
            }
            label.close();
        }
    }

    void clear() {
        labels_.clear();
        bytes_.clear();
        owned_.clear();
    }

    void swap(Labels& other) noexcept {
        labels_.swap(other.labels_);
        bytes_.swap(other.bytes_);
        owned_.swap(other.owned_);
    }

private:
    Kept& add_packed(const Arrival<CostOf<P>>& arrival, const std::byte* bytes, std::size_t size) {
        bytes_.reserve_more(size + read_ahead);
        std::memcpy(bytes_.end(), bytes, size + read_ahead);
        bytes_.set_end(bytes_.end() + size);
        return labels_.emplace_back(arrival, bytes_.size() - size);
    }

    const P& problem_;
    Buffer<Kept> labels_;
    Buffer<std::byte> bytes_;
    Charge owned_;
    Scratch scratch_{};
};

} // namespace forage::detail
