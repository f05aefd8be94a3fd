#pragma once

// A batch is many independent entries. Entries are plain text and answers plain bytes, so any worker can take any.

#include <forage/text/lines.hpp>

#include <cstdint>

namespace forage::plugin {

class Query;

namespace detail {
class BatchRunner;
} // namespace detail

struct Entry {
    std::string_view text;   ///< It lasts for the call, and is empty in a numbered batch.
    std::uint64_t line = 0;  ///< The entry starts on this line of the input, counted from 1.
    std::uint64_t index = 0; ///< This is its place in the batch, counted from 0.
};

class Entries {
public:
    /// Adds a copy of an entry that starts on `line`. It must hold all that a solver needs.
    void add(std::string_view text, std::uint64_t line);

    /// Adds an entry that is `invalid`; the batch goes on. `line` is used when the error names none.
    void reject(const text::InputError& error, std::uint64_t line);

private:
    friend class detail::BatchRunner;

    explicit Entries(detail::BatchRunner& runner) : runner_{&runner} {}

    detail::BatchRunner* runner_;
};

/// Cuts a whole input into entries. An `InputError` that it throws ends the batch, after the entries so far are
/// answered. It must let other exceptions through.
using Splitter = std::function<void(text::LineReader&, Entries&)>;

/// This is the usual splitter: every line that is not blank is an entry.
void split_lines(text::LineReader& lines, Entries& entries);

/// Parses, solves and writes one entry. In an `InputError` with no source, lines count from the entry's first (0 and 1
/// both mean that line); the framework turns that into a place in the file.
using Solver = std::function<void(const Entry&, Query&)>;

/// Makes one worker's solver, which may keep scratch space. What solvers share must be read-only.
using SolverFactory = std::function<Solver()>;

} // namespace forage::plugin
