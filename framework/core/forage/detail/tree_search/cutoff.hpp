// What one pass of an iterative deepening may visit, and what it learns about the next.
#pragma once

#include <forage/cost.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace forage::detail {

// Shares a depth-first pass out without moving any state between threads. Every worker walks the top of the tree, and
// so numbers the subtrees at one depth alike; it enters only those whose numbers it draws from a common counter.
/// One worker's view. By default it enters everything.
class SubtreeClaims {
public:
    static constexpr unsigned no_depth = std::numeric_limits<unsigned>::max();

    SubtreeClaims() = default;

    /// With no counter it enters no subtree, and only counts them.
    explicit SubtreeClaims(unsigned split_depth, std::atomic<std::uint64_t>* counter = nullptr,
                           std::atomic<std::uint64_t>* position = nullptr)
        : depth_(split_depth), counter_(counter), position_(position) {}

    unsigned depth() const { return depth_; }

    /// How many subtrees the walk has come to.
    std::uint64_t seen() const { return seen_; }

    /// Says whether to enter the next subtree at `depth()`.
    bool claim() {
        ++seen_;
        if (counter_ == nullptr) {
            return false;
        }
        if (drawn_ < seen_) {
            drawn_ = ++*counter_;
        }
        if (drawn_ != seen_) {
            return false;
        }
        *position_ = drawn_;
        return true;
    }

private:
    unsigned depth_ = no_depth;
    std::uint64_t seen_ = 0;
    std::uint64_t drawn_ = 0;
    std::atomic<std::uint64_t>* counter_ = nullptr;
    std::atomic<std::uint64_t>* position_ = nullptr; ///< Where this worker is, for the others to see.
};

/// A pass is bounded by cost plus heuristic (IDA*), or else by the number of steps.
template <class P, bool ByCost>
struct Cutoff {
    using Cost = CostOf<P>;
    using Measure = std::conditional_t<ByCost && std::floating_point<Cost>,
                                       std::conditional_t<std::same_as<Cost, float>, double, Cost>, std::uint64_t>;

    /// This is just below infinity, which `least_beyond` keeps for "nothing was cut off".
    static constexpr Measure largest = std::numeric_limits<Measure>::max() - (std::is_integral_v<Measure> ? 1 : 0);

    Measure bound{};
    Measure least_beyond = infinity<Measure>;

    [[gnu::always_inline]] static Measure after(Measure so_far, Cost step) {
        return ByCost ? plus(so_far, step) : so_far + 1;
    }

    /// Says whether to visit a state at `so_far` whose heuristic is `h`.
    [[gnu::always_inline]] bool admits(Measure so_far, Cost h) {
        const Measure total = ByCost ? plus(so_far, h) : so_far;
        if (total <= bound && h != infinity<Cost>) {
            return true;
        }
        if (total < least_beyond && h != infinity<Cost>) [[unlikely]] {
            least_beyond = total;
        }
        return false;
    }

private:
    // The sum saturates where the sum may not fit.
    [[gnu::always_inline]] static Measure plus(Measure so_far, Cost more) {
        if constexpr (sizeof(Cost) < sizeof(Measure)) {
            return so_far + static_cast<Measure>(more);
        } else {
            return so_far + std::min(static_cast<Measure>(more), largest - so_far);
        }
    }
};

} // namespace forage::detail
