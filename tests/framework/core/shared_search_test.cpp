#include <forage/forage.hpp>

#include <doctest/doctest.h>

#include <atomic>
#include <stdexcept>
#include <string>
#include <thread>

namespace {

std::atomic<bool> has_another_thread_run;

/// A seeded graph that is wide enough for threads, with steps that cost nothing and a heuristic that is not consistent.
/// A node is written as a `Name`.
template <class Name, class Number, int Scale = 1>
struct Web {
    using State = Name;
    using Cost = Number;
    static constexpr unsigned size = 70'000;

    unsigned seed = 0;
    unsigned target = size;
    std::thread::id caller = std::this_thread::get_id();

    static State name(unsigned node) {
        if constexpr (std::is_same_v<Name, std::string>) {
            return std::to_string(node);
        } else {
            return node;
        }
    }

    static unsigned node(const State& state) {
        if constexpr (std::is_same_v<Name, std::string>) {
            return static_cast<unsigned>(std::stoi(state));
        } else {
            return state;
        }
    }

    State start() const { return name(0); }
    bool is_goal(const State& state) const { return node(state) == target; }
    Cost heuristic(const State& state) const { return is_goal(state) ? 0 : static_cast<Cost>(node(state) % 3 * Scale); }

    void successors(const State& state, auto&& emit) const {
        if (std::this_thread::get_id() != caller) {
            has_another_thread_run = true;
        }
        std::uint64_t bits = forage::detail::mix(forage::detail::mix((std::uint64_t{seed} << 32U) + node(state)));
        for (int arc = 0; arc < 3; ++arc, bits >>= 21U) {
            const auto next = static_cast<unsigned>(bits % (1U << 21U) % size);
            emit(name(next), static_cast<Cost>((next == target ? 2 : bits % 7 % 4) * Scale));
        }
    }
};

struct NumberedWeb : Web<unsigned, int> {
    std::size_t state_count() const { return size; }
};

struct DominatedWeb : Web<unsigned, int> {
    unsigned dominance_key(unsigned node) const { return node; }
};

forage::Options on_threads(unsigned threads) { return {.threads = threads}; }

/// On a busy machine the calling thread may do all the work before another gets a core, so this tries again.
auto until_shared(const auto& search) {
    for (int tries = 1;; ++tries) {
        has_another_thread_run = false;
        auto result = search();
        if (has_another_thread_run || tries == 50) {
            CHECK(has_another_thread_run);
            return result;
        }
    }
}

/// The goal is a state that is found late.
template <class P>
void check_against_one_thread(P web, auto search) {
    const auto map = forage::reach_all(NumberedWeb{{.seed = web.seed}});
    web.target = (*std::next(map.begin(), static_cast<std::ptrdiff_t>(map.size()) - 200)).first;
    CAPTURE(web.seed);
    const auto alone = search(web, on_threads(1));
    const auto together = until_shared([&] { return search(web, on_threads(5)); });
    REQUIRE((alone && together));
    CHECK(together.path.front() == web.start());
    CHECK(web.is_goal(together.path.back()));
    CHECK(together.cost == forage::detail::path_cost(web, together.path));
    CHECK((search.counts_steps ? together.path.size() == alone.path.size() : together.cost == alone.cost));
}

template <bool CountsSteps, class Function>
struct Search : Function {
    static constexpr bool counts_steps = CountsSteps;
};

template <bool CountsSteps = false, class Function>
Search<CountsSteps, Function> by(Function function) {
    return {function};
}

const auto by_bfs = by<true>([](const auto& web, const auto& options) { return forage::bfs(web, options); });
const auto by_astar = by([](const auto& web, const auto& options) { return forage::astar(web, options); });
const auto by_dijkstra = by([](const auto& web, const auto& options) { return forage::dijkstra(web, options); });

} // namespace

TEST_CASE("threads that share a search find what one thread finds") {
    check_against_one_thread(Web<unsigned, int>{.seed = 1}, by_bfs);
    check_against_one_thread(Web<unsigned, int>{.seed = 2}, by_astar);
    check_against_one_thread(Web<unsigned, int, 5000>{.seed = 3}, by_dijkstra); // Its costs outgrow two bytes.
    check_against_one_thread(Web<unsigned, double>{.seed = 4}, by_astar);
    check_against_one_thread(Web<std::string, int>{.seed = 5}, by_dijkstra);
    check_against_one_thread(NumberedWeb{{.seed = 6}}, by_dijkstra);
    check_against_one_thread(DominatedWeb{{.seed = 7}}, by_dijkstra);
}

TEST_CASE("threads that share the layers of minimize find what one thread finds") {
    const Web<unsigned, int> web{.seed = 8};
    const auto steps = [&](std::pair<int, unsigned> at, auto&& emit) {
        web.successors(at.second, [&](unsigned next, int cost) { emit({at.first + 1, next}, 20 + cost); });
    };
    const auto layers = forage::make_problem(steps, std::pair{0, 0U}, [](auto at) { return at.first == 11; });
    CHECK(until_shared([&] { return forage::minimize(layers, on_threads(5)); }).cost == forage::dijkstra(layers).cost);
}

TEST_CASE("threads that share a walk reach each state once, at its depth") {
    const NumberedWeb web{{.seed = 9}};
    const auto walk = [&](unsigned threads) {
        std::vector<std::size_t> depths(NumberedWeb::size);
        const auto note = [&](unsigned node, std::size_t steps) {
            depths[node] += std::this_thread::get_id() == web.caller ? steps + 1 : 1000;
        };
        const auto goals = forage::depths(web, note, on_threads(threads)).goals;
        return std::pair{goals, depths};
    };
    const auto alone = walk(1);
    CHECK((until_shared([&] { return walk(4); }) == alone));
    const auto all = until_shared([] { return forage::bfs(Web<std::string, int>{.seed = 9}, on_threads(4)); });
    CHECK(all.status == forage::Status::no_solution);
    CHECK((all.stats.stored == alone.first && all.stats.expanded == alone.first));
}

TEST_CASE("a shared search obeys its limits, and passes on what another thread throws") {
    const auto endless = [](const auto& on_other_thread) {
        const auto steps = [=, caller = std::this_thread::get_id()](long node) {
            if (std::this_thread::get_id() != caller) {
                on_other_thread();
            }
            return std::array{2 * node, (2 * node) + 1};
        };
        return forage::make_problem(steps, 1L, [](long /*node*/) { return false; });
    };
    constexpr std::size_t plenty = 400'000'000;
    const auto breaks = endless([] { throw std::range_error("the problem's own"); });
    CHECK_THROWS_AS((void)forage::dijkstra(breaks, {.max_memory = plenty, .threads = 3}), std::range_error);
    CHECK(forage::bfs(breaks, {.max_expansions = 40'000, .threads = 3}).stats.expanded == 40'000);

    std::stop_source stop;
    const auto cancels = endless([&] { stop.request_stop(); });
    CHECK(forage::bfs(cancels, {.max_memory = plenty, .stop = stop.get_token(), .threads = 3}).status ==
          forage::Status::cancelled);

    const auto cramped = forage::dijkstra(endless([] {}), {.max_memory = 2'000'000, .threads = 3});
    CHECK((cramped.limit == forage::Limit::memory && cramped.stats.peak_memory <= 2'000'000));
}
