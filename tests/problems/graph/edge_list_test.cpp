#include "edges_of.hpp"

TEST_CASE("edge lists read alike however they are saved") {
    for (const char* content :
         {"a b 2\nb c 3", "# one, \"two\n\na\tb\t2\n# x\nb\tc\t3\n", "a b 2 # x, y\nb c 3 # z, w\n",
          "Weight;Target;Source\n2;b;a\n;;\n3,0;c;b\n", "sep=;\na;b;2\nb;c;3\n", "a|b|2\nb|c|3\n",
          ",source,target,weight\n0,a,b,2\n1,b,c,3\n", "to_station,from_station,weight\nb,a,2\nc,b,3\n",
          "# to from km\nb a 2\nc b 3\n", "# id,source,target,weight\n1,a,b,2\n2,b,c,3\n", "a,b\u00a0,2\nb,c,3\n",
          "Roads\n\n| from | to | weight |\n|---|:-:|--:|\n| a | b | 2 |\n| b | c | 3 |\n", "a b 2\na c inf\nb c 3\n",
          "a,b,{'weight': 2, 'x': 1}\nb,c,{'weight': 3}\n"}) {
        CAPTURE(content);
        CHECK(edges_of(Format::edges, content) == "a>b:2 b>c:3 ");
    }
    CHECK(edges_of(Format::edges, "u v 3\n", {.undirected = true}) == "u>v:3 v>u:3 ");
    CHECK(edges_of(Format::edges, "from,to,km\na,b,2.5\n", {.weight = "KM"}) == "a>b:2.5 ");
    CHECK(edges_of(Format::edges, "from,to\na,#1\n#1,b\n") == "a>#1:1 #1>b:1 ");
    for (const char* content : {"(0, 0) (0, 1) {'weight': 2}", "(0, 0),(0, 1),{'weight': 2}", "(0, 0) (0, 1) 2"}) {
        CHECK(edges_of(Format::edges, content) == "(0, 0)>(0, 1):2 ");
    }
}

TEST_CASE("an edge list with two readings is refused, with the way out") {
    for (const auto& [content, cause] : {std::pair{"3 2 1\n1 2 4\n3 1 5\n", "g:1: this row may count"},
                                         {"4 4 2\n1 2 4\n3 1 5\n", "--skip-rows 1"},
                                         {"3 2\n1 2 4\n3 1 5\n", "--skip-rows 1"},
                                         {"a;b;2,5\nb;c;1.500\n", "'1.500'"},
                                         {"1 2.0\n2 3\n", "g:2: the nodes '2' and '2.0' are the same number"},
                                         {"1 02 {}\n2.0 3 {}\n", "same number"},
                                         {"from,to,km\na,b,9 km\n", "numbers in 'km'; name their cost with --weight"},
                                         {"a b {'km': 9}\n", "--unweighted"},
                                         {"city1,city2,weight\na,b,9\n", "--columns"},
                                         {"city2,city1\nRome,Bern\n", "g:1: this row may be a header"},
                                         {"Von,Nach\n1,2\n2,3\n", "g:1: this row may be a header"},
                                         {"1 -> 2\n", "an arrow is no node"},
                                         {"# all roads go both ways\na b\n", "--undirected"},
                                         {"a b\n# Undirected graph\nb c\n", "g:2:"},
                                         {"from,to,oneway\na,b,T\n", "g:2: 'T' under 'oneway'"},
                                         {"from,to,weight,reverse_cost\na,b,1,2\n", "'reverse_cost'"}}) {
        CAPTURE(edges_of(Format::edges, content));
        CHECK(contains(edges_of(Format::edges, content), cause));
    }
    CHECK(edges_of(Format::edges, "city2,city1\ncity3,Bern\n") == "city2>city1:1 city3>Bern:1 ");
    CHECK(contains(edges_of(Format::edges, "city2,city1,km\na,b,9\n", {.unweighted = true}), "may be a header"));
    CHECK(edges_of(Format::edges, "s t\ns 1\n1 t\n") == "s>t:1 s>1:1 1>t:1 ");
    CHECK(edges_of(Format::edges, "city2,city1\na,b\n", {.columns = "city1,city2"}) == "b>a:1 ");
    CHECK(edges_of(Format::edges, "city2,city1\na,b\n", {.skip_rows = 0}) == "city2>city1:1 a>b:1 ");
    CHECK(contains(edges_of(Format::edges, "2.0 1\n2 3\n"), "g:2: the nodes '2' and '2.0'"));
    CHECK(edges_of(Format::edges, "1 \"2.0\"\n2 3\n") == "1>2.0:1 2>3:1 ");
    CHECK(edges_of(Format::edges, "12345678901234567890123 12345678901234567890124\n").ends_with("4:1 "));
    CHECK(edges_of(Format::edges, ",from,to,EdgeID,key,road\n0,a,b,7,0,A1\n") == "a>b:1 ");
    CHECK(edges_of(Format::edges, "from,to,type\na,b,both\n") == "a>b:1 ");
    CHECK(edges_of(Format::edges, "from,to,oneway\na,b,T\n", {.directed = true}) == "a>b:1 ");
}

