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
        const auto known = numbers_.find(id);
        return known == numbers_.end() ? std::nullopt : std::optional{known->second};
    }

    /// Returns an id's place in `list`, which grows for a new one.
    template <class Item>
    std::uint32_t enter(std::string_view id, std::vector<Item>& list) {
        if (const auto known = find(id)) {
            return *known;
        }
        list.emplace_back();
        return numbers_[std::string{id}] = static_cast<std::uint32_t>(list.size() - 1);
    }

    /// Returns the item that a row defines, whose id is its first column. A later row replaces an earlier.
    template <class Item>
    Item& define(Rows& rows, std::vector<Item>& list) {
        const std::uint32_t number = enter(rows[0], list);
        const std::size_t digest = rows.digest();
        digests_.resize(list.size(), digest);
        if (std::exchange(digests_[number], digest) != digest) {
            rows.flaw("read in place of a different one with the same id");
        }
        return list[number];
    }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    boost::unordered_flat_map<std::string, std::uint32_t, Hash, std::equal_to<>> numbers_;
    std::vector<std::size_t> digests_; ///< of the rows that defined the items
};

/// A feed that is partly read.
struct Reading {
    const FeedFiles* files = nullptr;
    Feed feed{};
    std::vector<Flaws> flaws{};
    Ids locations{}, stops{}, routes{}, services{}, trips{}, headsigns{};
    std::vector<bool> is_left_out{}; ///< Such trips keep their places until all their rows are read.

    [[nodiscard]] Rows rows(std::string_view name, Rows::Names required, Rows::Names optional = {}) {
        return {*files, name, flaws, required, optional};
    }

    /// Counts a flaw that lies in no one row.
    void flaw(std::string_view file, std::string_view thing, std::string_view fate, std::string_view id) {
        count_flaw(flaws, {file, thing, fate, text::excerpt(id)});
    }

    /// Only a trip's first flaw is counted.
    void leave_out(std::uint32_t trip, std::string_view file, std::string_view fate) {
        if (!is_left_out[trip]) {
            is_left_out[trip] = true;
            flaw(file, "trip", fate, feed.trips[trip].id);
        }
    }
};

void read_stops(Reading& reading);
void read_calendars(Reading& reading);
void read_frequencies(Reading& reading);
void read_stop_times(Reading& reading);
void read_transfers(Reading& reading);
void read_pathways(Reading& reading);

/// Reads a feed, wherever its files are kept.
[[nodiscard]] Feed read_feed(const FeedFiles& files);

} // namespace forage::transit::detail
