#include "options/command_line.hpp"
#include "toy_plugin.hpp"

#include <doctest/doctest.h>

namespace forage::testing {

namespace {

void check_refused(const std::vector<std::string>& words, std::string_view message) {
    const Run run = run_forage(toy_plugin(), words);
    INFO(run.err);
    CHECK(run.code == 2);
    CHECK(run.out.empty());
    CHECK(contains(run.err, message));
}

} // namespace

TEST_CASE("an option's role keeps a batch on one rank") {
    const auto why_unshared = [](const plugin::Option& option, const std::vector<std::string>& words) {
        const plugin::Plugin one{.name = "one", .verbs = {{.options = {option}}}};
        plugin::detail::CommandLine line;
        line.parse_words({&one, 1}, words);
        return line.why_unshared();
    };
    using enum plugin::Option::Role;
    CHECK(why_unshared({.name = "seed"}, {"one"}).empty());
    CHECK(contains(why_unshared({.name = "salt", .role = seed}, {"one"}), "give --salt"));
    CHECK(why_unshared({.name = "salt", .role = seed}, {"one", "--salt=1"}).empty());
    CHECK(why_unshared({.name = "png", .role = output}, {"one"}).empty());
    CHECK(contains(why_unshared({.name = "png", .role = output}, {"one", "--png=a"}), "with --png"));
}

TEST_CASE("list, version and help come from the declarations") {
    CHECK(run_forage(toy_plugin(), {"list"}).out == "toy  a \"small\" problem\n");
    CHECK(run_forage(toy_plugin(), {"list", "--json"}).out == R"({"name":"toy","summary":"a \"small\" problem"})"
                                                              "\n");
    CHECK(run_forage(toy_plugin(), {"--version"}).out ==
          "forage " + std::string{plugin::detail::interface_release.data()} + "\n");
    CHECK(contains(run_forage(toy_plugin(), {"--help"}).out, "forage toy --target 4"));
    const Run help = run_toy({"--help"});
    CHECK(help.code == 0);
    for (const char* part : {"forage toy --target 4", "dijkstra, bfs, dfs, iddfs", "--max-memory SIZE",
                             "forage toy echo [WORD...] --say VALUE", "-t [ --tone ] VALUE", "(default: 4)"}) {
        CHECK(contains(help.out, part));
    }
    CHECK(run_forage(toy_plugin(), {"help", "toy"}).out == help.out);
    CHECK_FALSE(contains(run_toy({"echo", "-h"}).out, "--target"));
}

TEST_CASE("values may start with a dash") {
    CHECK(run_toy({"echo", "--json", "--say", "-3,4", "--say", "-7 // 2, 1", "--say=--x", "--say", "-t, 1", "-n", "-2",
                   "-1", "--3-2", "-", "--", "--say"})
              .out == R"({"status":"solved","words":["-1","--3-2","-","--say"],)"
                      R"("say":["-3,4","-7 // 2, 1","--x","-t, 1"],"n":-2,"tone":"low"})"
                      "\n");
    CHECK(contains(run_toy({"echo", "--json", "--say", "-home", "--say", "json", "--say", "-"}).out,
                   R"("say":["-home","json","-"])"));
}

TEST_CASE("an option is never taken as the value of the one before") {
    for (const char* next : {"--json", "--jsno", "--tone=low", "--"}) {
        CHECK(contains(run_toy({"echo", "--say", next, "a"}).err, "--say needs a value before"));
    }
    CHECK(contains(run_toy({"echo", "--json", "--say=--json", "--say", "--t==1", "--say", "--t, 1", "--say", ""}).out,
                   R"("say":["--json","--t==1","--t, 1",""])"));
    check_refused({"toy", "--bad", "--", "--json"}, "unknown option");
}

TEST_CASE("a letter may have its value after =, and a long option needs both dashes") {
    CHECK(run_toy({"echo", "--json", "--say", "a", "-n=3", "-t=high"}).out.ends_with("\"n\":3,\"tone\":\"high\"}\n"));
    CHECK(contains(run_toy({"echo", "--json", "--say", "a", "--n", "3"}).out, "\"n\":3"));
    check_refused({"toy", "echo", "--say", "a", "-n="}, "-n has no value after the =");
    check_refused({"toy", "echo", "--say", "a", "-tone", "low"}, "did you mean --tone?");
    check_refused({"toy", "-horizon", "5"}, "unknown option '-horizon'");
}

