// What a search returns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <vector>

namespace forage {

/// A status says how a search ended.
enum class Status : std::uint8_t {
    solved,        ///< The search has an answer.
    no_solution,   ///< It is proved that there is none: nothing was cut short, and no state was dropped.
    limit_reached, ///< A limit ended the search, and `Outcome::limit` says which.
    cancelled,     ///< A stop was requested through `Options::stop`.
};

/// These limits can end a search. A later release may add more.
enum class Limit : std::uint8_t {
    none,       ///< No limit was reached.
    expansions, ///< The search reached `Options::max_expansions`.
    memory,     ///< The search reached `Options::max_memory`, or an allocation failed.
    time,       ///< The search reached `Options::timeout`.
    state_ids,  ///< One search numbers at most 2^31 - 1 states.
    horizon,    ///< The search reached the problem's own bound on the length of a path.
    beam_width, ///< A beam search ran out of states after it had dropped some.
};

/// Returns a status as JSON spells it, such as "no_solution".
constexpr std::string_view name_of(Status status) {
    constexpr std::string_view names[] = {"solved", "no_solution", "limit_reached", "cancelled"};
    return names[static_cast<std::size_t>(status)];
}

/// Returns a limit as JSON spells it, such as "memory".
constexpr std::string_view name_of(Limit limit) {
    constexpr std::string_view names[] = {"none", "expansions", "memory", "time", "state_ids", "horizon", "beam_width"};
    return names[static_cast<std::size_t>(limit)];
}

/// Prints `name_of(status)`.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Status status) {
    return out << name_of(status);
}

/// Prints `name_of(limit)`.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Limit limit) {
    return out << name_of(limit);
}

/// Statistics count the work that a search did.
struct Stats {
    std::uint64_t expanded = 0;    ///< The successors of this many states were asked for.
    std::uint64_t generated = 0;   ///< This many successors were received, repeats included.
    std::uint64_t stored = 0;      ///< At most this many states were held at once.
    std::uint64_t peak_memory = 0; ///< At most this many bytes were held, as `Options::max_memory` counts them.
    double seconds = 0;            ///< The search took this long, by the wall clock.

    /// Adds a search that ran after this one: work sums, and space is the larger of the two.
    Stats& operator+=(const Stats& later) {
        expanded += later.expanded;
        generated += later.generated;
        stored = std::max(stored, later.stored);
        peak_memory = std::max(peak_memory, later.peak_memory);
        seconds += later.seconds;
        return *this;
    }
};

/// An outcome is the part of a result that every search has. It converts to true when solved.
struct [[nodiscard]] Outcome {
    Status status = Status::no_solution; ///< It says how the search ended.
    Limit limit = Limit::none;           ///< It names the limit that was reached, if one was.
    Stats stats{};                       ///< They count the work, whatever the status.

    /// Tells whether the status is `solved`.
    explicit operator bool() const { return status == Status::solved; }
};

/// A search for one path returns this.
///
/// Which of several equally good paths comes back is the same in every run on one thread, but may change between
/// releases. Where several steps join the same two states, a search for the least cost counts the cheapest.
///
///     if (auto route = forage::dijkstra(maze)) {
///         walk(route.path);
///     } else if (route.status == forage::Status::no_solution) {
///         give_up();
///     }
template <class State, class Cost>
struct [[nodiscard]] Result : Outcome {
    std::vector<State> path{}; ///< It runs from a start to a goal, both included, and is empty unless solved.
    Cost cost{};               ///< This is the sum of the steps of `path`, and zero when there is none.
    /// This is the path to the state with the least heuristic, when a best-first or beam search was cut short, or when
    /// there is no solution and `Options::keep_nearest` asks for it.
    std::vector<State> partial_path{};
};

/// `minimize` and `maximize` return this. It is solved once it has a path, even if `limit` then ended the search.
template <class State, class Cost>
struct [[nodiscard]] Optimum : Result<State, Cost> {
    Cost bound{};            ///< No path is better than this.
    bool is_optimal = false; ///< There is a path, and its cost is the bound.
    bool is_maximum = false; ///< It comes from `maximize`, which takes the dearest of parallel steps.
};

/// A search that reports its finds to a callback returns this.
///
/// It is solved when there was a find and no limit or stop request ended the search. The callback returns nothing, or
/// false to stop; the search is then solved but not `complete`. What the callback is given lasts only for the call.
struct [[nodiscard]] Enumeration : Outcome {
    std::uint64_t goals = 0; ///< This many finds were reported.
    bool complete = false;   ///< The search ran out of states, so there are no more.
};

/// This is an `Enumeration` that may go unread, since the callback was the point of the search.
struct Traversal : Enumeration {};

/// A search over several ranks returns this, the same on each. Its `stats` are the sums over all ranks.
template <class State, class Cost>
struct [[nodiscard]] DistributedResult : Result<State, Cost> {
    std::vector<std::uint64_t> stored_per_rank{}; ///< Each rank stored this many states.
    std::uint64_t bytes_sent = 0;                 ///< All ranks together sent this many bytes of states.
};

} // namespace forage
