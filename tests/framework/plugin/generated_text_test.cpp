#include "help/help.hpp"
#include "run_forage.hpp"

#include <doctest/doctest.h>

TEST_CASE("declared text stays text in roff and in a completion") {
    using forage::testing::contains;
    const std::vector<forage::plugin::Plugin> plugins{
        {.name = "odd",
         .description = ".B one\n'two\n",
         .verbs = {{.options = {{.name = "a-b", .help = "\\fB\n.é", .choices = {"it's $HOME"}}}}}}};
    const std::string page = forage::plugin::detail::manual_page(plugins);
    CHECK(contains(page, "\n\\&.B one\n\\&\\(aqtwo\n"));
    CHECK(contains(page, "\\-\\-a\\-b VALUE\\fR\n\\&\\efB .\\[u00E9]: it\\(aqs $HOME\n"));
    CHECK(forage::plugin::detail::completions(plugins, {"odd", "--a-b", "i"}) == "it's $HOME\n");
}
