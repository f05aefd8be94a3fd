#pragma once

// A state table numbers the states that a recorder hears of, and tells what people should see of each.

#include <forage/detail/state/hash.hpp>
#include <forage/detail/state/replay.hpp>
#include <forage/plugin/detail/search_log.hpp>
#include <forage/plugin/json_writer.hpp>

#include <optional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace forage::plugin::detail {

/// Whether `JsonWriter::value` takes this type. It has a case for each of that function's.
template <class T>
consteval bool is_json_value() {
    if constexpr (requires(JsonWriter& json, const T& value) { write_json(json, value); } || std::is_enum_v<T> ||
                  std::is_arithmetic_v<T> || forage::detail::Duration<T> ||
                  std::convertible_to<const T&, std::string_view>) {
        return true;
    } else if constexpr (Optional<T>) {
        return is_json_value<typename T::value_type>();
    } else if constexpr (requires(const T& value) { std::begin(value) != std::end(value); }) {
        return is_json_value<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return (is_json_value<std::remove_cvref_t<std::tuple_element_t<Index, T>>>() && ...);
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (forage::detail::PlainStruct<T>) {
        return is_json_value<forage::detail::FieldTypes<T>>();
    } else {
        return false;
    }
}

/// A cost in the units that people see.
template <class P>
long double shown_cost(const P& problem, CostOf<P> cost) {
    if constexpr (requires { problem.shown_cost(cost); }) {
        return problem.shown_cost(cost);
    } else if constexpr (forage::detail::Quantity<CostOf<P>>) {
        return static_cast<long double>(forage::detail::magnitude(cost));
    } else {
        return 0; // Only `shown_cost` can turn such a cost into one number.
    }
}

/// Returns the cost of the best step between two states, and its action as JSON if it names one that JSON can hold.
template <class P>
[[gnu::cold, gnu::noinline]] Waypoint step_between(const P& problem, const StateOf<P>& from, const StateOf<P>& to,
                                                   bool is_maximizing) {
    Waypoint shown;
    if constexpr (forage::detail::StateHasEquality<P>) {
        const auto name = [&]<class Action>(const auto& /*next*/, [[maybe_unused]] const Action& action) {
            shown.action.clear();
            if constexpr (!std::is_same_v<Action, forage::detail::NoAction> && is_json_value<Action>()) {
                JsonWriter{shown.action}.value(action);
            }
        };
        const auto cost = forage::detail::cheapest_step(problem, from, to, name, is_maximizing);
        shown.cost = static_cast<double>(shown_cost(problem, cost.value_or(CostOf<P>{})));
    }
    return shown;
}

template <class P>
class StateTable {
    using State = StateOf<P>;

public:
    explicit StateTable(const P& problem) : problem_{&problem} {}

    [[nodiscard]] const State& operator[](std::size_t number) const { return states_[number]; }

    [[gnu::cold, gnu::noinline]] std::size_t find_or_add(const State& state) {
        if constexpr (forage::detail::StateHasEquality<P>) {
            // Unlike `equal_range`, this does not walk to the end of a long run of equal hashes.
            const std::uint64_t hash = hash_of(state);
            for (auto known = numbers_.find(hash); known != numbers_.end() && known->first == hash; ++known) {
                if (states_[known->second] == state) {
                    return known->second;
                }
            }
        }
        return add(state);
    }

    /// A tree's successors are new, so those that have no hash need not be compared with every state.
    std::size_t add_generated(const State& state) { return has_hash ? find_or_add(state) : add(state); }

    [[nodiscard, gnu::cold, gnu::noinline]] Waypoint details(std::size_t number,
                                                             [[maybe_unused]] bool with_heuristic) const {
        [[maybe_unused]] const State& state = states_[number];
        Waypoint shown;
        if constexpr (requires { problem_->describe(state); }) {
            shown.label = std::string{problem_->describe(state)};
        } else if constexpr (std::convertible_to<const State&, std::string_view>) {
            shown.label = std::string_view{state};
        } else if constexpr (is_json_value<State>()) {
            JsonWriter{shown.label}.value(state);
        } else {
            shown.label = std::to_string(number);
        }
        if constexpr (InformedProblem<P>) {
            if (with_heuristic) {
                const auto estimate = forage::detail::estimate(*problem_, state);
                if (!forage::detail::is_dead_end(estimate)) {
                    shown.heuristic = static_cast<double>(shown_cost(*problem_, estimate));
                }
            }
        }
        if constexpr (requires { problem_->map_position(state); }) {
            const auto [row, col] = problem_->map_position(state);
            shown.position = SearchLog::Point{static_cast<long double>(row), static_cast<long double>(col)};
        }
        return shown;
    }

private:
    [[gnu::cold, gnu::noinline]] std::size_t add(const State& state) {
        states_.push_back(state); // First, so that no number leads to a state for which there was no memory.
        numbers_.emplace(hash_of(state), states_.size() - 1);
        return states_.size() - 1;
    }

    static constexpr bool has_hash =
        !forage::detail::IsTree<P> || forage::detail::HasConstHash<P> || forage::detail::HasStdHash<State>;

    [[nodiscard]] std::uint64_t hash_of(const State& state) const {
        using namespace forage::detail;
        if constexpr (IsDense<P> && HasConstIndex<P>) {
            return static_cast<std::uint64_t>(problem_->index(state));
        } else if constexpr (has_hash) {
            return hash_state(*problem_, state);
        } else {
            return 0; // A tree's states need not be hashable, and there are few enough to compare.
        }
    }

    const P* problem_;
    std::unordered_multimap<std::uint64_t, std::size_t> numbers_;
    std::vector<State> states_;
};

} // namespace forage::plugin::detail
