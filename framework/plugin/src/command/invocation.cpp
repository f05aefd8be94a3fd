#include <forage/plugin/invocation.hpp>

#include "os/signals.hpp"
#include "session.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

namespace forage::plugin {

namespace {

bool names_no_file(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) != 0 && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG);
}

std::unique_ptr<detail::Source> open_standard_input(detail::Session& session) {
    if (std::exchange(session.is_input_taken, true)) {
        throw UsageError{"two inputs cannot both come from standard input; name a file for one"};
    }
    if (::isatty(session.input) != 0 && ::isatty(session.printer.errors()) != 0) {
        session.printer.note("reading from the keyboard; Ctrl-D ends the input");
    }
    return std::make_unique<detail::Source>(session.input, false, "<stdin>", session.settings.encoding);
}

template <class Number>
Number within(Number least, Number most, std::optional<Number> parsed, std::string_view typed) {
    if (parsed && *parsed >= least && *parsed <= most) {
        return *parsed;
    }
    constexpr bool is_whole = std::is_integral_v<Number>;
    const bool is_open = most == std::numeric_limits<Number>::max() && (parsed || !is_whole || typed.size() < 19);
    throw text::InputError{fmt::format("{} is not a {}number from {} {}", text::excerpt(typed),
                                       is_whole ? "whole " : "", least, is_open ? "up" : fmt::format("to {}", most))};
}

class StreamConsole final : public Console {
public:
    explicit StreamConsole(detail::Session& session)
        : printer_{&session.printer}, input_{session.input, false, "<stdin>"} {}

    std::optional<std::string> read_line() override {
        if (has_ended_ || write_failure_ || signal() != 0) {
            return std::nullopt;
        }
        try {
            if (const auto line = input_.lines.next()) {
                return std::string{line->text};
            }
        } catch (const text::InputError& error) {
            printer_->note(error.what());
        } catch (const detail::Interrupted&) {
            return std::nullopt;
        }
        has_ended_ = true;
        return std::nullopt;
    }

    void write(std::string_view text) override {
        try {
            printer_->write(text);
        } catch (const detail::WriteFailed& failure) {
            write_failure_ = failure;
        }
    }

    [[nodiscard]] int signal() const override { return detail::caught_signal; }

    [[nodiscard]] const std::optional<detail::WriteFailed>& write_failure() const { return write_failure_; }

private:
    detail::Printer* printer_;
    detail::Source input_;
    bool has_ended_ = false;
    std::optional<detail::WriteFailed> write_failure_;
};

} // namespace

bool Invocation::has(std::string_view name) const { return session_->line.has(name); }

const std::vector<std::string>& Invocation::values(std::string_view name) const {
    return session_->line.at(name).texts;
}

const std::string& Invocation::value(std::string_view name) const {
    if (values(name).empty()) {
        throw UsageError{label(name) + " is required"};
    }
    return values(name).front();
}

std::int64_t Invocation::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    return parse(name, [=](std::string_view typed) { return within(least, most, text::parse_integer(typed), typed); });
}

double Invocation::number(std::string_view name, double least, double most) const {
    return parse(name, [=](std::string_view typed) { return within(least, most, text::parse_real(typed), typed); });
}

std::ptrdiff_t Invocation::choice(std::string_view name) const {
    const Option* const option = detail::find_named(session_->line.options, name);
    return option != nullptr ? std::ranges::find(option->choices, value(name)) - option->choices.begin() : 0;
}

void Invocation::refuse_together(std::string_view option, std::initializer_list<std::string_view> others) const {
    for (const std::string_view other : others) {
        if (has(option) && has(other)) {
            throw UsageError{fmt::format("{} and {} exclude each other", label(option), label(other))};
        }
    }
}

const std::string& Invocation::label(std::string_view name) const { return session_->line.at(name).label; }

Input Invocation::open(std::string_view name) const { return open_path(values(name).empty() ? "-" : value(name)); }

Input Invocation::open_or_literal(std::string_view name, const std::function<bool(std::string_view)>& is_text) const {
    if (!values(name).empty()) {
        const std::string& typed = value(name);
        const bool is_no_file = session_->is_follower() ? !session_->ranks->has_copy(typed) : names_no_file(typed);
        if (typed != "-" && is_no_file && (!is_text || is_text(typed))) {
            auto source = std::make_unique<detail::Source>(typed, "argument");
            source->is_literal = true;
            return Input{std::move(source)};
        }
    }
    return open(name);
}

Input Invocation::open_path(const std::string& path) const {
    if (session_->is_follower()) {
        return Input{session_->ranks->open_copy(path == "-" ? "<stdin>" : path, encoding())};
    }
    detail::check_is_no_output(session_->line, path);
    auto source = path == "-" ? open_standard_input(*session_) : detail::Source::open(path, encoding());
    if (session_->ranks != nullptr) {
        session_->ranks->keep_copy(*source);
    }
    return Input{std::move(source)};
}

const std::string& Invocation::encoding() const { return session_->settings.encoding; }

text::TableOptions Invocation::table_options(std::string_view name) const {
    const detail::CommandLine& line = session_->line;
    if (session_->first_table.empty()) {
        session_->first_table = name;
    }
    const std::string own_prefix = std::string{name} + '-';
    const auto given = [&](const std::string& plain) {
        std::string flag = own_prefix + plain;
        if (!line.values.contains(flag) || !line.has(flag)) {
            flag = session_->first_table == name && line.has(plain) ? plain : "";
        }
        session_->table_flags_taken.insert(flag);
        return flag;
    };
    text::TableOptions options;
    options.flag_prefix += session_->first_table == name ? "" : own_prefix;
    if (const std::string flag = given("skip-rows"); !flag.empty()) {
        options.skip_rows = static_cast<std::size_t>(integer(flag));
    }
    if (const std::string flag = given("columns"); !flag.empty()) {
        options.columns = value(flag);
    }
    return options;
}

void Invocation::write_file(std::string_view name, std::string content) const {
    if (!session_->is_follower()) {
        detail::write_marked(value(name), std::move(content));
    }
}

bool Invocation::wants_json() const { return session_->settings.json; }

bool Invocation::is_terminal() const { return session_->settings.terminal; }

bool Invocation::wants_color() const { return session_->settings.color; }

void Invocation::note(std::string_view message) const { session_->printer.note(message); }

void Invocation::interact(const std::function<int(Console&)>& dialogue) {
    if (session_->ranks != nullptr) {
        throw UsageError{"a dialogue makes no sense across ranks: run it with forage, not forage-mpi"};
    }
    // The scope is patient, so that a second signal cannot cut a save short.
    const detail::SignalScope signals{{SIGINT, SIGTERM, SIGHUP}, false};
    StreamConsole console{*session_};
    const int result = dialogue(console);
    if (const auto& failure = console.write_failure(); failure && console.signal() == 0) {
        throw detail::WriteFailed{failure->error_number};
    }
    session_->dialogue_exit_code = console.signal() != 0 ? detail::exit_code_for(console.signal()) : result;
}

} // namespace forage::plugin
