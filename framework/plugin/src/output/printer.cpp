#include "printer.hpp"

#include "os/descriptor.hpp"

#include <forage/plugin/usage_error.hpp>

#include <unistd.h>

#include <cstdlib>

namespace forage::plugin::detail {

void Printer::print(const Answers& answers) {
    tally_ += answers.tally;
    if (csv_) {
        write_csv(csv_->add(answers.output), answers.messages);
    } else {
        write(answers.output, answers.messages);
    }
    if (const auto line = progress_.lock()) {
        line->advance(answers.tally.entries, answers.tally.last_line);
    }
    if (answers.tally.worst == Verdict::bad_usage) {
        throw UsageError{answers.usage_error};
    }
}

void Printer::write_csv(const std::string& lines, std::string_view messages) {
    write(::isatty(output_) != 0 ? text::printable(lines, "\n") : lines, messages);
}

void Printer::finish_csv() {
    if (std::optional<CsvTable> table = std::exchange(csv_, std::nullopt)) {
        write_csv(table->release(true));
    }
}

void Printer::release_csv_if_awaited(int input) {
    constexpr int patience_milliseconds = 500;
    if (csv_ && csv_->holds_answers() && !is_regular_file(output_) && !is_ready(input, patience_milliseconds)) {
        write_csv(csv_->release(false));
    }
}

void Printer::write(std::string_view output, std::string_view messages) {
    const auto line = progress_.lock();
    const bool is_shown = !messages.empty() || (!output.empty() && is_output_shown_);
    const auto cleared = line && is_shown ? line->erase() : std::unique_lock<std::mutex>{};
    try {
        write_all(output_, output);
    } catch (const WriteFailed&) {
        write_or_drop(errors_, messages);
        throw;
    }
    write_or_drop(errors_, messages);
}

void Printer::note(std::string_view message) { write({}, as_message(message)); }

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