TEST_CASE("a command line has a limit on its words") {
    std::vector<std::string> words(10'002, "toy");
    check_refused(words, "may have 10000 words");
}

TEST_CASE("a verb cannot take the name or the letter of a shared option") {
    for (const plugin::Option& option : {plugin::Option{.name = "stats"}, {.name = "height", .letter = 'h'}}) {
        auto clashing = plugin_that([](plugin::Invocation&) {});
        clashing.verbs.front().options.push_back(option);
        CHECK(contains(run_forage(clashing, {"one"}).err, "which is taken"));
    }
}

TEST_CASE("a number is checked against both bounds") {
    const auto share = plugin_that([](plugin::Invocation& call) { static_cast<void>(call.number("FILE", 0, 1)); });
    CHECK(run_forage(share, {"one", "0.5"}).code == 0);
    CHECK(run_forage(share, {"one", "1.5"}).err == "forage: FILE: '1.5' is not a number from 0 to 1\n");
}

TEST_CASE("options may stand anywhere, and only the first argument is a verb") {
    CHECK(run_forage(toy_plugin(), {"--json", "toy", "--say", "square", "echo", "solve", "-thigh", "-n3"}).out ==
          R"({"status":"solved","words":["solve"],"say":["square"],"n":3,"tone":"high"})"
          "\n");
    CHECK(run_toy({"solve"}).out == run_toy({}).out);
}

TEST_CASE("a mistyped name gets the nearest match") {
    check_refused({"tyo"}, "did you mean toy?");
    check_refused({"toy", "--traget", "4"}, "did you mean --target?");
    check_refused({"toy", "--targ=4"}, "did you mean --target?");
    check_refused({"toy", "-target", "4"}, "did you mean --target?");
    check_refused({"--verison"}, "did you mean --version?");
    check_refused({"toy", "sqare"}, "unknown verb 'sqare' (did you mean square?)");
    check_refused({"toy", "echo", "--say", "a", "--tone", "hihg"}, "did you mean high?");
}

TEST_CASE("bad usage names the flag and the cause") {
    check_refused({}, "name a problem: toy");
    check_refused({"toy", "--algorithm", "astar"}, "choose from dijkstra, bfs, dfs");
    check_refused({"toy", "square", "--algorithm", "bfs"}, "no choice of algorithm");
    check_refused({"toy", "--say", "a"}, "--say is an option of 'forage toy echo'");
    check_refused({"toy", "echo"}, "--say is required");
    check_refused({"toy", "--target"}, "--target");
    check_refused({"toy", "--target", "--stats"}, "--target");
    check_refused({"toy", "echo", "--say", "-t"}, "--say");
    check_refused({"toy", "--target="}, "--target");
    check_refused({"toy", "--target", "1", "--target", "2"}, "--target is given twice");
    check_refused({"toy", "--stats=no"}, "--stats");
    check_refused({"toy", "square", "1", "2"}, "unexpected argument '2'");
    check_refused({"toy", "echo", "--say", "a", "-n", "10"}, "-n: '10' is not a whole number from -9 to 9");
    check_refused({"toy", "--threads", "0"}, "--threads");
    check_refused({"toy", "--max-expansions", "-5"}, "--max-expansions");
    for (const char* seconds : {"soon", "-1", "nan", "inf", "1,5", ""}) {
        check_refused({"toy", "--timeout", seconds}, "--timeout");
    }
    for (const char* size : {"lots", "0", "-1G", "M", "5X", "5ib", "1,5G", ""}) {
        check_refused({"toy", "--max-memory", size}, "--max-memory");
    }
}

TEST_CASE("limits reach the query") {
    const auto options_for = [](const std::vector<std::string>& words) {
        Options options;
        CHECK(run_query([&](plugin::Query& query) { options = query.options(); }, words).code == 0);
        return options;
    };
    CHECK(options_for({"--max-memory", "512M"}).max_memory == std::size_t{512} << 20U);
    CHECK(options_for({"--max-memory", "1.5 GiB"}).max_memory == std::size_t{3} << 29U);
    CHECK(options_for({"--max-memory", "2kb"}).max_memory == 2048U);
    CHECK(options_for({"--max-memory", "4000"}).max_memory == 4000U);
    CHECK(options_for({}).max_memory.value_or(0) > 0);
    CHECK(options_for({"--timeout", "0.25"}).timeout == std::chrono::milliseconds{250});
    CHECK(options_for({"--max-expansions", "7"}).max_expansions == 7U);
    CHECK(options_for({"--threads", "3"}).threads == 3);
}

TEST_CASE("colour is off outside a terminal unless asked for") {
    const auto colour = plugin_that([](plugin::Invocation& call) { call.note(call.wants_color() ? "on" : "off"); });
    CHECK(run_forage(colour, {"one"}).err == "forage: off\n");
    CHECK(run_forage(colour, {"one", "--color", "always"}).err == "forage: on\n");
}

} // namespace forage::testing
