#include <forage/transit/formats/feed_files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace forage::transit::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_feed_bytes = std::uint64_t{8} << 30U;
constexpr std::array<std::string_view, 10> file_names{
    "agency.txt", "calendar.txt",   "calendar_dates.txt", "frequencies.txt", "pathways.txt",
    "routes.txt", "stop_times.txt", "stops.txt",          "transfers.txt",   "trips.txt"};

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }
std::string file_name_of(std::string_view path) { return text::to_lower(path.substr(folder_of(path).size())); }

bool is_feed_file(std::string_view path) {
    return path.find("__MACOSX/") == std::string_view::npos && std::ranges::count(file_names, file_name_of(path)) != 0;
}

Listing list_folder(const fs::path& folder) try {
    // A folder given by mistake may hold a whole disk.
    const int deepest = fs::exists(folder / "stop_times.txt") ? 0 : 3;
    Listing listing;
    for (fs::recursive_directory_iterator entry{folder, fs::directory_options::skip_permission_denied};
         entry != fs::recursive_directory_iterator{}; ++entry) {
        if (entry.depth() == deepest) {
            entry.disable_recursion_pending();
        }
        if (const std::string path = entry->path(); is_feed_file(path) && entry->is_regular_file()) {
            listing[entry->path().lexically_relative(folder)] = {
                entry->file_size(),
                [path](const text::ReadOptions& options) { return text::LineReader::open(path, options); }};
        }
    }
    return listing;
} catch (const fs::filesystem_error& error) {
    throw text::InputError{folder.string(), "cannot open: " + error.code().message()};
}

/// The feed lies beside `stop_times.txt`.
std::string choose_folder(const std::string& source, const Listing& listing) {
    std::vector<std::string_view> feeds;
    for (const auto& [path, file] : listing) {
        if (is_feed_file(path) && file_name_of(path) == "stop_times.txt") {
            feeds.push_back(path);
        }
    }
    if (feeds.empty()) {
        throw text::InputError{source, "holds no GTFS feed, since it has no stop_times.txt; if it is a zip of zips, "
                                       "unpack it, and name a zip that is inside"};
    }
    if (feeds.size() > 1) {
        throw text::InputError{source, fmt::format("holds {} feeds, such as {} and {}; name the folder of one{}",
                                                   feeds.size(), text::excerpt(feeds[0]), text::excerpt(feeds[1]),
                                                   fs::is_directory(source) ? "" : ", once it is unpacked")};
    }
    return std::string{folder_of(feeds[0])};
}

} // namespace

FeedFiles find_feed_files(const std::string& path, const std::string& encoding) {
    std::error_code ignored; // Opening it as a zip gives the cause.
    Listing listing = fs::is_directory(path, ignored) ? list_folder(path) : list_zip(path);
    FeedFiles files{.source = path, .encoding = encoding};
    const std::string folder = choose_folder(path, listing);
    std::uint64_t room = most_feed_bytes;
    for (auto& [name, file] : listing) {
        if (folder_of(name) != folder || !is_feed_file(name)) {
            continue;
        }
        if (file.size > room) {
            throw text::InputError{path, fmt::format("with {}, the feed unpacks past the limit of {} GiB",
                                                     file_name_of(name), most_feed_bytes >> 30U)};
        }
        room -= file.size;
        files.by_name[file_name_of(name)] = std::move(file);
    }
    return files;
}

} // namespace forage::transit::detail
