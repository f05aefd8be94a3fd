#pragma once

#include <forage/plugin/batch.hpp>
#include <forage/plugin/console.hpp>
#include <forage/plugin/input.hpp>
#include <forage/text/table.hpp>

#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

namespace forage::plugin {

namespace detail {
struct Session;
} // namespace detail

/// This reports a command line that makes no sense, such as two options that exclude each other. The exit code is 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// forage replaces a file whose first kilobyte holds this mark.
inline constexpr std::string_view file_mark = "Written by forage, which may replace this file.";

/// An invocation is one run of a verb.
///
/// `Verb::run` reads its options, loads what the queries share, and then calls one of the `answer` members
/// or `interact`, which return when the work is done. Any exception is reported.
///
/// Options are named without dashes ("from"), arguments as declared ("FILE"). Errors name the flag.
class Invocation {
public:
    /// \private Only the framework makes one.
    explicit Invocation(detail::Session& session) : session_{&session} {}
    Invocation(const Invocation&) = delete;
    Invocation& operator=(const Invocation&) = delete;

    [[nodiscard]] bool has(std::string_view name) const;

    /// Returns the value given, or else the declared default. With neither, it throws `UsageError`.
    [[nodiscard]] const std::string& value(std::string_view name) const;

    /// Returns every value given for a `Kind::list`, in order.
    [[nodiscard]] const std::vector<std::string>& values(std::string_view name) const;

    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t least = 0,
                                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;

    [[nodiscard]] double number(std::string_view name, double least = 0,
                                double most = std::numeric_limits<double>::max()) const;

    /// Returns the place of an option's value among its `choices`, which may be in the order of an enumeration.
    [[nodiscard]] std::ptrdiff_t choice(std::string_view name) const;

    /// Throws `UsageError` if `option` is given with one of the `others`.
    void refuse_together(std::string_view option, std::initializer_list<std::string_view> others) const;

    /// Returns `reader(value(name))`, adding the flag to an `InputError`: `parse("from", parse_position)`.
    template <class Reader>
    auto parse(std::string_view name, Reader&& reader) const {
        try {
            return std::forward<Reader>(reader)(value(name));
        } catch (const text::InputError& error) {
            throw error.in(label(name));
        }
    }

    /// Opens the file that an option or argument names. `-`, or no value, is standard input.
    [[nodiscard]] Input open(std::string_view name) const;

    /// Works like `open`, but a value that names no file is the text itself, if `is_text` accepts it or is left out.
    /// Otherwise the error is that there is no such file.
    [[nodiscard]] Input open_or_literal(std::string_view name,
                                        const std::function<bool(std::string_view)>& is_text = {}) const;

    /// Opens a path that came from elsewhere, such as a dialogue.
    [[nodiscard]] Input open_path(const std::string& path) const;

    /// Returns the name that `--encoding` gives, or nothing for UTF-8. An `Input` obeys it by itself.
    [[nodiscard]] const std::string& encoding() const;

    /// Returns what the user says of a `Kind::table`. The first table that is asked for gets `--skip-rows` and
    /// `--columns`. Ask before answering, when a flag that no table took becomes an error.
    [[nodiscard]] text::TableOptions table_options(std::string_view name) const;

    /// Writes the file that an option of `Role::output` names, atomically. HTML, SVG and XML get `file_mark`; in
    /// another format, put it in an opening comment yourself.
    void write_file(std::string_view name, std::string content) const;

    /// Tells whether answers are wanted as fields, for `--json` or `--csv`.
    [[nodiscard]] bool wants_json() const;

    [[nodiscard]] bool is_terminal() const;

    /// Tells whether to use colour, from `--color`, `NO_COLOR` and the terminal.
    [[nodiscard]] bool wants_color() const;

    /// Prints a remark on standard error.
    void note(std::string_view message) const;

    /// Answers one query. The callable takes the algorithm from the query, and may be called once for each.
    void answer(const std::function<void(Query&)>& solve);

    /// Answers each entry of an input, in order. An input with no entry is an error.
    void answer_each(Input input, const SolverFactory& make_solver, const Splitter& split = split_lines);

    /// Answers `count` entries that have only an index, as a generator needs.
    void answer_numbered(std::uint64_t count, const SolverFactory& make_solver);

    /// Answers a row of a matrix for each origin, which is the entry's index. Whatever the output's format, a solver
    /// writes only the JSON field `costs`, with a number or null for each destination.
    void answer_matrix(std::span<const std::string> origins, std::span<const std::string> destinations,
                       const SolverFactory& make_solver);

    /// Runs a dialogue. The exit code is 128 plus the signal that ended it, 2 after a failed write, or else its result.
    void interact(const std::function<int(Console&)>& dialogue);

private:
    friend class Picture;

    [[nodiscard]] const std::string& label(std::string_view name) const;

    detail::Session* session_;
};

} // namespace forage::plugin
