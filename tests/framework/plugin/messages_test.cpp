#include "output/comparison.hpp"
#include "toy_plugin.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace forage::testing {

TEST_CASE("an unknown verb is named as the cause, whatever follows it") {
    const ScratchFile file{"3\n"};
    plugin::Plugin toy = toy_plugin();
    toy.verbs.front().arguments = {{.name = "FILE"}};
    toy.verbs.front().run = [](plugin::Invocation& call) { static_cast<void>(call.open("FILE")); };
    const auto error_of = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "toy");
        return run_forage(toy, words).err;
    };
    const std::string nearest = "forage: unknown verb 'ecoh' (did you mean echo?)";
    CHECK(contains(error_of({"ecoh"}), nearest));
    CHECK(contains(error_of({"ecoh", "a"}), nearest));
    CHECK(contains(error_of({"ecoh", "--say", "a"}), nearest));
    CHECK(contains(error_of({"cube", file.path()}), "unknown verb 'cube'; choose from solve, square, echo\n"));
    CHECK(error_of({"cube"}).starts_with("forage: cube: cannot open"));
    CHECK(contains(error_of({"two", "words"}), "needs quotes"));
    CHECK(contains(run_toy({"square", "3", "echo"}).err, "a verb comes straight after"));
    CHECK(error_of({"absent.txt"}).starts_with("forage: absent.txt: cannot open"));
}

TEST_CASE("help fits 80 columns and loses no word, and -h is shorter") {
    plugin::Plugin toy = toy_plugin();
    std::string words;
    for (int count = 0; count < 40; ++count) {
        words += "word" + std::to_string(count) + ' ';
    }
    toy.summary = toy.description = toy.verbs.front().summary = toy.verbs.front().options.front().help = words + "end";
    for (std::vector<std::string> line : {std::vector<std::string>{}, {"toy"}, {"toy", "solve"}}) {
        line.emplace_back("--help");
        const std::string whole = run_forage(toy, line).out;
        line.back() = "-h";
        const std::string brief = run_forage(toy, line).out;
        CHECK(brief.size() < whole.size());
        for (int count = 0; count < 40; ++count) {
            CHECK(contains(whole, "word" + std::to_string(count)));
        }
        std::istringstream rows{whole + brief};
        for (std::string row; std::getline(rows, row);) {
            CHECK(row.size() <= 80);
        }
    }
}

TEST_CASE("options of no use to a verb are accepted, but not listed") {
    plugin::Plugin one = plugin_that([](plugin::Invocation&) {});
    one.verbs.front().algorithms = {"dfs"};
    CHECK(contains(run_forage(one, {"one", "--help"}).out, "--timeout SECONDS"));
    one.verbs.front().searches = false;
    one.verbs.front().unused_options = {"color"};
    for (const char* flag : {"--timeout", "--stats", "--color", "--algorithm", "--compare"}) {
        CHECK_FALSE(contains(run_forage(one, {"one", "--help"}).out, flag));
        CHECK_FALSE(contains(run_forage(one, {"one", "-h"}).out, flag));
    }
    CHECK(run_forage(one, {"one", "--timeout", "1", "--color", "never", "--algorithm", "dfs"}).code == 0);
}

TEST_CASE("a message names the program once, and cannot steer a terminal") {
    const auto failing = [](plugin::Query&) { throw std::domain_error{"forage: a step is negative"}; };
    CHECK(run_query(failing).err == "forage: a step is negative\n");
    CHECK(run_query([](plugin::Query& query) { query.note("a\x1b[2J\r"); }).err == "forage: a\\x1b[2J\\x0d\n");
    CHECK(contains(run_toy({"echo", "--json", "--say", "\xc2\x9b"}).out, "\\u009b"));
}

TEST_CASE("a tiny search shows its time and memory") {
    CHECK(plugin::detail::format_seconds(0.0000034) == "0.0000034");
    CHECK(plugin::detail::format_seconds(1.25) == "1.2500");
    CHECK(plugin::detail::format_bytes(40) == "40 B");
    const auto tiny = [](plugin::Query& query) {
        query.record(Outcome{.status = Status::solved, .stats = {.peak_memory = 2048, .seconds = 0.000012}});
    };
    CHECK(contains(run_query(tiny, {"--stats"}).err, "2.0 KiB, 0.000012 seconds"));
}

} // namespace forage::testing
