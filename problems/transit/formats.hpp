#pragma once

#include <forage/transit/feed.hpp>

#include <string>

namespace forage::transit {

/// Reads a GTFS zip or folder, whose files may lie in a subfolder, and are UTF-8 unless `encoding` names another.
/// Flawed rows are passed over, and counted in `Feed::warnings`. Throws `text::InputError` for a damaged zip, an
/// unknown zone, a missing file or column, several feeds in one place, or a feed past a limit.
[[nodiscard]] Feed read_feed(const std::string& path, const std::string& encoding = {});

} // namespace forage::transit
