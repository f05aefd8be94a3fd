// The formats other than edge lists.

#include "edges_of.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <thread>

namespace {

std::string graphml_edges(const std::string& body, const std::string& keys = "") {
    return edges_of(Format::graphml, "<graphml>" + keys + "<graph edgedefault='directed'><node id='a'/>\n" + body +
                                         "<node id='b'/></graph></graphml>");
}

std::string market(const std::string& rest) { return edges_of(Format::edges, "%%MatrixMarket matrix " + rest); }

std::string node_link(const std::string& nodes, const std::string& links, const ReadOptions& options = {}) {
    return edges_of(Format::json, R"({"links": [)" + links + "],\n\"nodes\": [" + nodes + R"(], "directed": true})",
                    options);
}

std::string one_link(const std::string& attributes, const ReadOptions& options = {}) {
    return node_link(R"({"id": "a"}, {"id": 7})", R"({"source": "a", "target": 7, )" + attributes + "}", options);
}

} // namespace

TEST_CASE("'.gz' is no part of an extension") {
    CHECK(format_of("roads.GR.GZ") == Format::dimacs);
    CHECK(format_of("g.json.gz") == Format::json);
    CHECK(format_of("dot.gz") == Format::edges);
}

TEST_CASE("Matrix Market is known by its banner") {
    CHECK(market("coordinate real general\n% c\n\n3 3 2\n1 2 1.5e+00\n 3 1 0\n") == "1>2:1.5 3>1:0 ");
    CHECK(market("Coordinate Pattern Symmetric\n2 2 1\n2 1\n") == "2>1:1 1>2:1 ");
    for (const Format format : {Format::edges, Format::dimacs, Format::graphml, Format::dot, Format::json}) {
        CHECK(edges_of(format, "%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 4") == "1>2:4 ");
    }
    const std::string titled = "# roads\n%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n";
    CHECK(contains(edges_of(Format::edges, titled), "--skip-rows"));
    CHECK(edges_of(Format::edges, titled, {.skip_rows = 1}) == "1>2:1 ");
    CHECK(contains(edges_of(Format::edges, titled, {.skip_rows = 1, .columns = "2,1"}), "--columns does not fit"));
    CHECK(market("coordinate pattern general\n1 3 1\n1 3\n").starts_with("g:2: the matrix is not square"));
}

TEST_CASE("a Matrix Market file is held to its header") {
    CHECK(contains(market("array real general\n1 1\n1\n"), "needs 'coordinate', not 'array'"));
    CHECK(contains(market("coordinate complex general\n"), "not 'complex'"));
    CHECK(contains(market("coordinate real skew-symmetric\n"), "not 'skew-symmetric'"));
    CHECK(contains(market("coordinate real general\n"), "expected 'ROWS COLUMNS ENTRIES'"));
    CHECK(market("coordinate real general\n2 2 2\n1 2 1\n") == "g:2: 2 edges are promised, but the file has 1");
    CHECK(market("coordinate real general\n2 2 1\n0 1 1\n") == "g:3: '0' is not a node from 1 to 2");
    CHECK(market("coordinate real general\n2 2 1\n1 2\n").starts_with("g:3: expected 'ROW COLUMN VALUE'"));
    CHECK(market("coordinate pattern general\n2 2 1\n1 2 5\n").starts_with("g:3: expected 'ROW COLUMN',"));
    CHECK(contains(market("coordinate real general\n2 2 1\n1 2 -1\n"), "negative weight"));
    CHECK(contains(market("coordinate real general\n9999999 9999999 1\n"), "at most 1000000"));
}

TEST_CASE("node-link JSON is read as NetworkX and D3 write it") {
    CHECK(one_link(R"("weight": 9007199254740993)") == "a>7:9007199254740993 ");
    CHECK(one_link(R"("Weight": "2.5", "x": {"weight": [1, {"source": 3}]}, "y": [NaN, -Infinity])") == "a>7:2.5 ");
    CHECK(one_link(R"("weight": 1, "km": 0.30000000000000004)", {.weight = "km"}) == "a>7:0.30000000000000004 ");
    CHECK(one_link(R"("key": 0)") == "a>7:1 ");
    CHECK(one_link(R"("weight": Infinity)").empty());
    CHECK(node_link(R"({"id": [0, 1]}, {"id": "\"NaN\u00e9"})", R"({"source": [0,1], "target": "\"NaNé"})") ==
          "(0, 1)>\"NaNé:1 ");
    CHECK(node_link(R"({"name": "p"}, {"id": "q"})", R"({"source": 1, "target": 0})") == "q>p:1 ");
    CHECK(node_link(R"({"id": 1}, {"id": 0})", R"({"source": 1, "target": 0})") == "1>0:1 ");
    const std::string edges = R"("graph": {"directed": true}, "edges": [{"source": 1, "target": 2}]})";
    CHECK(edges_of(Format::json, R"({"directed": false, )" + edges) == "1>2:1 2>1:1 ");
    CHECK(edges_of(Format::json, "{" + edges) == "1>2:1 2>1:1 ");
    CHECK(edges_of(Format::json, "{" + edges, {.directed = true}) == "1>2:1 ");
}

