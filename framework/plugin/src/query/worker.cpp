#include "worker.hpp"

#include "options/command_line.hpp"
#include "os/machine.hpp"
#include "os/signals.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/search_series.hpp>

#include <fmt/format.h>

#include <system_error>

namespace forage::plugin {
namespace detail {

namespace {

constexpr std::size_t flush_bytes = std::size_t{64} << 10U;
constexpr std::int64_t flush_milliseconds = 50;

void relay_interrupt(std::stop_source& stop) {
    if (is_interrupted()) {
        stop.request_stop();
    }
}

std::string place_in_input(const text::InputError& error, const std::string& input, std::uint64_t entry_line) {
    if (entry_line == 0 || (error.source() == input && error.line() != 0)) {
        return error.what();
    }
    if (!error.source().empty() && error.source() != input) {
        return text::InputError{input, entry_line, error.what()}.what();
    }
    const std::uint64_t line = entry_line + std::max<std::size_t>(error.line(), 1) - 1;
    return text::InputError{input, line, error.column(), error.cause()}.what();
}

Verdict verdict_of(Status status) {
    using enum Verdict;
    return std::array{solved, no_solution, limit_reached, cancelled}.at(static_cast<std::size_t>(status));
}

std::string what_the_graph_lacks(const SearchLog& log, Status ending) {
    if (!log.vertices.empty()) {
        return log.graph_limit.empty() ? "" : "only the first " + log.graph_limit + "; the search saw more";
    }
    return ending == Status::limit_reached || ending == Status::cancelled
               ? "no states; the query was stopped before a search showed any"
               : "no states; the answer came without a search that shows them";
}

} // namespace

Resources whole_machine(const Settings& settings, SearchRanks* ranks) {
    const std::optional<std::size_t> memory = settings.limits.max_memory;
    return {.threads = settings.limits.threads, .memory = memory ? memory : default_memory_limit(), .ranks = ranks};
}

Worker::Worker(WorkerSetup setup, Deliver deliver) : setup_{std::move(setup)}, deliver_{std::move(deliver)} {
    end_loading();
    const Settings& settings = *setup_.settings;
    Options& options = context_.options = settings.limits;
    options.workspace = &workspace_;
    options.stop = context_.stop.get_token();
    options.progress_interval = std::chrono::milliseconds{20}; // Ctrl-C reaches the search through this call.
    options.progress = [this](const Progress& progress) {
        relay_interrupt(context_.stop);
        flush();
        if (setup_.progress != nullptr) {
            Progress shown = progress;
            for (std::optional<double>* const cost : {&shown.bound, &shown.best}) {
                *cost = *cost ? std::optional{context_.shown(**cost)} : std::nullopt;
            }
            setup_.progress->show(context_.algorithm, shown);
        }
    };
    context_.tuning = settings.tuning;
    context_.tuning.on_better = [this](double cost, double suboptimality) {
        if (is_comparing()) {
            return;
        }
        cost = context_.shown(cost);
        query_.note(suboptimality <= 1 ? fmt::format("cost {:g}, proved the least", cost)
                                       : fmt::format("cost {:g}, at most {:.4g} times the least", cost, suboptimality));
        flush();
    };
    context_.algorithm = settings.algorithm;
    context_.wants_json = settings.json;
    context_.end_answer = [this] {
        may_withdraw_ = false;
        finish();
        flush_if_due();
        begin();
    };
}

void Worker::use(const Resources& resources) {
    context_.options.threads = resources.threads;
    context_.options.max_memory = resources.memory;
    context_.ranks = resources.ranks;
    has_share_ = resources.is_share;
    last_flush_milliseconds_ = coarse_milliseconds();
}

Worker::Ending Worker::answer(const Solver& solve, const Entry& entry) {
    context_.entry = entry;
    entry_verdict_ = Verdict::solved;
    logs_.clear();
    if (is_comparing()) {
        compare(solve, entry);
    } else if (!answer_once(solve, entry)) {
        return Ending::outgrew_share;
    }
    if (!logs_.empty() && entry_verdict_ != Verdict::invalid && entry_verdict_ != Verdict::bad_usage) {
        write_recordings();
    }
    for (const std::string* const path : {&setup_.settings->explored, &setup_.settings->replay}) {
        if (entry.index == 1 && !path->empty()) {
            query_.note(text::printable(*path) + " shows only the first entry");
        }
    }
    ++ready_.tally.entries;
    ready_.tally.last_line = entry.line;
    flush_if_due();
    return entry_verdict_ >= Verdict::bad_usage ? Ending::ends_batch : Ending::answered;
}

// Returns false if the entry has outgrown its share of memory.
bool Worker::answer_once(const Solver& solve, const Entry& entry) {
    const Settings& settings = *setup_.settings;
    may_withdraw_ = has_share_;
    context_.spent = {};
    context_.is_ordered = false;
    context_.log = nullptr;
    if (entry.index == 0 && (!settings.replay.empty() || !settings.explored.empty())) {
        context_.log = &logs_.emplace_back();
        context_.log->algorithm = context_.algorithm;
        context_.log->has_page = !settings.replay.empty();
        context_.log->has_graph = !settings.explored.empty();
    }
    begin();
    try {
        if (is_interrupted() || context_.stop.stop_requested()) {
            throw Interrupted{};
        }
        solve(entry, query_);
        return finish();
    } catch (const Interrupted&) {
        context_.record({.status = Status::cancelled});
    } catch (const std::bad_alloc&) {
        context_.record({.status = Status::limit_reached, .limit = Limit::memory});
    } catch (const UsageError& error) {
        count(Verdict::bad_usage);
        ready_.usage_error = error.what();
        return true;
    } catch (const std::exception& error) {
        const auto* const placed = dynamic_cast<const text::InputError*>(&error);
        finish_invalid(place_in_input(placed != nullptr ? *placed : text::InputError{without_prefix(error.what())},
                                      setup_.input_name, entry.line));
        return true;
    }
    context_.answer.resize(context_.found.kept_bytes);
    return finish();
}

void Worker::compare(const Solver& solve, const Entry& entry) {
    trials_.clear();
    Verdict best = Verdict::limit_reached; // One path, or one proof, outweighs any limit.
    for (const std::string& algorithm : setup_.settings->compared) {
        context_.algorithm = algorithm;
        answer_once(solve, entry);
        flush();
        if (entry_verdict_ >= Verdict::invalid) {
            break;
        }
        best = std::min(best, verdict_of(context_.found.outcome.status));
    }
    if (const std::string warning = find_disagreement(trials_); !warning.empty()) {
        query_.note(setup_.is_batch ? at_entry(warning) : warning);
    }
    count(best);
}

void Worker::write_recordings() {
    const Settings& settings = *setup_.settings;
    try {
        if (!settings.explored.empty()) {
            const std::string remark = what_the_graph_lacks(logs_.front(), context_.found.outcome.status);
            write_marked(settings.explored, explored_graph(settings.explored, logs_.front(), remark));
            if (!remark.empty()) {
                query_.note(text::printable(settings.explored) + " holds " + remark);
            }
        }
        if (!settings.replay.empty()) {
            std::ranges::for_each(logs_, &SearchLog::close);
            write_marked(settings.replay, replay_page(settings.problem, logs_));
        }
        for (const SearchLog& log : logs_) {
            for (const std::string& remark : log.remarks) {
                query_.note(fmt::format("{}, {}: {}", text::printable(settings.replay), log.algorithm, remark));
            }
        }
    } catch (const std::system_error& error) {
        count(Verdict::invalid);
        query_.note(text::printable(error.what()));
    } catch (const std::bad_alloc&) {
        count(Verdict::invalid);
        logs_.clear();
        query_.note("there is too little memory to write the search to a file");
    }
    logs_.clear();
}

void Worker::flush() {
    ready_.messages.swap(context_.messages);
    deliver_(std::exchange(ready_, {}));
    last_flush_milliseconds_ = coarse_milliseconds();
}

void Worker::flush_if_due() {
    // On a terminal a message belongs beside its answer.
    if (ready_.output.size() + context_.messages.size() >= flush_bytes ||
        (setup_.settings->terminal && !context_.messages.empty()) ||
        coarse_milliseconds() - last_flush_milliseconds_ >= flush_milliseconds) {
        flush();
    }
}

std::string Worker::at_entry(std::string_view message) const {
    return text::InputError{setup_.input_name, context_.entry.line, std::string{message}}.what();
}

void Worker::count(Verdict verdict) {
    entry_verdict_ = std::max(entry_verdict_, verdict);
    ready_.tally.worst = std::max(ready_.tally.worst, verdict);
}

void Worker::begin() {
    context_.found = {};
    context_.answer.clear();
}

bool Worker::finish() {
    const Findings& found = context_.found;
    if (may_withdraw_ && found.outcome.status == Status::limit_reached && found.outcome.limit == Limit::memory) {
        return false;
    }
    const std::size_t printed_before = ready_.output.size();
    if (is_comparing()) {
        trials_.push_back({context_.algorithm, found});
    }
    if (context_.wants_json) {
        append_json_answer(ready_.output, context_, is_comparing(), setup_.settings->stats);
    } else {
        finish_text();
    }
    if (SearchLog* const log = context_.log) {
        const bool is_table_row = is_comparing() && !context_.wants_json;
        log->add_answer({.ending = describe_status(found),
                         .is_solved = static_cast<bool>(found.outcome),
                         .cost = found.solved_cost(),
                         .expanded = context_.spent.expanded,
                         .text = is_table_row ? "" : ready_.output.substr(printed_before)});
    }
    if (!is_comparing() || found.outcome.status == Status::cancelled) {
        count(verdict_of(found.outcome.status));
    }
    if (setup_.settings->stats) {
        ready_.tally.stats += found.outcome.stats;
    }
    return true;
}

void Worker::finish_text() {
    const Findings& found = context_.found;
    std::string& answer = context_.answer;
    if (is_comparing()) {
        answer = comparison_lines(trials_, setup_.settings->compared.size());
        if (trials_.size() == 1 && setup_.is_batch && context_.entry.line != 0) {
            answer.insert(0, fmt::format("{}, line {}\n", text::printable(setup_.input_name), context_.entry.line));
        }
    } else if (!found.outcome && answer.empty()) {
        answer = describe_status(found);
    } else if (!found.outcome && found.outcome.status != Status::no_solution) {
        // The plugin's text must not pass for a whole answer.
        query_.note(at_entry(describe_status(found)));
    }
    if (setup_.settings->stats && !found.stored_per_rank.empty()) {
        query_.note(
            fmt::format("stored per rank {}; {} bytes sent", fmt::join(found.stored_per_rank, ", "), found.bytes_sent));
    }
    if (!answer.empty() && answer.back() != '\n') {
        answer.push_back('\n');
    }
    ready_.output += answer;
}

void Worker::finish_invalid(std::string_view error) {
    count(Verdict::invalid);
    query_.note(error);
    if (context_.wants_json) {
        context_.answer.resize(context_.found.kept_bytes);
        JsonWriter{context_.answer}.field("error", error);
        ready_.output.append(R"({"status":"invalid",)").append(context_.answer).append("}\n");
    } else if (setup_.is_batch) {
        ready_.output += "invalid\n";
    }
}

} // namespace detail

const Options& Query::options() const {
    // A query made of many short searches would never reach a progress callback.
    detail::relay_interrupt(context_->stop);
    if (!context_->options.max_expansions && !context_->options.timeout) {
        return context_->options;
    }
    remaining_ = remaining_limits(context_->options, context_->spent);
    return remaining_;
}

void Query::note(std::string_view message) { context_->messages += detail::as_message(message); }

} // namespace forage::plugin
