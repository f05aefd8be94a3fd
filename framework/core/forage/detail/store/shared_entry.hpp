// Enters a round's children into one store from several threads, with no lock. The index is cut into parts, and each
// part has one owner, who enters the children that hash there. So no two threads ever touch the same state.
//
// An owner learns how many children of a batch are new before it asks for their ids, so the ids have no gaps.
#pragma once

#include <forage/detail/run/rounds.hpp>
#include <forage/detail/store/expander.hpp>
#include <forage/detail/store/state_store.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace forage::detail {

template <class Store>
class SharedEntry {
    using Child = typename Store::Child;
    static constexpr StateId batch_size = 256;

    /// Packed states are read past their end, so a gap follows those of each batch.
    static constexpr std::size_t gap = Store::is_packed ? read_ahead : 0;

public:
    /// Fronts and trees have no index to cut, and a move that threw would leave a gap among the ids.
    static constexpr bool is_possible =
        (Store::is_hashed || Store::is_dense) && std::is_nothrow_move_constructible_v<typename Store::Kept>;

    SharedEntry(Store& store, Rounds& rounds) : store_(store), rounds_(rounds), owners_(rounds.most_at_once()) {}

    [[gnu::always_inline]] static std::size_t owner_of([[maybe_unused]] const Child& child,
                                                       [[maybe_unused]] std::size_t parts) {
        if constexpr (is_possible) {
            return decltype(Store::index_)::part_of(child.key, parts);
        } else {
            return 0;
        }
    }

    std::size_t room_needed(const Child& child) const {
        return Store::is_packed ? store_.form_.footprint(child.held) + gap : 0;
    }

    /// A child lies in its owner's lane, and `bytes` is the `room_needed` by all. It calls `on_cheaper(part, id, state,
    /// cost)` on the owner's thread for each state that is new or cheaper. It calls `leave(child)` on the calling
    /// thread for the few children that no owner could enter.
    void enter(TaskBuffers<Child>& children, std::size_t bytes, const auto& on_cheaper, const auto& leave) {
        const std::size_t count = children.settle();
        make_room(count);
        const std::size_t first_place = store_.form_.reserve(bytes + gap);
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
            sift(waiting, [&](std::span<Child*> batch) { enter_batch(batch, part, on_cheaper); });
        };
        try {
            rounds_.run(rounds_.threads(), std::cref(enter_part));
        } catch (...) {
            count_new_states();
            throw;
        }
        count_new_states();
        store_.form_.allocate(next_place_ - first_place);
        settle(leave);
    }

private:
    struct alignas(cache_line) Owner {
        std::vector<Child*> waiting;
        std::vector<Child*> left;
        std::vector<std::pair<StateId, StateId>> first_parents; ///< These are each batch's first id and its parent.
        typename Store::Cursors cursors{};
    };

    void make_room(std::size_t count) {
        if constexpr (Store::is_hashed) {
            if (const std::size_t needed = store_.size() + count + batch_size; needed < no_state) {
                store_.index_.reserve_together(needed, store_.size(), rounds_, rounds_.threads(), [this](StateId id) {
                    return store_.form_.hash(store_.nodes_[id].kept);
                });
            }
        }
        if (!store_.reserve_more(count + batch_size)) {
            throw Abandoned{};
        }
    }

    /// A new state holds a provisional id, above all real ones, until the batch is through.
    void enter_batch(std::span<Child*> batch, std::size_t part, const auto& on_cheaper) {
        Owner& owner = owners_[part];
        std::array<std::uint32_t*, batch_size> slots; // NOLINT(cppcoreguidelines-pro-type-member-init)
        const StateId provisional = provisional_;
        const auto report = [&](StateId id) {
            on_cheaper(part, id, store_.state(id, owner.cursors[0]), store_.nodes_[id].cost);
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

    void settle(const auto& leave) {
        for (Owner& owner : owners_) {
            if constexpr (Store::guesses_parents) {
                for (const auto& [id, parent] : owner.first_parents) {
                    store_.nodes_.allow_for(id, parent);
                }
                owner.first_parents.clear();
            }
            for (Child* const child : owner.left) {
                leave(*child);
            }
            owner.left.clear();
        }
    }

    Store& store_;
    Rounds& rounds_;
    StateId provisional_ = 0;
    std::vector<Owner> owners_;
    alignas(cache_line) std::atomic<StateId> next_id_{0};
    std::atomic<std::size_t> next_place_{0};
};

} // namespace forage::detail
