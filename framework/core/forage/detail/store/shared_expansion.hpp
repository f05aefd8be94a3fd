// The expander's step, on several threads and with no lock. The index is cut into parts, and each part has one owner.
// First each thread expands slices of the round, and sorts the children by the part that they hash to. Then each enters
// those that it owns. So no two threads ever touch the same state, and a cache line of the index stays with one core.
//
// An owner learns how many children of a batch are new before it asks for their ids, so the ids have no gaps.
#pragma once

#include <forage/detail/run/rounds.hpp>
#include <forage/detail/store/expander.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage::detail {

/// A `Note` is what an owner tells the calling thread about a state that it has entered.
template <class Store, class Note>
class SharedExpansion : public RoundsOf<typename Store::Child> {
    using Child = typename Store::Child;

public:
    using RoundsOf<Child>::children, Rounds::threads;

    SharedExpansion(Budget& budget, Expander<Store>& expander)
        : RoundsOf<Child>(budget, Rounds::most_at_once(budget)), expander_(expander), store_(expander.store),
          owners_(Rounds::most_at_once(budget)), notes_(owners_.size(), 1, budget.memory) {}

    /// `choose(stride, cursor, expand)` calls `expand(id, state)` for those of the stride's states that it wants
    /// expanded.
    void generate(std::size_t count, const auto& choose) {
        this->expand(count, [&](const Rounds::Stride& stride) {
            const auto* const lanes = children.lanes_of(stride.slice);
            const std::size_t parts = threads();
            typename Store::Cursor cursor{};
            Stats work;
            std::size_t bytes = 0;
            choose(stride, cursor, [&](StateId id, const typename Store::State& state) __attribute__((always_inline)) {
                const auto collect = [&](auto&& next, const auto& cost) __attribute__((always_inline)) {
                    Child child(expander_.problem, std::forward<decltype(next)>(next), id, cost);
                    bytes += Store::is_packed ? store_.form_.footprint(child.held) + gap : 0;
                    Buffer<Child>& lane = *lanes[owner_of(child, parts)];
                    append_shared(lane, std::move(child));
                };
                NoObserver nobody;
                ++work.expanded;
                work.generated += expander_.generate(id, state, nobody, collect);
            });
            if constexpr (Store::is_packed) {
                bytes_ += bytes;
            }
            return work;
        });
    }

    /// An owner calls `write_note(notes, id, state, cost)` for each state that is new or cheaper, and the calling
    /// thread then `read_note(note)`. Children that no owner can enter are left to the expander.
    void enter(const auto& write_note, const auto& read_note) {
        const std::size_t count = children.settle();
        if constexpr (has_owners) {
            enter_parts(count, write_note);
            children.drain([](Child& /*entered*/) {});
            notes_.settle();
            notes_.drain(read_note);
        } else {
            children.drain([this](Child& child) { expander_.children.emplace_back(std::move(child)); });
        }
    }

private:
    static constexpr StateId batch_size = 256;

    /// Packed states are read past their end, so a gap follows those of each batch.
    static constexpr std::size_t gap = Store::is_packed ? read_ahead : 0;

    /// Fronts and trees have no index to cut, and a move that threw would leave a gap among the ids.
    static constexpr bool has_owners =
        (Store::is_hashed || Store::is_dense) && std::is_nothrow_move_constructible_v<typename Store::Kept>;

    struct alignas(cache_line) Owner {
        std::vector<Child*> waiting;
        std::vector<Child*> left;
        std::vector<std::pair<StateId, StateId>> first_parents; ///< These are each batch's first id and its parent.
        typename Store::Cursors cursors{};
    };

    [[gnu::always_inline]] static std::size_t owner_of([[maybe_unused]] const Child& child,
                                                       [[maybe_unused]] std::size_t parts) {
        if constexpr (has_owners) {
            return decltype(Store::index_)::part_of(child.key, parts);
        } else {
            return 0;
        }
    }

    void enter_parts(std::size_t count, const auto& write_note) {
        make_room(count);
        const std::size_t first_place = store_.form_.reserve(bytes_.exchange(0) + gap);
        next_place_ = first_place + gap;
        provisional_ = store_.size() + static_cast<StateId>(count);
        next_id_ = store_.size();
        const auto enter_part = [&](std::size_t part) {
            std::vector<Child*>& waiting = owners_[part].waiting;
            waiting.clear();
            for (std::size_t slice = 0; slice < children.size(); ++slice) {
                const std::span<Child> lane{children.at(slice, part).begin(), children.at(slice, part).end()};
                const std::size_t before = waiting.size();
                waiting.resize(before + lane.size());
                std::iota(waiting.begin() + static_cast<std::ptrdiff_t>(before), waiting.end(), lane.data());
            }
            sift(waiting, [&](std::span<Child*> batch) { enter_batch(batch, part, write_note); });
        };
        try {
            this->run(threads(), std::cref(enter_part));
        } catch (...) {
            count_new_states();
            throw;
        }
        count_new_states();
        store_.form_.allocate(next_place_ - first_place);
        settle_owners();
    }

    void make_room(std::size_t count) {
        if constexpr (Store::is_hashed) {
            if (const std::size_t needed = store_.size() + count + batch_size; needed < no_state) {
                store_.index_.reserve_together(needed, store_.size(), *this, threads(), [this](StateId id) {
                    return store_.form_.hash(store_.nodes_[id].kept);
                });
            }
        }
        if (!store_.reserve_more(count + batch_size)) {
            throw Abandoned{};
        }
    }

