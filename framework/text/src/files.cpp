#include <forage/text/files.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace forage::text {
namespace {

/// Closes the file too. Returns 0, or the error.
int write_whole(int descriptor, std::string_view content) {
    int error = descriptor < 0 ? errno : 0;
    while (error == 0 && !content.empty()) {
        const ssize_t count = ::write(descriptor, content.data(), content.size());
        error = count < 0 && errno != EINTR ? errno : 0;
        content.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    if (error == 0 && ::fsync(descriptor) != 0 && errno != EINVAL) { // A device has nothing to sync.
        error = errno;
    }
    ::close(descriptor);
    return error;
}

int replace_file(std::filesystem::path target, std::string_view content, mode_t permissions, bool exists) {
    for (std::error_code ignored; std::filesystem::is_symlink(target, ignored);) {
        target = target.parent_path() / std::filesystem::read_symlink(target);
    }
    std::string draft;
    int descriptor = -1;
    for (unsigned count = 0; descriptor < 0; ++count) {
        draft = target.parent_path() / fmt::format(".forage-{}-{}.tmp", ::getpid(), count);
        descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
        if (descriptor < 0 && errno != EEXIST) {
            return errno;
        }
    }
    if (exists) {
        ::fchmod(descriptor, permissions); // This undoes the umask. Some file systems have no permissions to keep.
    }
    int error = write_whole(descriptor, content);
    if (error == 0 && ::rename(draft.c_str(), target.c_str()) != 0) {
        error = errno;
    }
    if (error != 0) {
        ::unlink(draft.c_str());
    }
    return error;
}

} // namespace

void write_atomically(const std::string& path, std::string_view content, std::filesystem::perms at_most) {
    struct stat status{};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    int error = 0;
    if (exists && !S_ISREG(status.st_mode)) {
        error = write_whole(::open(path.c_str(), O_WRONLY | O_CLOEXEC), content);
    } else if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) {
        error = errno; // A rename would get round write protection, and links may form a loop.
    } else {
        const mode_t permissions = (exists ? status.st_mode & 0777U : 0666U) & static_cast<mode_t>(at_most);
        error = replace_file(path, content, permissions, exists);
    }
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot write " + path);
    }
}

} // namespace forage::text
