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

char* as_characters(std::uint8_t* bytes) { return reinterpret_cast<char*>(bytes); }

std::string file_name(Size size, const Pattern& pattern) {
    std::string name = fmt::format("tiles-v2-{}x{}", size.rows, size.cols);
    for (const unsigned tile : pattern) {
        name += fmt::format("-{}", tile);
    }
    return name + ".pdb";
}

bool is_special_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

/// XDG asks that new folders be their owner's alone. If one cannot be made, the write that follows fails.
void make_private_folders(const std::filesystem::path& folder) {
    std::filesystem::path made;
    for (const auto& part : folder) {
        ::mkdir((made /= part).c_str(), S_IRWXU);
    }
}

} // namespace

bool is_cached(Size size, const Pattern& pattern, const std::string& folder) {
    std::error_code ignored;
    return !folder.empty() && std::filesystem::is_regular_file(folder + '/' + file_name(size, pattern), ignored);
}

// The name counts too, so that one table cannot pass for another.
std::uint64_t PatternTable::checksum() const {
    const std::string name = file_name(size_, pattern_);
    return XXH3_64bits_withSeed(moves(), placements_, XXH3_64bits(name.data(), name.size()));
}

bool PatternTable::load(const std::string& folder) {
    const std::string path = folder + '/' + file_name(size_, pattern_);
    if (folder.empty() || is_special_file(path)) {
        return false;
    }
    std::ifstream file{path, std::ios::binary};
    return file && read(file);
}

bool PatternTable::read(std::istream& file) {
    file.read(as_characters(bytes_.data()), static_cast<std::streamsize>(bytes_.size()));
    const std::uint64_t sum = checksum();
    if (file && std::memcmp(&sum, bytes_.data() + placements_, sizeof sum) == 0) {
        return true;
    }
    std::fill_n(bytes_.data(), bytes_.size(), 0);
    return false;
}

void PatternTable::save(const std::string& folder) {
    const std::string path = folder + '/' + file_name(size_, pattern_);
    if (folder.empty() || is_special_file(path)) {
        return;
    }
    const std::uint64_t sum = checksum();
    std::memcpy(bytes_.data() + placements_, &sum, sizeof sum);
    try {
        make_private_folders(folder);
        text::write_atomically(path, {as_characters(bytes_.data()), bytes_.size()});
    } catch (const std::system_error&) {
        return; // The next run builds the table again.
    }
}

} // namespace forage::tiles::detail
