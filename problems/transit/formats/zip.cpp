#include <forage/transit/formats/feed_files.hpp>

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>

namespace forage::transit::detail {
namespace {

// Timetables shrink some 10 or 20 times in a zip. A large file that shrank far more is only padding.
constexpr std::uint64_t large_file_bytes = std::uint64_t{256} << 20U;
constexpr std::uint64_t most_shrinkage = 100;

using Zip = std::shared_ptr<zip_t>;

Zip open_zip(const std::string& path) {
    int code = 0;
    if (zip_t* const zip = zip_open(path.c_str(), ZIP_RDONLY, &code)) {
        return {zip, zip_discard};
    }
    if (code == ZIP_ER_NOZIP) {
        throw text::InputError{path, "is not a zip, or is cut short; a feed is a GTFS zip or folder"};
    }
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw text::InputError{path, "cannot open as a zip: " + cause};
}

/// Gives one file's bytes, and holds it to the size that the zip declares. The library checks the CRC at the end.
text::LineReader::Pull unpack(const Zip& zip, const zip_stat_t& entry, const std::string& source) {
    if (entry.size > large_file_bytes && entry.size / most_shrinkage > entry.comp_size) {
        throw text::InputError{source, fmt::format("unpacks to {} MiB, past the limit of {} times its packed size",
                                                   entry.size >> 20U, most_shrinkage)};
    }
    zip_file_t* const opened = zip_fopen_index(zip.get(), entry.index, 0);
    if (opened == nullptr) {
        throw text::InputError{
            source, fmt::format("cannot unpack: {}; unpack the zip with a program such as unzip, and name the folder",
                                zip_strerror(zip.get()))};
    }
    // A file must be closed before its zip.
    const std::shared_ptr<zip_file_t> file{opened, [zip](zip_file_t* done) { zip_fclose(done); }};
    return [=, unpacked = std::uint64_t{0}](char* buffer, std::size_t size) mutable {
        const zip_int64_t count = zip_fread(file.get(), buffer, size);
        if (count < 0) {
            throw text::InputError{source, fmt::format("the zip is damaged: {}", zip_file_strerror(file.get()))};
        }
        const std::string_view piece{buffer, static_cast<std::size_t>(count)};
        // The line reader would unpack gzip too, past the size that was checked.
        if (unpacked == 0 && piece.starts_with("\x1f\x8b")) {
            throw text::InputError{source, "is packed a second time, by gzip"};
        }
        unpacked += piece.size();
        if (unpacked > entry.size) {
            throw text::InputError{source, "the zip is damaged: this file unpacks past the size that it declares"};
        }
        return piece.size();
    };
}

} // namespace

Listing list_zip(const std::string& path) {
    const Zip zip = open_zip(path);
    Listing listing;
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
        zip_stat_t entry;
        if (zip_stat_index(zip.get(), static_cast<zip_uint64_t>(index), 0, &entry) != 0) {
            throw text::InputError{path, fmt::format("the zip is damaged: {}", zip_strerror(zip.get()))};
        }
        std::string name = entry.name;
        std::ranges::replace(name, '\\', '/'); // Some Windows programs write paths so.
        const std::string source = fmt::format("{}/{}", path, text::printable(name));
        const auto open = [=](const text::ReadOptions& options) {
            return text::LineReader::from_function(unpack(zip, entry, source), source, options);
        };
        const auto check_damage = [=] {
            std::string piece(std::size_t{64} << 10U, '\0');
            for (const auto pull = unpack(zip, entry, source); pull(piece.data(), piece.size()) > 0;) {
            }
        };
        listing[name] = {entry.size, open, check_damage};
    }
    return listing;
}

} // namespace forage::transit::detail
