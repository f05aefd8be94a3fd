#include "printer.hpp"

#include "os/descriptor.hpp"

#include <unistd.h>

#include <cstdlib>

namespace forage::plugin::detail {

void Printer::print(const Answers& answers) {
    tally_ += answers.tally;
    if (take_messages_) {
        take_messages_(answers.messages);
        return;
    }
    csv_ ? write_csv(csv_->add(answers.output), answers.messages) : write(answers);
    if (const auto line = progress_.lock()) {
        line->advance(answers.tally.entries, answers.tally.last_line);
    }
}

void Printer::write_csv(const std::string& lines, std::string_view messages) {
    write({.output = ::isatty(output_) != 0 ? text::printable(lines, "\n") : lines, .messages = messages, .tally = {}});
}

void Printer::finish_csv() {
    if (std::optional<CsvTable> table = std::exchange(csv_, std::nullopt)) {
        write_csv(table->release(true), {});
    }
}

void Printer::release_csv_if_awaited(int input) {
    constexpr int patience_milliseconds = 500;
    if (csv_ && csv_->holds_answers() && !is_regular_file(output_) && !is_ready(input, patience_milliseconds)) {
        write_csv(csv_->release(false), {});
    }
}

void Printer::write(const Answers& answers) {
    const auto line = progress_.lock();
    const bool is_shown = !answers.messages.empty() || (!answers.output.empty() && is_output_shown_);
    const auto cleared = line && is_shown ? line->erase() : std::unique_lock<std::mutex>{};
    try {
        write_all(output_, answers.output);
    } catch (const WriteFailed&) {
        write_or_drop(errors_, answers.messages);
        throw;
    }
    write_or_drop(errors_, answers.messages);
}

void Printer::note(std::string_view message) { write({.output = {}, .messages = as_message(message), .tally = {}}); }

std::shared_ptr<ProgressLine> Printer::show_progress(std::function<std::uint64_t()> measure) {
    const char* const kind = std::getenv("TERM");
    if (::isatty(errors_) == 0 || (kind != nullptr && std::string_view{kind} == "dumb")) {
        return nullptr;
    }
    is_output_shown_ = !is_regular_file(output_);
    auto line = std::make_shared<ProgressLine>(errors_, std::move(measure));
    progress_ = line;
    return line;
}

} // namespace forage::plugin::detail
