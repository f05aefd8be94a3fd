// What a caller can ask of any search.
#pragma once

#include <forage/result.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

namespace forage {

class Workspace;

/// A running search reports this to `Options::progress`.
struct Progress {
    Stats stats{};                    ///< This is the work so far.
    std::optional<double> bound{};    ///< A search that works in order of cost or depth has come this far.
    std::optional<double> best{};     ///< The best path that `minimize` or `maximize` has so far costs this much.
    std::optional<double> prepared{}; ///< While a problem prepares itself for many searches, this is the share done.
};

/// Options give one search its limits and resources. Nothing is limited by default.
///
/// A search that reaches a limit returns Status::limit_reached, and names it in Outcome::limit. The clock and the stop
/// token are read about once per millisecond.
///
///     forage::Options options;
///     options.timeout = std::chrono::seconds{5};
///     options.max_memory = 500'000'000;
///     auto route = forage::astar(maze, options);
struct Options {
    /// The search expands no more states than this.
    std::optional<std::uint64_t> max_expansions{};
    /// The search holds no more bytes than this. That counts its tables, also while they grow, and what strings and
    /// containers inside states own. It does not count the path that is returned.
    std::optional<std::size_t> max_memory{};
    /// The search ends after this long, by the wall clock.
    std::optional<std::chrono::duration<double>> timeout{};
    /// A stop request, from any thread, ends the search as `Status::cancelled`.
    std::stop_token stop{};
    /// A search whose contract mentions threads may use this many. Above 1, a problem's const members may be called
    /// concurrently. Callbacks stay on the calling thread, and so does any search with an active observer.
    unsigned threads = 1;
    /// A workspace keeps memory between searches, so that a repeated one allocates only its path.
    Workspace* workspace = nullptr;
    /// The search calls this once in each `progress_interval`, on the thread that started it.
    std::function<void(const Progress&)> progress{};
    /// This makes a search with a heuristic fill `partial_path` when it ends in `no_solution` too.
    bool keep_nearest = false;
    std::chrono::milliseconds progress_interval{100};
};

} // namespace forage
