#include "targets.hpp"

#include <forage/mode/formats/table.hpp>

namespace forage::fuzz {
namespace {

using text::LineReader;

void rewrite_table(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    std::string written;
    mode::write_table(mode::read_table(lines), [&](std::string_view piece) { written += piece; });
}

const Targets mode_targets{{"mode-table", rewrite_table}};

} // namespace
} // namespace forage::fuzz
