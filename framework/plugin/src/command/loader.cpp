#include "session.hpp"

#include <forage/plugin/export.hpp>
#include <forage/text/error.hpp>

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

// `origins` has the file of each problem, or an empty path for one that is built in.
void add_module(std::vector<Plugin>& plugins, std::vector<Path>& origins, const Path& file) {
    std::error_code ignored;
    if (std::ranges::any_of(origins, [&](const Path& origin) { return equivalent(origin, file, ignored); })) {
        return; // It is no clash with itself.
    }
    try {
        Plugin plugin = load_stamp(file).make_plugin();
        require_usable(plugin);
        const auto found = std::ranges::find(plugins, plugin.name, &Plugin::name);
        if (found != plugins.end() || plugin.name == "list" || plugin.name == "help") {
            const Path origin = found == plugins.end() ? Path{} : origins[found - plugins.begin()];
            throw std::runtime_error{fmt::format("the name {} is already taken by {}", text::excerpt(plugin.name),
                                                 origin.empty() ? "forage itself" : origin.string())};
        }
        plugins.push_back(std::move(plugin));
        origins.push_back(file);
    } catch (const std::exception& error) {
        throw std::runtime_error{fmt::format("{}: {}", file.string(), error.what())};
    }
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

void report_skipped(Printer& printer, std::string_view cause) {
    printer.note(fmt::format("FORAGE_PLUGIN_PATH: skipped {}", cause));
}

void add_folder(std::vector<Plugin>& plugins, std::vector<Path>& origins, const Path& folder, Printer& printer) {
    if (folder.is_relative()) {
        report_skipped(printer, folder.string() + ": a folder must be an absolute path");
        return;
    }
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error}; !error && entry != end(entry);
         entry.increment(error)) {
        if (entry->path().extension() == ".so") {
            files.push_back(entry->path());
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        report_skipped(printer, folder.string() + ": " + error.message());
    }
    std::ranges::sort(files);
    for (const Path& file : files) {
        try {
            add_module(plugins, origins, file);
        } catch (const std::runtime_error& refusal) {
            report_skipped(printer, refusal.what());
        }
    }
}

} // namespace

std::vector<Plugin> with_loaded_plugins(std::span<const Plugin> built_in, std::span<const std::string> words,
                                        Printer& printer) {
    const std::vector<Path> files = files_on_command_line(words);
    const char* const variable = std::getenv("FORAGE_PLUGIN_PATH"); // NOLINT(concurrency-mt-unsafe): nothing sets it
    std::string_view folders = variable != nullptr ? variable : "";
    if (files.empty() && folders.empty()) {
        return {};
    }
    std::vector<Plugin> plugins{built_in.begin(), built_in.end()};
    std::vector<Path> origins(plugins.size());
    for (const Path& file : files) {
        add_module(plugins, origins, file);
    }
    while (!folders.empty()) {
        if (const std::string_view folder = text::take_until(':', folders); !folder.empty()) {
            add_folder(plugins, origins, folder, printer);
        }
    }
    return plugins;
}

} // namespace forage::plugin::detail