    /// A new state holds a provisional id, above all real ones, until the batch is through.
    void enter_batch(std::span<Child*> batch, std::size_t part, const auto& write_note) {
        Owner& owner = owners_[part];
        std::array<std::uint32_t*, batch_size> slots; // NOLINT(cppcoreguidelines-pro-type-member-init)
        const StateId provisional = provisional_;
        const auto report = [&](StateId id) {
            write_note(notes_.at(part), id, store_.state(id, owner.cursors[0]), store_.nodes_[id].cost);
        };
        StateId fresh = 0;
        for (Child* const child : batch) {
            const auto is_it = [&](StateId id) {
                return id < provisional ? store_.holds(id, *child, owner.cursors)
                                        : store_.form_.equal(batch[id - provisional]->held, child->held, owner.cursors);
            };
            // Only the calling thread can widen the nodes.
            const auto [id, slot] = store_.nodes_.fits(child->cost)
                                        ? store_.index_.claim(child->key, provisional + fresh, is_it)
                                        : std::pair<StateId, std::uint32_t*>{};
            if (slot == nullptr) {
                owner.left.push_back(child);
            } else if (id == provisional + fresh) {
                slots[fresh] = slot;
                batch[fresh++] = child;
            } else if (id >= provisional) {
                batch[id - provisional] = child->cost < batch[id - provisional]->cost ? child : batch[id - provisional];
            } else if (relink_if_cheaper(id, *child, owner)) {
                report(id);
            }
        }
        const StateId first = place_new(batch.first(fresh), slots.data(), owner);
        for (StateId id = first; id < first + fresh; ++id) {
            report(id);
        }
    }

    bool relink_if_cheaper([[maybe_unused]] StateId id, [[maybe_unused]] Child& child, [[maybe_unused]] Owner& owner) {
        if constexpr (!Store::guesses_parents) {
            if (child.cost < store_.nodes_[id].cost) {
                if (store_.can_relink(id)) {
                    store_.nodes_.relink(id, child.parent, child.cost);
                    return true;
                }
                owner.left.push_back(&child);
            }
        }
        return false;
    }

    /// Gives new states their real ids, and returns the first.
    StateId place_new(std::span<Child*> fresh, std::uint32_t* const* slots, Owner& owner) {
        auto& form = store_.form_;
        std::size_t bytes = 0;
        for (const Child* const child : fresh) {
            bytes += form.footprint(child->held);
        }
        std::size_t place = bytes == 0 ? 0 : next_place_.fetch_add(bytes + gap, std::memory_order_relaxed);
        const StateId first = next_id_.fetch_add(static_cast<StateId>(fresh.size()), std::memory_order_relaxed);
        for (StateId offset = 0; offset < fresh.size(); ++offset) {
            Child& child = *fresh[offset];
            *slots[offset] += first - provisional_;
            const std::size_t its_place =
                std::exchange(place, place + (Store::is_packed ? form.footprint(child.held) : 0));
            store_.nodes_.place(first + offset,
                                form.keep(std::move(child.held), static_cast<std::uint32_t>(child.key), its_place),
                                child.parent, child.cost);
        }
        if (Store::guesses_parents && !fresh.empty()) {
            owner.first_parents.emplace_back(first, fresh[0]->parent);
        }
        return first;
    }

    /// Passes on, in batches, the children that may bring something new. It fetches a child's slot, later the state
    /// that the slot names, and later still compares the two, so that it seldom waits for memory.
    void sift(const std::span<Child* const> waiting, const auto& enter) const {
        constexpr std::size_t lead = 16;
        const auto& nodes = store_.nodes_;
        std::array<Child*, batch_size> batch; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::array<StateId, lead> matches{};
        std::size_t size = 0;
        for (std::size_t step = 0; !waiting.empty() && step < waiting.size() + (3 * lead); ++step) {
            if (step >= 3 * lead) {
                const Child* const child = batch[size] = waiting[step - (3 * lead)];
                if constexpr (ComparesCheaply<Store>) {
                    size +=
                        is_as_good_as<typename Store::Problem>(nodes[matches[step % lead]], child->held, child->cost)
                            ? 0
                            : 1;
                } else {
                    store_.prefetch_bits(matches[step % lead]);
                    ++size;
                }
                if (size == batch_size) {
                    enter({batch.data(), std::exchange(size, 0)});
                }
            }
            const std::size_t last = waiting.size() - 1;
            __builtin_prefetch(waiting[std::min(step + (2 * lead), last)]);
            store_.prefetch_slot(waiting[std::min(step, last)]->key);
            if (step >= 2 * lead) {
                const StateId id = store_.index_.likely_id(waiting[std::min(step - (2 * lead), last)]->key);
                nodes.prefetch(matches[step % lead] = id & -static_cast<StateId>(id < provisional_));
            }
        }
        enter({batch.data(), size});
    }

    void count_new_states() {
        store_.size_ = next_id_;
        store_.nodes_.grow_to(store_.size_);
        store_.report_size();
    }

    void settle_owners() {
        for (Owner& owner : owners_) {
            if constexpr (Store::guesses_parents) {
                for (const auto& [id, parent] : owner.first_parents) {
                    store_.nodes_.allow_for(id, parent);
                }
                owner.first_parents.clear();
            }
            for (Child* const child : owner.left) {
                expander_.children.emplace_back(std::move(*child));
            }
            owner.left.clear();
        }
    }

    Expander<Store>& expander_;
    Store& store_;
    StateId provisional_ = 0;
    std::vector<Owner> owners_;
    TaskBuffers<Note> notes_;
    alignas(cache_line) std::atomic<StateId> next_id_{0};
    std::atomic<std::size_t> next_place_{0};
    std::atomic<std::size_t> bytes_{0}; ///< The round's children need this much room, with their gaps.
};

} // namespace forage::detail
