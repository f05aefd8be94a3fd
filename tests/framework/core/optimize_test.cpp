#include "problems.hpp"
#include "random_graph.hpp"

#include <forage/forage.hpp>

#include <chrono>
#include <cmath>
#include <functional>
#include <optional>
#include <string>

namespace {

struct Sack {
    using State = std::pair<int, int>; // They are the next item and the room that is left.
    std::vector<int> weights, values;
    int room;

    Sack(unsigned seed, int items, int heaviest) : room(items * heaviest / 5) {
        std::mt19937 random(seed);
        for (int item = 0; item < items; ++item) {
            weights.push_back(static_cast<int>(random() % heaviest));
            values.push_back(static_cast<int>(random() % 60) - 10);
        }
    }

    State start() const { return {0, room}; }
    bool is_goal(State at) const { return at.first == std::ssize(weights); }
    int heuristic(State at) const { return 50 * (static_cast<int>(weights.size()) - at.first); }

    void successors(State at, auto&& emit) const {
        emit({at.first + 1, at.second}, 0);
        if (weights[at.first] <= at.second) {
            emit({at.first + 1, at.second - weights[at.first]}, values[at.first]);
        }
    }

    int most_by_table() const {
        std::vector<int> most(room + 1);
        for (std::size_t item = 0; item < weights.size(); ++item) {
            for (int left = room; left >= weights[item]; --left) {
                most[left] = std::max(most[left], most[left - weights[item]] + values[item]);
            }
        }
        return most[room];
    }
};

struct SackWithRule : Sack {
    using Sack::Sack;
    int dominance_key(State at) const { return at.first; }
    bool dominates(State one, State other) const { return one.second >= other.second; }
};

struct SackWithResource : Sack {
    using Sack::Sack;
    int dominance_key(State at) const { return at.first; }
    int resource(State at) const { return -at.second; }
};

struct Lap {
    int place, steps;
    bool operator==(const Lap& other) const { return place == other.place; }
};

struct ChainWithKnownPath {
    using State = int;
    std::vector<int> path;

    int start() const { return 0; }
    bool is_goal(int n) const { return n >= 4; }
    std::vector<int> known_path() const { return path; }
    void successors(int n, auto&& emit) const {
        emit(n + 1, 2);
        emit(n + 2, 3);
    }
};

/// Bellman and Ford's search, with no steps from the target. It gives nothing if a cycle gains.
std::optional<long> most_gain(const RandomGraph& graph, const auto& gain_of) {
    std::vector<long> most(graph.size, -unreachable);
    most[graph.source] = 0;
    for (int round = 0; round <= graph.size; ++round) {
        const std::vector<long> before = most;
        for (const Arc& arc : graph.arcs) {
            if (arc.from != graph.target && most[arc.from] != -unreachable) {
                most[arc.to] = std::max(most[arc.to], most[arc.from] + gain_of(arc));
            }
        }
        if (most == before) {
            return most[graph.target];
        }
    }
    return std::nullopt;
}

/// A state is a node and the fuel left, and an arc burns some of it.
auto with_fuel(const RandomGraph& graph, int fuel) {
    using State = std::pair<int, int>;
    const auto drive = [&graph](State at, auto&& emit) {
        for (const Arc& arc : graph.leaving[at.first]) {
            if (const int left = at.second - ((arc.from + arc.to) % 4); left >= 0) {
                emit({arc.to, left}, arc.cost);
            }
        }
    };
    return forage::make_problem<long>(drive, State{graph.source, fuel},
                                      [&graph](State at) { return at.first == graph.target; });
}

} // namespace

