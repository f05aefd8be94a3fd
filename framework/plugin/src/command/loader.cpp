#include "session.hpp"

#include <forage/plugin/export.hpp>

#define BOOST_DLL_USE_STD_FS // Boost.Filesystem would be one more library to load at every start
#include <boost/dll/library_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace forage::plugin::detail {

namespace {

static_assert(std::string_view{interface_release.data()} == FORAGE_VERSION, "export.hpp names another release");

using Path = std::filesystem::path;

constexpr const char* stamp_symbol = "forage_plugin_stamp";

// Loading a library runs its code, and crashes on a file that is cut short, so read its symbols first.
void require_stamp(const Path& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        throw std::runtime_error{error ? error.message() : "not a forage plugin: it is not a file"};
    }
    if (::access(file.c_str(), R_OK) != 0) {
        throw std::runtime_error{std::generic_category().message(errno)};
    }
    std::vector<std::string> symbols;
    try {
        symbols = boost::dll::library_info{file}.symbols();
    } catch (const std::exception&) {
        throw std::runtime_error{"not a forage plugin: it is not a whole shared library for this system"};
    }
    if (std::ranges::find(symbols, stamp_symbol) == symbols.end()) {
        throw std::runtime_error{"not a forage plugin: it has no FORAGE_PROBLEM(...) or FORAGE_PLUGIN(...) line"};
    }
}

void require_same_interface(const Stamp& stamp) {
    if (stamp.release != interface_release) {
        const std::string release(stamp.release.begin(), std::ranges::find(stamp.release, '\0'));
        throw std::runtime_error{fmt::format("built for interface version {}, but this is forage {}; build it again",
                                             text::excerpt(release), FORAGE_VERSION)};
    }
    if (stamp.layout != interface_layout) {
        throw std::runtime_error{"built for another interface version: its forage headers, standard library or "
                                 "debug mode differ from the command's; build it again"};
    }
}

const Stamp& load_stamp(const Path& file) {
    require_stamp(file);
    // The module's code must outlive its functions and its exceptions.
    constexpr auto keep_loaded = static_cast<boost::dll::load_mode::type>(RTLD_NODELETE); // NOLINT(*EnumCastOutOfRange)
    boost::dll::shared_library library;
    std::error_code error;
    library.load(file, boost::dll::load_mode::rtld_now | keep_loaded, error);
    if (!error) {
        const Stamp& stamp = library.get<const Stamp>(stamp_symbol);
        require_same_interface(stamp);
        return stamp;
    }
    const char* const reason = ::dlerror(); // NOLINT(concurrency-mt-unsafe): it is local to a thread
    const std::string message = fmt::format("cannot be loaded: {}", reason != nullptr ? reason : error.message());
    // A module for another release may call functions that are gone, and its stamp explains that better.
    library.load(file, boost::dll::load_mode::rtld_lazy | keep_loaded, error);
    if (!error) {
        require_same_interface(library.get<const Stamp>(stamp_symbol));
    }
    throw std::runtime_error{message};
}

void require_usable(const Plugin& plugin) {
    const auto is_blank = [](unsigned char byte) { return byte <= ' '; };
    if (plugin.name.empty() || plugin.name.starts_with('-') || std::ranges::any_of(plugin.name, is_blank)) {
        throw std::runtime_error{
            fmt::format("a problem's name is one word with no dash in front, not {}", text::excerpt(plugin.name))};
    }
    if (plugin.verbs.empty() || !std::ranges::all_of(plugin.verbs, [](const Verb& verb) { return bool{verb.run}; })) {
        throw std::runtime_error{"a problem needs a verb, and each verb needs its 'run'"};
    }
}

// `origins` has the file of each problem that is not built in.
void add_module(std::vector<Plugin>& plugins, std::map<std::string, Path>& origins, const Path& file) try {
    std::error_code ignored;
    if (std::ranges::any_of(origins, [&](const auto& origin) { return equivalent(origin.second, file, ignored); })) {
        return; // It is no clash with itself.
    }
    Plugin plugin = load_stamp(file).make_plugin();
    require_usable(plugin);
    const std::string& name = plugin.name;
    if (find_named(plugins, name) != nullptr || name == "list" || name == "help") {
        throw std::runtime_error{fmt::format("the name {} is already taken by {}", text::excerpt(name),
                                             origins.contains(name) ? origins[name].string() : "forage itself")};
    }
    origins[name] = file;
    plugins.push_back(std::move(plugin));
} catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("{}: {}", file.string(), error.what())};
}

// The rest of the line can be read only once these are loaded.
std::vector<Path> files_on_command_line(std::span<const std::string> words) {
    std::vector<Path> files;
    for (std::size_t place = 0; place < words.size() && words[place] != "--"; ++place) {
        const std::string& word = words[place];
        if (word == "--plugin" || word.starts_with("--plugin=")) {
            const bool has_next = place + 1 < words.size() && !words[place + 1].starts_with("--");
            files.emplace_back(word != "--plugin" ? word.substr(word.find('=') + 1) : has_next ? words[place + 1] : "");
        }
    }
    if (std::ranges::any_of(files, &Path::empty)) {
        throw std::runtime_error{"--plugin needs the name of a file"};
    }
    return files;
}

std::set<Path> modules_in(const Path& folder) {
    if (folder.is_relative()) {
        throw std::runtime_error{folder.string() + ": a folder must be an absolute path"};
    }
    std::set<Path> files;
    std::error_code error;
    for (const Path& file : std::filesystem::directory_iterator{folder, error}) {
        if (file.extension() == ".so") {
            files.insert(file);
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        throw std::runtime_error{folder.string() + ": " + error.message()};
    }
    return files;
}

} // namespace

std::vector<Plugin> with_loaded_plugins(std::span<const Plugin> built_in, std::span<const std::string> words,
                                        Printer& printer) {
    std::vector<Plugin> plugins{built_in.begin(), built_in.end()};
    std::map<std::string, Path> origins;
    for (const Path& file : files_on_command_line(words)) {
        add_module(plugins, origins, file);
    }
    const auto or_skip = [&printer](const auto& load) {
        try {
            load();
        } catch (const std::runtime_error& refusal) {
            printer.note(fmt::format("FORAGE_PLUGIN_PATH: skipped {}", refusal.what()));
        }
    };
    const char* const variable = std::getenv("FORAGE_PLUGIN_PATH"); // NOLINT(concurrency-mt-unsafe): nothing sets it
    for (std::string_view folders = variable != nullptr ? variable : ""; !folders.empty();) {
        const Path folder = text::take_until(':', folders);
        or_skip([&] {
            for (const Path& file : folder.empty() ? std::set<Path>{} : modules_in(folder)) {
                or_skip([&] { add_module(plugins, origins, file); });
            }
        });
    }
    return plugins;
}

} // namespace forage::plugin::detail
