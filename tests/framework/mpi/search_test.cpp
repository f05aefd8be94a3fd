#include "../core/problems.hpp"
#include "../core/random_graph.hpp"

#include <forage/bfs.hpp>
#include <forage/mpi.hpp>

#include <chrono>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>

using forage::Limit;
using forage::Status;
using forage::detail::Bytes;
using forage::detail::Method;

namespace {

int world_rank() {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

struct NeighbourlyGraphProblem : GraphProblem<> {
    int owner_key(State node) const { return node / 8; }
};

/// Holds messages back for many waves, hands them over in any order, refuses sends, and dozes off.
class UnsteadyTransport final : public forage::detail::Transport {
public:
    UnsteadyTransport(MPI_Comm communicator, unsigned seed, unsigned wave_lag = 1)
        : real_(communicator), random_(seed), wave_lag_(wave_lag) {}

    int rank() const override { return real_.rank(); }
    int ranks() const override { return real_.ranks(); }
    bool try_send(int to, Bytes& message) override { return !one_in(3) && real_.try_send(to, message); }
    bool has_gathered() override { return !one_in(4) && real_.has_gathered() && one_in(wave_lag_); }
    void broadcast(int from, Bytes& message) override { real_.broadcast(from, message); }

    void begin_gather(std::span<const std::byte> mine, std::span<std::byte> all) override {
        if (one_in(40)) {
            std::this_thread::sleep_for(std::chrono::microseconds{200});
        }
        real_.begin_gather(mine, all);
    }

    std::optional<int> try_receive(Bytes& message) override {
        if (const auto from = real_.try_receive(message)) {
            held_.emplace_back(*from, message);
        }
        if (held_.empty() || !one_in(20)) {
            return std::nullopt;
        }
        std::swap(held_[random_() % held_.size()], held_.back());
        const int from = held_.back().first;
        message = held_.back().second;
        held_.pop_back();
        return from;
    }

private:
    bool one_in(unsigned chances) { return random_() % chances == 0; }

    forage::detail::MpiTransport real_;
    std::mt19937 random_;
    unsigned wave_lag_;
    std::vector<std::pair<int, Bytes>> held_;
};

struct Spelling {
    using State = std::string;

    State start() const { return ""; }
    bool is_goal(const State& word) const { return word == "abbabaabba"; }
    std::array<State, 2> successors(const State& word) const { return {word + 'a', word + 'b'}; }

    void serialize(const State& word, std::vector<std::byte>& bytes) const {
        const auto letters = std::as_bytes(std::span(word));
        bytes.assign(letters.begin(), letters.end());
    }
    State deserialize(std::span<const std::byte> bytes) const {
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
};

/// It is endless but for its dominance, and its states travel packed.
struct Laps {
    using State = std::pair<std::string, std::vector<int>>;
    std::size_t goal_length;

    State start() const { return {"", {0}}; }
    bool is_goal(const State& at) const { return at.first.size() == goal_length; }
    void successors(const State& at, auto&& emit) const {
        emit({std::string((at.first.size() + 1) % 40, 'a'), {at.second[0] + 1}}, 3);
        emit({std::string((at.first.size() + 2) % 40, 'a'), {at.second[0] + 5}}, 4);
    }
    const std::string& dominance_key(const State& at) const { return at.first; }
    int resource(const State& at) const { return at.second[0]; }
};

struct Pointing {
    using State = std::vector<const char*>;
};

/// The numbers from 1 as a binary tree.
struct Doubling {
    using State = long;
    long target = -1;
    int throws_on_rank = -1;

    State start() const { return 1; }
    bool is_goal(State number) const { return number == target; }
    void successors(State number, auto&& emit) const {
        if (number > 500 && world_rank() == throws_on_rank) {
            throw std::range_error("the problem's own");
        }
        emit(2 * number);
        emit((2 * number) + 1);
    }
};

} // namespace

TEST_CASE("random graphs cost the same on 1 to 6 ranks, however late the messages") {
    // The six ranks split into teams of 1 and 5, of 2 and 4, of 3 and 3, and of 6.
    for (const int first_team : {1, 2, 3, 6}) {
        MPI_Comm team = MPI_COMM_NULL;
        MPI_Comm_split(MPI_COMM_WORLD, world_rank() < first_team ? 0 : 1, 0, &team);
        {
            UnsteadyTransport transport(team, (10 * first_team) + world_rank());
            const auto search = [&](const auto& problem, Method method) {
                return forage::detail::distributed_search(problem, method, transport, {});
            };
            for (int round = 0; round < 60; ++round) {
                const int size = 1 + (round * round % 150);
                const RandomGraph graph((100 * first_team) + round, size, size * (1 + (round % 4)),
                                        round % 3 == 0 ? 999 : 3);
                check_cheapest(graph, search(DenseGraphProblem{{graph}}, Method::astar));
                check_cheapest(graph,
                               search(GraphProblem<double>{graph}, round % 2 == 0 ? Method::astar : Method::dijkstra));
                check_cheapest(graph, search(NeighbourlyGraphProblem{{graph}}, Method::astar));
                check_fewest_steps(graph, search(DenseGraphProblem{{graph}}, Method::bfs));
            }
        }
        MPI_Comm_free(&team);
    }
}

TEST_CASE("a rank that is late to see a search end takes no message of the next") {
    UnsteadyTransport transport(MPI_COMM_WORLD, world_rank(), world_rank() == 0 ? 1 : 20);
    for (std::uint64_t expansions = 6; expansions < 30; ++expansions) {
        const auto cut_short =
            forage::detail::distributed_search(Doubling{}, Method::bfs, transport, {.max_expansions = expansions});
        CHECK(cut_short.limit == Limit::expansions);
    }
}

TEST_CASE("states that are not trivially copyable travel as the problem says") {
    const auto result = forage::mpi::bfs(Spelling{}, MPI_COMM_WORLD);
    CHECK(result.cost == 10);
    CHECK(result.path.at(3) == "abb");
    CHECK(!forage::detail::StatesCanTravel<Pointing>);

    struct Named {
        int number;
        std::array<std::string_view, 2> names;
    };
    CHECK(forage::detail::holds_an_address<Named>());
    CHECK(forage::detail::holds_an_address<std::pair<int, const char*>>());
    CHECK(!forage::detail::holds_an_address<std::pair<int, std::array<char, 3>>>());
}

TEST_CASE("packed states travel with no code of the user's, and dominance holds among ranks") {
    const auto route = forage::mpi::dijkstra(Laps{9}, MPI_COMM_WORLD);
    CHECK((route.cost == 19 && route.path.back().second == std::vector{21}));
    CHECK(forage::mpi::bfs(Laps{99}, MPI_COMM_WORLD, {.max_expansions = 100'000}).status ==
          forage::Status::no_solution);
}

TEST_CASE("a communicator that cannot hold one search is refused") {
    CHECK_THROWS_AS((void)forage::mpi::bfs(Doubling{9}, MPI_COMM_NULL), std::invalid_argument);
    MPI_Comm half = MPI_COMM_NULL;
    MPI_Comm between = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, world_rank() % 2, 0, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - (world_rank() % 2), 0, &between);
    CHECK_THROWS_AS((void)forage::mpi::bfs(Doubling{9}, between), std::invalid_argument);
    CHECK(forage::mpi::bfs(Doubling{9}, half).cost == 3);
    MPI_Comm_free(&between);
    MPI_Comm_free(&half);
}

TEST_CASE("a long broadcast arrives whole") {
    Bytes sent((std::size_t{4} << 20U) + 3);
    for (std::size_t at = 0; at < sent.size(); at += 1021) {
        sent[at] = static_cast<std::byte>(at);
    }
    sent.back() = std::byte{1};
    Bytes message = world_rank() == 1 ? sent : Bytes{};
    forage::detail::MpiTransport{MPI_COMM_WORLD}.broadcast(1, message);
    CHECK((message == sent));
}

TEST_CASE("ranks together finish under a memory limit that stops one process") {
    const Doubling far{(1 << 18) - 1};
    const forage::Options small{.max_memory = 5 << 20};
    CHECK(forage::bfs(far, small).limit == Limit::memory);
    const auto result = forage::mpi::bfs(far, MPI_COMM_WORLD, {.max_memory = 5 << 20});
    CHECK(result.cost == 17);
    CHECK(std::ranges::max(result.stored_per_rank) < result.stats.stored / 5);
}

TEST_CASE("trouble on one rank ends all of them alike") {
    const auto search_with_one_rank_under = [](const forage::Options& options) {
        return forage::mpi::dijkstra(Doubling{}, MPI_COMM_WORLD, world_rank() == 2 ? options : forage::Options{});
    };
    CHECK(search_with_one_rank_under({.max_memory = 50'000}).limit == Limit::memory);
    CHECK(search_with_one_rank_under({.timeout = std::chrono::milliseconds{5}}).limit == Limit::time);
    std::stop_source source;
    source.request_stop();
    CHECK(search_with_one_rank_under({.stop = source.get_token()}).status == Status::cancelled);

    const auto few = forage::mpi::astar(Chain{}, MPI_COMM_WORLD, {.max_expansions = 200});
    CHECK(few.limit == Limit::expansions);
    CHECK(few.stats.expanded <= 200);

    CHECK_THROWS_WITH((void)forage::mpi::bfs(Doubling{-1, 3}, MPI_COMM_WORLD), "the problem's own");
    CHECK(forage::mpi::astar(Chain{50}, MPI_COMM_WORLD).path.size() == 51);
}