TEST_CASE("bad node-link JSON is refused with its place") {
    CHECK(contains(one_link(R"("weight": NaN)"), "'NaN', which is not a number"));
    CHECK(contains(one_link(R"("weight": 1, "Weight": 2)"), "two weights"));
    CHECK(contains(one_link(R"("km": 1)", {.weight = "kms"}), "numbers in 'km'"));
    CHECK(node_link(R"({"id": 1}, {"id": "1"})", "") == "g: two nodes have the id '1'");
    CHECK(node_link(R"({"id": 1})", R"({"source": 1, "target": 0})") == "g: link 1: the target '0' is no node's id");
    CHECK(node_link("1", R"({"source": 1, "target": null})") == "g: link 1: a link is an object with a 'target'");
    CHECK(node_link("", "[1, 2]") == "g: link 1: a link is an object with a 'source'");
    CHECK(edges_of(Format::json, "{\n\"links\": [}").starts_with("g:2: bad JSON"));
    CHECK(contains(edges_of(Format::json, "{\"links\": []}\n{}"), "g:2: bad JSON"));
    CHECK(contains(edges_of(Format::json, R"({"links": [)"), "incomplete"));
    CHECK(contains(edges_of(Format::json, R"({"links": [], "edges": []})"), "either 'links' or"));
    CHECK(contains(edges_of(Format::json, R"({"elements": {}})"), "either 'links' or"));
    CHECK(contains(edges_of(Format::json, "[]"), "is an object"));
    CHECK(contains(edges_of(Format::json, "{\"x\":" + std::string(200, '[')), "too deep"));
}

TEST_CASE("edges may use a GraphML key that is for nodes, but not its default") {
    const auto with = [](const std::string& edge) {
        return edges_of(Format::graphml, "<graphml><key id='w' for='node' attr.name='weight' attr.type='int'><default>9"
                                         "</default></key><graph edgedefault='directed'><node id='a'/><node id='b'/>"
                                         "<edge source='a' target='b'>" +
                                             edge + "</edge></graph></graphml>");
    };
    CHECK(with("<data key='w'>5</data>") == "a>b:5 ");
    CHECK(with("") == "a>b:1 ");
}

TEST_CASE("DIMACS keeps its header's promise") {
    CHECK(edges_of(Format::dimacs, "c x\np sp 3 1\na 3 1 5\n") == "3>1:5 ");
    CHECK(contains(edges_of(Format::dimacs, "p sp 99999999 99999999\na 1 2 5\n"), "but the file has 1"));
    CHECK(contains(edges_of(Format::dimacs, "p sp 99999999 1\na 1 2 5\n"), "without an edge"));
    CHECK(contains(edges_of(Format::dimacs, "p sp 2 1\na 1 3 5\n"), "g:2: '3' is not a node"));
}

TEST_CASE("GraphML has defaults, nested graphs, mixed directions and prefixes") {
    CHECK(graphml_edges("<edge source='a' target='b'/><node id='n'><graph edgedefault='undirected'><node id='c'/>"
                        "<edge source='c' target='b'><data key='w'>1<!-- -->2</data></edge>"
                        "<edge source='a' target='c' directed='true'/></graph></node>",
                        "<key id='w' for='all' attr.name='Weight'><default>7</default></key>") ==
          "a>b:7 c>b:12 b>c:12 a>c:7 ");
    CHECK(edges_of(Format::graphml, "<g:graphml xmlns:g='http://graphml.graphdrawing.org/xmlns'>"
                                    "<g:graph edgedefault='directed'><g:node id='a'/><y:node id='a'/>"
                                    "<g:edge source='a' target='a'/></g:graph></g:graphml>") == "a>a:1 ");
    CHECK(contains(graphml_edges("<hyperedge/>"), "g:2:2: hyperedges"));
    CHECK(contains(graphml_edges("<edge source='a' target='z'/>"), "'z' is no node's id"));
    CHECK(contains(graphml_edges("<node id='a'/>"), "two nodes"));
    CHECK(contains(graphml_edges("<node>"), "bad XML"));
    CHECK(contains(graphml_edges("<edge source='a' target='b' directed='up'/>"), "not 'up'"));
    CHECK(contains(edges_of(Format::graphml, "<gexf/>"), "not 'gexf'"));
}

