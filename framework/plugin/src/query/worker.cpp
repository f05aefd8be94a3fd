#include "worker.hpp"

#include "options/output_files.hpp"
#include "os/machine.hpp"
#include "os/signals.hpp"
#include "replay/replay_page.hpp"

#include <forage/plugin/usage_error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <system_error>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t flush_bytes = std::size_t{64} << 10U;
constexpr std::int64_t flush_milliseconds = 50;

// This clock costs a quarter of the exact one, and it is read once per entry.
std::int64_t coarse_milliseconds() {
    timespec now{};
    ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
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

} // namespace

Worker::Worker(WorkerSetup setup, Deliver deliver)
    : setup_{std::move(setup)}, deliver_{std::move(deliver)}, last_flush_milliseconds_{coarse_milliseconds()} {
    LoadingScope::close();
    const Settings& settings = *setup_.settings;
    Options& options = context_.options;
    options.max_expansions = settings.max_expansions;
    // A batch measures the free memory once, and gives each worker its share.
    options.max_memory = settings.max_memory || setup_.is_batch ? settings.max_memory : default_memory_limit();
    if (settings.timeout_seconds) {
        options.timeout = std::chrono::duration<double>{*settings.timeout_seconds};
    }
    options.threads = settings.threads;
    options.workspace = &workspace_;
    options.stop = context_.stop.get_token();
    options.progress_interval = std::chrono::milliseconds{20}; // Ctrl-C reaches the search through this call.
    options.progress = [this](const Progress& progress) {
        context_.relay_interrupt();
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
        context_.note(suboptimality <= 1
                          ? fmt::format("cost {:g}, proved the least", cost)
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
    has_share_ = resources.is_share;
    last_flush_milliseconds_ = coarse_milliseconds();
}

Worker::Ending Worker::answer(const Solver& solve, const Entry& entry) {
    const bool has_files = !setup_.settings->explored.empty() || !setup_.settings->replay.empty();
    const Ending ending = has_files ? answer_and_record(solve, entry) : answer_or_compare(solve, entry);
    if (ending != Ending::outgrew_share) {
        ++tally_.entries;
        tally_.last_line = entry.line;
        flush_if_due();
    }
    return ending;
}

Worker::Ending Worker::answer_or_compare(const Solver& solve, const Entry& entry) {
    return is_comparing() ? compare(solve, entry) : answer_once(solve, entry);
}

Worker::Ending Worker::answer_once(const Solver& solve, const Entry& entry) {
    const auto cancelled_before = tally_.cancelled;
    entry_line_ = entry.line;
    may_withdraw_ = has_share_;
    context_.spent = {};
    if (entry.index == 0 && !setup_.settings->replay.empty()) {
        context_.recordings.log = &logs_.emplace_back();
        logs_.back().algorithm = context_.algorithm;
    }
    const bool is_spread = setup_.ranks != nullptr && setup_.ranks->begin_query(entry, context_.algorithm);
    context_.ranks = is_spread ? setup_.ranks : nullptr;
    const auto finish_unless_outgrown = [&] {
        const Outcome& outcome = context_.found.outcome;
        if (may_withdraw_ && outcome.status == Status::limit_reached && outcome.limit == Limit::memory) {
            return Ending::outgrew_share;
        }
        finish();
        return tally_.cancelled == cancelled_before ? Ending::answered : Ending::cancelled;
    };
    begin();
    try {
        if (is_interrupted() || context_.stop.stop_requested()) {
            throw Interrupted{};
        }
        solve(entry, query_);
        return finish_unless_outgrown();
    } catch (const Interrupted&) {
        context_.answer.resize(context_.found.kept_bytes);
        context_.record({.status = Status::cancelled});
        return finish_unless_outgrown();
    } catch (const std::bad_alloc&) {
        context_.answer.resize(context_.found.kept_bytes);
        context_.record({.status = Status::limit_reached, .limit = Limit::memory});
        return finish_unless_outgrown();
    } catch (const UsageError&) {
        throw;
    } catch (const text::InputError& error) {
        finish_invalid(place_in_input(error, setup_.input_name, entry.line));
    } catch (const std::exception& error) {
        finish_invalid(place_in_input(text::InputError{without_prefix(error.what())}, setup_.input_name, entry.line));
    }
    return tally_.cancelled == cancelled_before ? Ending::answered : Ending::cancelled;
}

Worker::Ending Worker::compare(const Solver& solve, const Entry& entry) {
    trials_.clear();
    Ending ending = Ending::answered;
    for (const std::string& algorithm : setup_.settings->compared) {
        const std::size_t finished = trials_.size();
        context_.algorithm = algorithm;
        ending = answer_once(solve, entry);
        flush();
        if (trials_.size() == finished) {
            return ending; // It is invalid, and would be so for the others.
        }
        if (ending != Ending::answered) {
            break;
        }
    }
    if (const std::string warning = find_disagreement(trials_); !warning.empty()) {
        context_.note(setup_.is_batch ? at_entry(warning) : warning);
    }
    tally_.count(overall_status(trials_));
    return ending;
}

Worker::Ending Worker::answer_and_record(const Solver& solve, const Entry& entry) {
    const Settings& settings = *setup_.settings;
    for (const std::string& path : {settings.explored, settings.replay}) {
        if (entry.index == 1 && !path.empty()) {
            context_.note(text::printable(path) + " shows only the first entry");
        }
    }
    ExploredGraph graph;
    context_.recordings = {.graph = entry.index == 0 && !settings.explored.empty() ? &graph : nullptr};
    is_invalid_ = false;
    const Ending ending = answer_or_compare(solve, entry);
    if (std::exchange(context_.recordings, {}) && !is_invalid_ && ending != Ending::outgrew_share) {
        write_recordings(graph);
    }
    logs_.clear();
    return ending;
}

void Worker::write_recordings(const ExploredGraph& graph) {
    const Settings& settings = *setup_.settings;
    try {
        if (!settings.explored.empty()) {
            auto file = graph.as_file(ExploredGraph::format_of(settings.explored), context_.found.outcome.status);
            write_marked(settings.explored, std::move(file.content));
            if (!file.remark.empty()) {
                context_.note(text::printable(settings.explored) + " holds " + file.remark);
            }
        }
        if (!settings.replay.empty()) {
            std::ranges::for_each(logs_, &SearchLog::close);
            write_marked(settings.replay, replay_page(settings.problem, logs_));
        }
        for (const SearchLog& log : logs_) {
            for (const std::string& remark : log.remarks) {
                context_.note(fmt::format("{}, {}: {}", text::printable(settings.replay), log.algorithm, remark));
            }
        }
    } catch (const std::system_error& error) {
        ++tally_.invalid;
        context_.note(text::printable(error.what()));
    } catch (const std::bad_alloc&) {
        ++tally_.invalid;
        logs_.clear();
        context_.note("there is too little memory to write the search to a file");
    }
}

void Worker::refuse(std::string_view error) {
    begin();
    finish_invalid(error);
    flush_if_due();
}

void Worker::flush() {
    deliver_({.output = output_, .messages = context_.messages, .tally = tally_});
    output_.clear();
    context_.messages.clear();
    tally_ = {};
    last_flush_milliseconds_ = coarse_milliseconds();
}

void Worker::flush_if_due() {
    // On a terminal a message belongs beside its answer.
    if (output_.size() + context_.messages.size() >= flush_bytes ||
        (setup_.settings->terminal && !context_.messages.empty()) ||
        coarse_milliseconds() - last_flush_milliseconds_ >= flush_milliseconds) {
        flush();
    }
}

std::string Worker::at_entry(std::string_view message) const {
    return text::InputError{setup_.input_name, entry_line_, std::string{message}}.what();
}

void Worker::begin() {
    context_.found = {};
    context_.answer.clear();
}

void Worker::finish() {
    const Findings& found = context_.found;
    const std::size_t printed_before = output_.size();
    if (is_comparing()) {
        trials_.push_back({.algorithm = context_.algorithm,
                           .guarantee = found.kept_guarantee(),
                           .status = found.outcome.status,
                           .cost = found.outcome ? found.cost : std::nullopt,
                           .score = found.score,
                           .stats = found.outcome.stats});
    }
    if (context_.wants_json) {
        append_json_answer(output_, context_, is_comparing(), setup_.settings->stats);
    } else {
        finish_text();
    }
    if (SearchLog* const log = context_.recordings.log) {
        const bool is_table_row = is_comparing() && !context_.wants_json;
        log->add_answer({.ending = describe_status(found),
                         .is_solved = static_cast<bool>(found.outcome),
                         .cost = found.outcome ? found.cost : std::nullopt,
                         .expanded = context_.spent.expanded,
                         .text = is_table_row ? "" : output_.substr(printed_before)});
    }
    if (!is_comparing() || found.outcome.status == Status::cancelled) {
        tally_.count(found.outcome.status);
    }
    if (setup_.settings->stats) {
        tally_.stats += found.outcome.stats;
    }
}

void Worker::finish_text() {
    const Findings& found = context_.found;
    std::string& answer = context_.answer;
    if (is_comparing()) {
        answer = comparison_lines(trials_, setup_.settings->compared.size(), describe_status(found));
        if (trials_.size() == 1 && setup_.is_batch && entry_line_ != 0) {
            answer.insert(0, fmt::format("{}, line {}\n", text::printable(setup_.input_name), entry_line_));
        }
    } else if (!found.outcome && answer.empty()) {
        answer = describe_status(found);
    } else if (!found.outcome && found.outcome.status != Status::no_solution) {
        // The plugin's text must not pass for a whole answer.
        context_.note(at_entry(describe_status(found)));
    }
    if (setup_.settings->stats && !found.stored_per_rank.empty()) {
        context_.note(
            fmt::format("stored per rank {}; {} bytes sent", fmt::join(found.stored_per_rank, ", "), found.bytes_sent));
    }
    if (!answer.empty() && answer.back() != '\n') {
        answer.push_back('\n');
    }
    output_ += answer;
}

void Worker::finish_invalid(std::string_view error) {
    ++tally_.invalid;
    is_invalid_ = true;
    context_.note(error);
    if (context_.wants_json) {
        context_.answer.resize(context_.found.kept_bytes);
        JsonWriter{context_.answer}.field("error", error);
        output_.append(R"({"status":"invalid",)").append(context_.answer).append("}\n");
    } else if (setup_.is_batch) {
        output_ += "invalid\n";
    }
}

} // namespace forage::plugin::detail
