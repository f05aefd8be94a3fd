#include "toy_plugin.hpp"

#include <forage/plugin/command.hpp>

#include <doctest/doctest.h>

#include <filesystem>

namespace forage::testing {

namespace {

/// Reads FILE, and a path that only the verb knows. It has `--explored`, `--svg` and an output of its own.
plugin::Plugin plugin_with_outputs(const std::string& also_read = {}) {
    plugin::Plugin one = plugin_that([also_read](plugin::Invocation& call) {
        plugin::Picture picture{call};
        static_cast<void>(call.open("FILE").read_all());
        if (!also_read.empty()) {
            static_cast<void>(call.open_path(also_read).read_all());
        }
        call.answer([&](plugin::Query&) { picture.draw([] { return plugin::Svg{9, 9, ""}; }); });
        picture.save();
    });
    one.verbs.front().algorithms = {"bfs", "dfs"};
    one.verbs.front().options = {plugin::svg_option(),
                                 {.name = "out", .kind = plugin::Kind::file, .role = plugin::Option::Role::output},
                                 {.name = "map", .kind = plugin::Kind::file}};
    return one;
}

} // namespace

TEST_CASE("no output replaces an input, by any spelling or link") {
    namespace files = std::filesystem;
    for (const auto& [flag, extension] : {std::pair{"--explored", ".dot"}, {"--svg", ".svg"}, {"--out", ".txt"}}) {
        const ScratchFile input{"precious", extension};
        const ScratchFile soft{"", extension};
        const ScratchFile hard{"", extension};
        const ScratchFile other{"", extension};
        files::remove(soft.path());
        files::remove(hard.path());
        files::create_symlink(input.path(), soft.path());
        files::create_hard_link(input.path(), hard.path());
        const plugin::Plugin one = plugin_with_outputs();
        for (const std::string& path :
             {input.path(), files::relative(input.path()).string(), soft.path(), hard.path()}) {
            CHECK(fails_with(run_forage(one, {"one", input.path(), flag, path}), "would replace the input"));
            CHECK(fails_with(run_forage(one, {"one", "--map", path, flag, input.path()}), "would replace the input"));
            CHECK(fails_with(run_forage(plugin_with_outputs(input.path()), {"one", flag, path}), "would replace"));
            const std::vector<std::string> words{"one", flag, path};
            const ScratchFile said;
            CHECK(plugin::run_command({&one, 1}, words, {input.descriptor(), said.descriptor(), said.descriptor()}) ==
                  2);
            CHECK(contains(said.content(), "standard input"));
        }
        CHECK(input.content() == "precious");
        CHECK(run_forage(one, {"one", input.path(), flag, other.path()}).code == 0);
    }
}

TEST_CASE("an output replaces only an empty file or a marked one, unless it is forced") {
    plugin::Plugin one = plugin_with_outputs();
    one.verbs.front().run = [draw = one.verbs.front().run](plugin::Invocation& call) {
        draw(call);
        if (call.has("out")) {
            call.write_file("out", "<!doctype html><p>mine");
        }
    };
    for (const auto& [flag, extension] : {std::pair{"--explored", ".dot"},
                                          {"--explored", ".graphml"},
                                          {"--svg", ".svg"},
                                          {"--replay", ".html"},
                                          {"--out", ".txt"}}) {
        const ScratchFile file{"precious", extension};
        CHECK(fails_with(run_forage(one, {"one", flag, file.path()}), "--force"));
        CHECK(fails_with(run_forage(one, {"one", file.path(), flag, file.path(), "--force"}), "replace the input"));
        CHECK(file.content() == "precious");
        CHECK(run_forage(one, {"one", flag, file.path(), "--force"}).code == 0);
        CHECK(file.content().find(plugin::file_mark) > 0);
        CHECK(run_forage(one, {"one", flag, file.path()}).code == 0);
        CHECK(fails_with(run_forage(one, {"one", file.path(), flag, file.path()}), "replace the input"));
        CHECK(run_forage(one, {"one", flag, "/dev/null"}).code == 0);
        CHECK(fails_with(run_forage(one, {"one", flag, "-"}), "needs the name of a file"));
    }
}

TEST_CASE("two outputs may share a device, but not a file") {
    const ScratchFile file{"", ".svg"};
    const plugin::Plugin one = plugin_with_outputs();
    CHECK(fails_with(run_forage(one, {"one", "--svg", file.path(), "--out", file.path()}), "would both write"));
    CHECK(run_forage(one, {"one", "--svg", "/dev/null", "--out", "/dev/null", "/dev/null"}).code == 0);
}

TEST_CASE("a picture says when it is not what one would expect") {
    const ScratchFile svg{"", ".SVG"};
    const ScratchFile pdf{"", ".pdf"};
    const plugin::Plugin one = plugin_with_outputs();
    CHECK(run_forage(one, {"one", "--svg", svg.path()}).err.empty());
    CHECK(contains(run_forage(one, {"one", "--svg", pdf.path()}).err, ".pdf holds SVG"));
    CHECK(contains(run_forage(one, {"one", "--svg", svg.path(), "--compare"}).err, "only the first algorithm"));
}

} // namespace forage::testing
