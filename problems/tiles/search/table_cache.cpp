#include <forage/tiles/search/pattern_table.hpp>

#include <forage/text/files.hpp>

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace forage::tiles::detail {
namespace {

std::string file_name(Size size, const Pattern& pattern) {
    std::string name = fmt::format("tiles-v2-{}x{}", size.rows, size.cols);
    for (const unsigned tile : pattern) {
        name += fmt::format("-{}", tile);
    }
    return name + ".pdb";
}

/// XDG asks that new folders be their owner's alone. If one cannot be made, the write that follows fails.
void make_private_folders(const std::filesystem::path& folder) {
    std::filesystem::path made;
    for (const auto& part : folder) {
        ::mkdir((made /= part).c_str(), S_IRWXU);
    }
}

} // namespace

bool has_cached_tables(Size size, const std::string& folder) {
    return !folder.empty() && std::ranges::all_of(patterns_for(size), [&](const Pattern& pattern) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(folder + '/' + file_name(size, pattern), ignored);
    });
}

// The name counts too, so that one table cannot pass for another.
std::uint64_t PatternTable::checksum() const {
    const std::string name = file_name(size_, pattern_);
    return XXH3_64bits_withSeed(moves(), placements_, XXH3_64bits(name.data(), name.size()));
}

bool PatternTable::read(std::istream& file) {
    file.read(reinterpret_cast<char*>(bytes_.data()), static_cast<std::streamsize>(bytes_.size()));
    const std::uint64_t sum = checksum();
    if (file && std::memcmp(&sum, bytes_.data() + placements_, sizeof sum) == 0) {
        return true;
    }
    std::fill_n(bytes_.data(), bytes_.size(), 0);
    return false;
}

Outcome PatternTable::fill(const std::string& folder, const Options& options) {
    const std::string path = folder + '/' + file_name(size_, pattern_);
    if (std::error_code ignored; folder.empty() || std::filesystem::is_other(path, ignored)) {
        return build(options);
    }
    if (std::ifstream file{path, std::ios::binary}; file && read(file)) {
        return {.status = Status::solved};
    }
    const Outcome built = build(options);
    try {
        if (built) {
            const std::uint64_t sum = checksum();
            std::memcpy(bytes_.data() + placements_, &sum, sizeof sum);
            make_private_folders(folder);
            text::write_atomically(path, {reinterpret_cast<const char*>(moves()), bytes_.size()});
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the next run builds the table again
    }
    return built;
}

} // namespace forage::tiles::detail
