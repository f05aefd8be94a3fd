#pragma once

#include <forage/text/lines.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace forage::transit::detail {

/// One file of a feed, wherever it is kept.
struct FeedFile {
    std::uint64_t size = 0; ///< once unpacked
    std::function<text::LineReader(const text::ReadOptions&)> open{};
    std::function<void()> check_damage = [] {};
};

/// Files under their paths within a zip or a folder.
using Listing = std::map<std::string, FeedFile, std::less<>>;

/// The files that make up one feed.
struct FeedFiles {
    std::string source{};
    Listing by_name{};
    std::string encoding{};
};

/// Lists a zip. Its files are unpacked as they are read, and throw `text::InputError` if they are damaged.
[[nodiscard]] Listing list_zip(const std::string& path);

/// Finds the feed in a zip or a folder, and refuses one that is too large.
[[nodiscard]] FeedFiles find_feed_files(const std::string& path, const std::string& encoding);

} // namespace forage::transit::detail
