// Holds one search to its limits, and keeps its statistics.
//
// An expansion costs one decrement: expansions are granted in runs, and the clock and the stop token are read between
// runs. A run is sized to last a few microseconds, so that successors which turn slow overshoot little.
#pragma once

#include <forage/detail/invariant.hpp>
#include <forage/detail/memory/memory_account.hpp>
#include <forage/options.hpp>
#include <forage/result.hpp>
#include <forage/workspace.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <optional>
#include <utility>

namespace forage::detail {

/// This is thrown when a budget stops a search in the middle of a step, from where it cannot go on.
struct Abandoned {};

class Budget {
    using Clock = std::chrono::steady_clock;

public:
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    /// Unless it `is_timed`, it leaves `Stats::seconds` at 0. The workers of one search draw expansions from one
    /// `pool`.
    explicit Budget(const Options& options, bool is_timed = true, std::atomic<std::uint64_t>* pool = nullptr)
        : memory(options.max_memory, options.workspace != nullptr ? &options.workspace->blocks_ : nullptr),
          options_(&options), pool_(pool), began_(is_timed ? Clock::now() : Clock::time_point{}) {
        if (!is_polled(options) && !options.max_expansions && pool == nullptr) {
            granted_ = left_in_run_ = unlimited;
        }
    }

    static bool is_polled(const Options& options) {
        return options.timeout || options.stop.stop_possible() || options.progress;
    }

    /// Says whether the next expansion will be allowed.
    [[gnu::always_inline]] bool has_expansion() { return __builtin_expect(left_in_run_ != 0, 1) || begin_run(); }

    /// Counts one expansion, unless the search must stop.
    [[gnu::always_inline]] bool allow_expansion() {
        if (!has_expansion()) [[unlikely]] {
            return false;
        }
        --left_in_run_;
        return true;
    }

    /// Counts up to `wanted` expansions and returns how many; 0 if the search must stop.
    [[gnu::always_inline]] std::size_t allow_expansions(std::size_t wanted) {
        if (!has_expansion()) [[unlikely]] {
            return 0;
        }
        const std::uint64_t allowed = std::min<std::uint64_t>(wanted, left_in_run_);
        left_in_run_ -= allowed;
        return static_cast<std::size_t>(allowed);
    }

    /// How many expansions may follow `has_expansion` with no more asking. Count them through `allow_expansions`.
    std::uint64_t granted_expansions() const { return left_in_run_; }

    /// Reads the clock and the stop token, for long work between expansions.
    bool allow_more_time() {
        if (options_->stop.stop_requested()) {
            status_ = Status::cancelled;
            return false;
        }
        if (!is_polled(*options_) && !pause_after_) {
            return true;
        }
        polled_ = Clock::now();
        if (options_->timeout && polled_ - began_ >= *options_->timeout) {
            return stop_at(Limit::time);
        }
        if (pause_after_ && polled_ - resumed_ >= *pause_after_ && expanded() > expanded_when_resumed_) {
            return pause();
        }
        if (options_->progress && polled_ - reported_ >= options_->progress_interval) {
            reported_ = polled_;
            options_->progress({stats(), bound, best});
        }
        return true;
    }

    /// Returns false, which the refused caller passes on.
    bool stop_at(Limit limit) {
        status_ = Status::limit_reached;
        limit_ = limit;
        return false;
    }

    /// Refuses expansions once `count` more are done, without ending the search.
    void pause_after(std::uint64_t count) {
        is_paused_ = false;
        return_unused_expansions();
        pause_at_ = granted_ + std::min(count, unlimited - granted_);
    }

    /// Stops the clock between the slices of a search.
    void suspend() { suspended_ = Clock::now(); }

    /// Starts a slice of at most `count` expansions. It lasts for `time`, but gets at least one expansion.
    void start_slice(std::uint64_t count, std::optional<std::chrono::duration<double>> time = {}) {
        pause_after(count);
        polled_ = resumed_ = Clock::now();
        began_ += resumed_ - std::exchange(suspended_, std::nullopt).value_or(resumed_);
        pause_after_ = time;
        expanded_when_resumed_ = expanded();
    }

    void return_unused_expansions() {
        granted_ -= left_in_run_;
        if (pool_ != nullptr) {
            *pool_ += left_in_run_;
        }
        left_in_run_ = 0;
    }

