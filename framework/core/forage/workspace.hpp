#pragma once

#include <forage/detail/memory/block_pool.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

namespace forage {

namespace detail {

class Budget;
class DenseIndex;
class HashIndex;
class NumberSet;

/// It has one slot for each numbered state. Values up to `floor` were left by earlier searches and count as empty.
struct DenseTable {
    struct Free {
        void operator()(std::uint32_t* memory) const { std::free(memory); }
    };
    std::unique_ptr<std::uint32_t, Free> slots;
    std::size_t size = 0;
    std::uint32_t floor = 0;
    std::unique_ptr<DenseTable> next_idle;
};

} // namespace detail

/// Keeps what searches allocate, so that a repeated search allocates only its path, and clears no array of numbered
/// states. Other tables of 2 MiB or more go back to the system. A workspace serves any problem, on one thread at a
/// time, and must outlive the searches that use it.
class Workspace {
    friend class detail::Budget;
    friend class detail::DenseIndex;
    friend class detail::HashIndex;
    friend class detail::NumberSet;

    detail::BlockPool blocks_;
    std::vector<std::uint64_t> zeros_;
    std::size_t index_slots_ = 0;
    // There is a list of them, because a search may run inside another, or from both ends.
    std::unique_ptr<detail::DenseTable> idle_;
};

} // namespace forage
