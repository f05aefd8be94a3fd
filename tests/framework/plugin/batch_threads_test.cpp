#include "toy_plugin.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace forage::testing {

namespace {

Run run_numbered(std::uint64_t count, const plugin::Solver& solver, const std::string& threads = "3") {
    const auto numbered = plugin_that([&](plugin::Invocation& call) {
        call.answer_numbered(count, [&]() -> plugin::Solver { return std::cref(solver); });
    });
    return run_forage(numbered, {"one", "--threads", threads});
}

// Long enough for the batch to start its threads.
void dawdle_at_first(const plugin::Entry& entry) {
    if (entry.index == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
}

} // namespace

TEST_CASE("a batch prints the same on any number of threads") {
    const auto solver = [](const plugin::Entry& entry, plugin::Query& query) {
        dawdle_at_first(entry);
        if (entry.index % 97 == 5) {
            throw text::InputError{std::to_string(entry.index)};
        }
        query.print("{} {}{}", entry.index, query.options().threads, std::string(entry.index % 500, '.'));
    };
    const Run alone = run_numbered(5'000, solver, "1");
    for (const char* threads : {"2", "7"}) {
        const Run shared = run_numbered(5'000, solver, threads);
        CHECK((shared.out == alone.out));
        CHECK((shared.err == alone.err));
        CHECK(fails_with(shared, "forage: 5\nforage: 102\n"));
    }
}

TEST_CASE("a failure ends a batch on one thread too") {
    const auto solver = [](const plugin::Entry& entry, plugin::Query& query) {
        entry.index == 2 ? throw plugin::UsageError{"no more"} : query.write("fine");
    };
    const Run run = run_numbered(5'000, solver, "1");
    CHECK(run.out == "fine\nfine\n");
    CHECK(fails_with(run, "no more"));
}

TEST_CASE("a batch of one entry gives its search all threads") {
    const auto solver = [](const plugin::Entry&, plugin::Query& query) { query.print("{}", query.options().threads); };
    CHECK(run_numbered(1, solver).out == "3\n");
    CHECK(run_numbered(2, solver).out == "1\n1\n");
}

TEST_CASE("an entry that outgrows its share of memory is tried again alone") {
    std::atomic<int> running = 0;
    std::atomic<std::size_t> share = 0;
    const Run run = run_numbered(5, [&](const plugin::Entry& entry, plugin::Query& query) {
        const int others = running++;
        dawdle_at_first(entry);
        const std::size_t memory = query.options().max_memory.value_or(0);
        if (entry.index == 0) {
            share = memory;
        }
        query.print("{}", entry.index);
        if (entry.index % 2 == 1 && (memory <= share || others > 0)) {
            query.record(Outcome{.status = Status::limit_reached, .limit = Limit::memory});
        }
        --running;
    });
    CHECK(run.out == "0\n1\n2\n3\n4\n");
    CHECK(run.code == 0);
}

TEST_CASE("entries behind an endless one are begun, and Ctrl-C reaches every worker") {
    std::signal(SIGINT, SIG_DFL);
    std::atomic<int> begun = 0;
    const Run run = run_numbered(100, [&](const plugin::Entry& entry, plugin::Query& query) {
        if (entry.index == 0) {
            query.write("first");
            return;
        }
        if (++begun == 3) {
            std::raise(SIGINT);
        }
        search_for_ever(query, [] { std::this_thread::sleep_for(std::chrono::microseconds{10}); });
    });
    CHECK(run.out == "first\ncancelled\n");
    CHECK(run.code == 130);
}

TEST_CASE("a failure on one worker stops the others, after the answers before it") {
    const Run run = run_numbered(100, [](const plugin::Entry& entry, plugin::Query& query) {
        dawdle_at_first(entry);
        if (entry.index == 2) {
            throw plugin::UsageError{"no more"};
        }
        entry.index < 2 ? query.write("fine") : search_for_ever(query);
    });
    CHECK(run.out == "fine\nfine\n");
    CHECK(contains(run.err, "no more"));
}

TEST_CASE("limits hold for all searches of a query together") {
    const auto stages = [](plugin::Query& query) {
        query.record(Outcome{.status = Status::solved, .stats = {.expanded = 30, .seconds = 4}});
        CHECK(query.options().max_expansions == 70);
        CHECK(query.options().timeout == std::chrono::seconds{6});
    };
    CHECK(run_query(stages, {"--max-expansions", "100", "--timeout", "10"}).code == 0);
}

} // namespace forage::testing
