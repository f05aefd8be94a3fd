#include "toy_plugin.hpp"

#include <doctest/doctest.h>

#include <vector>

using namespace forage::plugin;
using namespace forage::testing;

namespace {

/// Answers three entries, and draws the index of each from `first_solved` on.
Run run_drawing(const std::string& path, std::uint64_t first_solved = 0) {
    Plugin plugin = plugin_that([first_solved](Invocation& call) {
        Picture picture{call};
        call.answer_numbered(3, [&]() -> Solver {
            return [&](const Entry& entry, Query& query) {
                if (query.record(entry.index < first_solved ? forage::Status::no_solution : forage::Status::solved)) {
                    query.print("{}\n", entry.index);
                    picture.draw([&] { return Svg{9, 9, std::to_string(entry.index)}; }, entry);
                }
            };
        });
        picture.save();
    });
    plugin.verbs.front().options.push_back(svg_option());
    return run_forage(plugin, {"one", "--svg", path});
}

} // namespace

TEST_CASE("text in a drawing stays text") {
    Svg svg{9, 9, "</title>"};
    svg.text({}, "<&\"\xC3\xA9\x01\xFF", {.color = "\"red"});
    CHECK(contains(svg.document(), "<title>&lt;/title&gt;</title>"));
    CHECK(contains(svg.document(), "fill=\"&quot;red\">&lt;&amp;&quot;\xC3\xA9\xEF\xBF\xBD\xEF\xBF\xBD</text>"));
}

TEST_CASE("a line keeps its turns, and cells are drawn in runs") {
    Svg svg{9, 9, ""};
    svg.line(std::vector<Svg::Point>{{0, 0}, {1, 0}, {5, 0}, {2, 0}, {2, 3}}, {});
    svg.cells({}, 1, 2, 5, "red", [](std::size_t row, std::size_t col) { return row == 1 && col != 2; });
    CHECK(contains(svg.document(), R"(points="0,0 5,0 2,0 2,3")"));
    CHECK(contains(svg.document(), "d=\"\nM0 1.5h2m1 0h2\""));
}

TEST_CASE("a batch draws its first entry, and only if that is solved") {
    const ScratchFile file{"", ".svg"};
    const Run unsolved = run_drawing(file.path(), 1);
    CHECK(unsolved.code == 1);
    CHECK(contains(unsolved.err, "is not written"));
    CHECK(file.content().empty());
    CHECK(run_drawing(file.path()).code == 0);
    CHECK(run_drawing(file.path()).err == "forage: " + file.path() + " shows only the first entry\n");
    CHECK(contains(forage::text::read_text(file.path()), "<title>0</title>"));
}

TEST_CASE("a picture costs neither the input nor the answers") {
    const ScratchFile input{"a puzzle"};
    CHECK(contains(run_drawing(input.path()).err, "would replace"));
    const Run failed = run_drawing(input.path() + "/picture.svg");
    CHECK(failed.code == 2);
    CHECK(failed.out == "0\n1\n2\n");
    CHECK(contains(failed.err, "cannot write"));
    CHECK(contains(run_toy({"--svg", "toy.svg"}).err, "'forage toy' draws no picture"));
}
