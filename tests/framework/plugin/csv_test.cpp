#include "toy_plugin.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <random>

namespace forage::testing {

namespace {

Run run_rows(std::uint64_t count, const plugin::Solver& solver, const std::string& list_field = {}) {
    auto rows = plugin_that([&](plugin::Invocation& call) { call.answer_numbered(count, [&] { return solver; }); });
    rows.verbs.front().list_field = list_field;
    return run_forage(rows, {"one", "--csv", "--threads", "3"});
}

std::string cell_of(const std::string& name) {
    const std::string table = run_query([&](plugin::Query& query) { query.json().field("a", name); }, {"--csv"}).out;
    const std::size_t begin = std::string_view{"status,a\nsolved,"}.size();
    return table.substr(begin, table.size() - begin - 1);
}

Run run_matrix(std::vector<std::string> words) {
    const std::vector<std::string> origins{"a,b", "=c", "slow"};
    const std::vector<std::string> destinations{"x", "#y"};
    plugin::Solver row = [](const plugin::Entry& entry, plugin::Query& query) {
        if (entry.index == 0) {
            query.json().field("costs", std::vector<std::optional<int>>{std::nullopt, 4});
        } else {
            query.json().field("costs", std::vector{1.5, std::numeric_limits<double>::infinity()});
        }
        if (entry.index == 2) {
            query.record(Outcome{.status = Status::limit_reached, .limit = Limit::time});
        }
    };
    words.insert(words.begin(), "one");
    return run_forage(
        plugin_that([&](plugin::Invocation& call) { call.answer_matrix(origins, destinations, [&] { return row; }); }),
        words);
}

} // namespace

TEST_CASE("CSV has a row for each answer, and a column for each field of any") {
    const Run run = run_toy({"square", "--csv"}, "-1\nx\n3\n");
    CHECK(run.out == "status,square,error\nno_solution,,\ninvalid,,<stdin>:2:1: not a number\nsolved,9,\n");
    CHECK(run.code == 2);
    CHECK(run_toy({"--csv", "--target", "5"}).out == "status,cost,path\nsolved,1,\"[[0,0],[0,5]]\"\n");
    CHECK(run_toy({"--csv", "--stats"}).out.starts_with("status,cost,path,stats.expanded,stats.generated,"));
    CHECK(run_toy({"--csv", "--target", "x"}).out.empty());
    CHECK(fails_with(run_toy({"--csv", "--json"}), "--json and --csv exclude each other"));
}

TEST_CASE("a list becomes rows, beside its answer's plain fields") {
    const auto visits = [](const plugin::Entry& entry, plugin::Query& query) {
        plugin::JsonWriter json = query.json();
        json.field("cost", 7).field("order", std::vector{1, 2}).key("visits").begin_array();
        if (entry.index == 0) {
            json.begin_object().field("stop", "a").field("cost", 3).end_object();
            json.begin_object().field("stop", "b").field("wait", 2).end_object();
        }
        json.end_array();
    };
    CHECK(run_rows(2, visits, "visits").out ==
          "stop,cost,wait,status,answer.cost\na,3,,solved,7\nb,,2,solved,7\n,,,solved,7\n");
    CHECK(run_rows(1, visits, "order").out == "order,status,cost\n1,solved,7\n2,solved,7\n");
}

TEST_CASE("the question stays in an answer that fails") {
    const auto fail = [](const plugin::Entry& entry, plugin::Query& query) {
        query.json().field("from", entry.index);
        query.keep_fields();
        query.json().key("half").begin_array();
        entry.index == 0 ? throw text::InputError{"unknown"} : throw std::bad_alloc{};
    };
    CHECK(run_rows(2, fail).out == "status,from,error,limit\ninvalid,0,unknown,\nlimit_reached,1,,memory\n");
}

TEST_CASE("a long table streams, and keeps a field that comes too late for a column") {
    const auto numbers = [](const plugin::Entry& entry, plugin::Query& query) {
        if (entry.index == 2600) {
            throw text::InputError{"bad"};
        }
        if (query.record(entry.index < 1200 ? Status::no_solution : Status::solved)) {
            query.json().field(entry.index == 2700 ? "late" : "n", entry.index);
        }
    };
    const Run run = run_rows(2601, numbers);
    CHECK(run.out.starts_with("status,n,limit,error,other_fields\nno_solution,,,,\n"));
    CHECK(run.out.ends_with("solved,2599,,,\ninvalid,,,bad,\n"));
    CHECK(std::ranges::count(run.out, '\n') == 2602);
    CHECK(run_rows(2702, numbers).out.ends_with("solved,,,,\"{\"\"late\"\":2700}\"\nsolved,2701,,,\n"));
}

TEST_CASE("a late field of an item stays in its row, and a late limit has its column") {
    const auto lists = [](const plugin::Entry& entry, plugin::Query& query) {
        if (entry.index == 1501) {
            query.record(Outcome{.status = Status::limit_reached, .limit = Limit::time});
        } else {
            query.json().raw(entry.index < 1500 ? R"("items":[{"a":1}])" : R"("c":3,"items":[{"b":2},{"a":1}])");
        }
    };
    const Run run = run_rows(1502, lists, "items");
    CHECK(run.out.ends_with(R"(,solved,,,"{""c"":3,""b"":2}"
1,solved,,,"{""c"":3}"
,limit_reached,time,,
)"));
    CHECK(run.code == 3);
}

TEST_CASE("text in CSV is never a formula") {
    for (const std::string formula : {"=1+1", "+49 30", "-A1", "@x", "-1+2", " =1"}) {
        CHECK(cell_of(formula) == "'" + formula);
    }
    CHECK(cell_of("\t=1") == "\"'\t=1\"");
    CHECK(cell_of("a;=1") == "\"a;=1\"");
    CHECK(cell_of("-3.5") == "-3.5");
}

TEST_CASE("any other text comes back from its cell") {
    const std::vector<std::string> pieces{",", "\"", "\\", "\n", "\r", "\x01", "\u2028",
                                          "é", " ",  "]",  "}",  ":",  "u0041"};
    std::mt19937 random{1};
    for (int round = 0; round < 60; ++round) {
        std::string name = "a,";
        std::string quoted = "\"a,";
        for (int count = round % 7; count > 0; --count) {
            const std::string& piece = pieces[random() % pieces.size()];
            name += piece;
            quoted += piece == "\"" ? "\"\"" : piece;
        }
        CHECK(cell_of(name) == quoted + '"');
    }
}

TEST_CASE("a matrix has names above and beside it, and a stopped row claims nothing") {
    const Run run = run_matrix({"--csv"});
    CHECK(run.out == ",x,\"#y\"\n\"a,b\",,4\n'=c,1.5,\nslow,limit reached: time\n");
    CHECK(run.code == 3);
    CHECK(run_matrix({}).out.starts_with("\tx\t#y\na,b\t-\t4\n=c\t1.5\t-\n"));
    CHECK(run_matrix({"--json"}).out.starts_with(R"({"status":"solved","from":"a,b","costs":[null,4]})"));
}

} // namespace forage::testing
