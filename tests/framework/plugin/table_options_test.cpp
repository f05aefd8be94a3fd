#include "toy_plugin.hpp"

#include <doctest/doctest.h>

namespace forage::testing {

namespace {

/// Asks for the options of these tables, and prints them.
Run run_with_tables(const std::vector<std::string>& tables, std::vector<std::string> words) {
    plugin::Plugin one = plugin_that([&](plugin::Invocation& call) {
        std::string told;
        for (const std::string& table : tables) {
            const text::TableOptions options = call.table_options(table);
            told += std::to_string(options.skip_rows.value_or(0)) + options.columns + ';';
        }
        call.answer([&](plugin::Query& query) { query.write(told); });
    });
    one.verbs.front().arguments.front().kind = plugin::Kind::table;
    one.verbs.front().options = {{.name = "pairs", .kind = plugin::Kind::table}};
    words.insert(words.begin(), "one");
    return run_forage(one, words);
}

} // namespace

TEST_CASE("the plain table options go to the first table, and each other has its own") {
    CHECK(run_with_tables({"FILE", "pairs"}, {"--skip-rows=2", "--pairs-columns=a,b"}).out == "2;0a,b;\n");
    CHECK(run_with_tables({"pairs"}, {"--skip-rows=2", "--pairs-columns=a,b"}).out == "2a,b;\n");
}

TEST_CASE("--encoding holds for files and standard input, but not for a typed word") {
    const auto one = plugin_that([](plugin::Invocation& call) { call.note(call.open_or_literal("FILE").read_all()); });
    const ScratchFile file{"K\xF6ln"};
    CHECK(fails_with(run_forage(one, {"one", file.path()}), "--encoding"));
    for (const std::string& input : {file.path(), std::string{"-"}, std::string{"Köln"}}) {
        CHECK(contains(run_forage(one, {"one", input, "--encoding", "windows-1252"}, file.content()).err, "Köln"));
    }
    CHECK(fails_with(run_forage(one, {"one", "Köln", "--encoding", "klingon"}), "klingon"));
}

TEST_CASE("a table option is never ignored") {
    CHECK(fails_with(run_with_tables({}, {"--columns=a"}), "--columns is for a table"));
    CHECK(fails_with(run_with_tables({"FILE"}, {"--pairs-skip-rows=1"}), "--pairs-skip-rows is for a table"));
}

} // namespace forage::testing
