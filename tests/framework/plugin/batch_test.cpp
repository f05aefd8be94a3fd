#include "toy_plugin.hpp"

#include <doctest/doctest.h>

#include <random>

namespace forage::testing {

namespace {

plugin::Solver make_repeater() {
    return [](const plugin::Entry& entry, plugin::Query& query) {
        if (entry.text.ends_with('!')) {
            throw text::InputError{{}, 2, 3, "shouting"};
        }
        query.print("{} {} [{}]", entry.index, entry.line, entry.text);
    };
}

void split_pairs(text::LineReader& lines, plugin::Entries& entries) {
    while (const auto first = lines.next_nonempty()) {
        const std::string head{first->text};
        if (head == "stop") {
            throw lines.error("cannot go on");
        }
        if (const auto second = lines.next()) {
            entries.add(head + '+' + std::string{second->text}, first->number);
        } else {
            entries.reject(text::InputError{"half a pair"}, first->number);
        }
    }
}

} // namespace

TEST_CASE("a batch answers every entry in order, and exits with the worst") {
    std::mt19937 random{1};
    for (const unsigned count : {1U, 2U, 3U, 4U, 5U, 255U, 256U, 257U, 9000U}) {
        std::string input;
        std::string output;
        std::string errors;
        int worst = 0;
        for (unsigned line = 1; line <= count; ++line) {
            const auto kind = line == 1 ? 9 : random() % 8;
            const auto number = random() % 1000;
            const std::array<std::string, 5> typed{std::to_string(number), "-1", "1001", "x", ""};
            const std::array<std::string, 5> answer{std::to_string(number * number) + '\n', "no solution\n",
                                                    "limit reached\n", "invalid\n", ""};
            const auto row = kind < typed.size() ? kind : 0;
            input += typed.at(row) + "\r\n";
            output += answer.at(row);
            errors += row == 3 ? "forage: <stdin>:" + std::to_string(line) + ":1: not a number\n" : "";
            worst = std::max(worst, static_cast<int>(row % 4));
        }
        const Run run = run_toy({"square"}, input);
        CHECK(run.out == output);
        CHECK(run.err == errors);
        CHECK(run.code == std::array{0, 1, 3, 2}.at(static_cast<std::size_t>(worst)));
    }
    CHECK(run_toy({"square"}, "2\n-1\n").code == 1);
    CHECK(run_toy({"square"}, "1001\n-1\n").code == 3);
    CHECK(fails_with(run_toy({"square"}, "x\n1001\n"), "<stdin>:1:1: not a number"));
}

TEST_CASE("a bad entry has an object of its own") {
    CHECK(run_toy({"square", "--json"}, "x\n3").out == R"({"status":"invalid","error":"<stdin>:1:1: not a number"})"
                                                       "\n{\"status\":\"solved\",\"square\":9}\n");
}

TEST_CASE("input is a file, standard input or the argument itself") {
    const ScratchFile file{"\xEF\xBB\xBF"
                           "4\r5"};
    CHECK(run_toy({"square", file.path()}).out == "16\n25\n");
    CHECK(run_toy({"square", "-"}, "6").out == "36\n");
    CHECK(run_toy({"square", "7"}).out == "49\n");
    CHECK(run_toy({"square", std::string(5000, '0') + "7"}).out == "49\n");
    CHECK(run_toy({"square", "missing.txt"}).err == "forage: missing.txt: cannot open: No such file or directory\n");
    CHECK(run_toy({"square", "/"}).err == "forage: /: cannot read: Is a directory\n");
}

TEST_CASE("a splitter can read a heading and leave the rest to split_lines") {
    const plugin::Splitter skip_heading = [](text::LineReader& lines, plugin::Entries& entries) {
        static_cast<void>(lines.next());
        plugin::split_lines(lines, entries);
    };
    const plugin::SolverFactory make_echo = [] {
        return [](const plugin::Entry& entry, plugin::Query& query) { query.print("{} {}", entry.line, entry.text); };
    };
    auto table =
        plugin_that([&](plugin::Invocation& call) { call.answer_each(call.open("ROWS"), make_echo, skip_heading); });
    table.verbs.front().arguments = {plugin::Argument{.name = "ROWS", .help = "a table", .required = true}};
    CHECK(run_forage(table, {"one", "-"}, "name\na\n\nb\n").out == "2 a\n4 b\n");
    CHECK(fails_with(run_forage(table, {"one"}), "ROWS is required: a table"));
}

TEST_CASE("empty or binary input is refused") {
    CHECK(fails_with(run_toy({"square"}, "\n \n"), "the input has no entries"));
    CHECK(fails_with(run_toy({"square"}, std::string_view{"1\0\0 2", 5}), "<stdin>:1:2: this is not text in UTF-8"));
}

TEST_CASE("standard input is read only once") {
    const auto greedy = plugin_that([](plugin::Invocation& call) {
        const plugin::Input first = call.open("FILE");
        const plugin::Input second = call.open("FILE");
    });
    CHECK(contains(run_forage(greedy, {"one"}).err, "cannot both come from standard input"));
}

TEST_CASE("a splitter makes entries of several lines") {
    const auto pairs =
        plugin_that([](plugin::Invocation& call) { call.answer_each(call.open("FILE"), make_repeater, split_pairs); });
    const Run run = run_forage(pairs, {"one"}, "a\nb\n\nc\nd!\ne\nf\ng\n");
    CHECK(run.out == "0 1 [a+b]\ninvalid\n2 6 [e+f]\ninvalid\n");
    CHECK(run.err == "forage: <stdin>:5:3: shouting\nforage: <stdin>:8: half a pair\n");

    const Run stopped = run_forage(pairs, {"one"}, "a\nb\nstop\nc\n");
    CHECK(stopped.code == 2);
    CHECK(stopped.out == "0 1 [a+b]\n");
    CHECK(stopped.err == "forage: <stdin>:3: cannot go on\n");
}

TEST_CASE("a numbered batch needs no input") {
    const Run run =
        run_forage(plugin_that([](plugin::Invocation& call) { call.answer_numbered(600, make_repeater); }), {"one"});
    CHECK(run.code == 0);
    CHECK(run.out.starts_with("0 0 []\n1 0 []\n"));
    CHECK(run.out.ends_with("598 0 []\n599 0 []\n"));
}

} // namespace forage::testing
