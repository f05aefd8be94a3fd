#pragma once

#include <forage/result.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace forage::plugin::detail {

/// What `--explored` gathers and writes. States are numbered as they are added.
class ExploredGraph {
public:
    static constexpr std::size_t most_states = 10'000;
    static constexpr std::size_t most_steps = 200'000;

    enum class Format : std::uint8_t { dot, graphml };

    struct State {
        std::string label;
        std::optional<std::size_t> parent{};
        bool is_expanded = false;
        bool is_solution = false;
    };

    struct Step {
        double cost = 0;
        bool is_solution = false;
    };

    /// By the extension. Throws `InputError`.
    static Format format_of(std::string_view path);

    void add_state(std::string_view label);
    void add_step(std::size_t from, std::size_t to, double cost, bool is_solution);
    void mark_expanded(std::size_t state) { states_[state].is_expanded = true; }
    void mark_solution(std::size_t state) { states_[state].is_solution = true; }
    /// Marks a goal, and the steps by which it was first reached.
    void mark_way_to(std::size_t goal);

    struct File {
        std::string content;
        std::string remark; ///< on what it lacks, if anything
    };

    [[nodiscard]] File as_file(Format format, Status ending) const;

    bool is_cut_short = false; ///< the search saw more than there is room for

private:
    std::vector<State> states_;
    std::map<std::pair<std::size_t, std::size_t>, Step> steps_;
};

} // namespace forage::plugin::detail
