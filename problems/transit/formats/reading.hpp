#pragma once

// A feed is read a file at a time, each after those whose ids it uses.

#include <forage/transit/formats/rows.hpp>
#include <forage/transit/formats/values.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace forage::transit::detail {

/// Gives each id its place in a list.
class Ids {
public:
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id) const {
        const auto known = entries_.find(id);
        return known == entries_.end() ? std::nullopt : std::optional{known->second.number};
    }

    /// Returns an id's place in `list`, which grows for a new one.
    template <class Item>
    std::uint32_t enter(std::string_view id, std::vector<Item>& list) {
        return entry_of(id, list, 0).number;
    }

    /// Returns the item that a row defines, whose id is its first column. A later row replaces an earlier.
    template <class Item>
    Item& define(Rows& rows, std::vector<Item>& list) {
        const std::size_t digest = rows.digest();
        Entry& entry = entry_of(rows[0], list, digest);
        if (std::exchange(entry.digest, digest) != digest) {
            rows.flaw("read in place of a different one with the same id");
        }
        return list[entry.number];
    }

private:
    struct Entry {
        std::uint32_t number;
        std::size_t digest;
    };

    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    Entry& entry_of(std::string_view id, auto& list, std::size_t digest) {
        const auto [entry, is_new] =
            entries_.try_emplace(std::string{id}, Entry{static_cast<std::uint32_t>(list.size()), digest});
        if (is_new) {
            list.emplace_back();
        }
        return entry->second;
    }

    boost::unordered_flat_map<std::string, Entry, Hash, std::equal_to<>> entries_;
};

/// A feed that is partly read.
struct Reading {
    const FeedFiles* files = nullptr;
    Feed feed{};
    Flaws flaws{};
    Ids locations{}, stops{}, routes{}, services{}, trips{}, headsigns{};
    std::vector<bool> is_left_out{}; ///< Such trips keep their places until all their rows are read.
    std::vector<std::optional<std::uint32_t>> kept_trips{}; ///< Then these are the trips' places in the feed.

    [[nodiscard]] Rows rows(std::string_view name, Rows::Names required, Rows::Names optional = {}) {
        return {*files, name, flaws, required, optional};
    }

    /// Only a trip's first flaw is counted.
    void leave_out(std::uint32_t trip, std::string_view file, std::string_view fate) {
        if (!is_left_out[trip]) {
            is_left_out[trip] = true;
            flaws.add(file, "trip", fate, feed.trips[trip].id);
        }
    }
};

void read_stops(Reading& reading);
void read_calendars(Reading& reading);
void read_stop_times(Reading& reading);
void read_frequencies(Reading& reading);
void read_transfers(Reading& reading);
void read_pathways(Reading& reading);

/// Reads a feed, wherever its files are kept.
[[nodiscard]] Feed read_feed(const FeedFiles& files);

} // namespace forage::transit::detail
