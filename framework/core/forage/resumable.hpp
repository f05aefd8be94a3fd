#pragma once

#include <forage/detail/graph_search/best_first.hpp>
#include <forage/detail/graph_search/breadth_first.hpp>
#include <forage/detail/graph_search/depth_first.hpp>
#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/run_search.hpp>
#include <forage/observer.hpp>
#include <forage/options.hpp>
#include <forage/problem.hpp>

#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace forage {

namespace detail {

// A search loop with all that it refers to, run a slice at a time. A pause leaves the loop's batch as it is, so the
// slices together do just what one call does.
template <class State, class Cost>
class AnySlicedSearch {
public:
    AnySlicedSearch() = default;
    AnySlicedSearch(const AnySlicedSearch&) = delete;
    AnySlicedSearch& operator=(const AnySlicedSearch&) = delete;
    virtual ~AnySlicedSearch() = default;

    virtual bool advance(std::uint64_t expansions, std::optional<std::chrono::duration<double>> time) = 0;
    virtual Result<State, Cost> result() = 0;
};

template <class P, class Loop, class Observer>
class SlicedSearch final : public AnySlicedSearch<StateOf<P>, CostOf<P>> {
public:
    SlicedSearch(P&& problem, Options&& options, Observer&& observer, auto... order)
        : problem_(std::move(problem)), options_(std::move(options)), observer_(std::forward<Observer>(observer)),
          budget_(options_), loop_(problem_, budget_, observer_, order...) {
        budget_.suspend();
    }

    bool advance(std::uint64_t expansions, std::optional<std::chrono::duration<double>> time) override {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (ended_) {
            return true;
        }
        slice_limit_ = time ? Limit::time : Limit::expansions;
        budget_.start_slice(expansions, time);
        try {
            ended_ = run_to_goal(loop_);
        } catch (...) {
            failure_ = std::current_exception(); // The loop stopped in mid-step, and cannot go on.
            throw;
        }
        budget_.suspend();
        if (budget_.is_paused()) {
            ended_.reset();
        }
        return ended_.has_value();
    }

    ResultOf<P> result() override {
        if (ended_) {
            return *ended_;
        }
        ResultOf<P> so_far{{Status::limit_reached, slice_limit_, budget_.stats()}};
        add_partial_path(loop_, so_far);
        return so_far;
    }

private:
    const P problem_;
    const Options options_;
    Observer observer_;
    Budget budget_;
    Loop loop_;
    Limit slice_limit_ = Limit::expansions;
    std::optional<ResultOf<P>> ended_;
    std::exception_ptr failure_;
};

} // namespace detail

/// A resumable search is run by its caller a slice at a time, as a game does in each frame.
///
/// start_astar() and the other `start_` functions make one. It owns its problem and a copy of its options; an observer
/// that was given by name must outlive it. It runs on the calling thread, and ends with the result that one call of the
/// plain search gives, for the same work. It holds that search's memory until it is destroyed.
///
/// The limits hold for all slices together, and the time between slices does not count. `advance` throws what Problem
/// lists, and after that it throws the same exception at each call.
///
///     auto search = forage::start_astar(maze);
///     while (!search.advance(std::chrono::milliseconds{2})) draw_frame();
///     walk(search.result().path);
template <class State, class Cost = int>
class Resumable {
public:
    /// \private Only the `start_` functions call this.
    explicit Resumable(std::unique_ptr<detail::AnySlicedSearch<State, Cost>> search) : search_(std::move(search)) {}

    /// Expands at most this many states. It returns true once the search has ended.
    bool advance(std::uint64_t expansions) { return search_->advance(expansions, std::nullopt); }

    /// Searches for about this long. It returns true once the search has ended.
    bool advance(std::chrono::duration<double> time) { return search_->advance(detail::Budget::unlimited, time); }

    /// Returns the answer. Until the search ends it is `limit_reached`, with the statistics and partial path so far.
    Result<State, Cost> result() const { return search_->result(); }

private:
    std::unique_ptr<detail::AnySlicedSearch<State, Cost>> search_;
};

namespace detail {

template <template <class...> class Loop, class P, class Observer, class... Order>
Resumable<StateOf<P>, CostOf<P>> start_sliced(P problem, Options options, Observer&& observer, Order... order) {
    using Search = SlicedSearch<P, Loop<P, Order..., std::remove_reference_t<Observer>>, Observer>;
    return Resumable<StateOf<P>, CostOf<P>>(
        std::make_unique<Search>(std::move(problem), std::move(options), std::forward<Observer>(observer), order...));
}

} // namespace detail

/// Returns a Resumable that runs bfs() a slice at a time.
template <Problem P, class Observer = NoObserver>
auto start_bfs(P problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::start_sliced<detail::BreadthFirst>(std::move(problem), options, std::forward<Observer>(observer));
}

/// Returns a Resumable that runs dfs() a slice at a time.
template <Problem P, class Observer = NoObserver>
auto start_dfs(P problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::start_sliced<detail::DepthFirst>(std::move(problem), options, std::forward<Observer>(observer));
}

/// Returns a Resumable that runs dijkstra() a slice at a time.
template <Problem P, class Observer = NoObserver>
auto start_dijkstra(P problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::start_sliced<detail::BestFirstToGoal>(std::move(problem), options, std::forward<Observer>(observer),
                                                         detail::ByCost{});
}

/// Returns a Resumable that runs astar() a slice at a time.
template <InformedProblem P, class Observer = NoObserver>
auto start_astar(P problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::start_sliced<detail::BestFirstToGoal>(std::move(problem), options, std::forward<Observer>(observer),
                                                         detail::ByCostAndEstimate{});
}

/// Returns a Resumable that runs weighted_astar() a slice at a time. It checks `suboptimality` at once.
template <InformedProblem P, class Observer = NoObserver>
auto start_weighted_astar(P problem, double suboptimality, const Options& options = {}, Observer&& observer = {}) {
    static_assert(detail::require_number<CostOf<P>>());
    return detail::start_sliced<detail::BestFirstToGoal>(std::move(problem), options, std::forward<Observer>(observer),
                                                         detail::ByWeightedEstimate{suboptimality});
}

/// Returns a Resumable that runs greedy() a slice at a time.
template <InformedProblem P, class Observer = NoObserver>
auto start_greedy(P problem, const Options& options = {}, Observer&& observer = {}) {
    return detail::start_sliced<detail::BestFirstToGoal>(std::move(problem), options, std::forward<Observer>(observer),
                                                         detail::ByEstimate{});
}

} // namespace forage