TEST_CASE("GraphML that would lose an edge or a weight is refused") {
    const std::string key = "<key id='w' for='edge' attr.name='weight'/>";
    const auto edge = [](const std::string& inside) { return "<edge source='a' target='b'>" + inside + "</edge>"; };
    CHECK(contains(graphml_edges(edge("<data key='weight'>5</data>")), "no <key> for edges has the id 'weight'"));
    CHECK(contains(graphml_edges(edge("<data key='w'>5</data>"), "<key id='w' for='node'/>"), "no <key> for edges"));
    CHECK(contains(graphml_edges(edge("<weight>5</weight>")), "a weight belongs in <data>"));
    CHECK(contains(graphml_edges("<edge source='a' target='b' weight='5'/>"), "a weight belongs in <data>"));
    CHECK(contains(graphml_edges(edge("<data key='w'>5</data><data key='w'>1</data>"), key), "two weights"));
    CHECK(contains(graphml_edges(edge(""), "<key id='weight'><default>1</default><default>2</default></key>"),
                   "two weights"));
    CHECK(contains(graphml_edges("<edges>" + edge("") + "</edges>"), "no element 'edges' in a <graph>"));
    CHECK(contains(graphml_edges("<node id='&#xD800;'/>"), "to no character"));
    CHECK(contains(graphml_edges("<node " + repeated("k", "='' ", 257) + "/>"), "256 attributes at most"));
    CHECK(contains(edges_of(Format::graphml, "<!DOCTYPE graphml [<!ENTITY a 'b'>]><graphml/>"), "not expanded"));

    CHECK(edges_of(Format::graphml, "<!DOCTYPE graphml SYSTEM 'graphml.dtd'><graphml/>").empty());
    CHECK(graphml_edges("<node id='&#233;&amp;'><port name='p'/></node><edge xmlns='urn:other'/>"
                        "<edge source='é&amp;' sourceport='p' target='b'/>") == "é&>b:1 ");
    CHECK(contains(graphml_edges(edge("<data key='km'>2.5</data>"), "<key id='km' attr.type='string'/>"),
                   "numbers in 'km'"));
}

TEST_CASE("nesting has a limit") {
    std::string opening;
    std::string closing;
    for (std::size_t depth = 0; depth < 100; ++depth) {
        opening += fmt::format("<node id='{}'><graph>", depth);
        closing += "</graph></node>";
    }
    CHECK(contains(graphml_edges(opening + closing), "nest 100 deep"));
    CHECK(contains(edges_of(Format::dot, "graph " + std::string(9000, '{')), "nests too deep"));
}

TEST_CASE("a DOT error has its line, and does not reach the next file") {
    const auto error_of = [](const std::string& content) {
        const std::string error = edges_of(Format::dot, content);
        CHECK(edges_of(Format::dot, "digraph { edge [Weight=2]; a -> {b \"{\"} }") == "a>b:2 a>{:2 ");
        return error;
    };
    CHECK(contains(error_of("digraph {\na -> b\nb -- c }"), "g:3: syntax error"));
    CHECK(contains(error_of("digraph {\na -> \"b }"), "missing endquote"));
    CHECK(contains(error_of("digraph { 2a -> b }"), "g:1: syntax ambiguity"));
    CHECK(contains(error_of("graph { a } graph { b }"), "several graphs"));
    CHECK(contains(error_of("graph { a } b"), "syntax error"));
    CHECK(contains(error_of(""), "no graph"));
    CHECK(contains(error_of("graph { a -- \"%b\" }"), "starts with %"));
}

TEST_CASE("DOT means what it does to Graphviz") {
    const auto read = [](std::string_view content) { return edges_of(Format::dot, content); };
    CHECK(read("strict digraph { a -> b [weight=1]; a -> b [weight=5] }") == "a>b:5 ");
    CHECK(read("DiGraph { edge [weight=2]; { edge [weight=3]; a -> b } b -> c };") == "a>b:3 b>c:2 ");
    CHECK(read("digraph { subgraph s {a} subgraph s {b} -> c }") == "a>c:1 b>c:1 ");
    CHECK(read("digraph { a:p:n -> <<i>b</i>>, \"c\\\n\" + /* and */ \"\\\"d\" }") == "a><i>b</i>:1 a>c\"d:1 ");
    CHECK(read("graph { charset=latin1; Köln--1 }") == "Köln>1:1 1>Köln:1 ");
    CHECK(contains(read("digraph { a -> b; edge [weight=2]; b -> c }"), "has no weight"));
    CHECK(contains(read("digraph { edge [weight=1]; a -> b [Weight=5] }"), "two weights"));
    CHECK(contains(read("digraph { a-1 -> b-2 }"), "'a-1' would be two names"));
    CHECK(contains(read("digraph { v1.2 -> c }"), "'v1.2' would be two names"));
    CHECK(read("digraph { \"a-1\" -> a -> -1 }") == "a-1>a:1 a>-1:1 ");
}

