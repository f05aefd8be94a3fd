#pragma once

// A recorder numbers the states in a search's events, and passes them on to the log of `--explored` and `--replay`.

#include <forage/detail/state/hash.hpp>
#include <forage/plugin/detail/search_log.hpp>
#include <forage/plugin/detail/shown.hpp>

#include <stdexcept>
#include <unordered_map>

namespace forage::plugin::detail {

template <class P>
class Recorder;

/// The one observer of all searches that a query runs, so that no algorithm is compiled twice. While its recorder is
/// not listening, it costs a predictable branch.
template <class P>
struct Watcher {
    Recorder<P>* recorder;

    [[nodiscard]] bool is_active() const { return recorder->is_listening_; }

    [[gnu::always_inline]] void on_expand(const StateOf<P>& state) const {
        if (is_active()) [[unlikely]] {
            recorder->expand(state);
        }
    }

    [[gnu::always_inline]] void on_generate(const StateOf<P>& from, const StateOf<P>& to, CostOf<P> step) const {
        if (is_active()) [[unlikely]] {
            recorder->generate(from, to, step);
        }
    }

    [[gnu::always_inline]] void on_origin(forage::detail::Origin origin) const {
        if (recorder->log_ != nullptr) [[unlikely]] {
            recorder->log_->set_origin(origin);
        }
    }
};

/// A recorder listens to one search. Without a log it only passes expanded states on.
template <class P>
class Recorder {
    using State = StateOf<P>;
    using Cost = CostOf<P>;

public:
    [[gnu::noinline]] Recorder(const P& problem, SearchLog* log, SearchLog::Method method,
                               const std::function<void(const State&)>& on_expand)
        : problem_{&problem}, log_{log}, on_expand_{on_expand}, is_listening_{log != nullptr || on_expand} {
        if (log != nullptr) {
            begin(method);
        }
    }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    [[gnu::noinline]] ~Recorder() = default;

    [[nodiscard]] Watcher<P> watcher() { return {this}; }

    void mark_goal(const State& goal) {
        if (has_room()) {
            log_->mark_goal(number_of(goal));
        }
    }

    /// Ends the log. The path's states are kept, even if they came too late.
    [[gnu::cold, gnu::noinline]] void finish(const std::vector<State>& path, Cost cost, const Stats& stats) {
        const auto details = [&](std::size_t state) {
            return shown_state(*problem_, states_[state], state, log_->method.uses_heuristic);
        };
        const auto step = [&](const State& from, const State& to) {
            return step_between(*problem_, from, to, log_->method.keeps == SearchLog::Keeps::dearest);
        };
        if constexpr (requires { problem_->map_position(problem_->goal()); }) {
            log_->goal = details(number_of(problem_->goal())).position;
        }
        // The table may hold a twin of a state, whose steps differ from those that the path took.
        SearchLog::Path way{.length = path.size(), .cost = shown(cost)};
        for (std::size_t place = 0; place < std::min(path.size(), SearchLog::most_path_states); ++place) {
            way.states.push_back(number_of(path[place]));
            way.steps.push_back(place > 0 ? step(path[place - 1], path[place]) : Waypoint{});
        }
        log_->finish(stats.expanded, way, details,
                     [&](std::size_t from, std::size_t to) { return step(states_[from], states_[to]).action; });
    }

private:
    friend Watcher<P>;

    // A small state goes by value: taking its address would keep it out of the registers.
    using Passed = std::conditional_t<std::is_trivially_copyable_v<State> && sizeof(State) <= 32, State, const State&>;

    static constexpr bool has_hash =
        !forage::detail::IsTree<P> || forage::detail::HasConstHash<P> || forage::detail::HasStdHash<State>;

    [[gnu::cold, gnu::noinline]] void begin(SearchLog::Method method) {
        if (!forage::detail::StateHasEquality<P>) {
            throw std::runtime_error{"--explored and --replay need states that can be compared with =="};
        }
        method.keeps = forage::detail::IsTree<P> ? SearchLog::Keeps::both : method.keeps;
        log_->begin(method);
        forage::detail::for_each_start(*problem_, [this](const State& start, Cost /*cost*/) {
            if (has_room()) {
                log_->add_start(number_of_new(start));
            }
        });
    }

    [[gnu::cold, gnu::noinline]] void expand(Passed state) {
        if (on_expand_) {
            on_expand_(state);
        }
        if (has_room()) {
            log_->expand(number_of(state));
        }
        is_listening_ = on_expand_ || has_room();
    }

    [[gnu::cold, gnu::noinline]] void generate(Passed from, Passed to, Cost step) {
        if (has_room()) {
            log_->generate(number_of_new(log_->is_expanding_backward() ? from : to), shown(step));
        }
    }

    [[gnu::cold, gnu::noinline]] std::size_t number_of(const State& state, [[maybe_unused]] bool may_be_known = true) {
        const std::uint64_t hash = hash_of(state);
        if constexpr (forage::detail::StateHasEquality<P>) {
            // Unlike `equal_range`, this does not walk to the end of a long run of equal hashes.
            for (auto known = numbers_.find(hash); may_be_known && known != numbers_.end() && known->first == hash;
                 ++known) {
                if (states_[known->second] == state) {
                    return known->second;
                }
            }
        }
        states_.push_back(state); // First, so that no number leads to a state for which there was no memory.
        return numbers_.emplace(hash, states_.size() - 1)->second;
    }

    /// A tree's successors are new, so those that have no hash need not be compared with every state.
    std::size_t number_of_new(const State& state) { return number_of(state, has_hash); }

    [[nodiscard]] std::uint64_t hash_of(const State& state) const {
        if constexpr (forage::detail::IsDense<P> && forage::detail::HasConstIndex<P>) {
            return static_cast<std::uint64_t>(problem_->index(state));
        } else if constexpr (has_hash) {
            return forage::detail::hash_state(*problem_, state);
        } else {
            return 0; // A tree's states need not be hashable, and there are few enough to compare.
        }
    }

    [[nodiscard]] bool has_room() const { return log_ != nullptr && !log_->is_full(); }
    [[nodiscard]] double shown(Cost cost) const { return static_cast<double>(shown_cost(*problem_, cost)); }

    const P* problem_;
    SearchLog* log_;
    std::function<void(const State&)> on_expand_;
    bool is_listening_;
    std::vector<State> states_;
    std::unordered_multimap<std::uint64_t, std::size_t> numbers_; ///< by hash
};

} // namespace forage::plugin::detail
