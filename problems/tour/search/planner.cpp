#include <forage/iterated_local_search.hpp>
#include <forage/tour/search/construction.hpp>
#include <forage/tour/search/impossible.hpp>
#include <forage/tour/search/planner.hpp>
#include <forage/tour/search/ring.hpp>
#include <forage/tour/search/route.hpp>
#include <forage/tour/search/spanning_tree.hpp>

namespace forage::tour::detail {
namespace {

Options at_most(Options limits, std::uint64_t expansions) {
    limits.max_expansions = std::min(limits.max_expansions.value_or(expansions), expansions);
    return limits;
}

class Planner {
public:
    Planner(const Instance& instance, const Options& options, const Prover& prove)
        : instance_{&instance}, options_{&options}, prove_{&prove}, allowance_{options}, count_{instance.stops.size()} {
        validate(instance);
        impossible_ = find_impossible_stop(instance, allowance_.share(1, 1));
        bound_ = impossible_ ? unlimited : 0;
    }

    /// Each local search starts from a round that does not depend on the clock, so more time never gives a worse tour.
    void run(Stages stages) {
        if (is_settled() || stages == Stages::proof_alone) {
            prove(allowance_.share(1, 1));
            return;
        }
        offer(first_round(*instance_, allowance_));
        std::optional<Neighbourhood> near = find_neighbours(*instance_, allowance_);
        if (!near) {
            return;
        }
        near_ = std::move(*near);
        raise_bound(near_.bound);
        fits_ring_ = near_.is_symmetric && !hours_matter(*instance_);
        if (near_.is_symmetric && !fits_ring_ && near_.late_legs == 0) {
            ignore_hours();
        }
        if (count_ > max_stops_to_prove) {
            tighten_bound();
            improve_at_length(Round{best_}, 1, many_runs);
            return;
        }
        // Hours that put the stops in order often allow a quick proof, which must not wait for a long local search.
        improve(Round{best_}, briefly(8), 1, 1);
        const Round start = rating_.is_feasible() ? best_ : Round{};
        constexpr std::size_t most_rivals = 50; // A proof is hopeless if each stop may swap places with more.
        const bool is_ordered = near_.late_legs > 0 && count_ <= most_rivals + (2 * near_.late_legs / count_);
        prove(at_most(allowance_.share(0.25, 0.5), is_ordered ? 500'000 : 20'000'000 / (count_ * count_)));
        tighten_bound();
        improve_at_length(start.empty() ? Round{best_} : start, is_ordered ? 0.5 : 0.8, is_ordered ? 1 : many_runs);
        prove(allowance_.share(1, 1));
    }

    Tour result() {
        const bool is_solved = !best_.empty() && rating_.is_feasible();
        Tour tour{allowance_.outcome(is_solved)};
        Round order = best_;
        if (instance_->end != 0 && !order.empty()) {
            order.pop_back();
        }
        (is_solved ? tour.order : tour.nearest_order) = std::move(order);
        tour.cost = is_solved ? rating_.cost : 0;
        tour.bound = is_solved ? std::min(bound_, tour.cost) : bound_;
        tour.is_optimal = is_solved && tour.bound == tour.cost;
        tour.impossible = impossible_;
        if (is_settled()) {
            tour.status = is_solved ? Status::solved : Status::no_solution;
            tour.limit = Limit::none;
        }
        return tour;
    }

private:
    static constexpr unsigned many_runs = 10; // Runs end in different local optima, however long each is.

    [[nodiscard]] bool is_settled() const {
        return bound_ >= (!best_.empty() && rating_.is_feasible() ? rating_.cost : unlimited);
    }

    void offer(const Round& round) {
        if (const Rating rating = rate(*instance_, round); best_.empty() || rating < rating_) {
            best_ = round;
            rating_ = rating;
            allowance_.best = rating.is_feasible() ? std::optional{rating.cost} : std::nullopt;
        }
    }

    void raise_bound(double bound) { allowance_.bound = bound_ = std::max(bound_, bound); }

    void tighten_bound() {
        if (!is_settled() && rating_.missing_legs == 0) {
            raise_bound(held_karp_bound(*instance_, std::min(rating_.cost, 1.4 * bound_), allowance_));
        }
    }

    [[nodiscard]] Options briefly(std::uint64_t expansions_per_stop) const {
        Options limits = at_most(allowance_.share(1, 0.25), expansions_per_stop * count_);
        limits.threads = 1;
        return limits;
    }

    Round search_locally(const auto& problem, const Options& limits, double patience, unsigned runs) {
        const auto found = iterated_local_search(problem, limits, {.runs = std::max(limits.threads, runs)},
                                                 {.patience = patience, .heat = 1});
        allowance_.record(found);
        return found.best ? problem.round_of(*found.best) : best_;
    }

    void improve(const Round& start, const Options& limits, double patience, unsigned runs) {
        if (!is_settled() && count_ > 2) {
            offer(fits_ring_ ? search_locally(RingProblem{*instance_, near_, start}, limits, patience, runs)
                             : search_locally(RouteProblem{*instance_, near_, start}, limits, patience, runs));
        }
    }

    void improve_at_length(const Round& start, double share, unsigned runs) {
        Options limits = allowance_.share(share, share);
        limits.threads = limits.max_expansions ? 1 : limits.threads; // Threads would race for the expansions.
        const double patience = 2 * static_cast<double>(count_);
        if (options_->timeout || options_->max_expansions) {
            improve(start, limits, patience, runs);
        } else {
            improve(start, limits, std::min(patience, 200.0), 1);
        }
    }

    /// Loose hours may allow a round that was found without them, which is far quicker.
    void ignore_hours() {
        if (count_ > 2) {
            Round round = search_locally(RingProblem{*instance_, near_, best_}, briefly(200), 1, 1);
            offer(round);
            std::reverse(round.begin() + 1, round.end() - (ends_at_a_stop(*instance_) ? 2 : 1));
            offer(round);
        }
    }

    void prove(const Options& limits) {
        if (is_settled() || (!best_.empty() && !allowance_.may_go_on())) {
            return;
        }
        const auto began = std::chrono::steady_clock::now();
        if (!timing_) {
            timing_.emplace(*instance_);
        }
        const std::chrono::duration<double> preparing = std::chrono::steady_clock::now() - began;
        const Proof proof = (*prove_)(*timing_, rating_.is_feasible() ? best_ : Round{},
                                      remaining_limits(limits, {.seconds = preparing.count()}));
        allowance_.record(proof.outcome);
        if (!proof.round.empty()) {
            offer(proof.round);
        }
        raise_bound(proof.outcome.status == Status::no_solution ? unlimited : proof.bound);
    }

    const Instance* instance_;
    const Options* options_;
    const Prover* prove_;
    Allowance allowance_;
    std::size_t count_;
    std::optional<ImpossibleStop> impossible_;
    Neighbourhood near_;
    std::optional<Timing> timing_;
    bool fits_ring_ = false;
    Round best_;
    Rating rating_;
    double bound_ = 0;
};

} // namespace

Tour plan(const Instance& instance, const Options& options, const Prover& prove, Stages stages) {
    Planner planner{instance, options, prove};
    planner.run(stages);
    return planner.result();
}

} // namespace forage::tour::detail