TEST_CASE("DOT that expands to a vast graph is refused at its place") {
    const auto read = [](const std::string& body) {
        const std::string error = edges_of(Format::dot, "strict digraph {\n" + body + "}");
        CHECK(edges_of(Format::dot, "digraph { a -> b }") == "a>b:1 ");
        return error;
    };
    const std::string names = repeated("n", " ", 300);
    const std::string label = "[label=\"" + std::string(100'000, 'x') + "\"]";
    CHECK(read("{" + names + "} -> {" + names + "}" + label).starts_with("g:2: subgraphs and attributes expand"));
    std::string same = "a";
    for (int copy = 0; copy < 10'000; ++copy) {
        same += ",a";
    }
    CHECK(read(same + " -> " + same).starts_with("g:2: subgraphs and attributes expand"));
    const std::string many = "{" + repeated("n", " ", 600) + "}";
    CHECK(contains(read(many + " -> " + many), "expand to more than 52 MB"));
    CHECK(contains(read(repeated("n", "->", 3000) + "end"), "too long a chain"));
    CHECK(contains(read(repeated("n", "->", 2000) + "end"), "n1999>end:1"));
    CHECK(contains(read(std::string(3U << 20U, 'a')), "2 MiB at most"));
}

TEST_CASE("DOT that does not fit in memory throws, where Graphviz would crash") {
    const std::string names = repeated("n", " ", 1000);
    const std::string dot = "digraph { {" + names + "} -> {" + names + "} }";
    rlim_t pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages;
    REQUIRE(pages > 0);
    rlimit before{};
    REQUIRE(getrlimit(RLIMIT_AS, &before) == 0);
    // A sanitizer's heap is reserved already, so there only the reader's own probe can run into the limit.
    const rlimit tight{pages * static_cast<rlim_t>(getpagesize()) + 30'000'000, before.rlim_max};
    REQUIRE(setrlimit(RLIMIT_AS, &tight) == 0);
    CHECK_THROWS_AS(edges_of(Format::dot, dot), std::bad_alloc);
    REQUIRE(setrlimit(RLIMIT_AS, &before) == 0);
}

TEST_CASE("threads can read DOT at once") {
    std::array<std::string, 2> read;
    const auto read_often = [&](std::size_t thread) {
        for (int round = 0; round < 50; ++round) {
            edges_of(Format::dot, "digraph { a -- b }");
            read.at(thread) += edges_of(Format::dot, fmt::format("digraph {{ a -> {} [weight={}] }}", thread, round));
        }
    };
    std::thread other{read_often, 1};
    read_often(0);
    other.join();
    CHECK(read[0] == repeated("a>0:", " ", 50));
    CHECK(read[1] == repeated("a>1:", " ", 50));
}

TEST_CASE("a direction that a file states holds") {
    const std::string dot = "digraph { a -> b [dir=back]; c -> d [dir=none]; e -> f [dir=both] }";
    CHECK(edges_of(Format::dot, dot) == "b>a:1 c>d:1 d>c:1 e>f:1 f>e:1 ");
    CHECK(edges_of(Format::dot, dot, {.directed = true}) == "a>b:1 c>d:1 e>f:1 ");
    CHECK(edges_of(Format::dot, "graph { b -- a [dir=forward] }") == "b>a:1 ");
    CHECK(contains(edges_of(Format::dot, "graph { b -- a [dir=up] }"), "not 'up'"));
    CHECK(one_link(R"("directed": false)") == "a>7:1 7>a:1 ");
}

TEST_CASE("numbers that could be weights need an option") {
    CHECK(contains(edges_of(Format::dot, "graph { a -- b; a -- c [len=9] }"), "numbers in 'len'"));
    CHECK(edges_of(Format::dot, "digraph { a -> b [penwidth=2, id=7, label=road] }") == "a>b:1 ");
    CHECK(edges_of(Format::dot, "digraph { a -> b [penwidth=2] }", {.weight = "penwidth"}) == "a>b:2 ");
    CHECK(contains(one_link(R"("data": {"weight": 4})"), "numbers in 'data.weight'"));
    CHECK(one_link(R"("data": {"weight": 4})", {.weight = "data.weight"}) == "a>7:4 ");
    CHECK(one_link(R"("key": 0, "km": 3)", {.unweighted = true}) == "a>7:1 ");
    CHECK(one_link(R"("KM": 5, "km": 3)", {.weight = "km"}) == "a>7:3 ");
}

TEST_CASE("all ways to write an accent are one name") {
    CHECK(graphml_edges("<node id='e&#x301;'/><edge source='é' target='b'/>") == "é>b:1 ");
    CHECK(edges_of(Format::dot, "digraph { a -> e\u0301; é -> b }") == "a>é:1 é>b:1 ");
}
