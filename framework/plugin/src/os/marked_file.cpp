#include "marked_file.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/text/files.hpp>

#include <filesystem>
#include <fstream>

namespace forage::plugin::detail {

void write_marked(const std::string& path, std::string content) {
    // A declaration or a doctype must stay first.
    if (content.starts_with('<')) {
        content.insert(content.find('>') + 1, std::string{"\n<!-- "}.append(file_mark).append(" -->"));
    }
    text::write_atomically(path, content);
}

bool is_replaceable(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error)) {
        return true;
    }
    std::string opening(1024, '\0');
    std::ifstream{path, std::ios::binary}.read(opening.data(), std::ssize(opening));
    return opening.find(file_mark) != std::string::npos;
}

} // namespace forage::plugin::detail
