// No output replaces an input, or a file that forage did not write. Files are compared by device and inode, so
// no spelling or link hides one.

#include "command_line.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/text/files.hpp>

#include <fmt/core.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

namespace forage::plugin::detail {

namespace {

struct OutputFile {
    std::string flag;
    std::string path;
};

std::vector<OutputFile> output_files(const CommandLine& line) {
    std::vector<OutputFile> files;
    for (const Option& option : line.options) {
        for (const std::string& path : line.at(option.name).texts) {
            if (is_output(option)) {
                files.push_back({flag_of(option), path});
            }
        }
    }
    return files;
}

// A device or a pipe loses nothing by being written to.
void check_spares(std::span<const OutputFile> outputs, const struct stat& input, std::string_view input_name) {
    for (const auto& [flag, path] : outputs) {
        struct stat output{};
        if (::stat(path.c_str(), &output) == 0 && S_ISREG(output.st_mode) && output.st_dev == input.st_dev &&
            output.st_ino == input.st_ino) {
            throw UsageError{fmt::format("{} {} would replace {}; name another file", flag, text::printable(path),
                                         text::printable(input_name))};
        }
    }
}

// Outputs need not exist yet, so these are compared by their paths.
void check_outputs_differ(std::span<const OutputFile> outputs) {
    std::map<std::filesystem::path, std::string> flags;
    for (const auto& [flag, path] : outputs) {
        std::error_code error;
        const auto place = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
        if (error || std::filesystem::is_other(place, error)) {
            continue;
        }
        if (const std::string& first = flags.emplace(place, flag).first->second; first != flag) {
            throw UsageError{fmt::format("{} and {} would both write {}", first, flag, text::printable(path))};
        }
    }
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

} // namespace

void write_marked(const std::string& path, std::string content) {
    // A declaration or a doctype must stay first.
    if (content.starts_with('<')) {
        content.insert(content.find('>') + 1, std::string{"\n<!-- "}.append(file_mark).append(" -->"));
    }
    text::write_atomically(path, content);
}

void check_is_no_output(const CommandLine& line, const std::string& input) {
    if (struct stat status{}; input != "-" && ::stat(input.c_str(), &status) == 0) {
        check_spares(output_files(line), status, "the input " + input);
    }
}

void check_output_files(const CommandLine& line, int standard_input, int standard_output) {
    const std::vector<OutputFile> outputs = output_files(line);
    if (struct stat status{}; ::fstat(standard_output, &status) == 0) {
        check_spares(outputs, status, "the file on standard output");
    }
    if (struct stat status{}; ::fstat(standard_input, &status) == 0) {
        check_spares(outputs, status, "the file on standard input");
    }
    // A verb may read these by its own means, or only after it has written.
    for (const auto& [name, value] : line.values) {
        const Option* const option = find_named(line.options, name);
        if (option == nullptr || ((is_file(option->kind) || option->kind == Kind::list) && !is_output(*option))) {
            for (const std::string& input : value.texts) {
                check_is_no_output(line, input);
            }
        }
    }
    check_outputs_differ(outputs);
    for (const auto& [flag, path] : outputs) {
        if (path.empty() || path == "-") {
            throw UsageError{flag + " needs the name of a file, because standard output holds the answers"};
        }
        if (!line.has("force") && !is_replaceable(path)) {
            throw UsageError{
                fmt::format("{} would replace {}, which forage did not write; name another file, or add --force", flag,
                            text::printable(path))};
        }
    }
}

} // namespace forage::plugin::detail
