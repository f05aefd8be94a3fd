#pragma once

#include "answers.hpp"
#include "csv.hpp"
#include "progress_line.hpp"

#include <memory>
#include <optional>

namespace forage::plugin::detail {

/// The printer writes a command's answers and messages around the progress line, and counts the answers.
class Printer {
public:
    Printer(int output, int errors) : output_{output}, errors_{errors} {}

    /// Throws `WriteFailed`, or the `UsageError` that the answers end in.
    void print(const Answers& answers);
    void note(std::string_view message);
    [[nodiscard]] Deliver as_callback() {
        return [this](const Answers& answers) { print(answers); };
    }

    /// From now on, answers in JSON are printed as the rows of a table.
    void begin_csv(std::string list_field) { csv_.emplace(std::move(list_field)); }
    /// Ends the table, if there is one. Throws `WriteFailed`.
    void finish_csv();
    /// Prints the rows that are held back if `input` stays silent, since its sender may be waiting for them.
    void release_csv_if_awaited(int input);

    /// Shows progress while the result lasts, if standard error is a terminal. `measure` is that of `ProgressLine`.
    [[nodiscard]] std::shared_ptr<ProgressLine> show_progress(std::function<std::uint64_t()> measure = {});

    [[nodiscard]] int output() const { return output_; }
    [[nodiscard]] int errors() const { return errors_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    void write(std::string_view output, std::string_view messages);
    void write_csv(const std::string& lines, std::string_view messages = {});

    int output_;
    int errors_;
    Tally tally_;
    std::optional<CsvTable> csv_;
    bool is_output_shown_ = true; ///< false for a regular file; a pipe may lead to the terminal
    std::weak_ptr<ProgressLine> progress_;
};

} // namespace forage::plugin::detail
