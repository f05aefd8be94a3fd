#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace forage::transit::detail {

/// A list of items for each number from 0.
template <class Item>
using Lists = std::vector<std::vector<Item>>;

/// Holds lists in one array, where a search finds them sooner.
template <class Item>
class PackedLists {
public:
    PackedLists(const Lists<Item>& lists = {}) {
        for (const std::vector<Item>& list : lists) {
            items_.insert(items_.end(), list.begin(), list.end());
            ends_.push_back(static_cast<std::uint32_t>(items_.size()));
        }
    }

    [[nodiscard]] std::size_t bytes() const { return std::span{ends_}.size_bytes() + std::span{items_}.size_bytes(); }
    [[nodiscard]] std::span<const Item> operator[](std::size_t number) const {
        return {items_.data() + ends_[number], items_.data() + ends_[number + 1]};
    }

private:
    std::vector<std::uint32_t> ends_{0};
    std::vector<Item> items_;
};

/// Going to another stop, berth or location takes this long.
struct Hop {
    std::uint32_t to = 0;
    std::int32_t seconds = 0;

    auto operator<=>(const Hop&) const = default;
};

/// Leaves the quickest hop to each number, in order.
inline void keep_quickest(std::vector<Hop>& hops) {
    std::ranges::sort(hops);
    hops.erase(std::ranges::unique(hops, {}, &Hop::to).begin(), hops.end());
}

inline Lists<Hop> reversed(const Lists<Hop>& hops) {
    Lists<Hop> backwards(hops.size());
    for (std::uint32_t from = 0; from < hops.size(); ++from) {
        for (const Hop& hop : hops[from]) {
            backwards[hop.to].push_back({from, hop.seconds});
        }
    }
    return backwards;
}

/// Calls `on_reached(number, seconds)`, the nearest first, for all that lies within `most` seconds of an origin.
void spread(const Lists<Hop>& hops, std::span<const std::uint32_t> origins, std::int32_t most,
            const std::function<void(std::uint32_t, std::int32_t)>& on_reached);

} // namespace forage::transit::detail
