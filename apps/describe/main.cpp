// The build runs this program, which prints the manual page of the built-in problems.
#include "help/help.hpp"
#include "registry.hpp"

#include <cstdio>

int main() {
    const std::string page = forage::plugin::detail::manual_page(forage::built_in_plugins());
    return std::fputs(page.c_str(), stdout) < 0 || std::fflush(stdout) != 0 ? 2 : 0;
}
