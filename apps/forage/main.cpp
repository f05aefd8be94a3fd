#include "registry.hpp"

#include <forage/plugin/command.hpp>

int main(int count, char** words) {
    const std::vector<std::string> after_name(words + (count > 0 ? 1 : 0), words + count);
    return forage::plugin::detail::run_as_process(forage::built_in_plugins(), after_name);
}
