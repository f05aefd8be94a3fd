// A command passes once, one way: words, settings, input, query, answer, output.

#include "command.hpp"

#include "help/help.hpp"
#include "options/output_files.hpp"
#include "os/descriptor.hpp"
#include "os/signals.hpp"
#include "session.hpp"

#include <forage/plugin/invocation.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace forage::plugin {

namespace detail {
namespace {

// A signal handler can format nothing, so its answer is framed beforehand.
std::string cancelled_answer(Settings settings) {
    settings.compared.clear();
    settings.forget_recordings();
    settings.max_memory = 0; // This spares measuring the free memory.
    std::string output;
    Worker worker{{&settings, {}, false, nullptr, nullptr}, [&](const Answers& answers) { output += answers.output; }};
    worker.answer([](const Entry&, Query&) { throw Interrupted{}; }, {});
    worker.flush();
    if (CsvTable table{{}}; settings.csv) {
        table.add(output);
        return table.release(true);
    }
    return output;
}

void run_verb(Session& session) {
    // mpirun gives its ranks a terminal of its own, wherever their output goes.
    const bool is_terminal = session.ranks == nullptr && ::isatty(session.printer.output()) != 0;
    session.settings = read_settings(session.line, is_terminal);
    if (session.ranks != nullptr && !session.line.has("threads")) {
        session.settings.threads = 1;
    }
    if (!session.is_follower()) {
        check_output_files(session.line, session.input, session.printer.output());
    }
    if (session.settings.csv) {
        session.printer.begin_csv(session.settings.compared.empty() ? session.line.verb->list_field : "");
    }
    std::optional<LoadingScope> loading;
    if (session.owns_process) {
        loading.emplace(session.printer.output(), cancelled_answer(session.settings));
    }
    Invocation invocation{session};
    session.line.verb->run(invocation);
    if (session.settings.stats && !session.settings.json) {
        const Stats& stats = session.printer.tally().stats;
        invocation.note(fmt::format("expanded {}, generated {}, stored {}, {}, {} seconds", stats.expanded,
                                    stats.generated, stats.stored, format_bytes(stats.peak_memory),
                                    format_seconds(stats.seconds)));
    }
}

void carry_out(Session& session, std::span<const Plugin> plugins) {
    const CommandLine& line = session.line;
    const int output = session.printer.output();
    switch (line.request) {
    case CommandLine::Request::run:
        run_verb(session);
        break;
    case CommandLine::Request::help:
        write_all(output, line.plugin != nullptr ? plugin_help(*line.plugin, line.verb, line.wants_short_help)
                                                 : program_help(plugins, line.wants_short_help));
        break;
    case CommandLine::Request::version:
        write_all(output, "forage " FORAGE_VERSION "\n");
        break;
    case CommandLine::Request::list:
        write_all(output, plugin_list(plugins, session.settings.json));
        break;
    }
}

// A failure outside any query is framed like one inside, so that a reader of JSON always gets an object.
void answer_with_current_exception(Session& session) {
    session.settings.compared.clear();
    session.settings.forget_recordings();
    Worker worker{session.worker_setup(), session.printer.as_callback()};
    worker.answer([](const Entry&, Query&) { throw; }, {});
    worker.flush();
}

void run_reporting_errors(Session& session, std::span<const Plugin> plugins, std::span<const std::string> words) {
    try {
        std::string advice;
        try {
            session.plugins = with_loaded_plugins(plugins, words, session.printer);
            plugins = session.plugins.empty() ? plugins : session.plugins;
            session.line.parse_words(plugins, {words.begin(), words.end()});
            advice = session.line.plugin != nullptr ? "; see 'forage " + session.line.plugin->name + " --help'" : "";
            carry_out(session, plugins);
        } catch (const UsageError& error) {
            throw std::runtime_error{error.what() + advice};
        }
    } catch (const Interrupted&) {
        if (session.printer.tally().cancelled == 0) {
            answer_with_current_exception(session);
        }
    } catch (const std::exception&) {
        answer_with_current_exception(session);
    }
}

int run_session(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams,
                Ranks* ranks, bool owns_process = false) {
    Session session{.input = streams.input, .printer = {streams.output, streams.errors}, .ranks = ranks};
    session.owns_process = owns_process;
    if (session.is_follower()) {
        session.printer.divert([ranks](std::string_view messages) { ranks->record_follower_error(messages); });
    }
    // This must be known before parsing, which may fail.
    session.settings.json = has_flag(words, "--json");
    std::optional<SignalScope> endings;
    if (has_flag(words, "--csv")) {
        endings.emplace(std::initializer_list<int>{SIGTERM, SIGHUP},
                        true); // They must not take the rows that are held back with them.
    }
    try {
        run_reporting_errors(session, plugins, words);
        session.printer.finish_csv();
    } catch (const WriteFailed& failure) {
        if (failure.error_number == EPIPE) {
            return exit_code::for_signal(SIGPIPE);
        }
        const std::string cause = std::generic_category().message(failure.error_number);
        session.printer.note("cannot write to standard output: " + cause);
        return exit_code::error;
    }
    if (session.printer.tally().invalid != 0 && !session.line.verb_hint.empty()) {
        session.printer.note(session.line.verb_hint);
    }
    if (session.dialogue_exit_code) {
        return *session.dialogue_exit_code;
    }
    return is_interrupted() ? exit_code::for_signal(caught_signal) : session.printer.tally().worst_exit_code();
}

} // namespace

int run_as_process(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams) {
    caught_signal = 0;
    const SignalScope signals{{SIGINT}, true};
    return run_session(plugins, words, streams, nullptr, true);
}

int run_on_ranks(std::span<const Plugin> plugins, std::span<const std::string> words, Transport& control,
                 Transport& searches, unsigned neighbours) {
    const SignalScope signals{{SIGINT, SIGTERM}, true};
    Ranks ranks{control, searches, neighbours};
    if (ranks.is_leader()) {
        return ranks.dismiss_followers(run_session(plugins, words, {}, &ranks));
    }
    while (true) {
        if (const std::optional<int> code = ranks.wait_for_work()) {
            return *code;
        }
        run_session(plugins, words, {.input = -1, .output = -1, .errors = -1}, &ranks);
    }
}

} // namespace detail

int run_command(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams) {
    detail::caught_signal = 0;
    const detail::SignalScope signals{{SIGINT}, true};
    return detail::run_session(plugins, words, streams, nullptr);
}

} // namespace forage::plugin
