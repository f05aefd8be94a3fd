#include <forage/text/files.hpp>
#include <forage/text/lines.hpp>

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

using namespace forage::text;

TEST_CASE("replacing a file keeps its permissions and links, and leaves nothing behind") {
    std::string folder = "/tmp/forage-test-XXXXXX";
    REQUIRE(::mkdtemp(folder.data()) != nullptr);
    const std::string file = folder + "/file";
    const std::string link = folder + "/link";
    write_atomically(file, "a longer text\n");
    REQUIRE(::chmod(file.c_str(), 0640) == 0);
    REQUIRE(::symlink("file", link.c_str()) == 0);

    write_atomically(link, "new\n");
    CHECK(read_text(file) == "new\n");
    struct stat status{};
    REQUIRE(::stat(file.c_str(), &status) == 0);
    CHECK((status.st_mode & 0777U) == 0640);
    write_atomically(file, "mine\n", std::filesystem::perms::owner_all);
    CHECK(std::filesystem::status(file).permissions() == std::filesystem::perms{0600});

    CHECK_THROWS_AS(write_atomically(folder, "x"), std::system_error);
    CHECK_THROWS_WITH(write_atomically(folder + "/no/file", "x"), doctest::Contains("/no/file"));
    ::unlink(link.c_str());
    ::unlink(file.c_str());
    CHECK(::rmdir(folder.c_str()) == 0);
}

TEST_CASE("a killed write leaves the file as it was") {
    std::string folder = "/tmp/forage-test-XXXXXX";
    REQUIRE(::mkdtemp(folder.data()) != nullptr);
    const std::string file = folder + "/file";
    write_atomically(file, "old\n");
    const pid_t child = ::fork();
    if (child == 0) {
        const rlimit two_bytes{2, 2};
        ::setrlimit(RLIMIT_FSIZE, &two_bytes);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        write_atomically(file, "too long\n");
        ::_exit(0);
    }
    int status = 0;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(WIFSIGNALED(status));
    CHECK(read_text(file) == "old\n");
    CHECK(std::filesystem::remove_all(folder) == 3);
}