    /// How many more there can be before a limit or a pause.
    std::uint64_t remaining_expansions() const {
        const std::uint64_t most = std::min(options_->max_expansions.value_or(unlimited), pause_at_);
        return most == unlimited ? unlimited : most - expanded();
    }

    /// Ends the search or its slice, when other threads have used up the expansions.
    void refuse_expansion() {
        pause_at_ < options_->max_expansions.value_or(unlimited) ? pause() : stop_at(Limit::expansions);
    }

    /// Counts work that was done elsewhere.
    void add_work(const Stats& work) {
        return_unused_expansions();
        granted_ += work.expanded;
        generated += work.generated;
    }

    bool is_paused() const { return is_paused_; }
    bool stopped() const { return status_ != Status::no_solution; }
    std::uint64_t expanded() const { return granted_ - left_in_run_; }
    const Options& options() const { return *options_; }

    /// Runs `body`, taking a lack of memory as a limit.
    void guard(auto&& body) {
        try {
            body();
        } catch (const OutOfRoom& error) {
            stop_at(error.limit);
        } catch (const std::bad_alloc&) {
            stop_at(Limit::memory);
        } catch (const Abandoned&) {
            FORAGE_DETAIL_ASSERT(stopped());
        }
    }

    Stats stats() const {
        const Clock::time_point now = began_ == Clock::time_point{} ? began_ : Clock::now();
        const std::chrono::duration<double> elapsed = suspended_.value_or(now) - began_;
        return {expanded(), generated, stored, memory.peak(), elapsed.count()};
    }

    Outcome outcome(bool solved) const {
        return solved ? Outcome{Status::solved, Limit::none, stats()} : Outcome{status_, limit_, stats()};
    }

    MemoryAccount memory;
    std::uint64_t generated = 0;
    std::uint64_t stored = 0;
    std::optional<double> bound;
    std::optional<double> best;

private:
    static constexpr std::chrono::microseconds run_duration{8};
    static constexpr std::uint64_t longest_run = 256;

    bool pause() {
        is_paused_ = true;
        return false;
    }

    [[gnu::noinline]] bool begin_run() {
        FORAGE_DETAIL_ASSERT(left_in_run_ == 0 && granted_ <= pause_at_);
        const std::uint64_t allowed = options_->max_expansions.value_or(unlimited) - granted_;
        if (allowed == 0) {
            return stop_at(Limit::expansions);
        }
        if (granted_ == pause_at_) {
            return pause();
        }
        if (is_polled(*options_) || pause_after_) {
            const Clock::time_point run_began = polled_;
            if (!allow_more_time()) {
                return false;
            }
            const auto taken = std::max(polled_ - run_began, Clock::duration{1});
            const auto fitting = static_cast<std::uint64_t>(run_duration * static_cast<int>(run_length_) / taken);
            run_length_ = std::clamp<std::uint64_t>(fitting, 1, granted_ == 0 ? 1 : 8 * run_length_);
            run_length_ = std::min(run_length_, longest_run);
        } else {
            run_length_ = pool_ != nullptr ? longest_run : unlimited;
        }
        left_in_run_ = std::min({run_length_, allowed, pause_at_ - granted_});
        if (pool_ != nullptr) {
            left_in_run_ = draw_from_pool(left_in_run_);
        }
        granted_ += left_in_run_;
        return left_in_run_ != 0 || stop_at(Limit::expansions);
    }

    std::uint64_t draw_from_pool(std::uint64_t wanted) {
        std::uint64_t left = pool_->load();
        while (!pool_->compare_exchange_weak(left, left - std::min(left, wanted))) {
        }
        return std::min(left, wanted);
    }

    const Options* options_;
    std::atomic<std::uint64_t>* pool_;
    std::uint64_t left_in_run_ = 0;
    std::uint64_t granted_ = 0;
    std::uint64_t run_length_ = 1;
    Clock::time_point began_;
    Clock::time_point polled_ = began_;
    Clock::time_point reported_ = began_;
    std::uint64_t pause_at_ = unlimited;
    std::optional<std::chrono::duration<double>> pause_after_;
    std::optional<Clock::time_point> suspended_;
    Clock::time_point resumed_;
    std::uint64_t expanded_when_resumed_ = 0;
    bool is_paused_ = false;
    Status status_ = Status::no_solution;
    Limit limit_ = Limit::none;
};

} // namespace forage::detail
