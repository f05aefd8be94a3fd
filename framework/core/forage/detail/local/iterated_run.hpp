// One run of iterated local search (Lourenço, Martin and Stützle), with Bentley's work list of places to look at.
//
// A trial is a kick and the climb after it. Its moves are logged, so a trial that is not kept costs no copy.
#pragma once

#include <forage/detail/local/restarts.hpp>

#include <deque>

namespace forage::detail {

template <class P>
class IteratedRun {
    using Score = ScoreOf<P>;
    using Move = typename P::Move;

public:
    IteratedRun(const P& problem, Budget& budget, std::optional<Scored<P>>& best_of_runs, std::uint64_t seed,
                std::uint64_t run)
        : problem_(problem), budget_(budget), best_of_runs_(best_of_runs), random_(seed, run),
          is_listed_(static_cast<std::size_t>(problem.place_count())),
          current_{problem.random_state(random_), {}, run} {
        current_.score = checked_score(problem_.score(state()));
        current_.is_feasible = is_feasible();
        budget_.stored = 3; // the current state, this run's best and the best of all runs
    }

    /// Returns false if a limit ended the run. Either way its best state is handed on.
    bool improve(double patience, double heat) {
        for (std::size_t place = 0; place < is_listed_.size(); ++place) {
            list(place);
        }
        const auto places = static_cast<double>(is_listed_.size());
        const auto goes_on = [&] { return !budget_.stopped() && idle_kicks_ < patience * places; };
        finish_trial(0);
        // Losses are accepted only once gains have dried up, in rounds that cool ever more slowly.
        for (double round = first_round * places; goes_on(); round *= lengthening) {
            while (goes_on() && idle_kicks_ < first_round * places) {
                try_kick(0);
            }
            for (auto left = static_cast<std::uint64_t>(round); left > 0 && goes_on(); --left) {
                try_kick(heat * typical_loss_ * static_cast<double>(left) / round);
            }
            return_to_best();
        }
        if constexpr (std::is_integral_v<Score>) {
            if (problem_.score(state()) != current_.score) {
                fail<std::logic_error>("forage: the gains of the moves do not add up to the change of score, or undo "
                                       "does not restore the state");
            }
        }
        current_.score = problem_.score(state());
        if (current_.beats(best_of_runs_)) {
            best_of_runs_ = std::move(current_);
        }
        return !budget_.stopped();
    }

private:
    static constexpr double first_round = 5;
    static constexpr double lengthening = 1.5;

    const StateOf<P>& state() const { return current_.state; }

    bool is_feasible() const {
        if constexpr (requires(P& changeable, StateOf<P>& any) { changeable.is_feasible(any); }) {
            static_assert(
                requires { problem_.is_feasible(state()); }, "declare `bool is_feasible(const State&) const`");
            return problem_.is_feasible(state());
        } else {
            return true;
        }
    }

    void list(std::size_t place) {
        if (is_listed_.at(place) == 0) {
            is_listed_[place] = 1;
            work_list_.push_back(place);
        }
    }

    void make(const Move& move, Score gain) {
        problem_.apply(current_.state, move);
        log_.push_back(move);
        gain_ += checked_score(gain);
        problem_.touched(state(), move, [this](auto place) { list(static_cast<std::size_t>(place)); });
    }

    void undo_trial(StateOf<P>& changed) const {
        for (auto move = log_.rbegin(); move != log_.rend(); ++move) {
            problem_.undo(changed, *move);
        }
    }

    /// Makes the best move of each listed place, until no place has one that gains.
    void climb() {
        while (!work_list_.empty() && budget_.allow_expansion()) {
            const std::size_t place = work_list_.front();
            work_list_.pop_front();
            is_listed_[place] = 0;
            std::optional<Move> chosen;
            Score most{};
            using Place = decltype(problem_.place_count());
            problem_.moves(state(), static_cast<Place>(place), [&](const Move& move, Score gain) {
                ++budget_.generated;
                if (checked_score(gain) > most) {
                    most = gain;
                    chosen = move;
                }
            });
            if (chosen) {
                make(*chosen, most);
                list(place);
            }
        }
    }

    void try_kick(double temperature) {
        if (budget_.allow_expansion()) {
            ++idle_kicks_;
            problem_.kick(state(), random_, [this](const Move& move, Score gain) { make(move, gain); });
            finish_trial(temperature);
        }
    }

    void finish_trial(double temperature) {
        climb();
        const bool is_now_feasible = is_feasible();
        if (is_now_feasible != current_.is_feasible ? is_now_feasible : gain_ >= 0 || accepts_loss(temperature)) {
            keep_trial(is_now_feasible);
        } else {
            undo_trial(current_.state);
        }
        log_.clear();
        gain_ = {};
    }

    /// The typical loss follows the median, which a few huge penalties do not move.
    bool accepts_loss(double temperature) {
        const double loss = -static_cast<double>(gain_);
        typical_loss_ = typical_loss_ == 0 ? loss : typical_loss_ * (loss > typical_loss_ ? 1.05 : 1 / 1.05);
        return temperature > 0 && loss < -temperature * __builtin_log(1 - random_.fraction());
    }

    void keep_trial(bool is_now_feasible) {
        const bool is_first_feasible = is_now_feasible && !current_.is_feasible;
        if (gain_ < 0 && !best_) {
            undo_trial(best_.emplace(current_).state);
        }
        const Score record = best_ ? best_->score : current_.score;
        current_.score += gain_;
        current_.is_feasible = is_now_feasible;
        if (std::is_floating_point_v<Score> && (is_first_feasible || current_.score > record)) {
            current_.score = problem_.score(state()); // Rounding in the gains must not pass for progress.
        }
        if (is_first_feasible || current_.score > record) {
            best_.reset();
            idle_kicks_ = 0;
        }
    }

    void return_to_best() {
        if (best_ && best_->score > current_.score) {
            current_ = std::move(*best_);
        }
        best_.reset();
    }

    const P& problem_;
    Budget& budget_;
    std::optional<Scored<P>>& best_of_runs_;
    Random random_;
    std::vector<char> is_listed_;
    std::deque<std::size_t> work_list_;
    Scored<P> current_;             ///< During a trial, its score is that from before.
    std::optional<Scored<P>> best_; ///< It is empty while the current state is the best.
    std::vector<Move> log_;
    Score gain_{};
    double typical_loss_ = 0;
    double idle_kicks_ = 0; ///< There were this many since the best state was found.
};

} // namespace forage::detail
