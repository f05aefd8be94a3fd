#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace forage::transit::detail {

/// A list of items for each number from 0, all in one array.
template <class Item>
class Lists {
public:
    Lists() = default;

    /// `fill(add)` calls `add(number, item)`, and is itself called twice. A list keeps the order of its items.
    Lists(std::size_t count, const auto& fill) : ends_(count + 2) {
        fill([this](std::size_t number, const Item& /*item*/) { ++ends_[number + 2]; });
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        items_.resize(ends_.back());
        fill([this](std::size_t number, const Item& item) { items_[ends_[number + 1]++] = item; });
        ends_.pop_back();
    }

    /// These two build the lists in order instead.
    void add(const Item& item) { items_.push_back(item); }
    void end_list() { ends_.push_back(static_cast<std::uint32_t>(items_.size())); }

    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::size_t bytes() const {
        return (ends_.size() * sizeof(ends_[0])) + (items_.size() * sizeof(Item));
    }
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
};

/// Adds a list with the quickest of these hops to each number, in order.
inline void add_quickest(Lists<Hop>& lists, std::vector<Hop>& hops) {
    std::ranges::sort(hops, {}, [](const Hop& hop) { return std::pair{hop.to, hop.seconds}; });
    hops.erase(std::ranges::unique(hops, {}, &Hop::to).begin(), hops.end());
    std::ranges::for_each(hops, [&](const Hop& hop) { lists.add(hop); });
    lists.end_list();
}

inline Lists<Hop> reversed(const Lists<Hop>& hops) {
    return {hops.size(), [&](const auto& add) {
                for (std::uint32_t from = 0; from < hops.size(); ++from) {
                    for (const Hop& hop : hops[from]) {
                        add(hop.to, {from, hop.seconds});
                    }
                }
            }};
}

/// Calls `on_reached(number, seconds)`, the nearest first, for all that lies within `most` seconds of an origin.
void spread(const Lists<Hop>& hops, std::span<const std::uint32_t> origins, std::int32_t most,
            const std::function<void(std::uint32_t, std::int32_t)>& on_reached);

} // namespace forage::transit::detail