TEST_CASE("minimize proves the least cost, through cycles and with inconsistent heuristics") {
    for (const RandomGraph& graph : small_graphs()) {
        const auto best = forage::minimize(GraphProblem<>{graph});
        check_cheapest(graph, best);
        CHECK(best.is_optimal == static_cast<bool>(best));
        CHECK(best.bound == graph.least_cost());
    }
    const RandomGraph wide(1, 6000, 30'000, 50);
    check_cheapest(wide, forage::minimize(GraphProblem<>{wide}));
    CHECK(forage::minimize(Chain{20'000}).path.size() == 20'001);
    CHECK(forage::minimize(Queens{7}).cost == 7);
    CHECK(forage::minimize(Queens{3}).status == forage::Status::no_solution);
}

TEST_CASE("maximize agrees with a table, and its bound holds wherever it is stopped") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const SackWithRule packing(seed, static_cast<int>(seed), 300);
        const int most = packing.most_by_table();
        std::vector<int> costs;
        const auto best = forage::maximize(packing, [&](const auto& better) {
            CHECK((costs.empty() || better.cost > costs.back()));
            CHECK(better.bound >= most);
            costs.push_back(better.cost);
        });
        CHECK((best.is_optimal && best.cost == most && costs.back() == most && best.path.size() == seed + 1));
        CHECK(forage::maximize(packing, [](const auto&) { return false; }).cost == costs.front());

        const auto cut = forage::maximize(packing, {.max_expansions = best.stats.expanded * (seed % 8) / 8});
        CHECK((cut.bound >= most && (!cut || cut.cost <= most)));
        CHECK(cut.status == (cut.path.empty() ? forage::Status::limit_reached : forage::Status::solved));
    }
}

TEST_CASE("an optimisation keeps its path at a limit or a stop request") {
    const SackWithRule packing(1, 80, 100'000);
    const auto cramped = forage::maximize(packing, {.max_memory = 80'000});
    CHECK((cramped && !cramped.is_optimal && cramped.limit == forage::Limit::memory));
    CHECK(cramped.stats.peak_memory <= 80'000);

    std::stop_source stop;
    const auto stopped =
        forage::maximize(packing, [&](const auto&) { stop.request_stop(); }, {.stop = stop.get_token()});
    CHECK((stopped && !stopped.is_optimal));
    CHECK(forage::maximize(packing, {.stop = stop.get_token()}).status == forage::Status::cancelled);
}

TEST_CASE("only maximize takes losses, and nothing takes a cost that is no number") {
    const auto steps = [](const std::string& word, auto&& emit) {
        emit(word + "a", -2.5, 'a');
        emit(word + "b", word == "x" ? std::nan("") : -1.5, 'b');
    };
    const auto spell = [&](const char* start) {
        return forage::make_problem<double>(steps, start, [](const std::string& word) { return word.size() == 3; });
    };
    const auto best = forage::maximize(spell(""));
    CHECK(best.cost == -4.5);
    CHECK(forage::actions<char>(spell(""), best) == std::vector{'b', 'b', 'b'});
    CHECK(forage::maximize(spell(""), {.max_expansions = 2}).bound == forage::infinity<double>);
    CHECK_THROWS_AS((void)forage::maximize(spell("x")), std::domain_error);
    CHECK_THROWS_AS((void)forage::minimize(spell("")), std::domain_error);

    using std::chrono::minutes;
    const auto hops = [](int n) { return std::array{std::pair{n + 1, minutes{2}}, std::pair{n + 2, minutes{3}}}; };
    CHECK(forage::minimize(forage::make_problem(hops, 0, [](int n) { return n >= 5; })).bound == minutes{8});
}

TEST_CASE("dominance saves work and changes no answer") {
    std::uint64_t plain_work = 0;
    std::uint64_t pruned_work = 0;
    for (const RandomGraph& graph : small_graphs()) {
        const auto plain = with_fuel(graph, graph.size / 2);
        const auto pruned =
            plain.with_dominance([](const auto& at) { return at.first; },
                                 [](const auto& one, const auto& other) { return one.second >= other.second; });
        const auto cheapest = forage::dijkstra(plain);
        const auto found = forage::dijkstra(pruned);
        const auto best = forage::minimize(pruned);
        CHECK((found.status == cheapest.status && found.cost == cheapest.cost));
        CHECK((best.status == cheapest.status && best.cost == cheapest.cost));
        CHECK(forage::count_goals(pruned).goals == forage::count_goals(plain).goals);
        const auto guess = [&](const auto& at) { return graph.estimates[at.first]; };
        CHECK(forage::astar(pruned.with_heuristic(guess)).cost == cheapest.cost);
        CHECK(forage::bfs(pruned).path.size() == forage::bfs(plain).path.size());
        CHECK(forage::reach_all(pruned).size() == forage::reach_all(plain).size());
        plain_work += cheapest.stats.expanded;
        pruned_work += found.stats.expanded;
    }
    CHECK(pruned_work < plain_work * 3 / 4);
}

TEST_CASE("maximize agrees with Bellman and Ford, and names each cycle that gains") {
    int refused = 0;
    for (const RandomGraph& graph : small_graphs()) {
        for (const long bonus : {0, 1}) {
            const auto gain_of = [&](const Arc& arc) { return bonus + (7 * (arc.from % 5 - arc.to % 5)) - arc.cost; };
            const auto steps = [&](int node, auto&& emit) {
                for (const Arc& arc : graph.leaving[node]) {
                    emit(arc.to, gain_of(arc));
                }
            };
            const auto walk = forage::make_problem<long>(steps, graph.source, [&](int n) { return n == graph.target; });
            if (const auto most = most_gain(graph, gain_of)) {
                const auto best = forage::maximize(walk);
                CHECK((best ? best.cost : -unreachable) == *most);
            } else {
                ++refused;
                CHECK_THROWS_WITH_AS((void)forage::maximize(walk), doctest::Contains("cycle"), std::domain_error);
            }
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("maximize forgives rounding, but not a heuristic that is too low") {
    const auto steps = [](int n, auto&& emit) {
        emit((n + 1) % 3, std::array{0.1, 0.2, -0.3}[n]); // Their sum is just above zero.
        emit(3, n == 2 ? 1.0 : 0.0);
    };
    const auto ring = forage::make_problem<double>(steps, 0, [](int n) { return n == 3; });
    const auto guided = [&](double at_one) {
        return ring.with_heuristic([=](int n) { return std::array{1.3, at_one, 1.0}[n]; });
    };
    for (const auto& best : {forage::maximize(ring, {.max_expansions = 1000}), forage::maximize(guided(1.2))}) {
        CHECK(best.is_optimal);
        CHECK(best.cost == doctest::Approx(1.3));
    }
    CHECK_THROWS_WITH_AS((void)forage::maximize(guided(0.5)), doctest::Contains("heuristic"), std::domain_error);
}

TEST_CASE("a state at many depths is expanded only a few times") {
    constexpr int nights = 3000;
    const auto pleasure = [](int night) { return 1 + (night * 7 % 9); };
    const auto decide = [&](int night, auto&& emit) {
        emit(night + 1, 2);
        emit(night + 2, pleasure(night));
    };
    std::vector<int> most(nights + 2);
    for (int night = nights - 1; night >= 0; --night) {
        most[night] = std::max(most[night + 1] + 2, most[night + 2] + pleasure(night));
    }
    const auto season = forage::make_problem(decide, 0, [](int night) { return night >= nights; });
    CHECK(forage::maximize(season, {.max_expansions = 6 * nights}).bound == most[0]);
    CHECK(forage::minimize(season, {.max_expansions = 6 * nights}).bound == forage::dijkstra(season).cost);

    const RandomGraph roads(2, nights, 4 * nights, 50);
    const auto drive = [&](int node, auto&& emit) {
        for (const Arc& arc : roads.leaving[node]) {
            emit(arc.to, -arc.cost);
        }
    };
    const auto losses = forage::make_problem<long>(drive, roads.source, [](int /*node*/) { return false; });
    CHECK(forage::maximize(losses, {.max_expansions = 5 * nights / 2}).status == forage::Status::no_solution);
}

TEST_CASE("crowded fronts lose no answer, and a rule of one number prunes as its resource does") {
    SackWithResource sack(3, 32, 2000);
    std::ranges::transform(sack.weights, sack.values.begin(), [](int weight) { return weight / 41; });
    SackWithRule ruled(0, 0, 1);
    static_cast<Sack&>(ruled) = sack;
    const auto by_resource = forage::maximize(sack);
    const auto by_rule = forage::maximize(ruled);
    CHECK((by_resource.cost == sack.most_by_table() && by_rule.cost == by_resource.cost));
    CHECK(by_rule.stats.expanded == by_resource.stats.expanded);
}

TEST_CASE("a front keeps just the labels that no other dominates") {
    using Objective = forage::detail::Maximum<SackWithResource>;
    const SackWithResource sack(0, 0, 1);
    forage::detail::MemoryAccount memory(std::nullopt);
    forage::detail::LabelTable<SackWithResource, Objective> fronts(sack, memory);
    std::mt19937 random(1);
    std::vector<int> most(3000, -1); // The index is the room.
    for (int count = 0; count < 6000; ++count) {
        const int room = static_cast<int>(random() % most.size());
        const int value = 3000 - room + static_cast<int>(random() % 5) + (count % 1000 == 999 ? 200 : 0);
        fronts.admit({value, 0, {}, decltype(fronts)::hash_of(sack, {0, room})}, {0, room});
        most[room] = std::max(most[room], value);
    }
    std::vector<int> kept(most.size(), -1);
    for (const auto& label : fronts.labels) {
        kept[label.state.second] += label.is_closed() ? 0 : label.cost + 1;
    }
    for (int room = 2999, best = -1; room >= 0; --room) {
        const int value = std::exchange(most[room], most[room] > best ? most[room] : -1);
        best = std::max(best, value);
    }
    CHECK((kept == most));
}

TEST_CASE("a rule that drops nothing still merges equal states, and is asked a bounded number of times") {
    long calls = 0;
    const auto steps = [](const std::vector<int>& at, auto&& emit) {
        for (int step = 0; step < 12; ++step) {
            emit({at[0] + 1, at[1] + (step * step * step)}, (at[1] + step) % 7);
        }
    };
    const auto plain = forage::make_problem(steps, std::vector{0, 0}, [](const auto& at) { return at[0] == 5; });
    const auto equal = [&](const auto& one, const auto& other) { return ++calls, one == other; };
    const auto alone = forage::maximize(plain);
    const auto ruled = forage::maximize(plain.with_dominance([](const auto& at) { return at[0]; }, equal));
    CHECK(ruled.cost == alone.cost);
    CHECK(ruled.stats.expanded < 2 * alone.stats.expanded);
    CHECK(calls < 40 * static_cast<long>(ruled.stats.generated));
}

TEST_CASE("an optimisation keeps its states packed") {
    const auto flip = [](const std::vector<int>& bits, auto&& emit) {
        for (const int bit : {0, 1}) {
            std::vector<int> next = bits;
            next[++next[0]] = bit;
            emit(next, bit);
        }
    };
    const auto best = forage::maximize(
        forage::make_problem(flip, std::vector<int>(500), [](const auto& bits) { return bits[0] == 11; }));
    CHECK((best.cost == 11 && best.path.back()[11] == 1));
    CHECK(best.stats.peak_memory < 500 * best.stats.stored); // A state owns 2,000 bytes.
}

TEST_CASE("an == that ignores a field is named, where it would keep an optimisation going for ever") {
    const auto run = [](Lap at) { return std::array{Lap{(at.place + 1) % 50, at.steps + 1}}; };
    const auto track = forage::make_problem(run, Lap{}, [](Lap /*at*/) { return false; });
    CHECK_THROWS_AS((void)forage::minimize(track, {.max_expansions = 10'000}), std::logic_error);
}

TEST_CASE("a known path is the first one to beat") {
    const ChainWithKnownPath chain{{0, 1, 2, 4}};
    const auto unsearched = forage::minimize(chain, {.max_expansions = 0});
    CHECK((unsearched && !unsearched.is_optimal && unsearched.path == chain.path && unsearched.cost == 7));
    CHECK(forage::minimize(chain).path == std::vector{0, 2, 4});
    CHECK(forage::minimize(ChainWithKnownPath{}).cost == 6);
    for (const auto& path : {std::vector{1, 2, 4}, {0, 3, 4}, {0, 2}, {0, 2, 4, 5}}) {
        CHECK_THROWS_AS((void)forage::minimize(ChainWithKnownPath{path}), std::invalid_argument);
    }
}

TEST_CASE("actions are those that the search took") {
    const auto offer = [](int n, auto&& emit) {
        emit(n + 1, 0, 'l');
        emit(n + 1, 10, 't');
    };
    const auto gift = forage::make_problem(offer, 0, [](int n) { return n == 1; });
    CHECK(forage::actions<char>(gift, forage::maximize(gift)) == std::vector{'t'});
    CHECK(forage::actions<char>(gift, forage::minimize(gift)) == std::vector{'l'});
    CHECK(forage::actions<char>(gift, forage::dijkstra(gift)) == std::vector{'l'});
    CHECK(forage::actions<char>(gift, forage::maximize(gift).path) == std::vector{'l'});
}
