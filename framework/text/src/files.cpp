#include <forage/text/files.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <system_error>

namespace forage::text {
namespace {

[[noreturn]] void fail_to_write(const std::string& path, int error) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path);
}

/// Returns the folder of a path with its final slash, or empty for a bare name.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Returns the end of a chain of symbolic links, which need not exist yet.
std::string follow_links(const std::string& path) {
    constexpr int max_links = 40;
    std::string target = path;
    std::array<char, PATH_MAX> link{};
    for (int count = 0; count < max_links; ++count) {
        const ssize_t length = ::readlink(target.c_str(), link.data(), link.size());
        if (length <= 0) {
            return target;
        }
        target = link[0] == '/' ? std::string{} : folder_of(target);
        target.append(link.data(), static_cast<std::size_t>(length));
    }
    fail_to_write(path, ELOOP);
}

/// Returns 0, or the error.
int write_whole(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const ssize_t count = ::write(descriptor, content.data(), content.size());
        if (count >= 0) {
            content.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int write_to_device(const std::string& path, std::string_view content) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    const int error = write_whole(descriptor, content);
    return ::close(descriptor) != 0 && error == 0 ? errno : error;
}

int replace_file(const std::string& target, std::string_view content, mode_t permissions, bool exists) {
    std::string draft;
    int descriptor = -1;
    for (unsigned count = 0; descriptor < 0; ++count) {
        draft = fmt::format("{}.forage-{}-{}.tmp", folder_of(target), ::getpid(), count);
        descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
        if (descriptor < 0 && errno != EEXIST) {
            return errno;
        }
    }
    if (exists) {
        ::fchmod(descriptor, permissions); // This undoes the umask. Some file systems have no permissions to keep.
    }
    int error = write_whole(descriptor, content);
    if (error == 0 && ((::fsync(descriptor) != 0 && errno != EINVAL) || ::rename(draft.c_str(), target.c_str()) != 0)) {
        error = errno;
    }
    if (error != 0) {
        ::unlink(draft.c_str());
    }
    ::close(descriptor);
    return error;
}

} // namespace

void write_atomically(const std::string& path, std::string_view content, std::filesystem::perms at_most) {
    struct stat status{};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    int error = 0;
    if (exists && !S_ISREG(status.st_mode)) {
        error = write_to_device(path, content);
    } else if (exists && ::access(path.c_str(), W_OK) != 0) {
        error = errno; // A rename would get round the file's write protection.
    } else {
        const mode_t permissions = (exists ? status.st_mode & 0777U : 0666U) & static_cast<mode_t>(at_most);
        error = replace_file(follow_links(path), content, permissions, exists);
    }
    if (error != 0) {
        fail_to_write(path, error);
    }
}

} // namespace forage::text
