#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace forage::transit::detail {

/// A list of items for each number from 0.
template <class Item>
using Lists = std::vector<std::vector<Item>>;

/// Going to another stop, berth or location takes this long.
struct Hop {
    std::uint32_t to = 0;
    std::int32_t seconds = 0;

    auto operator<=>(const Hop&) const = default;
};

/// Holds lists in one array, where a search finds them sooner.
template <class Item>
class PackedLists {
public:
    explicit PackedLists(const Lists<Item>& lists = {}) {
        std::ranges::for_each(lists, std::bind_front(&PackedLists::push_back, this));
    }

    void push_back(std::span<const Item> list) {
        items_.insert(items_.end(), list.begin(), list.end());
        starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    }

    /// Of lists of hops, it returns those that lead the other way.
    [[nodiscard]] PackedLists reversed() const {
        PackedLists backwards = *this;
        std::ranges::fill(backwards.starts_, 0);
        for (const Hop& hop : items_) {
            ++backwards.starts_[hop.to];
        }
        std::partial_sum(backwards.starts_.begin(), backwards.starts_.end(), backwards.starts_.begin());
        for (auto from = static_cast<std::uint32_t>(size()); from-- > 0;) {
            for (const Hop& hop : (*this)[from]) {
                backwards.items_[--backwards.starts_[hop.to]] = {from, hop.seconds};
            }
        }
        return backwards;
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::size_t bytes() const { return std::span{starts_}.size_bytes() + std::span{items_}.size_bytes(); }
    [[nodiscard]] std::span<const Item> operator[](std::size_t number) const {
        return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
    }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<Item> items_;
};

/// Leaves the quickest hop to each number, in order.
inline void keep_quickest(std::vector<Hop>& hops) {
    std::ranges::sort(hops);
    hops.erase(std::ranges::unique(hops, {}, &Hop::to).begin(), hops.end());
}

/// Calls `on_reached(number, seconds)`, the nearest first, for all that lies within `most` seconds of an origin.
void spread(const PackedLists<Hop>& hops, std::span<const std::uint32_t> origins, std::int32_t most,
            const std::function<void(std::uint32_t, std::int32_t)>& on_reached);

} // namespace forage::transit::detail
