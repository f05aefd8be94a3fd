#include <forage/tiles/search/in_place.hpp>
#include <forage/tiles/search/pattern_table.hpp>
#include <forage/tiles/solver.hpp>

#include <forage/idastar.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace forage::tiles {
namespace {

using detail::table_bytes;

constexpr std::uint64_t least_allowance = 100'000;

Solution run_idastar(Stats done, const Board& board, const Estimator& estimator, const Options& options) {
    const std::size_t held = estimator.table_bytes();
    Solution solution = detail::with_in_place_puzzle(board, estimator, [&](const auto& puzzle) {
        return to_solution(puzzle, idastar(puzzle, remaining_limits(options, done, held)));
    });
    solution.stats.peak_memory += held;
    solution.stats = done += solution.stats;
    return solution;
}

/// Returns the expansions that take about as long as loading the tables, or else half as long as building them.
std::uint64_t allowance_without_tables(Size size, bool can_load) {
    constexpr std::uint64_t bytes_loaded_in_an_expansion = 64;
    return least_allowance + (table_bytes(size) / (can_load ? bytes_loaded_in_an_expansion : 1));
}

} // namespace

std::string default_cache_folder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, std::pair{"HOME", "/.cache"}}) {
        const char* const folder = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): nothing sets it
        if (folder != nullptr && *folder == '/') {
            return std::string{folder} + below + "/forage";
        }
    }
    return {};
}

struct Solver::SizeCache {
    std::array<std::once_flag, 2> made;
    std::array<std::unique_ptr<Estimator>, 3> estimators; ///< The index is a `Heuristic`.
    std::mutex building;
    detail::PatternTables tables;
    std::atomic<bool> has_tables = false;
    std::atomic<std::size_t> too_little_memory = 0; ///< The tables last failed under these limits.
    std::atomic<double> too_little_time = 0;
    std::once_flag has_allowance;
    std::uint64_t allowance = 0;
    std::atomic<std::uint64_t> expanded_without_tables = 0;

    [[nodiscard]] bool rules_out_tables(Size size, const Options& options) const {
        if (options.max_memory && *options.max_memory <= table_bytes(size)) {
            return true;
        }
        return !has_tables && ((options.max_memory && *options.max_memory <= too_little_memory) ||
                               (options.timeout && options.timeout->count() <= too_little_time));
    }
};

Solver::Solver(Goal goal, std::string cache_folder)
    : goal_(goal), cache_folder_(std::move(cache_folder)), caches_(max_cells) {}

Solver::~Solver() = default;

Solver::SizeCache& Solver::cache_for(Size size) { return caches_.at(((size.rows - 1) * max_side) + size.cols - 1); }

Solver::Prepared Solver::prepare(Size size, Heuristic heuristic, const Options& options) {
    SizeCache& cache = cache_for(detail::checked(size));
    const auto slot = static_cast<std::size_t>(heuristic);
    Outcome outcome{.status = Status::solved};
    if (heuristic != Heuristic::pdb) {
        std::call_once(cache.made.at(slot),
                       [&] { cache.estimators[slot] = std::make_unique<Estimator>(size, goal_, heuristic); });
    } else if (!cache.has_tables) {
        outcome = prepare_tables(cache, size, options);
    }
    return {outcome, outcome ? cache.estimators[slot].get() : nullptr};
}

// One thread builds while the others wait, each within its own limits. Finished tables outlast an interruption.
Outcome Solver::prepare_tables(SizeCache& cache, Size size, const Options& options) {
    constexpr std::chrono::milliseconds pause{2};
    SearchSeries series{options};
    std::unique_lock lock{cache.building, std::defer_lock};
    while (!lock.try_lock()) {
        if (!series.may_go_on()) {
            return series.outcome(false);
        }
        std::this_thread::sleep_for(pause);
    }
    const std::size_t held = table_bytes(size);
    if (options.max_memory && *options.max_memory < held) {
        series.stop_at(Limit::memory);
        return series.outcome(false);
    }
    try {
        const std::vector<detail::Pattern> patterns = detail::patterns_for(size);
        while (cache.tables.size() < patterns.size() && series.may_go_on()) {
            auto table = std::make_shared<detail::PatternTable>(size, patterns[cache.tables.size()]);
            Options left = remaining_limits(options, series.outcome(false).stats, held);
            left.max_expansions.reset();
            if (const Outcome filled = table->fill(cache_folder_, left); !filled) {
                return {
                    filled.status, filled.limit, {.peak_memory = held, .seconds = series.outcome(false).stats.seconds}};
            }
            cache.tables.push_back(std::move(table));
        }
        if (!series.stopped() && !cache.has_tables) {
            cache.estimators.back() = std::make_unique<Estimator>(Estimator{size, goal_, Heuristic::pdb, cache.tables});
            cache.has_tables = true;
        }
    } catch (const std::bad_alloc&) {
        series.stop_at(Limit::memory);
    }
    Outcome outcome = series.outcome(!series.stopped());
    outcome.stats.peak_memory = held;
    return outcome;
}

Solution Solver::solve(const Board& board, const Options& options, std::optional<Heuristic> heuristic) {
    if (!is_solvable(board, goal_)) {
        return {};
    }
    if (!heuristic) {
        return solve_with_auto_heuristic(board, options);
    }
    const Prepared prepared = prepare(board.size, *heuristic, options);
    return prepared ? run_idastar(prepared.stats, board, *prepared.estimator, options) : Solution{prepared};
}

// All boards of a size share one allowance of search without tables.
std::uint64_t Solver::expansions_before_tables(Size size, const Options& options) {
    SizeCache& cache = cache_for(size);
    if (options.max_expansions) { // Whether that is reached must not depend on other boards, or on the cache.
        return *options.max_expansions <= allowance_without_tables(size, false) ? *options.max_expansions
                                                                                : least_allowance;
    }
    std::call_once(cache.has_allowance, [&] {
        cache.allowance = allowance_without_tables(size, detail::has_cached_tables(size, cache_folder_));
    });
    return cache.has_tables ? 0 : cache.allowance - std::min(cache.allowance, cache.expanded_without_tables.load());
}

Solution Solver::solve_with_auto_heuristic(const Board& board, const Options& options) {
    SizeCache& cache = cache_for(board.size);
    const Estimator& conflicts = *prepare(board.size, Heuristic::conflict).estimator;
    Options trial = options;
    trial.max_expansions = expansions_before_tables(board.size, options);
    if (trial.max_expansions == options.max_expansions || cache.rules_out_tables(board.size, options)) {
        return run_idastar({}, board, conflicts, options);
    }
    Stats done;
    if (trial.max_expansions != 0U) {
        Solution solution = run_idastar(done, board, conflicts, trial);
        cache.expanded_without_tables += solution.stats.expanded;
        if (solution.limit != Limit::expansions) {
            return solution;
        }
        done = solution.stats;
    }
    const Prepared prepared = prepare(board.size, Heuristic::pdb, remaining_limits(options, done));
    done += prepared.stats;
    if (prepared.limit == Limit::memory) {
        cache.too_little_memory = options.max_memory.value_or(0);
    } else if (prepared.limit == Limit::time && options.timeout) {
        cache.too_little_time = options.timeout->count();
    }
    return run_idastar(done, board, prepared ? *prepared.estimator : conflicts, options);
}

} // namespace forage::tiles