TEST_CASE("a direction that an edge list states holds") {
    for (const char* content : {"Source,Target,Type\na,b,Undirected\nb,c,Directed\n", "from,to,oneway\na,b,0\nc,b,-1\n",
                                "from,to,two_way\na,b,yes\nb,c,no\n", "from,to,directed\na,b,FALSE\nb,c,TRUE\n"}) {
        CAPTURE(content);
        CHECK(edges_of(Format::edges, content) == "a>b:1 b>a:1 b>c:1 ");
    }
    for (const char* content :
         {"% sym unweighted\na b\n", "# Undirected graph: x.txt\na\tb\n", "# undirected\na b {}\n"}) {
        CHECK(edges_of(Format::edges, content) == "a>b:1 b>a:1 ");
    }
    CHECK(edges_of(Format::edges, "source;target;cost;reverse_cost\na;b;1;2,0\nb;c;-1;3\n", {.weight = "cost"}) ==
          "a>b:1 b>a:2 c>b:3 ");
}

TEST_CASE("options settle the reading") {
    CHECK(edges_of(Format::edges, "3 2 1\n1 2 4\n3 1 5\n", {.skip_rows = 1}) == "1>2:4 3>1:5 ");
    CHECK(edges_of(Format::edges, "3 2 1\n1 2 4\n3 1 5\n", {.skip_rows = 0}) == "3>2:1 1>2:4 3>1:5 ");
    CHECK(edges_of(Format::edges, "n,p,q,km\n1,a,b,9\n", {.columns = "q,p,km"}) == "b>a:9 ");
    CHECK(edges_of(Format::edges, "n,p,q,km\n1,a,b,9\n", {.skip_rows = 1, .columns = "2,3,4"}) == "a>b:9 ");
    CHECK(edges_of(Format::edges, "1 b a\n", {.columns = "3,2,1"}) == "a>b:1 ");
    for (const char* columns : {"1", "1,1", "0,1", "1,9", "p,z", "1,2,3,4"}) {
        CHECK(contains(edges_of(Format::edges, "n,p,q,km\n1,a,b,9\n", {.columns = columns}), "column"));
    }
}

TEST_CASE("a bad row or weight is named") {
    for (const char* weight : {"1O", "?", "NA", "\u22123"}) {
        CHECK(
            contains(edges_of(Format::edges, fmt::format("a,b,{}\nb,c,2\n", weight)), "g:1: the edge from 'a' to 'b'"));
    }
    CHECK(contains(edges_of(Format::edges, "a b\nb c 1\n"), "g:1: the edge from 'a' to 'b' has no weight"));
    CHECK(contains(edges_of(Format::edges, "a b nan\nb c 1\n"), "not a number"));
    CHECK(contains(edges_of(Format::edges, "a b -1\n"), "negative"));
    CHECK(contains(edges_of(Format::edges, "a b 9223372036854775808\n"), "64 bits"));
    CHECK(contains(edges_of(Format::edges, "a,b,1\nb,c,2,5\n"), "4 fields"));
    CHECK(contains(edges_of(Format::edges, "from,to,length\na,b,1\n", {.weight = "lenght"}), "'length'"));
}

TEST_CASE("NetworkX's rows carry their attributes in braces") {
    CHECK(edges_of(Format::edges, "# made today\na b {}\nb c {}\n") == "a>b:1 b>c:1 ");
    const std::string rows = "a b {'note': \"x, 'weight': 7\", 'weight': 2, 'at': (1, 2)}\nb c {'Weight': 3}\n";
    CHECK(edges_of(Format::edges, rows) == "a>b:2 b>c:3 ");
    CHECK(edges_of(Format::edges, "a b {'km': 4, 'weight': 2}\n", {.weight = "km"}) == "a>b:4 ");
    CHECK(edges_of(Format::edges, "a b {'weight': np.float64(2.5)}\n") == "a>b:2.5 ");
    CHECK(contains(edges_of(Format::edges, "a b {'weight': 2}\nb c {}\n"), "has no weight"));
    CHECK(contains(edges_of(Format::edges, "a b {}\nb c 2\n"), "g:2: expected"));
}
