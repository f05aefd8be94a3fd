// Signals, slow input and failing output.

#include "toy_plugin.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace forage::testing {

namespace {

struct Pipe {
    Pipe() { REQUIRE(::pipe(ends.data()) == 0); }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        ::close(ends[0]);
        ::close(ends[1]);
    }

    void send(std::string_view text) const { CHECK(::write(ends[1], text.data(), text.size()) == std::ssize(text)); }

    std::string receive() const {
        std::array<char, 256> buffer{};
        const auto count = ::read(ends[0], buffer.data(), buffer.size());
        return {buffer.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
    }

    std::array<int, 2> ends{};
};

// Tests that run in the background inherit ignored signals.
struct DefaultSignals {
    DefaultSignals() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            std::signal(signal, SIG_DFL);
        }
    }
};

int run_toy_on(const std::vector<std::string>& words, const plugin::Streams& streams) {
    return plugin::run_command(std::array{toy_plugin()}, words, streams);
}

} // namespace

TEST_CASE_FIXTURE(DefaultSignals, "Ctrl-C cancels a search") {
    const auto interrupted = [](plugin::Query& query) {
        bool is_sent = false;
        search_for_ever(query, [&] {
            if (!std::exchange(is_sent, true)) {
                std::raise(SIGINT);
            }
        });
    };
    const Run run = run_query(interrupted, {"--json"});
    CHECK(run.code == 130);
    CHECK(run.out == "{\"status\":\"cancelled\"}\n");
    CHECK(run_toy({}).code == 0);
}

TEST_CASE_FIXTURE(DefaultSignals, "Ctrl-C between entries keeps the answers so far") {
    const plugin::Solver solver = [](const plugin::Entry& entry, plugin::Query& query) {
        query.print("{}", entry.index == 1 ? std::raise(SIGINT) + 7 : 6);
    };
    const auto counting = plugin_that([&](plugin::Invocation& call) {
        call.answer_numbered(1'000'000'000'000, [&]() -> plugin::Solver { return std::cref(solver); });
    });
    const Run run = run_forage(counting, {"one"});
    CHECK(run.code == 130);
    CHECK(run.out == "6\n7\ncancelled\n");
}

TEST_CASE_FIXTURE(DefaultSignals, "each entry is answered before the next arrives, and Ctrl-C ends the wait") {
    const Pipe input;
    const Pipe output;
    const std::jthread user{[&] {
        input.send("3\n");
        CHECK(output.receive() == "9\n");
        input.send("4\n5");
        CHECK(output.receive() == "16\n");
        std::raise(SIGINT);
        CHECK(output.receive() == "cancelled\n");
    }};
    CHECK(run_toy_on({"toy", "square"}, {.input = input.ends[0], .output = output.ends[1]}) == 130);
}

TEST_CASE_FIXTURE(DefaultSignals, "a sender that waits for each row of CSV gets it") {
    const Pipe input;
    const Pipe output;
    const std::jthread user{[&] {
        input.send("-3\n");
        CHECK(output.receive() == "status,limit,error,other_fields\nno_solution,,,\n");
        input.send("4\n");
        CHECK(output.receive() == "solved,,,\"{\"\"square\"\":16}\"\n");
        std::raise(SIGINT);
    }};
    CHECK(run_toy_on({"toy", "square", "--csv"}, {.input = input.ends[0], .output = output.ends[1]}) == 130);
}

TEST_CASE_FIXTURE(DefaultSignals, "a command that is told to end prints the rows that it held back") {
    const plugin::Solver solver = [](const plugin::Entry& entry, plugin::Query& query) {
        query.json().field("n", entry.index == 1 ? std::raise(SIGTERM) + 7 : 6);
    };
    const auto counting = plugin_that([&](plugin::Invocation& call) {
        call.answer_numbered(9, [&]() -> plugin::Solver { return std::cref(solver); });
    });
    const Run run = run_forage(counting, {"one", "--csv", "--threads", "1"});
    CHECK(run.code == 128 + SIGTERM);
    CHECK(run.out == "status,n\nsolved,6\nsolved,7\ncancelled,\n");
}

TEST_CASE_FIXTURE(DefaultSignals, "Ctrl-C ends the command's process while a verb loads, and only then") {
    for (const bool is_loading : {true, false}) {
        const auto slow = plugin_that([&](plugin::Invocation& call) {
            if (!is_loading) {
                call.answer([](plugin::Query& query) { query.json().field("n", 1); });
            }
            std::raise(SIGINT);
            ::_exit(7);
        });
        const ScratchFile output;
        const pid_t child = ::fork();
        if (child == 0) {
            const std::vector<std::string> words{"one", "--json"};
            ::_exit(plugin::detail::run_as_process({&slow, 1}, words, {.output = output.descriptor()}));
        }
        int status = 0;
        REQUIRE(::waitpid(child, &status, 0) == child);
        CHECK(WEXITSTATUS(status) == (is_loading ? 130 : 7));
        CHECK(output.content() == (is_loading ? "{\"status\":\"cancelled\"}\n" : "{\"status\":\"solved\",\"n\":1}\n"));
    }
}

TEST_CASE("a full disk is an error, and a closed pipe is quiet") {
    const int full = ::open("/dev/full", O_WRONLY);
    for (const std::vector<std::string>& words : {std::vector<std::string>{"toy"}, {"toy", "square", "2"}, {"list"}}) {
        const ScratchFile errors;
        Pipe closed;
        ::close(std::exchange(closed.ends[0], -1));
        CHECK(run_toy_on(words, {.output = closed.ends[1], .errors = errors.descriptor()}) == 141);
        CHECK(errors.content().empty());
        CHECK(run_toy_on(words, {.output = full, .errors = errors.descriptor()}) == 2);
        CHECK(errors.content() == "forage: cannot write to standard output: No space left on device\n");
    }
    ::close(full);
}

TEST_CASE_FIXTURE(DefaultSignals, "a dialogue outlives the end of input and any signal") {
    const auto parrot = plugin_that([](plugin::Invocation& call) {
        call.interact([](plugin::Console& console) {
            while (const auto line = console.read_line()) {
                console.write('<' + *line + '>');
                if (line->starts_with("raise ")) {
                    std::raise(std::stoi(line->substr(6)));
                }
            }
            console.write("saved");
            return 0;
        });
    });
    const Run run = run_forage(parrot, {"one"}, "a\r\n\nb");
    CHECK(run.code == 0);
    CHECK(run.out == "<a><><b>saved");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const Run ended = run_forage(parrot, {"one"}, "raise " + std::to_string(signal) + "\nmore\n");
        CHECK(ended.code == 128 + signal);
        CHECK(ended.out == "<raise " + std::to_string(signal) + ">saved");
    }
}

} // namespace forage::testing
