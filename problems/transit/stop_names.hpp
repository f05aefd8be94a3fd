#pragma once

#include <forage/transit/feed.hpp>

#include <memory>
#include <string_view>

namespace forage::transit {

/// Finds the stops that a traveller means. Case does not matter in names, and accents matter only between names that
/// are otherwise the same. The feed must outlive it, and threads may share it.
class StopNames {
public:
    explicit StopNames(const Feed& feed);
    explicit StopNames(Feed&& feed) = delete;

    /// Reads an id, else a whole name, else part of just one name. A name stands for all the stops that bear it, unless
    /// two lie over 1 km apart. Otherwise it throws a `text::InputError`, which lists the candidates or, `with_hint`,
    /// gives the nearest name. That takes longer than planning a journey.
    [[nodiscard]] std::vector<StopNumber> find(std::string_view text, bool with_hint = true) const;

    /// Tells whether `text` is an id or a whole name.
    [[nodiscard]] bool has(std::string_view text) const;

    /// Lists the stations and lone stops that have `text` in their name, by name and then in the feed's order.
    [[nodiscard]] std::vector<StopNumber> containing(std::string_view text) const;

    /// Returns a stop whose name is like `text`, but for a typing error or the order of its words.
    [[nodiscard]] std::optional<StopNumber> nearest(std::string_view text) const;

    /// Lists the routes that call at a stop, or at a station's platforms, as places in `Feed::routes`.
    [[nodiscard]] std::span<const std::uint32_t> routes_at(StopNumber stop) const;

private:
    class Index;
    std::shared_ptr<Index> index_;
};

} // namespace forage::transit
