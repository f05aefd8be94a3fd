// A command passes once, one way: words, settings, input, query, answer, output.

#include <forage/plugin/command.hpp>

#include "help/help.hpp"
#include "os/machine.hpp"
#include "os/signals.hpp"
#include "session.hpp"

#include <fmt/core.h>

#include <system_error>

namespace forage::plugin {

namespace detail {
namespace {

// A failure outside any query is framed like one inside, so that a reader of JSON always gets an object.
Answers answer_to(const std::exception_ptr& failure, const Settings& settings) {
    const Settings plain{.json = settings.json, .stats = settings.stats};
    Answers answers;
    Worker worker{{.settings = &plain}, [&answers](const Answers& ready) {
                      answers.output += ready.output;
                      answers.messages += ready.messages;
                      answers.tally += ready.tally;
                  }};
    worker.answer([&failure](const Entry&, Query&) { std::rethrow_exception(failure); }, {});
    worker.flush();
    return answers;
}

// A signal handler can format nothing, so its answer is framed beforehand.
std::string cancelled_answer(const Settings& settings) {
    std::string output = answer_to(std::make_exception_ptr(Interrupted{}), settings).output;
    if (CsvTable table{{}}; settings.csv) {
        table.add(output);
        return table.release(true);
    }
    return output;
}

void run_verb(Session& session) {
    Invocation invocation{session};
    // mpirun gives its ranks a terminal of its own, wherever their output goes.
    const bool is_terminal = session.ranks == nullptr && ::isatty(session.printer.output()) != 0;
    session.settings = read_settings(invocation, *session.line.verb, is_terminal);
    session.settings.problem = session.line.plugin->name;
    if (session.ranks != nullptr && !session.line.has("threads")) {
        session.settings.limits.threads = 1;
    }
    if (!session.is_follower()) {
        check_output_files(session.line, session.input, session.printer.output());
    }
    if (session.settings.csv) {
        session.printer.begin_csv(session.settings.compared.empty() ? session.line.verb->list_field : "");
    }
    if (session.owns_process) {
        begin_loading(session.printer.output(), cancelled_answer(session.settings));
    }
    session.line.verb->run(invocation);
    end_loading();
    if (session.settings.stats && !session.settings.json) {
        const Stats& stats = session.printer.tally().stats;
        invocation.note(fmt::format("expanded {}, generated {}, stored {}, {}, {} seconds", stats.expanded,
                                    stats.generated, stats.stored, format_bytes(stats.peak_memory),
                                    format_seconds(stats.seconds)));
    }
}

void carry_out(Session& session, std::span<const Plugin> built_in, std::span<const std::string> words) {
    session.plugins = with_loaded_plugins(built_in, words, session.printer);
    const std::vector<Plugin>& plugins = session.plugins;
    if (words.size() > 2 && words[0] == "--complete" && words[1] == "--") {
        session.printer.write(completions(plugins, {words.begin() + 2, words.end()}));
        return;
    }
    CommandLine& line = session.line;
    line.parse_words(plugins, {words.begin(), words.end()});
    session.advice = line.plugin != nullptr ? "; see 'forage " + line.plugin->name + " --help'" : "";
    switch (line.request) {
    case CommandLine::Request::run:
        run_verb(session);
        break;
    case CommandLine::Request::help:
        session.printer.write(line.plugin != nullptr ? plugin_help(*line.plugin, line.verb, line.wants_short_help)
                                                     : program_help(plugins, line.wants_short_help));
        break;
    case CommandLine::Request::version:
        session.printer.write("forage " FORAGE_VERSION "\n");
        break;
    case CommandLine::Request::list:
        session.printer.write(plugin_list(plugins, session.settings.json));
        break;
    }
}

void run_reporting_errors(Session& session, std::span<const Plugin> plugins, std::span<const std::string> words) {
    std::exception_ptr failure;
    try {
        carry_out(session, plugins, words);
    } catch (const UsageError& error) {
        failure = std::make_exception_ptr(std::runtime_error{error.what() + session.advice});
    } catch (const Interrupted&) {
        failure = session.printer.tally().worst == Verdict::cancelled ? nullptr : std::current_exception();
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    if (failure) {
        session.printer.print(answer_to(failure, session.settings));
    }
}

int run_session(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams,
                Ranks* ranks, bool owns_process = false) {
    const SignalScope signals{{SIGINT}, true};
    Session session{.input = streams.input, .printer = {streams.output, streams.errors}, .ranks = ranks};
    session.owns_process = owns_process;
    // This must be known before parsing, which may fail.
    session.settings.json = has_flag(words, "--json");
    std::optional<SignalScope> endings;
    if (has_flag(words, "--csv")) {
        // They must not take the rows that are held back with them.
        endings.emplace(std::initializer_list<int>{SIGTERM, SIGHUP}, true);
    }
    try {
        run_reporting_errors(session, plugins, words);
        session.printer.finish_csv();
    } catch (const WriteFailed& failure) {
        if (failure.error_number == EPIPE) {
            return exit_code_for(SIGPIPE);
        }
        const std::string cause = std::generic_category().message(failure.error_number);
        session.printer.note("cannot write to standard output: " + cause);
        return exit_code_of(Verdict::invalid);
    }
    const Verdict worst = session.printer.tally().worst;
    if ((worst == Verdict::invalid || worst == Verdict::bad_usage) && !session.line.verb_hint.empty()) {
        session.printer.note(session.line.verb_hint);
    }
    if (session.dialogue_exit_code) {
        return *session.dialogue_exit_code;
    }
    return is_interrupted() ? exit_code_for(caught_signal) : exit_code_of(worst);
}

} // namespace

int run_as_process(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams) {
    keep_freed_memory();
    caught_signal = 0;
    return run_session(plugins, words, streams, nullptr, true);
}

int run_on_ranks(std::span<const Plugin> plugins, std::span<const std::string> words, Transport& control,
                 Transport& searches, unsigned neighbours) {
    const SignalScope signals{{SIGINT, SIGTERM}, true};
    Ranks ranks{control, searches, neighbours};
    if (ranks.is_leader()) {
        return ranks.dismiss_followers(run_session(plugins, words, {}, &ranks));
    }
    return ranks.follow([&] {
        Session session{.input = -1, .printer = {-1, -1}, .ranks = &ranks};
        carry_out(session, plugins, words);
    });
}

} // namespace detail

int run_command(std::span<const Plugin> plugins, std::span<const std::string> words, const Streams& streams) {
    detail::caught_signal = 0;
    return detail::run_session(plugins, words, streams, nullptr);
}

} // namespace forage::plugin
