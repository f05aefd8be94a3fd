#pragma once

#include "answers.hpp"
#include "csv.hpp"
#include "os/descriptor.hpp"
#include "progress_line.hpp"

#include <forage/plugin/invocation.hpp>

#include <cstdlib>

namespace forage::plugin::detail {

/// The printer writes a command's answers and messages around the progress line, and counts the answers. Whatever
/// writes answers throws `WriteFailed`.
class Printer {
public:
    Printer(int output, int errors) : output_{output}, errors_{errors} {}

    void write(std::string_view output, std::string_view messages = {}) {
        const auto line = progress_.lock();
        const bool is_shown = !messages.empty() || (!output.empty() && is_output_shown_);
        const auto cleared = line && is_shown ? line->erase() : std::unique_lock<std::mutex>{};
        const int error_number = try_write(output_, output);
        try_write(errors_, messages);
        if (error_number != 0) {
            throw WriteFailed{error_number};
        }
    }

    void note(std::string_view message) { write({}, as_message(message)); }

    /// Throws the `UsageError` that the answers end in.
    void print(const Answers& answers) {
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

    [[nodiscard]] Deliver as_callback() { return std::bind_front(&Printer::print, this); }

    /// From now on, answers in JSON are printed as the rows of a table.
    void begin_csv(std::string list_field) { csv_.emplace(std::move(list_field)); }

    void finish_csv() {
        if (std::optional<CsvTable> table = std::exchange(csv_, std::nullopt)) {
            write_csv(table->release(true));
        }
    }

    /// Prints the rows that are held back if `input` stays silent, since its sender may be waiting for them.
    void release_csv_if_awaited(int input) {
        constexpr int patience_milliseconds = 500;
        if (csv_ && csv_->holds_answers() && !is_regular_file(output_) && !is_ready(input, patience_milliseconds)) {
            write_csv(csv_->release(false));
        }
    }

    /// Shows progress while the result lasts, if standard error is a terminal. `measure` is that of `ProgressLine`.
    [[nodiscard]] std::shared_ptr<ProgressLine> show_progress(std::function<std::uint64_t()> measure) {
        const char* const kind = std::getenv("TERM");
        if (::isatty(errors_) == 0 || (kind != nullptr && std::string_view{kind} == "dumb")) {
            return nullptr;
        }
        is_output_shown_ = !is_regular_file(output_);
        auto line = std::make_shared<ProgressLine>(errors_, std::move(measure));
        progress_ = line;
        return line;
    }

    [[nodiscard]] int output() const { return output_; }
    [[nodiscard]] int errors() const { return errors_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    void write_csv(const std::string& lines, std::string_view messages = {}) {
        write(::isatty(output_) != 0 ? text::printable(lines, "\n") : lines, messages);
    }

    int output_;
    int errors_;
    Tally tally_;
    std::optional<CsvTable> csv_;
    bool is_output_shown_ = true; ///< false for a regular file; a pipe may lead to the terminal
    std::weak_ptr<ProgressLine> progress_;
};

} // namespace forage::plugin::detail
