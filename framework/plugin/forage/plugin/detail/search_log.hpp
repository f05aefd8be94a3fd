#pragma once

#include <forage/observer.hpp>
#include <forage/plugin/scenery.hpp>

#include <map>
#include <span>
#include <string_view>

namespace forage::plugin::detail {

/// What `--replay` and `--explored` gather of one search: its events, as the tree that they build. A state has one node
/// for each way by which the search reached it and which the search kept. The recorder numbers the states.
class SearchLog {
public:
    static constexpr std::size_t most_expansions = 20'000;
    static constexpr std::size_t most_nodes = 1'000'000;   ///< while the search runs
    static constexpr std::size_t most_unexpanded = 60'000; ///< on the page
    static constexpr std::size_t most_path_states = 20'000;
    static constexpr std::size_t most_vertices = 10'000;
    static constexpr std::size_t most_edges = 200'000;
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::string_view plain_walk = "walk"; ///< the method of `Query::explore`

    /// Which of two ways to one state the algorithm keeps.
    enum class Keeps : std::uint8_t { first, cheapest, dearest, both };

    struct Method {
        std::string_view name{};
        Keeps keeps = Keeps::first;
        bool uses_heuristic = false;
        double weight = 1; ///< of the heuristic
    };

    /// A row and a column. This type holds every 64-bit integer exactly.
    using Point = std::array<long double, 2>;

    /// What the command printed.
    struct Answer {
        std::string ending{};
        bool is_solved = false;
        std::optional<double> cost{};
        std::uint64_t expanded = 0;
        std::string text{};
    };

    /// Steps count expansions from 1; a start is there at step 0.
    struct Node {
        std::uint32_t state = 0;
        std::uint32_t parent = none;
        double cost = 0;
        std::uint32_t entered = 0; ///< the step that put it in the frontier
        std::uint32_t left = none; ///< the step that took it out
        bool is_expanded = false;  ///< Otherwise it left because the search gave it up.
        bool is_backward = false;  ///< It belongs to the half of a search that starts at the goal.
        bool is_reopened = false;  ///< Its state had been expanded already.
    };

    /// A window on the scenery's terrain. Each sample stands for `stride` cells each way.
    struct Terrain {
        Point corner{};
        std::int64_t stride = 1;
        std::vector<std::string> rows{}; ///< A wall is `#`, and a digit is a shade.
    };

    /// The path that a search found, as far as there is room. An action is JSON here.
    struct Path {
        std::size_t length = 0;
        double cost = 0;
        std::vector<std::size_t> states{};
        std::vector<Waypoint> steps{}; ///< into each state
    };

    struct Vertex {
        std::string label;
        bool is_expanded = false;
        bool is_solution = false;
    };

    struct Edge {
        double cost = 0;
        bool is_solution = false;
    };

    using Describe = std::function<Waypoint(std::size_t state)>;
    using NameStep = std::function<std::string(std::size_t from, std::size_t to)>; ///< as JSON

    // A recorder calls these, in this order.
    void begin(Method its_method);
    void add_start(std::size_t state);
    void set_origin(forage::detail::Origin origin) { origin_ = origin; }
    void expand(std::size_t state);
    void generate(std::size_t state, double step_cost);
    void mark_goal(std::size_t state);
    /// Leaves only what the files show.
    void finish(std::uint64_t all_expansions, const Path& path, const Describe& describe, const NameStep& action);
    /// Makes this the one path, of `length` states in all. It joins the tree as far as labels and costs agree.
    void show_path(std::span<const Waypoint> path, std::size_t length);

    /// The worker calls this for each answer. The last one counts, and the texts add up.
    void add_answer(Answer latest);
    /// Removes what the answer does not bear out. Nothing is recorded afterwards.
    void close();

    [[nodiscard]] bool is_full() const { return is_full_; }
    [[nodiscard]] bool is_expanding_backward() const {
        return !expansions.empty() && nodes[expansions.back()].is_backward;
    }

    std::optional<Scenery> next_scenery; ///< Only the next search takes it, since its functions may not last.

    bool has_page = false;  ///< `--replay` is given.
    bool has_graph = false; ///< `--explored` is given.

    // The explored graph has these, by the recorder's numbers.
    std::map<std::size_t, Vertex> vertices;
    std::map<std::pair<std::size_t, std::size_t>, Edge> edges;
    std::string graph_limit; ///< the one that the search passed, if any

    // The page shows these.
    std::string algorithm;
    Answer answer;
    Scenery scenery;
    Method method;
    std::vector<Waypoint> states;          ///< Their costs and actions are the nodes'.
    std::vector<Node> nodes;               ///< A parent comes before its children.
    std::vector<std::string> actions;      ///< by node
    std::vector<std::uint32_t> expansions; ///< nodes, in order
    std::vector<std::uint32_t> ends;       ///< the last node of each path found
    std::vector<std::string> remarks;      ///< whole sentences on what is left out
    std::uint64_t expansion_count = 0;     ///< of the whole search
    std::optional<Point> goal;
    Terrain terrain;
    std::map<double, std::vector<Point>> targets; ///< by a node's cost

private:
    [[nodiscard]] std::uint32_t step() const { return static_cast<std::uint32_t>(expansions.size()); }
    [[nodiscard]] static bool is_same_cost(double one, double other);
    [[nodiscard]] bool is_better(double offered, double held) const;
    std::uint32_t& latest_node(std::size_t state, bool is_backward);
    std::uint32_t add(const Node& node);
    std::uint32_t add_root(std::size_t state);
    std::uint32_t take_from_frontier(std::size_t state);
    std::uint32_t take_from_branch(std::size_t state, std::size_t depth);
    void give_up(std::size_t first, std::size_t end);
    void keep_shown_nodes();
    void name_steps(const NameStep& action);
    void add_edge(std::size_t from, std::size_t to, double cost);
    void finish_graph(const Path& path, const Describe& describe);
    void sample_scenery();

    /// A node of the path that a tree search is on, with the range of its children.
    struct Frame {
        std::uint32_t node;
        std::size_t first_child;
        std::size_t end_of_children;
    };

    std::array<std::vector<std::uint32_t>, 2> latest_; // Each half of the search has a node for each state.
    std::vector<Frame> branch_;
    std::size_t tree_size_ = 0; // The nodes after these continue a path.
    std::size_t path_length_ = 0;
    std::optional<double> path_cost_; // by the search, unless the plugin gave the path
    std::size_t pass_start_ = 0;      // The nodes before this one belong to earlier passes.
    forage::detail::Origin origin_;
    bool is_full_ = false;
    bool is_running_ = false; // An exception leaves it so, with nodes that have no labels.
};

/// Returns the HTML file that plays these searches back, side by side.
std::string replay_page(std::string_view problem, std::span<const SearchLog> runs);

/// Tells by its extension whether a file of `--explored` is GraphML, and not DOT. Throws `InputError`.
bool is_graphml(std::string_view path);

/// Returns the explored graph as that file. `remark` says what it lacks, if anything.
std::string explored_graph(std::string_view path, const SearchLog& log, const std::string& remark);

} // namespace forage::plugin::detail
