#include "batch_runner.hpp"

#include <algorithm>

namespace forage::plugin {

void Entries::add(std::string_view text, std::uint64_t line) { runner_->add(text, line, false); }

void Entries::reject(const text::InputError& error, std::uint64_t line) {
    const text::InputError placed{error.source().empty() ? runner_->input_name() : error.source(),
                                  error.line() == 0 ? line : error.line(), error.column(), error.cause()};
    runner_->add(placed.what(), line, true);
}

void split_lines(text::LineReader& lines, Entries& entries) {
    while (const auto line = lines.next_nonempty()) {
        entries.add(line->text, line->number);
    }
}

namespace detail {

namespace {

constexpr std::size_t chunk_items = 1024;
constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

} // namespace

BatchRunner::BatchRunner(Session& session, WorkerSetup setup, const SolverFactory& make_solver)
    : session_{&session}, input_name_{setup.input_name},
      pool_{std::move(setup), make_solver, session.printer.as_callback()} {}

void BatchRunner::run(text::LineReader& lines, const Splitter& split) {
    Entries entries{*this};
    try {
        split(lines, entries);
    } catch (const text::InputError& error) {
        drain();
        throw error.in(input_name_);
    } catch (...) {
        drain();
        throw;
    }
    drain();
    if (chunk_.first_index == 0) {
        throw text::InputError{input_name_, "there is nothing to answer: the input has no entries"};
    }
}

void BatchRunner::run(std::uint64_t count) {
    for (std::uint64_t index = 0; index < count; ++index) {
        add({}, 0, false);
    }
    drain();
}

void BatchRunner::add(std::string_view text, std::uint64_t line, bool is_error) {
    chunk_.items.emplace_back() = {
        .offset = chunk_.text.size(), .size = text.size(), .line = line, .is_error = is_error};
    chunk_.text.append(text);
    if (chunk_.items.size() >= chunk_items || (chunk_.text.size() >= chunk_bytes && chunk_.end_index() > 1)) {
        submit_chunk(false);
    }
}

void BatchRunner::drain(const std::function<bool()>& has_more_input) {
    if (!chunk_.items.empty()) {
        submit_chunk(chunk_.end_index() == 1);
    }
    pool_.drain(has_more_input);
}

void BatchRunner::submit_chunk(bool is_whole_batch) {
    Chunk chunk = std::exchange(chunk_, {});
    chunk_.first_index = chunk.end_index();
    chunk_.text.reserve(std::min(chunk.text.size(), 2 * chunk_bytes));
    chunk_.items.reserve(chunk.items.size());
    if (session_->ranks != nullptr && is_whole_batch) {
        session_->ranks->spread([&] {
            pool_.submit(std::move(chunk), true);
            pool_.drain({});
        });
        return;
    }
    if (session_->ranks != nullptr && session_->ranks->count() > 1 && !dealer_) {
        share_among_ranks();
    }
    pool_.submit(std::move(chunk), is_whole_batch);
}

void BatchRunner::share_among_ranks() {
    Ranks& ranks = *session_->ranks;
    if (const std::string& reason = session_->settings.why_unshared; !reason.empty()) {
        ranks.remark_alone(reason);
        return;
    }
    ranks.begin_batch(input_name_);
    Dealer& dealer = dealer_.emplace(ranks.control(), session_->settings.threads, pool_);
    pool_.join({.ranks = static_cast<std::size_t>(ranks.count()),
                .neighbours = ranks.neighbours(),
                .exchange = [&dealer] { dealer.exchange(); }});
}

} // namespace detail
} // namespace forage::plugin
