// The expander's step, on several threads. First each thread expands slices of the round, and sorts the children by
// their owner. Then each enters the children that it owns. A cache line of the index so stays with one core.
#pragma once

#include <forage/detail/run/rounds.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/detail/store/shared_entry.hpp>

#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>

namespace forage::detail {

/// A `Note` is what an owner tells the calling thread about a state that it has entered.
template <class Store, class Note>
class SharedExpansion {
    using Child = typename Store::Child;
    using Entry = SharedEntry<Store>;

public:
    SharedExpansion(const typename Store::Problem& problem, Expander<Store>& expander, Budget& budget)
        : problem_(problem), expander_(expander), rounds_(budget), entry_(expander.store, rounds_),
          children_(rounds_.slices(), rounds_.most_at_once(), budget.memory),
          notes_(rounds_.most_at_once(), 1, budget.memory) {}

    bool is_worthwhile() { return rounds_.is_worthwhile(); }
    std::size_t most_states() const { return rounds_.most_states(sizeof(Child)); }

    /// `choose(stride, cursor, expand)` calls `expand(id, state)` for those of the stride's states that it wants
    /// expanded.
    void expand(std::size_t count, const auto& choose) {
        const auto expand_some = [&](const Rounds::Stride& stride) {
            Buffer<Child>* const* const lanes = children_.lanes_of(stride.slice);
            const std::size_t parts = rounds_.threads();
            typename Store::Cursor cursor{};
            Stats work;
            std::size_t bytes = 0;
            choose(stride, cursor, [&](StateId id, const typename Store::State& state) __attribute__((always_inline)) {
                const auto collect = [&](auto&& next, const auto& cost) __attribute__((always_inline)) {
                    Child child(problem_, std::forward<decltype(next)>(next), id, cost);
                    bytes += entry_.room_needed(child);
                    lanes[Entry::owner_of(child, parts)]->emplace_back(std::move(child));
                };
                NoObserver nobody;
                ++work.expanded;
                work.generated += expander_.generate(id, state, nobody, collect);
            });
            if constexpr (Store::is_packed) {
                bytes_ += bytes;
            }
            return work;
        };
        rounds_.expand(count, std::cref(expand_some));
    }

    /// An owner calls `write_note(notes, id, state, cost)` for each state that is new or cheaper, and the calling
    /// thread then `read_note(note)`. Children that no owner can enter are left to the expander.
    void enter(const auto& write_note, const auto& read_note) {
        const auto leave = [this](Child& child) { expander_.children.emplace_back(std::move(child)); };
        if constexpr (Entry::is_possible) {
            const auto note = [&](std::size_t part, StateId id, const auto& state, const auto& cost) {
                write_note(notes_.at(part), id, state, cost);
            };
            entry_.enter(children_, bytes_.exchange(0), note, leave);
            children_.drain([](Child& /*entered*/) {});
            notes_.settle();
            notes_.drain(read_note);
        } else {
            children_.settle();
            children_.drain(leave);
        }
    }

private:
    const typename Store::Problem& problem_;
    Expander<Store>& expander_;
    Rounds rounds_;
    Entry entry_;
    TaskBuffers<Child> children_;
    TaskBuffers<Note> notes_;
    alignas(cache_line) std::atomic<std::size_t> bytes_{0};
};

} // namespace forage::detail
