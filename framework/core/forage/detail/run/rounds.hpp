// Shares a search among threads, a round at a time. A round is many states that may be expanded in any order: a part of
// a layer, or states of equal priority. Between rounds the search is the same one-thread loop over the same tables.
//
// A round that would be over before the threads had met is expanded by the calling thread alone. Only that thread reads
// the clock and the stop token, or reports progress.
#pragma once

#include <forage/detail/memory/task_buffers.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/thread_team.hpp>
#include <forage/observer.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>

namespace forage::detail {

class Rounds {
    using Clock = std::chrono::steady_clock;

public:
    /// A thread is to expand the round's states from `first` to `end`. Its slice goes on to `slice_end`.
    struct Stride {
        std::size_t slice, first, end, slice_end;
    };

    /// It expands a stride's states, and returns their `expanded` and `generated`.
    using Expand = std::function<Stats(const Stride&)>;

    explicit Rounds(Budget& budget) : budget_(budget), threads_(most_at_once(budget)) {}

    /// Says whether to run a round now. If not, the search goes on as it does with one thread.
    bool is_worthwhile() const { return budget_.expanded() >= alone_until_; }

    /// A round is cut into this many slices, so that threads finish at about the same time.
    std::size_t slices() const { return 4 * threads_; }
    static std::size_t most_at_once(const Budget& budget) { return std::min(budget.options().threads, most_threads); }

    /// This many threads work on the present round.
    std::size_t threads() const { return is_shared_ ? threads_ : 1; }

    /// A round's children should stay in the caches, and take little of the memory that is left.
    std::size_t most_states(std::size_t bytes_per_child) const {
        // A child may own a few times the memory that a stored state takes.
        const std::size_t owned = 4 * budget_.memory.peak() / std::max<std::uint64_t>(budget_.stored, 1);
        const std::size_t children = std::min(threads_ * cache_bytes / bytes_per_child,
                                              budget_.memory.available() / 64 / (bytes_per_child + owned));
        return std::max<std::size_t>(children / children_per_state_, 1);
    }

    /// Throws `Abandoned` if a limit or a stop request ends the round.
    void expand(std::size_t count, const Expand& expand) {
        is_shared_ = static_cast<double>(count) * seconds_per_state_ >= least_shared_seconds;
        const std::size_t cuts = is_shared_ ? slices() : 1;
        const auto stride =
            static_cast<std::size_t>(std::clamp(stride_seconds / (seconds_per_state_ + 1e-12), 1., 64.));
        std::atomic<std::uint64_t> expanded{0};
        std::atomic<std::uint64_t> generated{0};
        std::size_t own_states = 0;
        const Clock::time_point began = Clock::now();
        const auto expand_slice = [&](std::size_t slice) {
            const bool is_caller = std::this_thread::get_id() == caller_;
            Stats work;
            const std::size_t end = count * (slice + 1) / cuts;
            for (std::size_t first = count * slice / cuts; first < end && !is_abandoned_.load(); first += stride) {
                work += expand({slice, first, std::min(end, first + stride), end});
                if (is_caller) {
                    own_states += std::min(end - first, stride);
                    poll();
                }
            }
            expanded += work.expanded;
            generated += work.generated;
            if (is_caller && own_states > 0) {
                const double seconds = std::chrono::duration<double>{Clock::now() - began}.count();
                latest_pace_ = seconds / static_cast<double>(own_states);
            }
        };
        perform(cuts, std::cref(expand_slice));
        budget_.add_work({.expanded = expanded, .generated = generated});
        check_limits();
        // One slow round, as when a page had to be fetched, must not decide alone.
        seconds_per_state_ = std::min(latest_pace_, std::exchange(earlier_pace_, latest_pace_));
        children_per_state_ = 1 + (generated / std::max<std::size_t>(count, 1));
        // The plain loop is quicker than rounds on one thread, so a narrow search goes back to it for a while.
        short_rounds_ = is_shared_ ? 0 : short_rounds_ + 1;
        alone_until_ = short_rounds_ >= 4 ? budget_.expanded() + (budget_.expanded() / 8) : 0;
    }

    /// Runs other work of the present round, on its threads.
    void run(std::size_t tasks, const ThreadTeam::Job& job) {
        perform(tasks, job);
        check_limits();
    }

private:
    static constexpr unsigned most_threads = 32;
    static constexpr std::size_t cache_bytes = std::size_t{256} << 10U;
    static constexpr double least_shared_seconds = 40e-6;
    static constexpr double stride_seconds = 20e-6;

    void perform(std::size_t tasks, const ThreadTeam::Job& job) {
        if (is_shared_) {
            (team_ ? *team_ : team_.emplace(threads_)).run(tasks, job, true, [this] { poll(); });
        } else {
            for (std::size_t task = 0; task < tasks; ++task) {
                job(task);
            }
        }
    }

    /// An exception from the progress callback ends the round too.
    void poll() {
        if (!is_abandoned_.load() && ((team_ && team_->has_failed()) || !budget_.allow_more_time())) {
            is_abandoned_ = true;
        }
    }

    void check_limits() {
        poll();
        if (is_abandoned_) {
            throw Abandoned{};
        }
    }

    Budget& budget_;
    std::size_t threads_;
    std::thread::id caller_ = std::this_thread::get_id();
    std::uint64_t alone_until_ = 0;
    unsigned short_rounds_ = 0; ///< So many in a row were not shared.
    std::optional<ThreadTeam> team_;
    std::size_t children_per_state_ = 256;
    double seconds_per_state_ = 0;
    double latest_pace_ = 0;
    double earlier_pace_ = 0;
    bool is_shared_ = false;
    alignas(cache_line) std::atomic<bool> is_abandoned_{false};
};

/// Each slice of these rounds collects its children in `lanes` buffers of its own.
template <class Child>
struct RoundsOf : Rounds {
    explicit RoundsOf(Budget& budget, std::size_t lanes = 1)
        : Rounds(budget), children(slices(), lanes, budget.memory) {}

    std::size_t most_states() const { return Rounds::most_states(sizeof(Child)); }

    TaskBuffers<Child> children;
};

/// Says whether to run a round now, and makes `rounds` for the first. A limit on expansions keeps a search on one
/// thread, where it ends at the same state in every run.
template <class Shared>
bool is_worth_sharing(std::unique_ptr<Shared>& rounds, Budget& budget, const auto& observer, auto&&... more) {
    if (!may_use_threads(budget.options().threads, observer) || budget.options().max_expansions) {
        return false;
    }
    if (!rounds) {
        rounds = std::make_unique<Shared>(budget, more...);
    }
    return rounds->is_worthwhile();
}

} // namespace forage::detail
